import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from inglenook.campaign.records import PictureFile
from inglenook.campaign.world.pictures import Picture
from inglenook.core.refusal import Refusal
from inglenook.store import deleting, restoring, schema
from inglenook.store.backups import back_up, back_up_if_due, discard_expired
from inglenook.store.deleting import back_up_and_delete
from inglenook.store.keys import keys_of, replace_owner_link
from inglenook.store.records import save_pictures
from inglenook.store.restoring import restore
from inglenook.table.replica import load
from tests.support.command_line import inglenook
from tests.support.tables import HOST, demos, logged, new_table, opened, said, say, whole

NEW_YEAR = datetime(2030, 1, 1, tzinfo=UTC)


@pytest.fixture
def tables(location):
    with opened(location) as tables:
        yield tables


@pytest.fixture
def club(tmp_path):
    with opened(tmp_path / "club.db") as tables:
        yield tables


@pytest.mark.sweep
def test_a_backup_taken_during_play_is_one_whole_moment(tables, tmp_path):
    table, stop = new_table(tables), threading.Event()

    def talk():
        while not stop.is_set():
            say(table, "And then?")

    (talker := threading.Thread(target=talk)).start()
    try:
        for number in range(5):
            acknowledged = table.version.revision
            back_up(tables.store.database, file := tmp_path / f"{number}.db")
            with opened(file) as backup:
                saved = load(backup.store, table.id)
            assert acknowledged <= saved.version.revision == saved.length + 1
    finally:
        stop.set()
        talker.join()


def test_campaigns_that_are_backed_up_at_once_each_get_a_whole_file(club, tmp_path):
    def backed_up(table):
        back_up(club.store.database, file := tmp_path / f"{table.id}.db", only=table.id)
        with opened(file) as backup:
            return [listing.id for listing in backup.store.listings()]

    several = [new_table(club) for _ in range(4)]
    with ThreadPoolExecutor(len(several)) as threads:
        assert list(threads.map(backed_up, several)) == [[table.id] for table in several]


def test_backup_and_restore_carry_campaigns_from_one_database_to_another(club, tables, tmp_path):
    originals = [club.create(*demo) for demo in demos().values()]
    back_up(club.store.database, tmp_path / "there.db")
    restore(tables.store, tmp_path / "there.db")
    back_up(tables.store.database, tmp_path / "and back.db")
    with opened(tmp_path / "and back.db") as returned:
        for original in originals:
            live = returned.open(original.id).live
            assert whole(live) == whole(original.live)
            assert logged(returned.store, live) == logged(club.store, live)


def test_a_restore_loses_nothing_and_can_itself_be_taken_back(tables, tmp_path):
    say(table := new_table(tables), "Friday")
    back_up(tables.store.database, tmp_path / "friday.db")
    say(table, "Saturday")
    say(newer := new_table(tables, "Begun since"), "Hello")

    former = restore(tables.store, tmp_path / "friday.db").former
    assert said(tables.open(table.id)) == ["Friday"]
    assert said(tables.open(newer.id)) == ["Hello"]
    restore(tables.store, former)
    assert said(tables.open(table.id)) == ["Friday", "Saturday"]


def test_a_server_builds_nothing_on_what_it_read_before_a_restore(tables, location, tmp_path):
    table = new_table(tables)
    back_up(tables.store.database, tmp_path / "empty.db")
    say(table, "One future")
    with opened(location) as other:
        restore(other.store, tmp_path / "empty.db")
        say(other.open(table.id), "Another")
        assert other.open(table.id).version.revision == table.version.revision
    say(table, "Onwards")
    assert said(table) == ["Another", "Onwards"]


@pytest.mark.sweep
def test_the_commands_bring_back_one_deleted_campaign_and_leave_the_others(tables, location):
    say(lost := new_table(tables, "Lost"), "Remember me")
    kept = new_table(tables, "Kept")
    assert "Backed up 2 campaigns" in inglenook("backup", "--database", location).stdout
    [file] = tables.store.database.beside("backups").iterdir()
    assert os.name != "posix" or file.stat().st_mode & 0o077 == 0
    tables.delete(lost.id)
    say(kept, "Played since")

    environment = {**os.environ, "INGLENOOK_DATABASE": location}
    done = inglenook("restore", file, "--campaign", "Lost", env=environment)
    assert done.stdout == f"Restored Lost ({lost.id}).\nThat went into {tables.store.database}.\n"
    assert said(tables.open(lost.id)) == ["Remember me"]
    assert not lost.deleted
    assert said(tables.open(kept.id)) == ["Played since"]


