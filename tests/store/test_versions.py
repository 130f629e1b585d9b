"""Older data is brought up to date. Newer data, and anything else, is refused untouched."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import ClassVar

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from inglenook.campaign.catalogue import events_of
from inglenook.campaign.sessions import SessionStarted, StartSession
from inglenook.core.refusal import Refusal
from inglenook.plugins import all_games, game_named
from inglenook.store import migrating, opening, schema
from inglenook.store.database import Database
from inglenook.store.protocol import Stale
from inglenook.store.restoring import restore
from inglenook.table.replica import load
from tests.support.command_line import inglenook
from tests.support.server import ProcessServer
from tests.support.tables import HOST, new_table, opened, said, say

FIRST = Path(__file__).parents[1] / "frozen" / "1.0.0"


def run(location, statement):
    with closing(Database(str(location))) as database, database.writing() as connection:
        result = connection.exec_driver_sql(statement)
        return result.scalar() if result.returns_rows else None


def version_in(location):
    return int(run(location, f"SELECT version_num FROM {schema.VERSION_TABLE}"))


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Makes this the next version, whose migration is a line of Python."""

    def next_version(line):
        folder = shutil.copytree(migrating.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions" / "next.py").write_text(
            f"from alembic import op\nrevision = '{schema.VERSION + 1}'\n"
            f"down_revision = '{schema.VERSION}'\ndef upgrade():\n    {line}\n"
        )
        monkeypatch.setattr(migrating, "MIGRATIONS", folder)
        monkeypatch.setattr(schema, "VERSION", schema.VERSION + 1)

    return next_version


def migrate(connection):
    migrating.upgrade(connection, schema.VERSION)


@pytest.mark.parametrize("build", [migrate, migrating.create])
def test_the_migrations_and_a_first_start_build_exactly_the_schema(location, build):
    assert ScriptDirectory(str(migrating.MIGRATIONS)).get_heads() == [str(schema.VERSION)]
    with closing(Database(str(location))) as database, database.writing() as connection:
        build(connection)
    assert version_in(location) == schema.VERSION
    with opened(location) as tables, tables.store.database.reading() as connection:
        options = {"version_table": schema.VERSION_TABLE}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, schema.metadata) == []
        for table in schema.metadata.sorted_tables:
            key = sa.inspect(connection).get_pk_constraint(table.name)["constrained_columns"]
            assert key == table.primary_key.columns.keys()


def test_a_migration_is_preceded_by_a_backup_that_can_be_restored(location, release):
    with opened(location) as tables:
        say(table := new_table(tables), "Before")
    release("op.execute('CREATE TABLE later (id TEXT)')")
    with opened(location) as tables:
        [backup] = tables.store.database.beside("backups").glob("*-before-upgrade.db")
        say(tables.open(table.id), "After")
        restore(tables.store, backup)
        assert said(tables.open(table.id)) == ["Before"]
    assert (version_in(backup), version_in(location)) == (schema.VERSION - 1, schema.VERSION)


def test_a_migration_that_fails_changes_nothing(location, release, monkeypatch):
    with opened(location) as tables:
        say(table := new_table(tables), "Before")
    release("op.drop_table('log'); 1 / 0")
    for _ in range(3):
        with pytest.raises(ZeroDivisionError), opened(location):
            pass
    monkeypatch.setattr(schema, "VERSION", schema.VERSION - 1)
    with opened(location) as tables:
        assert said(tables.open(table.id)) == ["Before"]
        # A server that is restarted for ever must not fill the disk.
        assert len([*tables.store.database.beside("backups").glob("*-before-upgrade.db")]) == 1


def test_no_migration_runs_without_its_backup(location, release):
    with opened(location) as tables:
        blocked = tables.store.database.beside("backups")
    blocked.parent.mkdir(parents=True, exist_ok=True)
    blocked.touch()
    release("pass")
    with pytest.raises(Refusal, match="Cannot back up"), opened(location):
        pass
    assert version_in(location) == schema.VERSION - 1


@pytest.mark.sweep
def test_no_upgrade_runs_under_a_server(location, release, monkeypatch):
    monkeypatch.setattr(opening, "OTHERS_LEAVE_SECONDS", 0)
    with ProcessServer(location) as older:
        ann = older.host()
        release("pass")
        with pytest.raises(Refusal, match="Quit the older Inglenook"), opened(location):
            pass
        ann.play("say", text="We play on")
    assert version_in(location) == schema.VERSION - 1


