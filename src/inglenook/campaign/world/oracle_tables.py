"""A campaign's random tables: the shipped ones, its own, and which are in the opening draw."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Literal
from zlib import crc32

from pydantic import Field, StringConstraints

from inglenook.campaign.bin import binned
from inglenook.campaign.records import CAMPAIGN, Record, Removal
from inglenook.campaign.state import CampaignState, Change, SharedCommand
from inglenook.core import limits
from inglenook.core.context import Context
from inglenook.core.fields import Id, Name
from inglenook.core.game import GameTable
from inglenook.core.refusal import Missing, Refusal
from inglenook.oracle.as_text import as_text, from_text
from inglenook.oracle.shipped import SHIPPED_IDS, Mood, shipped_tables
from inglenook.oracle.soundness import refuse_endless
from inglenook.oracle.tables import RandomTable

Percent = Annotated[int, Field(ge=0, le=100)]
TableIds = Annotated[tuple[Id, ...], Field(min_length=1, max_length=limits.ORACLE_TABLES)]


class OracleTable(Record):
    """With a shipped table's id, it is the campaign's edition of that table."""

    type: Literal["oracle_table"] = "oracle_table"
    table: RandomTable


class OracleSettings(Record):
    """Apart from the tables, so that a switch never rewrites a large one."""

    type: Literal["oracle_settings"] = "oracle_settings"
    id: Id = CAMPAIGN
    switches: Mapping[Id, bool] = Field(default_factory=dict)
    own_percent: Percent = 25
    mood: Mood = "wry"


def settings_of(state: CampaignState) -> OracleSettings:
    return state.records.of(OracleSettings).get(CAMPAIGN) or OracleSettings()


@lru_cache(maxsize=64)
def _random_table(table: GameTable) -> RandomTable:
    weights = (1.0,) * len(table.rows)
    return RandomTable(name=table.name, pack=table.pack, rows=table.rows, weights=weights)


def shipped_with(state: CampaignState) -> dict[str, RandomTable]:
    """Those that every campaign has, and then its game's own, with any that start on last."""
    own = sorted(state.game.tables(state.game_state), key=lambda table: table.on)
    shared = shipped_tables(settings_of(state).mood)
    return shared | {table.id: _random_table(table) for table in own}


def tables_of(state: CampaignState) -> dict[str, RandomTable]:
    own = state.records.of(OracleTable)
    return {**shipped_with(state), **{id: record.table for id, record in own.items()}}


def table_of(state: CampaignState, id: str) -> RandomTable:
    if record := state.records.of(OracleTable).get(id):
        return record.table
    if table := shipped_with(state).get(id):
        return table
    raise Missing("no_such_table", "This campaign has no such table.", "table")


def switched_on(state: CampaignState) -> dict[str, RandomTable]:
    """The tables of the opening draw. The rest can still be drawn from by name."""
    unsuited = {} if state.game.sword_and_sorcery else dict.fromkeys(SHIPPED_IDS, False)
    usual = {table.id: table.on for table in state.game.tables(state.game_state)}
    switches = {**unsuited, **usual, **settings_of(state).switches}
    return {id: table for id, table in tables_of(state).items() if switches.get(id, table.leads)}


def in_use(state: CampaignState) -> Iterator[RandomTable]:
    """The tables of the opening draw, and then the parts that their packs hold for them."""
    on = switched_on(state)
    packs = {table.pack for table in on.values()}
    yield from on.values()
    others = (table for id, table in tables_of(state).items() if id not in on)
    yield from (table for table in others if table.pack in packs and not table.leads)


def edition_of(table: RandomTable) -> str:
    """Changes whenever the table does."""
    return f"{crc32(f'{table.name} {as_text(table)}'.encode()):08x}"


def within_limits(state: CampaignState, changed: list[OracleTable]) -> list[OracleTable]:
    shelf = state.records.after(changed).of(OracleTable).values()
    if len(shelf) > limits.ORACLE_TABLES:
        most = f"{limits.ORACLE_TABLES:,} tables"
    elif sum(sum(map(len, r.table.rows)) for r in shelf) > limits.ORACLE_CAMPAIGN_CHARACTERS:
        most = f"{limits.ORACLE_CAMPAIGN_CHARACTERS:,} characters of tables"
    else:
        refuse_endless(list({**tables_of(state), **{r.id: r.table for r in changed}}.values()))
        return changed
    raise Refusal("too_many_tables", f"A campaign holds at most {most}. Remove some first.")


