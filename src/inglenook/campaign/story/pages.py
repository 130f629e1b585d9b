"""The Story tab's pages. Each is a fixed stretch of the log, so a new post changes only one."""

from typing import NamedTuple

from inglenook.campaign.story.chapters import Chapter
from inglenook.campaign.story.journal import JournalEntry

ENTRIES_IN_PAGE = 60
_LAST_PAGE = 10_000_000


class StoryPage(NamedTuple):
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
