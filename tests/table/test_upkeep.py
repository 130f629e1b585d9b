import gc
import threading

import pytest

from inglenook.core import limits
from inglenook.store.backups import back_up
from inglenook.store.restoring import restore
from inglenook.table import upkeep as chores
from inglenook.table.upkeep import upkeep
from tests.support.tables import new_table, opened, said, say
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def _brisk(monkeypatch):
    monkeypatch.setattr(chores, "POLL_SECONDS", 0.02)
    monkeypatch.setattr(chores, "_TIDY_SECONDS", 0.02)


def test_polling_alone_brings_writes_restores_and_deletions(location, tmp_path):
    with opened(location) as here, opened(location) as there:
        here.store.wakeups.possible = False
        table, woken = new_table(here), threading.Event()
        back_up(there.store.database, tmp_path / "silent.db")
        with upkeep(here), table.watched(woken.set):
            say(there.open(table.id), "From afar")
            assert woken.wait(15)
            assert said(table) == ["From afar"]
            restore(there.store, tmp_path / "silent.db")
            eventually(lambda: said(table) == [])
            there.delete(table.id)
            eventually(lambda: table.deleted)


def test_wakeups_alone_bring_writes_also_after_postgresql_restarts(postgres, monkeypatch):
    monkeypatch.setattr(chores, "POLL_SECONDS", 3600)
    location = postgres.new_database()
    with opened(location) as here, opened(location) as there:
        table = new_table(here)

        def heard(*texts):
            # The first may be found by the check that follows connecting. The next cannot.
            for text in texts:
                say(there.open(table.id), text)
                eventually(lambda text=text: text in said(table))

        with upkeep(here), table.watched(lambda: None):
            heard("One", "Two", "Three")
            postgres.stop()
            postgres.start()
            heard("Four", "Five", "Six")


def test_an_idle_campaign_leaves_memory_and_one_still_held_stays_the_same_table(
    tmp_path, monkeypatch
):
    with opened(tmp_path / "club.db") as tables:
        idle, held = new_table(tables).id, new_table(tables)
        say(tables.open(idle), "Good night")
        tables.release_idle(60)
        gc.collect()
        assert set(tables.in_memory()) == {idle, held.id}

        monkeypatch.setattr(limits, "IDLE_MINUTES", 0)
        with upkeep(tables):
            eventually(lambda: set(tables.in_memory()) == {held.id})
        assert tables.open(held.id) is held
        assert said(tables.open(idle)) == ["Good night"]


def test_a_failing_backup_is_reported_once_and_tried_again(tmp_path, caplog):
    def reports():
        # A library may log as the garbage of an earlier test is collected.
        return [each.getMessage() for each in caplog.records if each.name == "inglenook"]

    (blocked := tmp_path / "club.backups").touch()
    with opened(tmp_path / "club.db") as tables:
        new_table(tables)
        with upkeep(tables):
            eventually(reports)
            blocked.unlink()
            eventually(lambda: list(blocked.glob("*-automatic.db")))
    [warning] = reports()
    assert warning.startswith("The automatic backup failed")
