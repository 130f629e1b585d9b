"""The files on the owner's disk: who can read them, whose they are, and what stays in them."""

import shutil
import subprocess
from pathlib import Path

import pytest

from inglenook.store.backups import back_up, dated_file
from inglenook.store.database import Database, data_folder
from inglenook.store.keys import Keys
from tests.support.server import ProcessServer
from tests.support.tables import new_table, opened

RELEASED = Path(__file__).parents[1] / "frozen" / "1.1.0" / "inglenook.db"


def open_to_others(folder):
    return {path.name for path in (folder, *folder.rglob("*")) if path.stat().st_mode & 0o077}


def test_the_data_folder_is_its_owners_alone_whether_new_or_old():
    with opened(data_folder() / "inglenook.db") as tables:
        new_table(tables)
        back_up(tables.store.database, dated_file(tables.store.database, "manual"))
        assert (data_folder() / "inglenook.db-wal").exists()
        assert open_to_others(data_folder()) == set()
        for path in (data_folder(), *data_folder().rglob("*")):
            path.chmod(0o755)
        with opened(data_folder() / "inglenook.db"):
            assert open_to_others(data_folder()) == set()


def test_in_a_folder_of_the_owners_choosing_only_our_files_are_closed(tmp_path):
    (folder := tmp_path / "shared").mkdir()
    (folder / "club.txt").touch()
    for path in (folder, folder / "club.txt"):
        path.chmod(0o755)
    with opened(folder / "club.db") as tables:
        new_table(tables)
        assert open_to_others(folder) == {"shared", "club.txt"}


def test_a_deleted_posts_words_are_in_no_file_while_the_server_runs(server, tmp_path):
    def holding_them():
        return [file for file in tmp_path.glob("inglenook.db*") if b"my address" in read(file)]

    def read(file):
        # In another process, since closing a file ends this one's locks on it.
        return subprocess.run(["cat", file], capture_output=True).stdout

    ann = server.host()
    ann.play("say", id="oops", text="This is my address. " * 400)
    assert holding_them()
    ann.play("delete_post", post="oops")
    assert holding_them() == []


def test_no_two_databases_share_a_file(tmp_path):
    names = ["club", "club.db", "club.monday", "club.friday", "club.monday.db"]
    assert len({Database(str(tmp_path / name)).beside("secret") for name in names}) == len(names)


@pytest.mark.sweep
def test_a_database_that_shared_its_files_keeps_its_links_and_backups(tmp_path):
    shutil.copy(RELEASED, tmp_path / "club.monday")
    (tmp_path / "club.secret").write_text(secret := "an old secret, " * 2 + "shared")
    (tmp_path / "club.backups").mkdir()
    shutil.copy(RELEASED, tmp_path / "club.backups" / "last-week.db")
    with (
        ProcessServer(tmp_path / "club.monday") as monday,
        ProcessServer(tmp_path / "club.friday") as friday,
    ):
        old_link = f"#{Keys(secret).sign('owner')}"
        assert "last-week.db" in monday.client().enter(old_link).get("/owner").text
        assert friday.client().post("/api/keys", json={"key": old_link[1:]}).status_code == 403
