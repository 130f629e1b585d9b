"""What a database must do beyond the contract. Each `Tables` stands for one server process."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from importlib import import_module
from types import SimpleNamespace

import pytest

from inglenook.campaign.seats.roles import AddSeat, RenameCampaign
from inglenook.campaign.seats.safety import AddBoundary, Pause
from inglenook.campaign.sessions import StartSession
from inglenook.campaign.story.posts import Say
from inglenook.core.ids import id_source
from inglenook.core.refusal import Missing
from inglenook.store import campaigns, schema, snapshots
from inglenook.store.database import Database
from inglenook.store.migrating import upgrade
from inglenook.table import replica
from inglenook.table.replica import load
from inglenook.table.table import DiceAndClock
from tests.support.chance import seeded
from tests.support.tables import HOST, demos, host_of, logged, new_table, opened, said, say, whole

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)


@pytest.fixture
def tables(location):
    with opened(location, seeded()) as tables:
        yield tables


@pytest.fixture
def others(location):
    with opened(location) as tables:
        yield tables


@pytest.fixture(autouse=True)
def _frequent_snapshots(monkeypatch):
    monkeypatch.setattr(replica, "SNAPSHOT_EVERY", 6)


def rows_in(tables, table):
    with tables.store.database.reading() as connection:
        return connection.execute(table.select()).all()


def test_snapshots_made_by_other_rules_are_ignored(tables, monkeypatch):
    table = tables.create(*demos()["endure"])
    with tables.store.database.writing() as connection:
        assert connection.execute(schema.snapshots.update().values(body="junk")).rowcount
    monkeypatch.setattr(snapshots, "_stamp", lambda: "changed")
    assert whole(load(tables.store, table.id).live) == whole(table.live)


def test_a_change_to_another_packages_game_changes_the_snapshots_stamp(tmp_path, monkeypatch):
    (source := tmp_path / "darts.py").write_text("class Score: pass")
    monkeypatch.syspath_prepend(tmp_path)
    game = SimpleNamespace(initial_state=import_module("darts").Score(), events={})
    monkeypatch.setattr(snapshots, "all_games", lambda: {"darts": game})
    before = snapshots._stamp.__wrapped__()
    source.write_text("class Score: bull = 50")
    assert snapshots._stamp.__wrapped__() != before


def test_racing_writers_lose_nothing_and_repeat_nothing(tables, others):
    table = new_table(tables)

    def talk(writer):
        mine = (tables, others)[writer % 2].open(table.id)
        for number in range(15):
            mine.act(HOST, Say(text=f"{writer} says {number}"))
            mine.act(HOST, Say(text=f"all say {number}"), f"shared-{number}")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(talk, range(4)))
    texts = [entry.lines[0].text for entry in logged(tables.store, table.live)]
    for who in ("0 says", "1 says", "2 says", "3 says", "all say"):
        assert [t for t in texts if t.startswith(who)] == [f"{who} {n}" for n in range(15)]


def test_a_write_that_fails_halfway_leaves_nothing(tables, monkeypatch):
    table = new_table(tables)
    table.act(HOST, StartSession(present=(HOST,)))
    before = whole(table.live)
    with monkeypatch.context() as patch:
        patch.setattr(campaigns, "append", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            table.act(HOST, AddSeat(name="Ben"), "once")
    assert whole(table.live) == whole(load(tables.store, table.id).live) == before
    table.act(HOST, AddSeat(name="Ben"), "once")
    assert len(table.live.state.players()) == 2


def test_any_text_comes_back_as_it_was_written(tables, others):
    text = "'); DROP TABLE log; -- %s :name \\ \x00 🎲 \u202e"
    table = new_table(tables)
    table.act(HOST, RenameCampaign(name=text))
    say(table, text)
    assert said(others.open(table.id)) == [text]
    assert [listing.name for listing in others.store.listings()] == [text]


def test_deleting_a_campaign_leaves_no_row_of_it_and_spares_the_rest(tables, others):
    doomed, spared = tables.create(*demos()["endure"]), new_table(tables)
    say(spared, "Still here")
    others.delete(doomed.id)
    with pytest.raises(Missing):
        doomed.act(host_of(doomed.live.state), Say(text="Anybody?"))
    for table in schema.metadata.sorted_tables:
        assert {row[0] for row in rows_in(tables, table)} <= {spared.id}
    assert said(others.open(spared.id)) == ["Still here"]


@pytest.mark.parametrize("command", [Pause(), AddBoundary(kind="line", text="Spiders")])
def test_the_database_is_the_same_whoever_sent_an_anonymous_command(location, command):
    def rows_after(sender):
        with opened(location, DiceAndClock(new_id=id_source(seed=1), now=lambda: NOON)) as tables:
            table = new_table(tables)
            seats = {"Ann": HOST, "Ben": table.act(HOST, AddSeat(name="Ben"))}
            table.act(seats[sender], command, f"{sender}-1")
            kinds = set(schema.metadata.sorted_tables) - {schema.campaigns, schema.receipts}
            rows = {kind.name: rows_in(tables, kind) for kind in kinds}
            receipts = rows_in(tables, schema.receipts)
            tables.store.delete(table.id)
        assert [receipt.sender for receipt in receipts] == ["", ""]
        assert sender not in str(receipts)
        return rows

    assert rows_after("Ann") == rows_after("Ben")


def test_receipts_of_the_first_release_still_answer_a_repeat(location, tmp_path):
    with opened(tmp_path / "today.db") as today:
        table = new_table(today)
        ben = table.act(HOST, AddSeat(name="Ben"), "seat")
        table.act(HOST, Say(text="Hello"), "hello-1")
        with closing(Database(location)) as first, first.writing() as connection:
            upgrade(connection, 1)
            for kind in (schema.campaigns, schema.log, schema.records):
                connection.execute(kind.insert(), [row._asdict() for row in rows_in(today, kind)])
            for command, made in {"seat": ben, "hello-1": "", "pause": ""}.items():
                values = f"'{table.id}', '{command}', '{made}'"
                connection.exec_driver_sql(f"INSERT INTO receipts VALUES ({values})")

    with opened(location) as tables:
        table = tables.open(table.id)
        before = table.version
        assert table.act(HOST, AddSeat(name="Ben"), "seat") == ben
        table.act(HOST, Say(text="Hello"), "hello-1")
        table.act(ben, Pause(), "pause")
        assert table.version == before
        table.act(ben, Say(text="Hello from Ben"), "hello-1")
        assert said(table)[-2:] == ["Hello", "Hello from Ben"]
