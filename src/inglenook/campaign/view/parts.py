"""The shapes of a `TableView`'s parts that have no other home."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime

from inglenook.campaign.practice import DEMO
from inglenook.campaign.state import CampaignState, OracleAnswer
from inglenook.campaign.story.journal import JournalEntry
from inglenook.campaign.world.oracle_tables import OracleTable, settings_of, switched_on, tables_of
from inglenook.oracle.shipped import Mood


@dataclass(frozen=True)
class CampaignView:
    id: str
    name: str
    game: str
    game_name: str
    needs_gm: bool
    practice: bool

    @property
    def demo(self) -> bool:
        return self.id.startswith(DEMO)


@dataclass(frozen=True)
class SessionView:
    number: int
    running: bool
    overdue: bool


@dataclass(frozen=True)
class SeatView:
    id: str
    name: str
    host: bool
    gm: bool
    present: bool
    away: bool
    retired: bool


@dataclass(frozen=True)
class Me:
    """The viewer. A display has an empty id."""

    id: str
    name: str
    host: bool
    gm: bool
    present: bool
    runs_table: bool


@dataclass(frozen=True)
class Missed:
    """The sessions that have ended since the viewer last played."""

    first: int
    last: int
    sessions: int


@dataclass(frozen=True)
class LatestAction:
    entry: JournalEntry
    barred: str | None
    """Why this viewer cannot undo it."""


@dataclass(frozen=True)
class DeletedView:
    id: str
    what: str
    name: str
    by: str
    at: datetime


@dataclass(frozen=True)
class DeviceView:
    id: str
    seat: str
    label: str
    code: str
    """What stood on its screen as it knocked."""
    first_used: date | None
    last_used: date | None
    this: bool
    """It is the one that the viewer is using."""
    owner: bool
    """It has opened the owner link."""


@dataclass(frozen=True)
class TableListing:
    id: str
    name: str
    rows: int
    on: bool
    """It is in the opening draw."""
    own: bool
    """The campaign added or edited it, and so can remove it."""


@dataclass(frozen=True)
class OracleView:
    """The tables' names, never their rows."""

    packs: dict[str, list[TableListing]]
    """Tables that were written here have the pack ""."""
    own_percent: int
    mood: Mood
    answer: OracleAnswer | None = None
    """Its latest yes or no."""


def oracle_view(state: CampaignState) -> OracleView:
    on, own = switched_on(state), state.records.of(OracleTable)
    packs = defaultdict(list)
    for id, table in tables_of(state).items():
        packs[table.pack].append(TableListing(id, table.name, len(table.rows), id in on, id in own))
    settings = settings_of(state)
    return OracleView(dict(packs), settings.own_percent, settings.mood, state.session_state.answer)
