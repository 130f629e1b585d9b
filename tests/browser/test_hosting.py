"""All that a host needs, by taps alone."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import faults_of
from tests.support.browser import LAPTOP, live, tap, visit
from tests.support.server import ProcessServer

pytestmark = pytest.mark.sweep


def start_a_campaign(server, devices, **options):
    host = devices.open(server.owner_link, **options)
    host.get_by_label("The campaign’s name").fill("The Salt Road")
    host.get_by_label("Your name").fill("Ann")
    tap(host, "Open the table")
    return live(host)


def go_to(page, *doors):
    for door in doors:
        tap(page, door, exact=door == "More")


def test_a_host_goes_online_and_a_friend_takes_a_seat(server, devices, tunnel):
    host = start_a_campaign(server, devices, size=LAPTOP)
    go_to(host, "More", "The QR code, personal links", "Somewhere else", "Go online")
    expect(host.get_by_role("dialog")).to_contain_text("pass through Cloudflare")
    tap(host, "Not now")
    assert server.site.sharing.tunnel is None
    go_to(host, "Go online", "Go ahead")
    expect(host.get_by_text("One more program is needed")).to_be_visible()

    tunnel.install()
    link = host.get_by_label("Link to send").input_value()
    assert link.startswith(tunnel.address)
    friend = devices.join(link, "Ben", ignore_https_errors=True)
    assert {cookie["secure"] for cookie in friend.context.cookies()} == {True}

    tap(host, "Hosting")
    expect(host.get_by_text("You are online")).to_be_visible()
    assert list(faults_of(host)) == []
    go_to(host, "Go offline", "Go ahead")
    expect(host.get_by_text("You are online")).to_be_hidden()
    expect(friend.get_by_text("The connection dropped")).to_be_visible()


def test_a_host_deletes_a_campaign_brings_it_back_moves_a_backup_and_quits(server, devices):
    host = start_a_campaign(server, devices)
    go_to(host, "More", "Rename it, export it")
    host.get_by_label("Type its name to be sure").fill("The Salt Road")
    tap(host, "Delete the campaign")
    go_to(host, "Hosting")
    expect(host.get_by_text("Deleted campaigns")).to_be_visible()
    last = host.get_by_role("listitem").filter(has_text="Before deleting")
    tap(last, "Before deleting", exact=False)
    assert list(faults_of(host)) == []
    tap(last, "Delete")
    expect(host.get_by_role("dialog")).to_contain_text("the last copy of The Salt Road")
    tap(host, "Not now")
    tap(host, "Bring it back")
    expect(host.get_by_text("Deleted campaigns")).to_be_hidden()

    tap(host, "Back up now")
    expect(host.get_by_text("Made by you")).to_be_visible()
    with host.expect_download() as download:
        tap(host, "Download")
    tap(host, "Upload a backup")
    host.get_by_label("A backup (.db)").set_input_files(download.value.path())
    tap(theirs := host.get_by_role("listitem").filter(has_text="Uploaded"), "Restore")
    tap(host, "Go ahead")
    expect(host.get_by_text("Before a restore")).to_be_visible()
    tap(theirs, "Delete")
    tap(host, "Go ahead")
    expect(theirs).to_have_count(0)

    go_to(host, "Inglenook", "The Salt Road")
    live(host)
    go_to(host, "More", "All campaigns", "Hosting", "Quit Inglenook", "Go ahead")
    expect(host.get_by_text("Inglenook has stopped")).to_be_visible()


def test_open_pages_say_so_when_the_server_has_gone_and_a_player_keeps_their_words(
    tmp_path, devices
):
    with ProcessServer(tmp_path / "club.db") as server:
        ann = server.host()
        hosting = devices.open(server.owner_link)
        go_to(hosting, "Hosting", "I have a tunnel of my own")
        hosting.get_by_label("The tunnel’s address").fill("club.example.org")
        tap(hosting, "Use this address")
        expect(hosting.get_by_text("Invites use your own tunnel")).to_be_visible()
        invite = server.url + "/join#" + ann.link().partition("#")[2]
        ben = devices.join(invite, "Ben", permissions=["clipboard-read"])
        visit(ben, "story")
    expect(hosting.get_by_text("Inglenook is not answering")).to_be_visible()
    expect(hosting.get_by_text("Invites use your own tunnel")).to_be_hidden()

    ben.get_by_label("Your words").fill("Moh bars the door.")
    tap(ben, "Post")
    ben.get_by_label("Your words").fill("And then")
    ben.evaluate("history.pushState({ sheet: 'any/' }, ''); dispatchEvent(new Event('popstate'))")
    expect(ben.locator("#sheet")).to_be_visible()
    tap(ben, "Copy my unsent words")
    assert ben.evaluate("navigator.clipboard.readText()") == "Moh bars the door.\n\nAnd then"


def test_the_invite_screen_follows_new_seats_and_replaced_links(server, devices):
    ann = server.host()
    page = devices.open(ann.link("Ann"))
    page.goto(f"{server.url}/c/{ann.campaign}/invite")
    server.join(ann, "Ben")
    ann.play("replace_link", link="invite")
    expect(page.get_by_label("Invite link")).to_have_value(ann.link())
    expect(page.get_by_label("Ben’s link")).to_have_value(ann.link("Ben"))
