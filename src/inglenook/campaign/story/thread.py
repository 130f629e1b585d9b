"""The log as a thread: posts, one card for each conflict or test, and what happens between.

A page is a fixed stretch of the log, so it costs the same in a campaign of any length.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import Literal

from inglenook.campaign.chronicle.standing import standing_lines
from inglenook.campaign.sessions import SessionEnded, SessionStarted
from inglenook.campaign.story.journal import LogEntry, wording
from inglenook.core.context import Context
from inglenook.core.events import Line

ENTRIES_IN_PAGE = 60
MARGIN = 120
"""How far beyond a page the rest of its cards is looked for. A longer one may show as two."""

ItemKind = Literal["post", "card", "begins", "ends", "scene", "situation", "draw", "news"]
Stretch = Callable[[range], Sequence[tuple[int, LogEntry]]]
"""The log's entries at these places, each with its place."""


@dataclass
class Item:
    """Its lines are worded for one viewer."""

    kind: ItemKind
    id: str
    place: int
    at: datetime
    author: str
    session: int
    lines: list[Line] = field(default_factory=list)


@dataclass(frozen=True)
class Page:
    number: int
    items: list[Item]


def page_of(place: int) -> int:
    return max(place - 1, 0) // ENTRIES_IN_PAGE + 1


def places_on(pages: range) -> range:
    return range((pages.start - 1) * ENTRIES_IN_PAGE + 1, (pages.stop - 1) * ENTRIES_IN_PAGE + 1)


def pages_around(read: int, length: int) -> range:
    """A little of what was read, and enough of the rest to start on."""
    read = min(read, length)
    last = min(length, read + 2 * ENTRIES_IN_PAGE)
    return range(page_of(read - ENTRIES_IN_PAGE // 2), page_of(last) + 1)


def thread(pages: range, stretch: Stretch, viewer: Context) -> list[Page]:
    places = places_on(pages)
    found = {number: Page(number, []) for number in pages}
    entries = stretch(range(places.start - MARGIN, places.stop + MARGIN))
    for item in sorted(_items(entries, viewer), key=lambda item: item.place):
        if item.place in places:
            _add(item, found[page_of(item.place)].items)
    return list(found.values())


def _add(item: Item, items: list[Item]) -> None:
    """Draws in a row are one item, and so is news."""
    if items and item.kind == items[-1].kind and item.kind in ("draw", "news"):
        items[-1].lines += item.lines
    else:
        items.append(item)


def _items(entries: Sequence[tuple[int, LogEntry]], viewer: Context) -> Iterator[Item]:
    places = {entry.id: place for place, entry in entries}
    cards: dict[str, Item] = {}
    for entry, lines in _standing([entry for _, entry in entries]):
        where = places[entry.id], entry.at, entry.actor, entry.session
        for id, stored in lines:
            line = stored.having(text=wording(stored, viewer), for_gms=None)
            if entry.is_post:
                yield Item("post", entry.id, *where, [line])
            elif line.part_of:
                if line.part_of not in cards:
                    cards[line.part_of] = Item("card", id, *where)
                card = cards[line.part_of]
                if line.kind == "verdict" and all(told.kind != "verdict" for told in card.lines):
                    # So that it follows the posts that led up to it, and gives nothing away.
                    card.place, card.at = places[entry.id], entry.at
                card.lines.append(line)
            elif kind := _kind_of(line, entry):
                yield Item(kind, id, *where, [line])
        if entry.holds(SessionEnded):
            yield Item("ends", entry.id, *where)
    yield from cards.values()


def _standing(entries: list[LogEntry]) -> Iterator[tuple[LogEntry, list[tuple[str, Line]]]]:
    standing = (entry for entry in entries if entry.is_told)
    for _, session in groupby(standing, lambda entry: entry.session):
        yield from standing_lines(session)


def _kind_of(line: Line, entry: LogEntry) -> ItemKind | None:
    """Bookkeeping has none: it is in the journal."""
    if line.weight == "detail":
        return None
    if line.kind == "bookkeeping":
        return "begins" if entry.holds(SessionStarted) else None
    if line.weight == "heading":
        return "scene"
    return line.kind if line.kind == "situation" or line.kind == "draw" else "news"
