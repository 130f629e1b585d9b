"""Getting in, on phones."""

import pytest
from playwright.sync_api import expect

from inglenook.store.restoring import restore
from tests.support.browser import live, tap
from tests.support.chronicle import Book
from tests.support.joining import seat_of


@pytest.fixture
def ben(server, ann):
    ben = server.join(ann, "Ben")
    ben.note = ben.play("add_note", kind="place", title="Ford", body="Deep.", private="I took it.")
    return ben


def go(page, server, device, screen):
    page.goto(f"{server.url}/c/{device.campaign}/{screen}")
    return page


def expect_seat(page, server, device, name):
    expect(go(page, server, device, "devices").locator("#my-devices h2")).to_contain_text(name)


@pytest.mark.sweep
def test_two_knocks_are_told_apart_and_the_one_let_in_joins_the_session(server, devices, ann, ben):
    ann.play("start_session", present=[seat_of(ann)])
    host = live(devices.open(ann.link("Ann")))
    own, other = devices.open(ann.link()), devices.open(ann.link())
    own.get_by_label("Your name").fill("bEn\u200b")
    tap(own, "Take a seat")
    tap(own, "No, take a new seat")
    expect(own.locator(".refusal")).to_contain_text("Ben already has a seat")
    tap(own, "Yes, knock as Ben")
    tap(other, "Ben")
    codes = [phone.locator("#code").inner_text() for phone in (own, other)]
    tap(host.locator(".prompt", has_text=codes[1]), "Not them")
    expect(other.locator("#knock")).to_contain_text("You were not let in")
    tap(host.locator(".prompt", has_text=codes[0]), "Let in")

    go(live(own), server, ann, f"chronicle/notes/{ben.note}")
    assert ben.view()["me"]["present"]
    expect(own.get_by_role("article")).to_contain_text("I took it.")


@pytest.mark.sweep
def test_a_host_who_opens_a_players_link_is_asked_first(server, devices, ann, ben):
    host = devices.open(ann.link("Ann"))
    for choice, name in (("Keep my seat", "Ann"), ("Change seats", "Ben")):
        host.goto(ann.link("Ben"))
        expect(host.locator("main")).to_contain_text("This link opens Ben’s seat")
        tap(host, choice)
        expect_seat(live(host), server, ann, name)


@pytest.mark.sweep
def test_the_owner_chooses_a_seat_and_keeps_it_after_stepping_down(server, devices, ann, ben):
    owner = devices.open(server.owner_link)
    tap(owner, "The Salt Road", exact=False)
    tap(owner, "Ann (host)")
    live(owner)
    ann.play("set_roles", seat=seat_of(ben), host=True)
    ann.play("set_roles", seat=seat_of(ann), host=False)
    expect_seat(owner, server, ann, "Ann")


@pytest.mark.sweep
def test_a_player_sets_a_passphrase_signs_out_and_comes_back_by_it(server, devices, ann, ben):
    personal = ann.link("Ben")
    phone = devices.open(personal)
    tap(phone, "More")
    tap(phone, "My devices", exact=False)
    phone.get_by_label("A new passphrase").fill("eels in the ford")
    with phone.expect_navigation():
        tap(phone, "Save the passphrase")
    expect(phone.get_by_text("Your passphrase is set")).to_be_visible()
    lost = devices.open(personal)
    phone.reload()
    tap(phone.locator("#my-devices li").last, "Sign out")
    tap(phone, "Go ahead")
    expect(lost.locator("main")).to_contain_text("This device has no seat")
    tap(phone.locator("li", has_text="this device"), "Sign out")
    tap(phone, "Go ahead")
    phone.wait_for_url(f"{server.url}/")
    phone.goto(personal)
    expect(phone.locator("main")).to_contain_text("This link opens nothing")

    phone.goto(ann.link())
    phone.get_by_label("Your passphrase").fill("eels in the mill")
    tap(phone, "Come in")
    expect(phone.locator(".refusal")).to_contain_text("That is not the passphrase")
    assert "eels" not in phone.evaluate("JSON.stringify([localStorage, sessionStorage])")
    phone.get_by_label("Your passphrase").fill("eels in the ford")
    tap(phone, "Come in")
    go(live(phone), server, ann, f"chronicle/notes/{ben.note}")
    expect(phone.get_by_role("article")).to_contain_text("I took it.")


