"""Version 1.0 stored lines without kinds. They get theirs from the events stored beside them."""

from collections.abc import Iterable, Iterator
from typing import Any

from inglenook.campaign.sessions import SessionStarted
from inglenook.campaign.state import SessionEvent
from inglenook.campaign.story.journal import LogEntry
from inglenook.campaign.world.drawing import ORACLE_SAYS, OracleDrawn
from inglenook.core.events import Line
from inglenook.core.game import Game


def with_lines_upgraded(game: Game[Any, Any], entries: Iterable[LogEntry]) -> Iterator[LogEntry]:
    """For entries just read, oldest first.

    An old line learns its conflict or test from the entry that opened it, so a reader who needs
    `part_of` starts at the beginning of a session.
    """
    known: dict[str, str] = {}
    for entry in entries:
        if entry.lines and "kind" not in entry.lines[0].model_fields_set:
            lines = _labelled(game, entry, dict(known) if entry.undone else known)
            yield entry._replace(lines=tuple(lines))
        else:
            yield entry


def _labelled(game: Game[Any, Any], entry: LogEntry, known: dict[str, str]) -> list[Line]:
    lines = list(entry.lines)
    if entry.retracts:
        return lines
    if not entry.events:
        return [
            line.having(kind="chat" if line.weight == "detail" else "narration") for line in lines
        ]
    if isinstance(entry.events[0], OracleDrawn):
        return [line.having(kind="draw", lead=ORACLE_SAYS) for line in lines]
    if isinstance(entry.events[0], SessionStarted):
        lines[0] = lines[0].having(kind="bookkeeping")
    own = [event for event in entry.events if not isinstance(event, SessionEvent)]
    return game.upgrade_lines(lines, own, known) if own else lines
