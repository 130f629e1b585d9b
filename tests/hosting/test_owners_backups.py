from pathlib import Path

import pytest

from inglenook.campaign.records import Seat
from inglenook.campaign.seats.devices import Device
from inglenook.campaign.seats.roles import SetRoles
from inglenook.store.backup_files import backup_files
from inglenook.store.backups import back_up, back_up_if_due, dated_file
from inglenook.store.deleting import back_up_and_delete
from inglenook.store.restoring import restore
from tests.support.command_line import inglenook
from tests.support.server import ProcessServer, serving
from tests.support.tables import host_of, opened, said

RELEASED = Path(__file__).parents[1] / "frozen" / "1.0.0" / "inglenook.db"


@pytest.fixture
def owner(server):
    return server.client().enter(server.owner_link)


def made_on(occasion, server):
    files = backup_files(server.site.tables.store.database)
    return [file for file in files if file.occasion == occasion]


def test_a_downloaded_backup_restores_one_campaign_on_another_computer(server, owner, location):
    ann = server.host()
    server.host(campaign="Another")
    owner.ok("/api/owner/backups", now=True)
    [file] = made_on("manual", server)
    assert [campaign.name for campaign in file.campaigns] == ["Another", "The Salt Road"]
    ann.play("say", text="Since the last backup")
    copy = owner.get("/api/owner/backup").raise_for_status().content

    with serving(location.replace("inglenook.db", "other.db")) as other:
        there = other.client().enter(other.owner_link)
        assert there.post("/api/owner/uploads", content=copy).json()["page"] == "/"
        names = {listing["name"] for listing in there.get("/api/campaigns").json()}
        assert names == {"Another", "The Salt Road"}
        assert said(other.site.tables.open(ann.campaign))[-1] == "Since the last backup"

        there.campaign = ann.campaign
        there.play("say", text="On the new computer")
        there.post("/api/owner/uploads", content=copy).raise_for_status()
        assert said(other.site.tables.open(ann.campaign))[-1] == "On the new computer"
        assert len(made_on("uploaded", other)) == 1
        there.ok(
            "/api/owner/restores", backup=made_on("uploaded", other)[0].name, campaign=ann.campaign
        )
        assert said(other.site.tables.open(ann.campaign))[-1] == "Since the last backup"


def test_a_released_versions_backup_is_listed_and_restored(server, owner):
    owner.post("/api/owner/uploads", content=RELEASED.read_bytes()).raise_for_status()
    [file] = made_on("uploaded", server)
    for campaign in file.campaigns:
        owner.ok("/api/owner/restores", backup=file.name, campaign=campaign.id)
    listed = {(c["id"], c["name"], c["sessions"]) for c in owner.get("/api/campaigns").json()}
    assert listed == set(file.campaigns) != set()


def test_an_upload_that_is_no_whole_backup_is_refused_and_not_kept(server, owner):
    for junk in (b"", b'{"format": "inglenook-campaign"}' * 9, RELEASED.read_bytes()[:50_000]):
        answer = owner.post("/api/owner/uploads", content=junk)
        assert "not a whole backup" in answer.json()["message"]
    assert list(server.site.tables.store.database.beside("backups").iterdir()) == []


def test_a_backup_given_to_import_points_to_restore(owner):
    answer = owner.post("/api/imports", content=RELEASED.read_bytes())
    assert "Upload it under Hosting" in answer.json()["message"]


def test_a_damaged_file_in_the_folder_does_not_hide_the_page(server, owner):
    (folder := server.site.tables.store.database.beside("backups")).mkdir()
    (folder / "2030-13-45-999999-manual.db").write_text("Not a database at all" * 9)
    assert "nothing that can be read" in owner.get("/owner").text


def test_only_files_in_the_backups_folder_can_be_named(server, owner):
    wanted = {"backup": "../inglenook.db", "campaign": server.host().campaign}
    assert owner.post("/api/owner/restores", json=wanted).status_code == 404
    assert owner.delete("/api/owner/backups/..%2Finglenook.db").status_code == 404


def test_a_deleted_backup_takes_no_other_with_it(server, owner):
    server.host()
    for _ in range(2):
        owner.ok("/api/owner/backups", now=True)
    kept, deleted = made_on("manual", server)
    address = f"/api/owner/backups/{deleted.name}"
    assert [owner.delete(address).status_code for _ in range(2)] == [200, 404]
    assert made_on("manual", server) == [kept]


