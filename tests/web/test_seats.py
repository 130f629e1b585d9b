"""A seat is its player's: knocks, unconfirmed devices, the owner, and signing out."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from inglenook.core import limits
from inglenook.store.formats import read_record
from inglenook.table.table import DiceAndClock
from tests.support import endure
from tests.support.door import PAGE, book_of_secrets, code, knock, let_in, own_id, seat_of, told
from tests.support.routes import every_address
from tests.support.server import serving


@pytest.fixture
def table(server):
    """Ann hosts, and Ben has private text."""
    ann = server.host()
    ben, cho = server.join(ann, "Ben"), server.join(ann, "Cho")
    ben.play("add_note", kind="place", title="Ford", body="Deep.", private="I took the toll.")
    return ann, ben, cho


def reads_secret(device):
    found = device.get(f"/api/campaigns/{device.campaign}/chronicle/search?q=toll")
    return "took" in found.raise_for_status().text


def knock_answer(device):
    return device.get(f"/api/campaigns/{device.campaign}/knock")


def test_every_knock_is_shown_with_the_code_on_its_own_screen(server, table):
    ann, ben, cho = table
    first, second = (knock(server, ann, seat_of(ben)) for _ in range(2))
    knocks = cho.view()["knocks"]
    assert len({shown["code"] for shown in knocks}) == 2
    for device, shown in zip((first, second), knocks, strict=True):
        assert shown["code"] in device.screen("door").text
        assert shown["code"] in cho.screen("table").text
    cho.play("answer_knock", device=knocks[0]["id"])
    assert (seat_of(first), seat_of(second)) == (seat_of(ben), None)


def test_knocking_again_makes_no_second_knock_and_a_crowd_pushes_nobody_out(server, table):
    ann, ben, _ = table
    seat = seat_of(ben)
    crowd = [knock(server, ann, seat) for _ in range(limits.KNOCKS_PER_SEAT)]
    address = f"/api/campaigns/{ann.campaign}/knocks"
    crowd[-1].ok(address, seat=seat)
    late = server.client().enter(ann.link()).post(address, json={"seat": seat})
    assert code(late) == (422, "too_many_knocks")
    assert knock_answer(crowd[0]).json()["state"] == "waiting"


@pytest.mark.parametrize("by", ["a host", "their own device", "their personal link"])
def test_a_device_let_in_by_a_player_plays_without_secrets_until_confirmed(server, table, by):
    ann, ben, cho = table
    phone = let_in(server, ann, seat_of(ben), by=cho)
    phone.play("say", text="Hello")
    assert not reads_secret(phone)
    for cannot in (phone, cho):
        assert cannot.attempt("confirm_device", device=own_id(phone)).status_code == 403
    if by == "their personal link":
        phone.enter(ann.link("Ben"))
    else:
        (ann if by == "a host" else ben).play("confirm_device", device=own_id(phone))
    assert reads_secret(phone)


def test_a_host_or_the_seat_itself_confirms_by_letting_in_but_no_unconfirmed_device(server, table):
    ann, ben, cho = table
    seat = seat_of(ben)
    assert reads_secret(let_in(server, ann, seat, by=ann))
    assert reads_secret(let_in(server, ann, seat, by=ben))
    assert not reads_secret(let_in(server, ann, seat, by=let_in(server, ann, seat, by=cho)))


@pytest.mark.sweep
def test_an_unconfirmed_device_changes_no_secret_and_shuts_out_no_other(server, table):
    ann, ben, cho = table
    phone = let_in(server, ann, seat_of(ben), by=cho)
    note = ben.get(f"/api/campaigns/{ben.campaign}/chronicle").json()["notes"][0]["id"]
    for type, fields in {
        "write_privately": {"note": note, "text": "", "base": "I took the toll."},
        "add_note": {"kind": "place", "title": "Mill", "private": "Mine"},
        "prepare": {"command": {"name": "A beast"}},
        "remove_device": {"device": own_id(ben)},
        "replace_link": {"link": seat_of(ben)},
        "clear_passphrase": {"seat": seat_of(ben)},
    }.items():
        assert code(phone.attempt(type, **fields)) == (403, "unconfirmed"), type
    for _ in range(limits.DEVICES_PER_SEAT):
        let_in(server, ann, seat_of(ben), by=cho)
    assert reads_secret(ben)


def test_no_address_shows_an_unconfirmed_device_a_secret_even_as_host_and_gm(server):
    book, ford = book_of_secrets()
    book.start_session()
    id, seat = server.adopt(book), book.seat("Ann")
    hana, ben = (server.client().enter(server.link(id, book.seat(n))) for n in ("Hana", "Ben"))
    phone = let_in(server, hana, seat, by=ben)
    hana.play("set_roles", seat=seat, host=True, gm=True)
    addresses = every_address(
        "endure", campaign=id, number=1, character="none", note=ford, picture="none"
    )

    def leaks():
        pages = {a: phone.get(a, params={"q": "of Ann"}).text for a in addresses}
        return {a.split(id)[-1] for a, text in pages.items() if "SECRET" in text or "join#" in text}

    assert leaks() == set()
    assert code(phone.attempt("set_roles", seat=seat, gm=False)) == (403, "unconfirmed")
    hana.play("confirm_device", device=own_id(phone))
    assert leaks() >= {"/export", "/invite", "/chronicle/prepared", f"/chronicle/notes/{ford}"}


def test_a_secret_target_is_shut_to_an_unconfirmed_device_in_a_gms_seat(server):
    game = endure.Table()
    game.call(game.survivor("Ann", "Mara"), target=87, secret=True)
    id = server.adopt(game)
    gwen, ann = (server.client().enter(server.link(id, game.seat(n))) for n in ("Gwen", "Ann"))
    phone = let_in(server, gwen, game.seat("Ben"), by=ann)
    gwen.play("set_roles", seat=game.seat("Ben"), gm=True)
    with phone.socket() as line:
        view = json.loads(line.recv(15))
        assert view["tests"][0]["target"] is None
        assert not any("87" in text for text in told(phone))
        gwen.play("confirm_device", device=own_id(phone))
        assert json.loads(line.recv(15))["tests"][0]["target"] == 87
        assert any("87" in text for text in told(phone))


def test_a_device_seated_before_confirming_existed_counts_as_confirmed():
    stored = '{"type": "device", "id": "a", "seat": "b", "label": "iPhone", "admitted": true}'
    assert read_record("device", stored).confirmed


def test_every_admission_is_in_the_journal_and_none_makes_a_chapter(server, table):
    ann, ben, cho = table
    ann.play("confirm_device", device=own_id(let_in(server, ann, seat_of(ben), by=cho)))
    server.client().enter(ann.link("Cho"))
    entries = reversed(ann.view()["journal"])
    assert [(entry["by"], entry["sentences"][0]["text"]) for entry in entries] == [
        ("Ben", "Ben takes a new seat."),
        ("Cho", "Cho takes a new seat."),
        ("Cho", "Ben is let in on a new device (Unknown device), which is not confirmed yet."),
        ("Ann", "Ben’s device (Unknown device) is confirmed."),
        ("Cho", "Cho comes in by their personal link (Unknown device)."),
    ]
    assert ann.get(f"/api/campaigns/{ann.campaign}/chronicle").json()["sessions"] == []


def test_players_see_and_sign_out_their_own_devices_and_no_others(server, table):
    ann, ben, cho = table
    laptop = server.client().enter(ann.link("Ben"))
    assert [device["this"] for device in ben.view()["devices"]] == [True, False]
    assert code(cho.attempt("remove_device", device=own_id(ben))) == (403, "not_host")
    ben.play("remove_device", device=own_id(laptop))
    ben.play("remove_device", device=own_id(ben))
    assert seat_of(ben) is seat_of(laptop) is None


def test_use_is_dated_and_renews_the_cookies(tmp_path):
    now = [datetime(2026, 3, 1, 12, tzinfo=UTC).astimezone().replace(hour=12)]
    with serving(tmp_path / "db", replace(DiceAndClock(), now=lambda: now[0])) as server:
        ann = server.host()
        ann.cookies.update(server.client().enter(server.owner_link).cookies)
        cookies, first = dict(ann.cookies), now[0].date()
        now[0] += timedelta(days=390)
        for answer in (ann.attempt("pause"), ann.get(f"/c/{ann.campaign}/table", headers=PAGE)):
            assert dict(answer.cookies) == cookies
            assert answer.headers["set-cookie"].count(f"Max-Age={400 * 86400}") == 2
        [device] = ann.view()["devices"]
        assert (device["first_used"], device["last_used"]) == (str(first), str(now[0].date()))


def test_an_owner_who_steps_down_stays_in_their_seat(server, table):
    ann, ben, _ = table
    owner = server.client().enter(server.owner_link)
    owner.campaign = ann.campaign
    owner.play("set_roles", seat=seat_of(ben), host=True)
    owner.play("set_roles", seat=seat_of(ann), host=False)
    assert seat_of(owner.enter(server.owner_link).enter(ben.link())) == seat_of(ann)
    assert not reads_secret(owner)
    owner.play("remove_device", device=own_id(owner))
    assert seat_of(owner) is None


def test_an_importer_chooses_a_seat_once_and_hosts_from_it(tmp_path):
    with serving(tmp_path / "db", anyone_creates=True) as server:
        ann = server.host()
        seat = seat_of(server.join(ann, "Ben"))
        export = ann.get(f"/api/campaigns/{ann.campaign}/export").content
        ben = server.client()
        ben.campaign = ben.post("/api/imports?choose_seat=true", content=export).json()["campaign"]
        assert seat_of(ben) is None
        assert ben.campaign in ben.get("/").text
        choice = f"/api/campaigns/{ben.campaign}/seat"
        ben.ok(choice, seat=seat)
        assert (seat_of(ben), ben.view()["me"]["host"]) == (seat, True)
        assert code(ben.post(choice, json={"seat": seat_of(ann)})) == (403, "stranger")


@pytest.mark.parametrize(
    "typed", ["zoë", "ZOE\u0308", "Zo\u200bë\ufe0f", "Ｚｏë", "\u3164Zoë\u202c"]
)
def test_the_door_knows_a_name_however_it_is_typed(server, typed):
    zoe = server.host(name="Zoë")
    guest, address = server.client().enter(zoe.link()), f"/api/campaigns/{zoe.campaign}/seats"
    page = guest.ok(address, name=typed, unless_taken=True)["page"]
    assert "Zoë already has a seat" in guest.get(page).text
    assert len(zoe.view()["seats"]) == 1
    guest.ok(address, name=typed)
    assert len(zoe.view()["seats"]) == 2


def test_a_knock_goes_with_the_invite_that_it_came_by(server, table):
    ann, ben, _ = table
    phone = knock(server, ann, seat_of(ben))
    [waiting] = ann.view()["knocks"]
    ann.play("replace_link", link="invite")
    assert code(ann.attempt("answer_knock", device=waiting["id"])) == (422, "nobody_knocking")
    assert code(knock_answer(phone)) == (403, "stranger")


def test_an_only_host_who_knocks_is_told_of_the_owner_link(server, table):
    ann, ben, _ = table
    phone = knock(server, ann, seat_of(ann))
    assert "owner link" in phone.screen("door").text
    ann.play("set_roles", seat=seat_of(ben), host=True)
    assert "owner link" not in phone.screen("door").text


def opens(server, link):
    return server.client().post("/api/keys", json={"key": link.partition("#")[2]}).is_success


def test_links_are_replaced_in_the_step_that_shuts_someone_out(server, table):
    ann, ben, cho = table
    personal, display = ann.link("Ben"), ann.link("Display link")
    watching = server.client().enter(display)
    everyones = ben.attempt("remove_device", device=own_id(ben), replace_links=["display"])
    assert code(everyones) == (403, "not_host")
    ann.play("remove_device", device=own_id(ben), replace_links=[seat_of(ben)])
    ann.play("set_roles", seat=seat_of(cho), retired=True, replace_links=["display"])
    assert not opens(server, personal)
    assert not opens(server, display)
    assert seat_of(watching) is None
    assert opens(server, ann.link("Ben"))


def test_a_campaigns_bare_address_leads_each_device_to_its_place(server, table):
    ann, ben, _ = table
    devices = {
        "table": ben,
        "door": server.client().enter(ann.link()),
        "display": server.client().enter(ann.link("Display link")),
        "seat": server.client().enter(server.owner_link),
    }
    for screen, device in devices.items():
        page = device.get(f"/c/{ann.campaign}", headers=PAGE, follow_redirects=True)
        assert (page.status_code, page.url.path) == (200, f"/c/{ann.campaign}/{screen}")
