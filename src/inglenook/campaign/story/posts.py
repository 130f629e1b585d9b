"""Writing in the story: posts, and plain lines of chat or narration. All are outside undo."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from inglenook.campaign.state import CampaignState, Change, SharedCommand
from inglenook.campaign.world.notes import link_key
from inglenook.campaign.world.pictures import published_in
from inglenook.core.context import Context, Players
from inglenook.core.events import Line
from inglenook.core.fields import Id, Text
from inglenook.core.game import Portrait
from inglenook.core.refusal import Refusal
from inglenook.core.words import whole_words

Words = Annotated[Text, Field(min_length=1)]


class Say(SharedCommand):
    """Write plain text in the journal. It is outside undo."""

    type: Literal["say"] = "say"
    text: Words
    narration: bool = False
    """Narration is part of the story, and so of recaps. Chat is not."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        if self.narration:
            yield Line(text=self.text, weight="story", kind="narration")
        else:
            yield Line(text=self.text, kind="chat")


class Post(SharedCommand):
    """Write in the story, as its narrator or as a character, or in an aside. It is outside undo."""

    type: Literal["post"] = "post"
    text: Words
    """Markdown, with `[[links]]` to the chronicle. `@Ann` mentions a player."""
    character: Id | None = None
    """Who speaks: a named character whom you play, or whom nobody plays."""
    aside: bool = False
    """Table talk, which recaps leave out."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        line = Line(text=self.text, weight="story", kind="narration")
        if self.aside and self.character:
            cause = "An aside is in your own voice, and not a character's."
            raise Refusal("aside_in_character", cause, "character")
        if self.aside:
            line = line.having(weight="detail", kind="chat")
        elif self.character:
            speaker = _speaker(self.character, state, context)
            line = line.having(speaker=speaker.name, about=(speaker.id,))
        yield worded(line, self.text, context.players)
        yield from published_in(self.text, state, context)


def worded(line: Line, text: str, players: Players) -> Line:
    """A post's line with this Markdown for its words."""
    return line.having(text=text, markdown=True, mentions=_mentioned(text, players))


@dataclass(frozen=True)
class Voice:
    id: str
    name: str
    seat: str
    in_the_cast: bool


def voices(state: CampaignState, context: Context) -> tuple[Voice, ...]:
    """The characters at hand as whom the actor may speak."""
    at_hand = (each for each in state.game.portraits(state.game_state, context) if each.at_hand)
    free = (each for each in at_hand if not each.seat or context.may_act_for(each.seat))
    return tuple(Voice(each.id, each.name, each.seat, each.in_the_cast) for each in free)


def _speaker(character: str, state: CampaignState, context: Context) -> Portrait:
    for portrait in state.game.portraits(state.game_state, context):
        if portrait.id == character:
            context.act_for(portrait.seat or None)
            return portrait
    raise Refusal("no_such_character", "The story has no such named character.", "character")


def _mentioned(text: str, players: Players) -> tuple[str, ...]:
    """The longest name wins, so that "@Ann Lee" is not also Ann."""
    seats = {_folded(p.name): p.id for p in players.values() if not p.retired}
    names = "|".join(map(re.escape, sorted(seats, key=len, reverse=True)))
    found = whole_words(f"@({names})").findall(_folded(text))
    return tuple(dict.fromkeys(seats[name] for name in found))


def _folded(text: str) -> str:
    """Turkish has an i with a dot and one without, and case folding keeps neither pair together."""
    return link_key(text).replace("i\N{COMBINING DOT ABOVE}", "i").replace("ı", "i")
