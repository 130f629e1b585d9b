"""What a restore must not take with it, or leave behind, and how it fails."""

import sqlite3
from contextlib import closing
from io import BytesIO

import pytest
import sqlalchemy as sa

from inglenook.campaign.bin import Binned, Undelete
from inglenook.campaign.by_post.channels import BindChannel, BotChannel, bot_channel_of
from inglenook.campaign.seats.admission import Arrival
from inglenook.campaign.seats.devices import Device
from inglenook.campaign.seats.roles import AddSeat, RenameCampaign, maker_of
from inglenook.campaign.seats.safety import AddBoundary, Boundary, RemoveBoundary
from inglenook.campaign.world.pictures import AddPicture, DeletePicture, DeleteUnusedPictures
from inglenook.core import limits
from inglenook.core.refusal import Refusal, Unavailable
from inglenook.store import restoring, schema
from inglenook.store.backup_files import backup_files, keep_upload
from inglenook.store.backups import back_up, dated_file
from inglenook.store.deleting import back_up_and_delete
from inglenook.store.records import campaign_holding
from inglenook.store.restoring import restore
from tests.support.tables import HOST, new_table, opened, said, say, whole


@pytest.fixture
def tables(location):
    with opened(location) as tables:
        yield tables


def backed_up(tables):
    back_up(tables.store.database, file := dated_file(tables.store.database, "manual"))
    return file


def stored_pictures(tables):
    with tables.store.database.reading() as connection:
        return set(connection.scalars(sa.select(schema.pictures.c.id)))


@pytest.mark.parametrize("deleted", [False, True], ids=["in play", "deleted since"])
def test_a_restore_lifts_no_line_or_veil_and_brings_back_those_that_were_lifted(tables, deleted):
    table = new_table(tables)
    table.act(HOST, AddBoundary(kind="veil", text="Surgery"))
    friday = backed_up(tables)
    table.act(HOST, RemoveBoundary(boundary=min(table.live.state.records.of(Boundary))))
    table.act(HOST, AddBoundary(kind="line", text="Spiders"))
    if deleted:
        back_up_and_delete(tables.store.database, table.id)
    restore(tables.store, friday)
    standing = tables.open(table.id).live.state.records.of(Boundary).values()
    assert {each.text for each in standing} == {"Surgery", "Spiders"}


def test_a_restore_that_would_pass_the_limit_of_lines_and_veils_is_refused(tables, monkeypatch):
    monkeypatch.setattr(limits, "BOUNDARIES", 1)
    table = new_table(tables)
    surgery = table.act(HOST, AddBoundary(kind="veil", text="Surgery"))
    friday = backed_up(tables)
    table.act(HOST, RemoveBoundary(boundary=surgery))
    spiders = table.act(HOST, AddBoundary(kind="line", text="Spiders"))
    with pytest.raises(Refusal, match="over 1 lines and veils"):
        restore(tables.store, friday)
    table.act(HOST, RemoveBoundary(boundary=spiders))
    restore(tables.store, friday)
    assert list(tables.open(table.id).live.state.records.of(Boundary)) == [surgery]


@pytest.mark.parametrize("deleted", [False, True], ids=["in play", "deleted since"])
def test_a_restore_gives_the_secrets_back_to_no_earlier_maker(tables, deleted):
    table = new_table(tables, "Salt")
    ben = table.act(HOST, AddSeat(name="Ben"))
    just_imported = backed_up(tables)
    table.act(ben, Arrival(device=Device(id="phone", seat=ben, label="A phone"), way="import"))
    table.act(ben, RenameCampaign(name="Pepper"))
    if deleted:
        back_up_and_delete(tables.store.database, table.id)
    restore(tables.store, just_imported)
    state = tables.open(table.id).live.state
    assert (maker_of(state), state.info.name) == (ben, "Salt")


def test_a_campaign_that_is_brought_back_takes_no_other_campaigns_channel(tables):
    database, old, new = tables.store.database, new_table(tables), new_table(tables, "Next")
    old.act(HOST, BindChannel(channel="7"))
    friday = backed_up(tables)
    back_up_and_delete(database, old.id)
    restore(tables.store, friday, old.id)
    assert campaign_holding(database, BotChannel(id="7")) == old.id

    back_up_and_delete(database, old.id)
    new.act(HOST, BindChannel(channel="7"))
    restore(tables.store, friday, old.id)
    assert bot_channel_of(tables.open(old.id).live.state) is None
    assert campaign_holding(database, BotChannel(id="7")) == new.id


