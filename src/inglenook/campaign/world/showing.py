"""Pictures that everyone has before them: portraits, and the one that is shown to the table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from inglenook.campaign.records import CAMPAIGN, Record, Removal
from inglenook.campaign.seats.secrets import Secret
from inglenook.campaign.state import CampaignState, Change, SharedCommand
from inglenook.campaign.world.oracle_tables import OracleTable
from inglenook.campaign.world.pictures import (
    Picture,
    address_of,
    as_markdown,
    picture_for,
    published_in,
)
from inglenook.core.context import Context
from inglenook.core.events import Line
from inglenook.core.fields import Id
from inglenook.core.refusal import Refusal


class PortraitPicture(Record):
    """It has its character's id."""

    type: Literal["portrait_picture"] = "portrait_picture"
    picture: Id


class ShownPicture(Record):
    type: Literal["shown_picture"] = "shown_picture"
    id: Id = CAMPAIGN
    picture: Id
    session: int
    """It is shown until this one ends."""


@dataclass(frozen=True)
class PictureView:
    id: str
    address: str


def portraits_of(state: CampaignState) -> dict[str, str]:
    """Each character's picture, unless that has been deleted, or their making undone."""
    portraits, pictures = state.records.of(PortraitPicture), state.records.of(Picture)
    game, now = state.game, state.game_state
    known = {id for id in portraits if game.keeps(now, id) or id in game.characters(now)}
    return {id: p.picture for id, p in portraits.items() if p.picture in pictures and id in known}


def shown_picture(state: CampaignState, campaign: str) -> PictureView | None:
    shown = state.records.of(ShownPicture).get(CAMPAIGN)
    if shown and shown.session == _tonight(state) and shown.picture in state.records.of(Picture):
        return PictureView(shown.picture, address_of(shown.picture, campaign))
    return None


def is_before_everyone(picture: str, state: CampaignState, in_log: Callable[[str], bool]) -> bool:
    """It still stands in something that the whole table can see."""
    shown, named = shown_picture(state, ""), f"](picture:{picture})"
    if (shown and shown.id == picture) or picture in portraits_of(state).values() or in_log(named):
        return True
    texts = (r for r in state.records.all() if not isinstance(r, Secret | OracleTable))
    return any(record.exported and named in record.model_dump_json() for record in texts)


def _tonight(state: CampaignState) -> int:
    """The session that is running, or else the next."""
    return state.session_state.session + (not state.session_state.in_session)


def _made_public(picture: str, state: CampaignState, context: Context) -> list[Picture]:
    return published_in(as_markdown(picture_for(context, picture, state).id), state, context)


class SetPortrait(SharedCommand):
    """Give a portrait to a named character whom you play, or whom nobody plays."""

    type: Literal["set_portrait"] = "set_portrait"
    character: Id
    picture: Id | None = None
    """By default, their portrait is taken away."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        named = {each.id: each for each in state.game.portraits(state.game_state, context)}
        if self.character not in named:
            cause = "Only a named character can have a portrait."
            raise Refusal("no_such_character", cause, "character")
        context.act_for(named[self.character].seat or None)
        if self.picture:
            yield from _made_public(self.picture, state, context)
            yield PortraitPicture(id=self.character, picture=self.picture)
        elif old := state.records.of(PortraitPicture).get(self.character):
            yield Removal.of(old)


class ShowPicture(SharedCommand):
    """Put a picture on the stage and the display until the session ends. It is then no secret."""

    type: Literal["show_picture"] = "show_picture"
    picture: Id | None = None
    """By default, the one that is shown is put away."""
    in_story: bool = False
    """Post it too, so that it stays with its scene in the story and the recap."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        context.must_take_part()
        if self.picture:
            yield from _made_public(self.picture, state, context)
            yield ShownPicture(picture=self.picture, session=_tonight(state))
            if self.in_story:
                text = as_markdown(self.picture)
                yield Line(text=text, weight="story", kind="narration", markdown=True)
        elif old := state.records.of(ShownPicture).get(CAMPAIGN):
            yield Removal.of(old)
