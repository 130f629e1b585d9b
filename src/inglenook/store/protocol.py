"""What a table needs of a store. A store keeps and fetches; it never applies an event."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

from inglenook.campaign.records import PictureFile, Record, Removal
from inglenook.campaign.state import CampaignState, SessionState
from inglenook.campaign.story.journal import LogEntry
from inglenook.core.events import Event
from inglenook.core.game import Game
from inglenook.core.refusal import Missing


class Stale(Exception):
    """Another write came first. Load again, and decide again."""


def no_such_campaign() -> Missing:
    return Missing("no_such_campaign", "There is no such campaign here.")


class Version(NamedTuple):
    """Every commit raises a campaign's revision by one, and a restore changes its edition."""

    edition: str
    revision: int

    def next(self) -> "Version":
        return Version(self.edition, self.revision + 1)


class Snapshot(NamedTuple):
    """The state after the log's entry at `place`. Places count from 1."""

    place: int
    session_state: SessionState
    game_state: Any


class Receipt(NamedTuple):
    """Proof that a command was carried out."""

    command: str
    sender: str
    """A seat, or "" where that is not recorded."""
    made: str


class Message(NamedTuple):
    """What is to stand under a subject for a recipient. It replaces any that has not yet gone."""

    recipient: str
    """A kind of carrier, a colon and an id. Each recipient gets its messages in order."""
    subject: str
    body: Any
    """JSON data."""
    corrects: bool = False
    """It keeps the place of the one that it replaces, and is dropped if there never was one."""
    delay: float = 0
    """In seconds."""


class Commit(NamedTuple):
    """All that one command saves, in one transaction."""

    decided_on: Version
    receipt: Receipt
    records: Sequence[Record | Removal]
    entry: LogEntry | None
    place: int
    """Where the entry goes: just after the log's end."""
    strikes: int | None = None
    """The place of an action to mark undone. The snapshots from there on go."""
    snapshot: Snapshot | None = None
    rewrites: tuple[int, LogEntry] | None = None
    """A post's place, and its entry with the lines that it is to have instead."""
    pictures: Sequence[PictureFile] = ()
    """The bytes of those among `records` that are new. They go when their record does."""
    messages: Sequence[Message] = ()
    """For the outbox. A store in memory has nobody to send to."""


class LogReader(Protocol):
    """An action is an entry with events. Only those not undone are given as actions."""

    def length(self) -> int: ...

    def last(self, count: int) -> tuple[LogEntry, ...]:
        """The end of the log, oldest first."""

    def last_actions(self, count: int) -> list[tuple[int, LogEntry]]:
        """With their places, newest first."""

    def actions(self, places: range) -> Iterable[tuple[int, Sequence[Event[Any]]]]:
        """The place and the events of each, oldest first."""

    def last_posts(self, count: int) -> dict[int, str]:
        """The authors, by place, of the posts among the last entries without events."""

    def find_post(self, id: str) -> tuple[int, LogEntry] | None:
        """An entry without events, and its place."""

    def holds(self, text: str) -> bool:
        """Whether any line has this text, which must read the same in JSON."""

    def stretch(self, places: range) -> list[tuple[int, LogEntry]]:
        """The entries at these places, each with its place."""

    def start_of(self, session: int) -> int: ...

    def retracted_since(self, place: int) -> bool: ...


class CampaignReader(Protocol):
    """One campaign as of one version."""

    @property
    def game(self) -> Game[Any, Any]: ...

    @property
    def version(self) -> Version: ...

    @property
    def log(self) -> LogReader: ...

    def records(self, since: int) -> Iterable[Record | Removal]:
        """Those changed after a revision, in the order in which they were added."""

    def picture(self, id: str) -> bytes:
        """Raises `Missing` if there is none."""

    def snapshot(self, before: int) -> Snapshot | None:
        """The newest one before a place."""


class CampaignStore(Protocol):
    def create(
        self,
        campaign: str,
        state: CampaignState,
        entries: Iterable[LogEntry],
        pictures: Iterable[PictureFile] = (),
    ) -> None:
        """A new campaign with the game and records of `state`, this log and these pictures."""

    def reading(self, campaign: str) -> AbstractContextManager[CampaignReader]:
        """Raises `Missing` if there is no such campaign."""

    def receipts(self, campaign: str, commands: Collection[str]) -> list[Receipt]: ...

    def session_ends(self, campaign: str, sessions: range) -> dict[int, int]:
        """Of these sessions, each one that has entries, with the place of its last."""

    def commit(self, campaign: str, commit: Commit) -> None:
        """Save it whole, or raise `Stale` if the campaign is no longer at its version."""

    def keep_snapshot(self, campaign: str, version: Version, snapshot: Snapshot) -> None:
        """Unless the campaign has moved on, or the store cannot be written just now."""
