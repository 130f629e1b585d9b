"""A campaign's log: appending to it, and reading stretches of it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from inglenook.campaign.story.journal import LogEntry, with_lines_upgraded
from inglenook.core.events import Event, Line
from inglenook.core.game import Game
from inglenook.store.formats import event_data, read_event
from inglenook.store.schema import log

_LINES = TypeAdapter(tuple[Line, ...])
_APPEND = log.insert()
_STANDS = log.c.stands == sa.true()
_NO_EVENTS = log.c.stands.is_(None)


def append(
    connection: sa.Connection, campaign: str, entries: Sequence[LogEntry], first: int
) -> None:
    rows = [_row(campaign, entry, place) for place, entry in enumerate(entries, first)]
    connection.execute(_APPEND, rows)


def strike(connection: sa.Connection, campaign: str, place: int) -> None:
    here = log.update().filter_by(campaign=campaign, sequence=place)
    connection.execute(here.values(stands=False))


def rewrite(connection: sa.Connection, campaign: str, place: int, entry: LogEntry) -> None:
    here = log.update().filter_by(campaign=campaign, sequence=place)
    connection.execute(here.values(lines=_row(campaign, entry, place)["lines"]))


class Log:
    """A `LogReader` in SQL."""

    def __init__(self, connection: sa.Connection, campaign: str, game: Game[Any, Any]) -> None:
        self._connection = connection
        self._campaign = campaign
        self._game = game

    def length(self) -> int:
        return self._connection.scalar(self._select(sa.func.max(log.c.sequence))) or 0

    def retracted_since(self, place: int) -> bool:
        since = self._select(log.c.id).where(log.c.sequence > place, log.c.retracts.is_not(None))
        return self._connection.scalar(since.limit(1)) is not None

    def actions(self, places: range) -> Iterator[tuple[int, list[Event[Any]]]]:
        query = self._select(log.c.sequence, log.c.events).where(_STANDS).order_by(log.c.sequence)
        query = query.where(log.c.sequence >= places.start, log.c.sequence < places.stop)
        for place, events in self._connection.execute(query):
            yield place, self._events(events)

    def last(self, count: int) -> tuple[LogEntry, ...]:
        query = self._select(log).order_by(log.c.sequence.desc()).limit(count)
        return tuple(self._entries(reversed(self._connection.execute(query).all())))

    def last_actions(self, count: int) -> list[tuple[int, LogEntry]]:
        return self._newest(count, _STANDS)

    def last_posts(self, count: int) -> dict[int, str]:
        latest = reversed(self._newest(count, _NO_EVENTS))
        return {place: entry.actor for place, entry in latest if entry.is_post}

    def find_post(self, id: str) -> tuple[int, LogEntry] | None:
        return next(iter(self._newest(1, _NO_EVENTS, log.c.id == id)), None)

    def holds(self, text: str) -> bool:
        found = self._select(log.c.id).where(log.c.lines.contains(text, autoescape=True))
        return self._connection.scalar(found.order_by(log.c.sequence.desc()).limit(1)) is not None

    def entries(self) -> Iterator[LogEntry]:
        return self._entries(self._connection.execute(self._select(log).order_by(log.c.sequence)))

    def stretch(self, places: range) -> list[tuple[int, LogEntry]]:
        within = log.c.sequence >= places.start, log.c.sequence < places.stop
        query = self._select(log).where(*within).order_by(log.c.sequence)
        rows = self._connection.execute(query).all()
        return list(zip((row.sequence for row in rows), self._entries(rows), strict=True))

    def start_of(self, session: int) -> int:
        first = self._select(sa.func.min(log.c.sequence)).where(log.c.session == session)
        return self._connection.scalar(first) or 1

    def _newest(self, count: int, *conditions: Any) -> list[tuple[int, LogEntry]]:
        query = self._select(log).where(*conditions).order_by(log.c.sequence.desc()).limit(count)
        rows = self._connection.execute(query)
        return [(row.sequence, next(self._entries([row]))) for row in rows]

    def _select(self, *columns: Any) -> Any:
        return sa.select(*columns).where(log.c.campaign == self._campaign)

    def _events(self, stored: str) -> list[Event[Any]]:
        return [read_event(self._game, data) for data in json.loads(stored)]

    def _entries(self, rows: Iterable[Any]) -> Iterator[LogEntry]:
        return with_lines_upgraded(map(self._entry, rows))

    def _entry(self, row: Any) -> LogEntry:
        at, lines = datetime.fromisoformat(row.at), _LINES.validate_json(row.lines)
        events, undone = tuple(self._events(row.events)), row.stands is False
        return LogEntry(row.id, at, row.actor, row.session, lines, events, row.retracts, undone)


def _row(campaign: str, entry: LogEntry, place: int) -> dict[str, object]:
    return {
        "campaign": campaign,
        "sequence": place,
        "id": entry.id,
        "at": entry.at.isoformat(),
        "actor": entry.actor,
        "session": entry.session,
        "lines": _LINES.dump_json(entry.lines, exclude_defaults=True).decode(),
        "events": json.dumps([event_data(event) for event in entry.events]),
        "retracts": entry.retracts,
        "stands": not entry.undone if entry.events else None,
    }