@pytest.mark.sweep
def test_a_co_host_removed_in_mid_session_has_no_link_that_still_opens(server, devices, ann, ben):
    links = ann.link(), ann.link("Display link"), ann.link("Ben"), ann.link("Ann")
    ann.play("set_roles", seat=seat_of(ben), host=True)
    ann.play("start_session", present=[seat_of(ann), seat_of(ben)])
    page = go(devices.open(ann.link("Ann")), server, ann, "people")
    tap(card := page.locator(f"#seat-{seat_of(ben)}"), "Remove")
    tap(page, "Go ahead")
    expect(card).to_contain_text("Give the seat back")
    for link in links:
        assert ben.post("/api/keys", json={"key": link.partition("#")[2]}).is_client_error


def test_links_in_secret_text_lead_to_secret_pages(server, devices):
    book = Book()
    book.send("Gwen", "prepare", command={"name": "The Eel"}, notes="[[The Eel]] of [[Vexmoor]].")
    id = server.adopt(book)
    gwen, ann = devices.open(server.link(id, book.seat("Gwen"))), server.client()
    ann.enter(server.link(id, book.seat("Ann")))
    gwen.goto(f"{server.url}/c/{id}/chronicle/prepared")
    tap(gwen, "The Eel")
    gwen.wait_for_url("**/prepared#p-*")
    tap(gwen, "Vexmoor")
    gwen.get_by_label("Private").fill("The cult sleeps here.")
    tap(gwen, "Save the note")
    expect(gwen.get_by_role("article")).to_contain_text("Unpublished")
    assert "Vexmoor" not in ann.screen("chronicle").text
    tap(gwen, "Publish the title")
    expect(gwen.get_by_role("article")).to_contain_text("Nothing is written here yet")
    assert "Vexmoor" in ann.screen("chronicle").text


@pytest.mark.sweep
def test_an_invite_goes_from_a_chat_apps_browser_to_the_phones_own(server, devices, ann):
    def open_in_browser(page):
        expect(devices.open(page.url).get_by_label("Your name")).to_be_visible()

    chat_app = devices.open(ann.link())
    open_in_browser(chat_app)
    chat_app.get_by_label("Your name").fill("Ben")
    tap(chat_app, "Take a seat")
    open_in_browser(live(chat_app))
    ann.play("remove_device", device=ann.view()["devices"][-1]["id"])
    expect(chat_app.locator("main")).to_contain_text("This device has no seat")
    chat_app.reload()
    expect(chat_app.locator("main")).to_contain_text("This device has no seat")


@pytest.mark.sweep
def test_a_lost_answer_makes_one_table_one_import_and_one_seat(server, devices, tmp_path):
    def lose_the_answer(route):
        known = route.request.frame.page.context
        cookies = known.cookies()
        route.fetch()
        known.clear_cookies()
        known.add_cookies(cookies)
        route.abort()

    owner = devices.open(server.owner_link)
    owner.locator("[name=name]").fill("The Salt Road")
    owner.get_by_label("Your name").fill("Ann")
    owner.route("**/api/campaigns", lose_the_answer, times=1)
    tap(owner, "Open the table")
    expect(owner.get_by_text("cannot be reached")).to_be_visible()
    owner.reload()
    tap(owner, "Open the table")
    live(owner)
    [made] = server.site.tables.store.listings()

    ben = devices.open(server.link(made.id, "invite"))
    ben.get_by_label("Your name").fill("Ben")
    ben.route("**/seats", lose_the_answer, times=1)
    tap(ben, "Take a seat")
    expect(ben.get_by_text("cannot be reached")).to_be_visible()
    tap(ben, "Take a seat")
    live(ben)

    export = owner.request.get(f"{server.url}/api/campaigns/{made.id}/export").body()
    (file := tmp_path / "salt.jsonl").write_bytes(export)
    owner.route("**/api/imports*", lose_the_answer, times=1)
    for answer in ("cannot be reached", "Which seat is yours?"):
        owner.goto(server.url)
        tap(owner, "Import a campaign")
        owner.get_by_label("An exported campaign").set_input_files(file)
        expect(owner.get_by_text(answer)).to_be_visible()
    assert len(server.site.tables.store.listings()) == 2


@pytest.mark.sweep
def test_a_deleted_campaigns_drafts_wait_for_it_to_be_brought_back(server, devices, ann, ben):
    phone = go(devices.open(ann.link("Ben")), server, ann, "safety")
    live(phone).locator("[name=text]").fill("Half a thought")
    ann.delete(f"/api/campaigns/{ann.campaign}", params={"name": "The Salt Road"})
    expect(phone.locator("main")).to_contain_text("This device has no seat")
    [backup] = server.site.tables.store.database.beside("backups").glob("*deleted*.db")
    restore(server.site.tables.store, backup)
    expect(phone.locator("[name=text]")).to_have_value("Half a thought")
