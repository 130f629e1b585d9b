"""How far each seat has read in the story, on whichever device."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from inglenook.campaign.live import LiveCampaign
from inglenook.campaign.records import Record
from inglenook.campaign.state import CampaignState, Change, SharedCommand
from inglenook.core.context import Context

Place = Annotated[int, Field(ge=0, lt=2**31)]
"""Of an entry in the log. The first is at 1."""


class Bookmark(Record):
    """Its id is its seat's."""

    type: Literal["bookmark"] = "bookmark"
    place: Place


class MarkRead(SharedCommand):
    """Say how far you have read in the story."""

    type: Literal["mark_read"] = "mark_read"
    place: Place
    """In the log, of the last post or card that you have read."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        yield Bookmark(id=context.actor, place=self.place)


def last_read(state: CampaignState, seat: str) -> int:
    bookmark = state.records.of(Bookmark).get(seat)
    return bookmark.place if bookmark else 0


def unread_posts(live: LiveCampaign, seat: str) -> int:
    read = last_read(live.state, seat)
    return sum(place > read and author != seat for place, author in live.posts.items())
