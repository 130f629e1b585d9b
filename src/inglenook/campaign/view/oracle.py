"""The campaign's tables as the oracle screen lists them: their names, never their rows."""

from collections import defaultdict
from dataclasses import dataclass

from inglenook.campaign.state import CampaignState, OracleAnswer
from inglenook.campaign.world.oracle_tables import OracleTable, settings_of, switched_on, tables_of
from inglenook.oracle.shipped import Mood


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