def test_a_restore_that_fails_leaves_no_deleted_picture_and_takes_no_binned_one(
    tables, monkeypatch
):
    table = new_table(tables)
    ben = table.act(HOST, AddSeat(name="Ben"))
    gone, kept, binned = (table.act(seat, AddPicture(data=b"x")) for seat in (HOST, HOST, ben))
    table.act(HOST, DeleteUnusedPictures(seat=ben))
    friday = backed_up(tables)
    table.act(HOST, DeletePicture(picture=gone))

    def fail(*_):
        raise Unavailable("database_unavailable", "The disk is full.")

    with monkeypatch.context() as failing:
        failing.setattr(restoring, "_replace", fail)
        with pytest.raises(Unavailable):
            restore(tables.store, friday)
    assert stored_pictures(tables) == {kept, binned}

    restore(tables.store, friday)
    table = tables.open(table.id)
    table.act(HOST, Undelete(deleted=min(table.live.state.records.of(Binned))))
    assert stored_pictures(tables) == {gone, kept, binned}


def test_a_full_disk_is_not_blamed_on_an_uploaded_backup(tables, monkeypatch):
    new_table(tables)
    upload = BytesIO(backed_up(tables).read_bytes())

    def no_room(original, _):
        with original.one_statement():
            full = sqlite3.OperationalError("database or disk is full")
            raise sa.exc.OperationalError(None, None, full)

    monkeypatch.setattr(restoring, "copy_database", no_room)
    with pytest.raises(Refusal, match=r"disk is full.*make room"):
        keep_upload(tables.store.database, upload)


def test_a_damaged_backup_is_not_blamed_on_the_disk_for_its_name(tables, tmp_path):
    new_table(tables)
    (file := tmp_path / "full backup.db").write_bytes(backed_up(tables).read_bytes()[:8192])
    with pytest.raises(Refusal, match=r"malformed\.$"):
        restore(tables.store, file)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE log SET lines = substr(lines, 1, 9)",
        "UPDATE log SET events = ''",
        "UPDATE records SET body = substr(body, 1, 9) WHERE type = 'seat'",
        "UPDATE records SET body = substr(body, 1, 9) WHERE type = 'cover'",
    ],
)
def test_a_backup_with_damaged_text_is_refused_and_hides_no_other(tables, damage):
    say(table := new_table(tables), "Friday")
    with closing(sqlite3.connect(file := backed_up(tables))) as connection, connection:
        connection.execute(damage)
    say(table, "Saturday")
    assert [each.name for each in backup_files(tables.store.database)] == [file.name]
    with pytest.raises(Refusal, match="is damaged"):
        restore(tables.store, file)
    assert said(tables.open(table.id)) == ["Friday", "Saturday"]


@pytest.mark.sweep
def test_a_backup_with_a_lost_sector_is_refused_or_gives_all_that_it_held(tmp_path):
    with opened(tmp_path / "club.db") as tables:
        say(table := new_table(tables), *(f"Line {number}" for number in range(40)))
        saved, expected = backed_up(tables).read_bytes(), whole(table.live)
        codes = set()
        for end in range(4096, len(saved) + 1, 4096):
            (file := tmp_path / "worn.db").write_bytes(
                saved[: end - 512] + bytes(512) + saved[end:]
            )
            try:
                restore(tables.store, file)
            except Refusal as refusal:
                codes.add(refusal.code)
            assert whole(tables.open(table.id).live) == expected
    assert codes == {"bad_backup"}


def test_a_damaged_backup_does_not_stop_a_deleted_campaign_from_coming_back(tables, tmp_path):
    table = new_table(tables)
    table.act(HOST, AddSeat(name="Ben"))
    with closing(sqlite3.connect(backed_up(tables))) as connection, connection:
        connection.execute("UPDATE records SET body = '{' WHERE type = 'seat'")
    back_up(tables.store.database, elsewhere := tmp_path / "elsewhere.db")
    tables.delete(table.id)
    restore(tables.store, elsewhere)
    assert len(tables.open(table.id).live.state.players()) == 2


def test_a_backup_is_restored_from_a_name_that_starts_with_a_tilde(tables, tmp_path, monkeypatch):
    table = new_table(tables)
    monkeypatch.chdir(tmp_path)
    file = backed_up(tables).rename("~friday night.db")
    assert [each.id for each in restore(tables.store, file).campaigns] == [table.id]