def test_a_lesson_alone_makes_no_backup_and_puts_none_off(server):
    database, now = server.site.tables.store.database, server.site.tables.chance.now()
    server.client().ok("/api/lessons", game="endure")
    back_up_if_due(database, now)
    assert made_on("automatic", server) == []
    server.host()
    back_up_if_due(database, now)
    assert [len(file.campaigns) for file in made_on("automatic", server)] == [1]


@pytest.mark.sweep
def test_quitting_backs_up_the_last_hour(tmp_path):
    with ProcessServer(tmp_path / "club.db") as server:
        (ann := server.host()).play("say", text="Good night")
        server.client().enter(server.owner_link).ok("/api/owner/quit", now=True)
        assert server.process.wait(30) == 0
    with opened(max((tmp_path / "club.backups").iterdir())) as backup:
        assert said(backup.open(ann.campaign))[-1] == "Good night"


@pytest.mark.parametrize("deleted", [False, True], ids=["in play", "deleted since"])
def test_a_restore_takes_the_story_back_and_gives_no_access_back(location, deleted):
    with serving(location) as server:
        ann, store = server.host(), server.site.tables.store
        ben, cat, dee = (server.join(ann, name) for name in ("Ben", "Cat", "Dee"))
        seat_of = {s.name: s.id for s in records_of(Seat, server, ann).values()}
        phone_of = {d.seat: d.id for d in records_of(Device, server, ann).values()}
        ann.play("set_roles", seat=seat_of["Dee"], host=True)
        revoked = [ann.link()]
        back_up(store.database, file := dated_file(store.database, "manual"))

        ann.play("say", text="A wrong turn")
        ann.play("set_roles", seat=seat_of["Ben"], retired=True)
        ann.play("remove_device", device=phone_of[seat_of["Cat"]])
        ann.play("set_roles", seat=seat_of["Dee"], host=False)
        ann.play("replace_link", link="invite")
        revoked.append(ann.link())
        ann.play("replace_link", link="invite")
        invite, eve = ann.link(), server.join(ann, "Eve")
        if deleted:
            back_up_and_delete(store.database, ann.campaign)
        restore(store, file)

        assert "A wrong turn" not in str(eve.view()["journal"])
        assert [each.screen("table").status_code for each in (ben, cat, dee)] == [403, 403, 200]
        assert dee.screen("invite").status_code == 403
        assert ann.link() == invite
        ann.play("replace_link", link="invite")
        for link in revoked:
            key = {"key": link.partition("#")[2]}
            assert server.client().post("/api/keys", json=key).status_code == 403


def records_of(kind, server, client):
    return server.site.tables.open(client.campaign).live.state.records.of(kind)


def test_access_that_was_taken_away_on_another_computer_stays_away(server, tmp_path):
    ann, home = server.host(), server.site.tables.store
    ben = server.join(ann, "Ben")
    [seat] = (seat.id for seat in records_of(Seat, server, ann).values() if seat.name == "Ben")
    back_up(home.database, tmp_path / "out.db")
    with opened(tmp_path / "laptop.db") as laptop:
        restore(laptop.store, tmp_path / "out.db")
        table = laptop.open(ann.campaign)
        table.act(host_of(table.live.state), SetRoles(seat=seat, retired=True))
        back_up(laptop.store.database, tmp_path / "back.db")
    restore(home, tmp_path / "back.db")
    assert [each.screen("table").status_code for each in (ann, ben)] == [200, 403]


@pytest.mark.sweep
def test_links_outlast_each_move_until_they_are_replaced_or_the_secret_is(tmp_path):
    def opens(server, link):
        return server.client().post("/api/keys", json={"key": link.partition("#")[2]}).is_success

    def move(old, new):
        backup = tmp_path / f"{old}-to-{new}.db"
        inglenook("backup", backup, "--database", tmp_path / f"{old}.db")
        assert inglenook("restore", backup, "--database", tmp_path / f"{new}.db").returncode == 0

    with ProcessServer(tmp_path / "old.db") as old:
        replaced = (ann := old.host()).link()
        ann.play("replace_link", link="invite")
        links = invite, _, personal = [ann.link(name) for name in ("Invite link", "Display", "Ann")]
    move("old", "new")
    move("new", "newer")
    with ProcessServer(tmp_path / "newer.db") as server:
        assert [opens(server, link) for link in links] == [True] * 3
        assert [opens(server, link) for link in (replaced, old.owner_link)] == [False] * 2
        server.client().enter(personal).play("replace_link", link="invite")
        assert not opens(server, invite)
    (tmp_path / "newer.secret").unlink()
    with ProcessServer(tmp_path / "newer.db") as server:
        move("old", "newer")
        assert not opens(server, personal)
