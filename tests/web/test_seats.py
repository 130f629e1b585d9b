"""A seat is its player's: knocks, names, the owner, and signing out."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from inglenook.core import limits
from inglenook.store import schema
from inglenook.table.table import DiceAndClock
from tests.support.joining import PAGE, code, knock, let_in, own_id, seat_of, told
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
    ann, ben, _ = table
    first, second = (knock(server, ann, seat_of(ben)) for _ in range(2))
    knocks = ann.view()["knocks"]
    assert len({shown["code"] for shown in knocks}) == 2
    for device, shown in zip((first, second), knocks, strict=True):
        assert shown["code"] in device.screen("invitation").text
        assert shown["code"] in ann.screen("table").text
    ann.play("answer_knock", device=knocks[0]["id"])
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


def test_a_knock_expires_and_makes_room(tmp_path):
    now = [datetime(2026, 3, 1, 12, tzinfo=UTC)]
    with serving(tmp_path / "db", replace(DiceAndClock(), now=lambda: now[0])) as server:
        ann = server.host()
        phone, *_ = [knock(server, ann, seat_of(ann)) for _ in range(limits.KNOCKS_PER_SEAT)]
        now[0] += timedelta(hours=limits.KNOCK_HOURS, minutes=-1)
        first = ann.view()["knocks"][0]["id"]
        now[0] += timedelta(minutes=1)
        assert ann.view()["knocks"] == []
        assert code(ann.attempt("answer_knock", device=first)) == (422, "nobody_knocking")
        assert code(knock_answer(phone)) == (403, "stranger")
        assert seat_of(let_in(server, ann, seat_of(ann), by=ann)) == seat_of(ann)


def test_a_device_stored_as_unconfirmed_is_a_waiting_knock(tmp_path):
    now = [datetime(2026, 3, 1, 12, tzinfo=UTC)]
    chance = replace(DiceAndClock(), now=lambda: now[0])
    with serving(tmp_path / "db", chance) as server:
        ann = server.host()
        ben = server.join(ann, "Ben")
        seat = seat_of(ben)
        phone, forgotten = (let_in(server, ann, seat, by=ann) for _ in range(2))
        confirmed = {own_id(ben): "true", own_id(phone): "false", own_id(forgotten): "false"}
        with server.site.tables.store.database.writing() as connection:
            for id, flag in confirmed.items():
                body = (
                    f'{{"type": "device", "id": "{id}", "seat": "{seat}", "label": "iPhone",'
                    f' "admitted": true, "confirmed": {flag}, "code": "{id[:4]}", "v": 1}}'
                )
                connection.execute(sa.update(schema.records).filter_by(id=id).values(body=body))
    now[0] += timedelta(days=30)
    with serving(tmp_path / "db", chance) as server:
        for device in (ann, ben, phone, forgotten):
            device.base_url = server.url
        assert (seat_of(ben), seat_of(phone)) == (seat, None)
        page = phone.get(f"/c/{ann.campaign}/table", headers=PAGE, follow_redirects=True)
        assert "Knocking as Ben" in page.text
        ann.play("answer_knock", device=ann.view()["knocks"][0]["id"])
        assert seat_of(phone) == seat
        now[0] += timedelta(hours=limits.KNOCK_HOURS)
        assert code(knock_answer(forgotten)) == (403, "stranger")


@pytest.mark.parametrize("came_by", ["a new seat", "a knock"])
@pytest.mark.parametrize("opens_it_again", [False, True])
def test_a_signed_out_phone_gets_nothing_by_its_old_invite_cookie(
    server, table, came_by, opens_it_again
):
    ann, ben, _ = table
    seat = seat_of(ben)
    phone = ben if came_by == "a new seat" else let_in(server, ann, seat, by=ann)
    if opens_it_again:
        phone.enter(ann.link())
    ann.play("remove_device", device=own_id(phone))
    api = f"/api/campaigns/{ann.campaign}"
    assert code(phone.post(f"{api}/seats", json={"name": "Eve"})) == (403, "stranger")
    assert code(phone.post(f"{api}/knocks", json={"seat": seat})) == (403, "stranger")


def test_no_two_seats_share_a_name(server, table):
    ann, ben, cho = table
    ann.play("set_roles", seat=seat_of(cho), retired=True)
    guest, seats = server.client().enter(ann.link()), f"/api/campaigns/{ann.campaign}/seats"
    for refused in (
        guest.post(seats, json={"name": "BEN", "if_taken": "refuse"}),
        guest.post(seats, json={"name": "Cho", "if_taken": "ask"}),
        ann.attempt("add_seat", name="ben", unless_taken=True),
        ben.attempt("rename_seat", seat=seat_of(ben), name="Ann\u200b"),
    ):
        assert code(refused) == (422, "name_taken")
    assert "unless_taken" in ann.screen("people").text
    ben.play("rename_seat", seat=seat_of(ben), name="BEN")
    server.join(ann, "Ben")
    ann.play("add_seat", name="Ben")
    names = [seat["name"] for seat in ann.view()["seats"].values()]
    assert names == ["Ann", "BEN", "Cho", "Ben 2", "Ben 3"]


def test_an_undo_strikes_through_only_what_it_takes_back(server, table):
    ann, ben, _ = table
    ann.play("start_session", present=[seat_of(ann)])
    dev = server.join(ann, "Dev")
    let_in(server, ann, seat_of(ben), by=ann)
    ann.play("undo")
    undone = [entry for entry in ann.view()["journal"] if entry["undone"]]
    assert [s["text"] for entry in undone for s in entry["sentences"]] == ["Dev joins the session."]
    assert not dev.view()["me"]["present"]


def test_every_admission_is_in_the_journal_and_none_makes_a_chapter(server, table):
    ann, ben, _ = table
    let_in(server, ann, seat_of(ben), by=ann)
    server.client().enter(ann.link("Cho"))
    entries = reversed(ann.view()["journal"])
    assert [(entry["by"], entry["sentences"][0]["text"]) for entry in entries] == [
        ("Ben", "Ben takes a new seat."),
        ("Cho", "Cho takes a new seat."),
        ("Ann", "Ben is let in on a new device (Unknown device)."),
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
        assert ben.get(f"/api/campaigns/{ben.campaign}/export").is_success
        assert code(ben.post(choice, json={"seat": seat_of(ann)})) == (403, "stranger")


@pytest.mark.parametrize(
    "typed", ["zoë", "ZOE\u0308", "Zo\u200bë\ufe0f", "Ｚｏë", "\u3164Zoë\u202c"]
)
def test_the_invitation_knows_a_name_however_it_is_typed(server, typed):
    zoe = server.host(name="Zoë")
    guest, address = server.client().enter(zoe.link()), f"/api/campaigns/{zoe.campaign}/seats"
    page = guest.ok(address, name=typed, if_taken="ask")["page"]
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


def test_whoever_no_other_host_can_let_in_is_told_of_the_owner_link(server, table):
    ann, ben, _ = table
    ann.play("set_roles", seat=seat_of(ben), host=True)
    anns, bens = (knock(server, ann, seat_of(each)) for each in (ann, ben))
    assert "owner link" in anns.screen("invitation").text
    assert "owner link" not in bens.screen("invitation").text
    ann.play("set_roles", seat=seat_of(ann), host=False)
    assert "owner link" in bens.screen("invitation").text


def test_a_co_host_is_shown_no_personal_link_but_their_own(server, table):
    ann, _, cho = table
    ann.play("set_roles", seat=seat_of(cho), host=True)
    keys = {name: ann.link(name).partition("#")[2] for name in ("Ann", "Ben", "Cho")}
    assert [name for name, key in keys.items() if key in cho.screen("invite").text] == ["Cho"]
    cho.ok("/api/keys", key=server.site.owner_key)
    assert all(key in cho.screen("invite").text for key in keys.values())


@pytest.mark.parametrize("whose", ["the maker", "an author", "a GM", "a GM who was told"])
def test_a_co_host_lets_no_device_into_a_seat_that_opens_secrets(server, table, whose):
    ann, ben, cho = table
    dev = server.join(ann, "Dev")
    ann.play("set_roles", seat=seat_of(cho), host=True)
    ann.play("set_roles", seat=seat_of(dev), gm=True)
    if whose == "a GM who was told":
        ford = ben.play("add_note", kind="place", title="Mill")
        ben.play("write_privately", note=ford, text="Mine.", shared_with=[seat_of(dev)])
        cho.play("set_roles", seat=seat_of(dev), gm=False)
    seat = seat_of({"the maker": ann, "an author": ben}.get(whose, dev))
    phone = knock(server, cho, seat)
    [waiting] = cho.view()["knocks"]
    assert code(cho.attempt("answer_knock", device=waiting["id"])) == (403, "seat_has_secrets")
    assert seat_of(phone) is None
    ann.play("answer_knock", device=waiting["id"])
    assert seat_of(phone) == seat


def test_a_co_host_helps_with_a_lost_phone(server, table):
    ann, ben, cho = table
    ann.play("set_roles", seat=seat_of(ben), host=True)
    seats = [seat_of(cho), seat_of(ann)]
    for seat, phone in zip(seats, (cho, ann), strict=True):
        ben.play("remove_device", device=own_id(phone), replace_links=[seat])
        assert seat_of(phone) is None
    assert seat_of(let_in(server, ben, seats[0], by=ben)) == seats[0]
    knock(server, ben, seats[1])
    ben.play("answer_knock", device=ben.view()["knocks"][0]["id"], admit=False)
    assert ben.view()["knocks"] == []


def test_nobody_becomes_a_gm_or_a_host_unseen(table):
    ann, ben, cho = table
    ann.play("set_roles", seat=seat_of(cho), host=True)
    for gm in (True, True, False):
        cho.play("set_roles", seat=seat_of(cho), gm=gm)
    assert told(ben)[:4] == [
        "Cho ends Cho’s time as a GM.",
        "Cho names Cho a GM.",
        "Ann names Cho a host.",
        "Cho takes a new seat.",
    ]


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
        "invitation": server.client().enter(ann.link()),
        "display": server.client().enter(ann.link("Display link")),
        "seat": server.client().enter(server.owner_link),
    }
    for screen, device in devices.items():
        page = device.get(f"/c/{ann.campaign}", headers=PAGE, follow_redirects=True)
        assert (page.status_code, page.url.path) == (200, f"/c/{ann.campaign}/{screen}")


@pytest.mark.parametrize("seated_first", [False, True])
def test_a_device_that_opened_the_owner_link_can_be_signed_out(server, table, seated_first):
    ann, ben, _ = table
    links = [server.owner_link, ann.link("Ben")]
    phone, laptop = server.client(), server.client().enter(server.owner_link)
    for link in reversed(links) if seated_first else links:
        phone.enter(link)
    [device] = [each for each in ben.view()["devices"] if each["owner"]]
    ann.play("remove_device", device=device["id"])
    api = f"/api/campaigns/{ann.campaign}"
    assert code(phone.post(f"{api}/seat", json={"seat": seat_of(ben)})) == (403, "stranger")
    ann.delete(api, params={"name": "The Salt Road"}).raise_for_status()
    assert (phone.get("/owner").status_code, laptop.get("/owner").status_code) == (403, 200)
    assert phone.enter(server.owner_link).get("/owner").is_success


def test_replacing_the_owner_link_leaves_one_owner(server):
    phone, laptop = (server.client().enter(server.owner_link) for _ in range(2))
    laptop.ok("/api/owner/link", now=True)
    assert (phone.get("/owner").status_code, laptop.get("/owner").status_code) == (403, 200)
    assert not opens(server, server.owner_link)
    assert opens(server, f"/join#{server.site.owner_key}")


def test_the_journal_says_who_was_removed_and_who_came_back(table):
    ann, ben, cho = table
    seat = seat_of(cho)
    for roles in ({"retired": True}, {"gm": True}, {"retired": False}):
        ann.play("set_roles", seat=seat, **roles)
    journal = ben.screen("story?bookkeeping=on&latest=true").text
    assert journal.count("Ann removes Cho from the table.") == 1
    assert journal.count("Ann gives Cho their seat back.") == 1