def test_a_backup_overwrites_nothing(club, tmp_path):
    (file := tmp_path / "thesis.db").write_text("Mine")
    with pytest.raises(Refusal, match="exists already"):
        back_up(club.store.database, file)
    assert file.read_text() == "Mine"


@pytest.mark.sweep
def test_a_misspelt_database_is_not_backed_up_as_an_empty_one(tmp_path):
    done = inglenook("backup", "--database", tmp_path / "clbu.db")
    assert done.returncode == 2
    assert "There is no database at" in done.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: file.unlink(), "There is no file"),
        (lambda file: file.write_bytes(b""), "holds no campaigns"),
        (lambda file: file.write_text('{"name": "An export"}' * 9), "inglenook import"),
        (lambda file: os.truncate(file, file.stat().st_size // 2), "malformed"),
        (lambda file: os.truncate(file, file.stat().st_size - 1), "cut short"),
    ],
    ids=["missing", "empty", "export", "half", "last byte"],
)
def test_a_bad_backup_is_refused_and_nothing_changes(club, tmp_path, spoil, words):
    table = new_table(club)
    back_up(club.store.database, file := tmp_path / "backup.db")
    say(table, "Since")
    spoil(file)
    with pytest.raises(Refusal, match=words):
        restore(club.store, file)
    assert said(club.open(table.id)) == ["Since"]


def test_a_ruined_database_points_to_its_backups(tmp_path):
    with opened(file := tmp_path / "club.db") as club:
        say(table := new_table(club), "Safe")
        back_up_if_due(club.store.database, NEW_YEAR)
    file.write_bytes(b"\xff" * 9_000)
    with pytest.raises(Refusal, match=r"Move it aside.*club\.backups"), opened(file):
        pass
    shutil.move(file, tmp_path / "ruined.db")
    with opened(file) as club:
        restore(club.store, next((tmp_path / "club.backups").iterdir()))
        assert said(club.open(table.id)) == ["Safe"]


def backed_up_at(club, **later):
    for chore in (discard_expired, back_up_if_due):
        chore(club.store.database, NEW_YEAR + timedelta(**later))
    return sorted(file.name[5:15] for file in club.store.database.beside("backups").glob("*"))


def test_automatic_backups_wait_an_hour_and_for_a_change(club):
    assert backed_up_at(club, minutes=0) == []
    table = new_table(club)
    assert backed_up_at(club, minutes=0) == ["01-01-0000"]
    say(table, "Something")
    assert backed_up_at(club, minutes=59) == ["01-01-0000"]
    assert backed_up_at(club, minutes=60) == ["01-01-0000", "01-01-0100"]
    assert backed_up_at(club, days=300) == ["01-01-0000", "01-01-0100"]


def test_a_new_secret_or_owner_link_is_a_change_worth_a_backup(club):
    database = club.store.database
    new_table(club)
    keys_of(database)
    assert len(backed_up_at(club, days=0)) == len(backed_up_at(club, days=1)) == 1
    database.beside("secret").write_text("another secret, and a long one at that", "utf-8")
    assert len(backed_up_at(club, days=2)) == 2
    replace_owner_link(database)
    assert len(backed_up_at(club, days=3)) == len(backed_up_at(club, days=4)) == 3


def test_automatic_backups_thin_out_to_one_a_day_of_play_and_spare_all_others(club):
    table = new_table(club)
    back_up(club.store.database, club.store.database.beside("backups") / "keep-this.db")
    (draft := club.store.database.beside("backups") / ".unfinished-by-a-crash").mkdir()
    os.utime(draft, (0, 0))
    for day in range(0, 32, 2):
        for hour in (19, 20, 21):
            say(table, "Play")
            kept = backed_up_at(club, days=day, hours=hour)
    nights = [f"01-{day:02}-2100" for day in range(5, 29, 2)]
    latest = [f"01-{day}-{hour}00" for day in (29, 31) for hour in (19, 20, 21)]
    assert kept == [*nights, *latest, "this.db"]