@pytest.mark.sweep
def test_commands_read_an_older_database_as_it_is_and_write_nothing_in_it(tmp_path):
    file = shutil.copy(FIRST / "inglenook.db", tmp_path)
    listed = json.loads(inglenook("campaigns", "--json", "--database", file).stdout)["campaigns"]
    for reading in (["backup", tmp_path / "copy.db"], ["export", listed[0]["id"]]):
        assert inglenook(*reading, "--database", file).returncode == 0
    for writing in (["restore", tmp_path / "copy.db"], ["import", FIRST / "endure-demo.jsonl"]):
        assert "Start this one once" in inglenook(*writing, "--database", file).stderr
    assert version_in(file) == version_in(tmp_path / "copy.db") == 1


def test_an_action_that_is_always_stale_is_given_up(tmp_path, monkeypatch):
    def stale(*_):
        raise Stale

    with opened(tmp_path / "club.db") as tables:
        table = new_table(tables)
        monkeypatch.setattr(tables.store, "commit", stale)
        with pytest.raises(Refusal, match="Try again"):
            say(table, "Hello?")


def test_a_newer_database_is_refused(location):
    with opened(location):
        run(location, f"UPDATE {schema.VERSION_TABLE} SET version_num = '999'")
    with pytest.raises(Refusal, match="A newer Inglenook wrote"), opened(location):
        pass
    assert version_in(location) == 999


def sqlite_file(script):
    def make(file):
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript(script)

    return make


NEWER = f"CREATE TABLE {schema.VERSION_TABLE} AS SELECT '999' AS version_num"


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("make", "words"),
    [
        (sqlite_file(NEWER), "A newer Inglenook wrote"),
        (sqlite_file("CREATE TABLE recipes (name)"), "another program's tables"),
        (lambda file: file.write_text("Notes for Friday\n" * 50), "not a database"),
    ],
    ids=["newer", "foreign", "text"],
)
def test_serve_leaves_a_file_that_it_cannot_use_byte_for_byte(tmp_path, make, words):
    make(file := tmp_path / "mine.db")
    before = file.read_bytes()
    done = inglenook("serve", "--no-browser", "--port", 0, "--database", file)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert words in done.stderr
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (before, [file])


@pytest.mark.parametrize(
    ("place", "words"),
    [("{folder}", "unable to open"), ("mysql://club", "path or a postgresql:// URL")],
)
def test_what_is_no_database_is_named_as_such(tmp_path, place, words):
    with pytest.raises(Refusal, match=words), opened(place.format(folder=tmp_path)):
        pass


def test_a_failed_connection_names_its_cause_but_not_the_password(postgres):
    location = postgres.new_database().replace("club@", "club:hunter2@") + "-misspelt"
    with pytest.raises(Refusal, match="does not exist") as refused, opened(location):
        pass
    assert "hunter2" not in str(refused.value)


def test_a_stored_event_is_upgraded_one_version_at_a_time(location, monkeypatch):
    class ThirdVersion(SessionStarted):
        version: ClassVar[int] = 3
        passed: tuple[int, ...]

        @classmethod
        def upgrade(cls, data, version):
            return {**data, "passed": [*data.get("passed", ()), version]}

    with opened(location) as tables:
        table = new_table(tables)
        table.act(HOST, StartSession(present=(HOST,)))
        monkeypatch.setitem(events_of(game_named("endure")), "session_started", ThirdVersion)
        live = load(tables.store, table.id).live
    assert live.latest.events[0] == ThirdVersion(present=(HOST,), passed=(1, 2))
    assert live.state.session_state.present == {HOST}


@pytest.mark.parametrize(
    "change",
    [
        """UPDATE log SET events = replace(events, '"v": 1', '"v": 99')""",
        "UPDATE log SET events = replace(events, 'session_started', 'time_travelled')",
        "UPDATE records SET type = 'hologram' WHERE type = 'seat'",
        """UPDATE records SET body = replace(body, '"paused"', '"frozen"')""",
    ],
)
def test_a_campaign_with_newer_contents_is_refused_not_half_read(tmp_path, change):
    with opened(tmp_path / "club.db") as tables:
        table = new_table(tables)
        table.act(HOST, StartSession(present=(HOST,)))
        run(tmp_path / "club.db", change)
        with pytest.raises(Refusal, match="A newer one may have written it"):
            load(tables.store, table.id)


def test_every_event_past_its_first_version_says_how_to_upgrade():
    kinds = [kind for game in all_games().values() for kind in events_of(game).values()]
    raised = {base for kind in kinds for base in kind.__mro__ if vars(base).get("version", 1) > 1}
    assert raised
    assert [base for base in raised if "upgrade" not in vars(base)] == []
