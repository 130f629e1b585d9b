"""The log's entries, and the journal that a viewer reads from them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from inglenook.campaign.state import SessionEvent
from inglenook.core.context import Context, Players
from inglenook.core.events import Event, Line, LineKind

TALK: tuple[LineKind, ...] = ("narration", "chat")


class LogEntry(NamedTuple):
    """One command's trace in the log. With events it is an action, and can be undone."""

    id: str
    at: datetime
    actor: str
    session: int
    lines: tuple[Line, ...]
    events: tuple[Event[Any], ...] = ()
    retracts: str | None = None
    """The id of the action that this entry undid."""
    undone: bool = False

    @property
    def owner(self) -> str:
        """The seat whose decision it was."""
        return next((event.seat for event in self.events[:1] if event.seat), self.actor)

    @property
    def is_post(self) -> bool:
        """An action is none, though someone may speak in it."""
        return not self.events and any(line.kind in TALK for line in self.lines)

    @property
    def is_told(self) -> bool:
        """A standing action, or a post. Which device came in is only the journal's business."""
        return not self.undone and (bool(self.events) or self.is_post)

    @property
    def is_roll(self) -> bool:
        """The game's own dice fell in it. The oracle's do not count."""
        return any(event.rolls and not isinstance(event, SessionEvent) for event in self.events)

    def holds(self, kind: type[Event[Any]]) -> bool:
        return any(isinstance(event, kind) for event in self.events)


@dataclass(frozen=True)
class Sentence:
    text: str
    weight: str
    about: tuple[str, ...]
    kind: LineKind
    part_of: str
    """The id of its conflict or test, if it has one."""
    speaker: str = ""
    """The character who speaks in a post."""
    markdown: bool = False


@dataclass(frozen=True)
class JournalEntry:
    """An entry as one viewer may read it."""

    id: str
    at: datetime
    session: int
    by: str
    sentences: tuple[Sentence, ...]
    talk: bool
    """Chat or narration, not a move in the game."""
    undone: bool


def byline(entry: LogEntry, players: Players) -> str:
    owner, actor = players[entry.owner].name, players[entry.actor].name
    return actor if entry.owner == entry.actor else f"{owner}, by {actor}"


def wording(line: Line, viewer: Context) -> str:
    """The only way from a line's words to a reader: a GM's secret wording stops here."""
    if line.fact in viewer.dealt:
        return f"{line.lead}: {viewer.dealt[line.fact]}"
    return line.for_gms if line.for_gms and viewer.is_gm else line.text


def read_entry(entry: LogEntry, viewer: Context) -> JournalEntry:
    sentences = tuple(_sentence(line, viewer) for line in entry.lines)
    by = byline(entry, viewer.players)
    return JournalEntry(
        entry.id, entry.at, entry.session, by, sentences, entry.is_post, entry.undone
    )


def _sentence(line: Line, viewer: Context) -> Sentence:
    labels = line.weight, line.about, line.kind, line.part_of, line.speaker, line.markdown
    return Sentence(wording(line, viewer), *labels)


def with_lines_upgraded(entries: Iterable[LogEntry]) -> Iterator[LogEntry]:
    """Version 1.0 stored lines without kinds, so a post is known by its entry having no events."""
    for entry in entries:
        old = entry.lines and "kind" not in entry.lines[0].model_fields_set
        if old and not (entry.events or entry.retracts):
            kinds = ("chat" if line.weight == "detail" else "narration" for line in entry.lines)
            lines = (line.having(kind=kind) for line, kind in zip(entry.lines, kinds, strict=True))
            yield entry._replace(lines=tuple(lines))
        else:
            yield entry