def with_pictures(tables, *ids):
    records = [Picture(id=id, author=HOST, size=999 * len(id)) for id in ids]
    state = new_table(tables).live.state.with_records(records)
    return tables.create(state, pictures=[PictureFile(id, id.encode() * 999) for id in ids])


def pictures_in(tables):
    with tables.store.database.reading() as connection:
        return dict(connection.execute(sa.select(*schema.pictures.c["id", "data"])).all())


def test_other_tables_write_between_the_pictures_and_backups_of_a_deletion_or_restore(
    club, tmp_path
):
    table, database = with_pictures(club, "map", "moh", "inn"), club.store.database
    saved, heavy_work = pictures_in(club), []

    def begin(*_):
        heavy_work.append([])

    def note(_connection, _cursor, statement, *_):
        if statement.startswith(("INSERT INTO pictures", "DELETE FROM pictures")):
            heavy_work[-1].append(statement.split()[0])
        elif statement.startswith(("VACUUM", "SELECT pictures.campaign")):
            # Another table's action, which would wait for the lock if this backup held it.
            with closing(sqlite3.connect(database.file, timeout=0)) as other:
                other.execute("BEGIN IMMEDIATE")

    sa.event.listen(database.engine, "begin", begin)
    sa.event.listen(database.engine, "before_cursor_execute", note)
    back_up_and_delete(database, table.id)
    assert [work for work in heavy_work if work] == [["DELETE"]] * 3
    assert pictures_in(club) == {}
    for _ in ("brought back", "restored over itself"):
        restore(club.store, next(database.beside("backups").glob("*-deleted.db")))
        assert pictures_in(club) == saved
    assert [work for work in heavy_work if work][3:] == [["DELETE", "INSERT"]] * 3


def test_a_restore_mends_a_damaged_picture_and_drops_a_later_one(tables, tmp_path):
    table = with_pictures(tables, "map")
    saved = pictures_in(tables)
    back_up(tables.store.database, tmp_path / "friday.db")
    with tables.store.database.writing() as connection:
        connection.execute(schema.pictures.update().values(data=b"\0"))
        save_pictures(connection, table.id, [PictureFile("later", b"later")])
    restore(tables.store, tmp_path / "friday.db")
    assert pictures_in(tables) == saved


@pytest.mark.parametrize("module", [restoring, deleting])
def test_words_said_during_the_backup_before_a_restore_or_deletion_are_in_it(
    tables, tmp_path, monkeypatch, module
):
    table, database = new_table(tables), tables.store.database
    back_up(database, tmp_path / "friday.db")

    def while_playing(*arguments, **options):
        back_up(*arguments, **options)
        say(table, "Just in time")

    monkeypatch.setattr(module, "back_up", while_playing)
    if module is restoring:
        restore(tables.store, tmp_path / "friday.db")
    else:
        back_up_and_delete(database, table.id)
    [file] = database.beside("backups").iterdir()
    with opened(file) as backup:
        assert said(backup.open(table.id)) == ["Just in time"]


@pytest.mark.sweep
def test_a_killed_restore_leaves_its_copy_where_it_is_private_and_cleared_away(club, tmp_path):
    new_table(club)
    back_up(club.store.database, tmp_path / "friday.db")
    (temporary := tmp_path / "temporary").mkdir()
    killed = (
        "import os, sys; from inglenook.store import restoring as r;"
        "r._replace = lambda *_: os._exit(9); r.restore(r.Store(sys.argv[1]), r.Path(sys.argv[2]))"
    )
    command = [sys.executable, "-c", killed, tmp_path / "club.db", tmp_path / "friday.db"]
    assert subprocess.run(command, env={**os.environ, "TMPDIR": str(temporary)}).returncode == 9
    assert list(temporary.iterdir()) == []
    discard_expired(club.store.database, datetime.now(UTC) + timedelta(days=2))
    assert [file.suffix for file in (tmp_path / "club.backups").iterdir()] == [".db"]
