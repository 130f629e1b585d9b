import os

import pytest

from inglenook import __version__
from inglenook.store.backups import back_up, dated_file
from inglenook.store.schema import log
from tests.support.command_line import inglenook
from tests.support.tables import new_table, opened, say

pytestmark = pytest.mark.sweep


def a_backup_of(name, folder):
    with opened(folder / "club.db") as tables:
        new_table(tables, name)
        back_up(tables.store.database, file := dated_file(tables.store.database, "manual"))
    return file


def test_a_restore_names_its_database_and_the_one_that_may_have_been_meant(tmp_path):
    said = inglenook("restore", a_backup_of("Salt", tmp_path)).stdout
    assert f"{tmp_path}/data/inglenook/inglenook.db, which held no campaigns" in said
    assert f'--database "{tmp_path}/club.db"' in said


def test_the_version_is_told_and_no_server_starts():
    assert inglenook("--version").stdout == f"Inglenook {__version__}\n"


def test_a_campaigns_name_cannot_command_the_terminal(tmp_path):
    file = a_backup_of("Salt\x1b[2J\x07\x9b", tmp_path)
    done, refused = inglenook("restore", file), inglenook("restore", file, "--campaign", "Pepper")
    assert "Restored Salt[2J (" in done.stdout
    assert "Choose Salt[2J (" in refused.stderr


def test_redirected_output_takes_any_character_under_a_windows_code_page(tmp_path):
    windows = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = inglenook("restore", a_backup_of("塩の道", tmp_path), env=windows, encoding="utf-8")
    assert "Restored 塩の道" in done.stdout


@pytest.mark.skipif(os.name != "posix", reason="It sets the zone by TZ.")
def test_an_evenings_play_is_listed_under_that_evening(tmp_path):
    with opened(tmp_path / "club.db") as tables:
        say(new_table(tables), "Good night")
        with tables.store.database.writing() as connection:
            connection.execute(log.update().values(at="2030-03-02T02:00:00+00:00"))
    new_york = {**os.environ, "TZ": "EST5", "COLUMNS": "200"}
    listed = inglenook("campaigns", "--database", tmp_path / "club.db", env=new_york)
    assert "2030-03-01" in listed.stdout
