from contextlib import closing

import pytest

from inglenook.store import schema
from inglenook.store.backups import back_up
from inglenook.store.database import Database
from inglenook.store.migrating import upgrade
from inglenook.store.restoring import restore
from inglenook.table.table import DiceAndClock
from tests.support.postgres import PGBOUNCER
from tests.support.server import serving
from tests.support.tables import new_table, opened, say


def test_sqlite_asks_macos_to_empty_the_drives_cache(tmp_path):
    with (
        opened(tmp_path / "club.db") as tables,
        tables.store.database.one_statement() as connection,
    ):
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_postgresql_sessions_hold_no_prepared_statement_for_a_pooler_to_lose(postgres):
    with opened(postgres.new_database()) as tables:
        say(new_table(tables), *"one line for each letter".replace(" ", ""))
        with tables.store.database.one_statement() as connection:
            assert connection.exec_driver_sql("SELECT * FROM pg_prepared_statements").all() == []


@pytest.mark.sweep
@pytest.mark.skipif(PGBOUNCER is None, reason="PgBouncer is not installed")
def test_two_servers_upgrade_play_and_restore_behind_pgbouncer(postgres, tmp_path, capfd):
    def hears(line, words):
        return any(words in line.recv(15) for _ in range(20))

    with postgres.pooled(postgres.new_database()) as location:
        with closing(Database(location)) as older, older.writing() as connection:
            upgrade(connection, schema.VERSION - 1)
        with serving(location) as one, serving(location, DiceAndClock()) as other:
            ann = one.host()
            ben = other.join(ann, "Ben")
            back_up(one.site.tables.store.database, tmp_path / "friday.db")
            with ben.socket() as line:
                for words in ("Is anyone there?", "Say something"):
                    ann.play("say", text=words)
                    assert hears(line, words)
            restore(other.site.tables.store, tmp_path / "friday.db")
            assert "Say something" not in str(ann.view()["journal"])
    # Its warning for each wake-up that comes to a session which nobody holds.
    assert "not linked" not in capfd.readouterr().err
