"""Reading the Story tab: its pages, and how far each seat has got, on whichever device."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from inglenook.campaign.live import LiveCampaign
from inglenook.campaign.records import Record
from inglenook.campaign.state import CampaignState, Change, SharedCommand
from inglenook.campaign.story.chapters import Chapter
from inglenook.campaign.story.journal import JournalEntry
from inglenook.core.context import Context

ENTRIES_IN_PAGE = 60
_LAST_PAGE = 10_000_000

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


class StoryPage(NamedTuple):
    """A fixed stretch of the log, so that a new post changes only one."""

    places: range
    chapters: list[Chapter]
    """Whole. What stands at its places is the page's."""
    journal: dict[int, JournalEntry]
    """By place."""
    is_last: bool


def page_of(place: int) -> int:
    return max(place - 1, 0) // ENTRIES_IN_PAGE + 1


def places_on(page: int) -> range:
    first = (min(max(page, 1), _LAST_PAGE) - 1) * ENTRIES_IN_PAGE + 1
    return range(first, first + ENTRIES_IN_PAGE)


def pages_around(read: int, length: int) -> range:
    """A little of what was read, and enough of the rest to start on."""
    read = min(read, length)
    last = min(length, read + 2 * ENTRIES_IN_PAGE)
    return range(page_of(read - ENTRIES_IN_PAGE // 2), page_of(last) + 1)
