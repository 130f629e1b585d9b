"""The chronicle's pages as plain data, the same for the screens and for programs."""

from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from inglenook.campaign.story.chapters import Chapter
from inglenook.campaign.world.notes import NoteKind, Revision
from inglenook.core.game import Portrait

KINDS: dict[NoteKind, tuple[str, str]] = {
    "thread": ("Thread", "Threads"),
    "person": ("Person", "People"),
    "place": ("Place", "Places"),
    "faction": ("Faction", "Factions"),
    "house_rule": ("House rule", "House rules"),
}
"""Each kind of note in words: one, and many."""


@dataclass(frozen=True)
class Reference:
    shelf: Literal["sessions", "characters", "notes", "prepared"]
    id: str
    title: str


TieKind = Literal["trait", "group", "conflict", "note", "scene"]


@dataclass(frozen=True)
class Tie:
    page: Reference
    """At the other end."""
    kind: TieKind
    why: str
    weight: int


@dataclass(frozen=True)
class Unkept:
    """A name that came up in a session, with the sentence that it came from."""

    title: str
    sentence: str
    kept: Reference | None


@dataclass(frozen=True)
class SessionCard:
    number: int
    title: str
    day: date
    opening: str
    cast: tuple[str, ...]
    """The names of its characters."""
    name: str = ""
    """The title that the table gave it."""


@dataclass(frozen=True)
class NoteCard:
    id: str
    kind: NoteKind
    title: str
    first_words: str
    closed: bool
    deleted: bool
    """It is gone for the others, and stays for you because you have private text on it."""
    unpublished: bool = False
    """Only its author sees it, and the GMs who share its private text."""


@dataclass(frozen=True)
class Contents:
    sessions: tuple[SessionCard, ...]
    characters: tuple[Portrait, ...]
    notes: tuple[NoteCard, ...]


@dataclass(frozen=True)
class Recap:
    """One session or several, with the characters in them and the notes written meanwhile."""

    chapters: tuple[Chapter, ...]
    cast: tuple[Portrait, ...]
    notes: tuple[NoteCard, ...]
    open_threads: tuple[NoteCard, ...]


@dataclass(frozen=True)
class Previously:
    """What a session opens on."""

    last: Chapter
    scenes: tuple[str, ...]
    """How it began, and how its last scenes came out, if nobody summed it up."""
    cast: tuple[tuple[tuple[Portrait, ...], str], ...]
    """The last thing that happened to each, said once for all who shared it."""
    open_threads: tuple[NoteCard, ...]


@dataclass(frozen=True)
class CharacterPage:
    portrait: Portrait
    chapters: tuple[Chapter, ...]
    """Their part of each session that they were in."""
    note: NoteCard | None
    """The note that bears their name."""
    backlinks: tuple[NoteCard, ...]
    ties: tuple[Tie, ...]


@dataclass(frozen=True)
class PrivateField:
    author: str
    text: str
    shared_with: tuple[str, ...]


@dataclass(frozen=True)
class NotePage:
    card: NoteCard
    revisions: tuple[Revision, ...]
    """Newest first. An edit names the newest one's number as its `base`."""
    private: tuple[PrivateField, ...]
    """Yours, and those shared with you."""
    character: Portrait | None
    """The character who bears its name."""
    backlinks: tuple[NoteCard, ...]
    may_delete: bool
    chapters: tuple[Chapter, ...] = ()
    """The passages that name it."""
    ties: tuple[Tie, ...] = ()


@dataclass(frozen=True)
class Prepared:
    id: str
    name: str
    author: str
    shared_with: tuple[str, ...]
    command: dict[str, Any]
    notes: str
    revealed: bool
    words: tuple[str, ...]
    """What its author typed into the command, besides the name."""
    portrait: str
    """The id of a picture, or empty."""