def written_over(new: OracleTable, state: CampaignState, context: Context) -> Iterator[Change]:
    """A table has no revisions, so an edition that loses rows goes into the bin."""
    old = state.records.of(OracleTable).get(new.id)
    if old and set(old.table.rows) - set(new.table.rows):
        changes = binned("rows of a table", old.table.name, [old], context)
        yield from (change for change in changes if not isinstance(change, Removal))


def _unused(pack: str, taken: set[str]) -> str:
    """Two files of one name stay two packs, or each would draw from the other's tables."""
    name, copies = pack, 1
    while name and name.casefold() in taken:
        copies += 1
        name = f"{pack[: limits.NAME_LENGTH - 10]} ({copies})"
    return name


class AddTables(SharedCommand):
    """Add random tables. Those that lead join the opening draw."""

    type: Literal["add_tables"] = "add_tables"
    tables: Annotated[tuple[RandomTable, ...], Field(min_length=1, max_length=limits.ORACLE_TABLES)]

    def decide(self, state: CampaignState, context: Context) -> list[OracleTable]:
        taken = {table.pack.casefold() for table in tables_of(state).values()}
        packs = {pack: _unused(pack, taken) for pack in {table.pack for table in self.tables}}
        added = [
            OracleTable(id=context.new_id(), table=t.model_copy(update={"pack": packs[t.pack]}))
            for t in self.tables
        ]
        return within_limits(state, added)


class WriteTable(SharedCommand):
    """Write a new table as text, or rewrite one, shipped or not."""

    type: Literal["write_table"] = "write_table"
    table: Id | None = None
    """By default, a new one."""
    name: Name
    text: Annotated[str, StringConstraints(max_length=limits.REQUEST_BYTES)]
    """A row on each line. `^3` at a line's end makes it three times as likely."""
    edition: Id | None = None
    """The edition that you began from. If the table has changed since, nothing is saved."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        before = table_of(state, self.table) if self.table else None
        if before and self.edition and self.edition != edition_of(before):
            raise Refusal(
                "table_changed",
                "Someone else has changed this table. Copy your text, then reload to see theirs.",
            )
        table = from_text(self.text, before, name=self.name)
        written = OracleTable(id=self.table or context.new_id(), table=table)
        yield from within_limits(state, [written])
        yield from written_over(written, state, context)


class SwitchTables(SharedCommand):
    """Put tables into the opening draw, or take them out."""

    type: Literal["switch_tables"] = "switch_tables"
    tables: TableIds
    on: bool

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        for id in self.tables:
            table_of(state, id)
        settings = settings_of(state)
        switches = {**settings.switches, **dict.fromkeys(self.tables, self.on)}
        yield settings.model_copy(update={"switches": switches})


class RemoveTables(SharedCommand):
    """Remove tables. An edited shipped table goes back to how it was shipped."""

    type: Literal["remove_tables"] = "remove_tables"
    tables: TableIds

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        context.must_run_table()
        own = state.records.of(OracleTable)
        for id in self.tables:
            name = table_of(state, id).name
            if id not in own:
                raise Refusal("shipped_table", f"{name} comes with Inglenook. Switch it off.")
        tables = [own[id] for id in dict.fromkeys(self.tables)]
        name = tables[0].table.pack if tables[1:] else ""
        what = f"{len(tables)} tables" if tables[1:] else "a table"
        yield from binned(what, name or tables[0].table.name, tables, context)
        settings, gone = settings_of(state), set(self.tables) - set(shipped_with(state))
        switches = {id: on for id, on in settings.switches.items() if id not in gone}
        yield settings.model_copy(update={"switches": switches})


class SetOwnShare(SharedCommand):
    """Set how many results in a hundred come from the campaign's own past."""

    type: Literal["set_own_share"] = "set_own_share"
    percent: Percent

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        yield settings_of(state).model_copy(update={"own_percent": self.percent})


class SetMood(SharedCommand):
    """Choose the voice of the sword-and-sorcery tables. One that you have edited stays yours."""

    type: Literal["set_mood"] = "set_mood"
    mood: Mood

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        yield settings_of(state).model_copy(update={"mood": self.mood})
