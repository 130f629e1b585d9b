import json
from contextlib import closing

import pytest

from inglenook.store.campaigns import Store
from inglenook.table.library import contents
from inglenook.table.tables import Tables
from tests.support.chronicle import Book
from tests.support.command_line import inglenook

pytestmark = pytest.mark.sweep


def test_a_campaign_moves_between_databases_and_overwrites_nothing(tmp_path):
    here, there = (("--database", tmp_path / name) for name in ("here.db", "there.db"))
    file, book = tmp_path / "salt.jsonl", Book()
    book.start_session()
    with closing(Store(str(here[1]))) as store:
        Tables(store).create(*contents(book))

    assert "every secret" in inglenook("export", "salt", file, *here).stdout
    again = inglenook("export", "salt", file, *here)
    assert (again.returncode, "File exists" in again.stderr) == (2, True)

    for _ in range(2):
        assert inglenook("import", file, *there).returncode == 0
    first, second = json.loads(inglenook("campaigns", "--json", *there).stdout)["campaigns"]
    assert (first["name"], first["sessions"]) == ("Salt", 1)
    assert second["id"] in inglenook("campaigns", *there).stdout
    assert inglenook("export", first["id"], *there).stdout == file.read_text()
    assert "Several campaigns" in inglenook("export", "Salt", *there).stderr


def test_a_bad_file_gets_one_line_and_status_two(tmp_path):
    (tmp_path / "notes.txt").write_text("\nshopping")
    for name, cause in (("notes.txt", "Line 2: This is not a campaign"), ("gone", "Cannot read")):
        done = inglenook("import", tmp_path / name, "--database", tmp_path / "here.db")
        assert (done.returncode, done.stderr.count("\n")) == (2, 1)
        assert cause in done.stderr


def test_an_export_from_a_misspelt_database_makes_no_new_one(tmp_path):
    done = inglenook("export", "Salt", "--database", tmp_path / "clbu.db")
    assert "There is no database at" in done.stderr
    assert not (tmp_path / "clbu.db").exists()
