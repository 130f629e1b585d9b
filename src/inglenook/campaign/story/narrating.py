"""Asking whoever narrates an outcome what happened. The table never waits for the answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from inglenook.campaign.records import Record
from inglenook.campaign.state import CampaignState, Change, SharedCommand
from inglenook.campaign.story.posts import Post, Words
from inglenook.core.context import Context
from inglenook.core.events import Line
from inglenook.core.fields import Id
from inglenook.core.forms import Field
from inglenook.core.game import Narration
from inglenook.core.moves import Move, draft
from inglenook.core.refusal import Refusal


class Narrated(Record):
    """The latest outcome that a seat has told or skipped. Its id is the seat's."""

    type: Literal["narrated"] = "narrated"
    outcome: Id


@dataclass(frozen=True)
class Untold:
    seat: str
    outcome: str
    cue: str


def untold(state: CampaignState, context: Context, seat: str) -> Narration | None:
    narration = (
        state.game.narration(state.game_state, context, seat) if context.in_session else None
    )
    told = state.records.of(Narrated).get(seat)
    return None if narration and told and told.outcome == narration.outcome else narration


class Narrate(SharedCommand):
    """Tell what happened, in a post, after an outcome that is yours to narrate."""

    type: Literal["narrate"] = "narrate"
    outcome: Id
    text: Words
    seat: Id | None = None
    """By default, your own."""
    character: Id | None = None
    """Who speaks, as in `post`."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        """Words that come after the table has moved on are posted all the same."""
        seat = context.act_for(self.seat)
        narration = untold(state, context, seat)
        told = narration if narration and narration.outcome == self.outcome else None
        for change in Post(text=self.text, character=self.character).decide(state, context):
            if told and isinstance(change, Line) and not change.about:
                yield change.having(about=told.characters)
            else:
                yield change
        if told:
            yield Narrated(id=seat, outcome=self.outcome)


class SkipNarration(SharedCommand):
    """Leave an outcome unwritten, as when it was told aloud."""

    type: Literal["skip_narration"] = "skip_narration"
    outcome: Id
    seat: Id | None = None
    """By default, your own."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        seat = context.act_for(self.seat)
        narration = untold(state, context, seat)
        if narration is None or narration.outcome != self.outcome:
            raise Refusal("nothing_to_narrate", "That outcome is no longer waiting to be told.")
        yield Narrated(id=seat, outcome=self.outcome)


def narrating_moves(state: CampaignState, context: Context, seat: str) -> Iterator[Move]:
    if narration := untold(state, context, seat):
        which = {"outcome": narration.outcome, "seat": seat}
        text = Field("text", narration.cue, "paragraph", required=True)
        yield Move("What happened?", draft(Narrate, **which), (text,))
        yield Move("Leave it untold", draft(SkipNarration, **which))
