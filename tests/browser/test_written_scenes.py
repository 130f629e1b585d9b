"""A scene of each game played in writing on three phones, and caught up on by a fourth."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.test_story import post_with, write
from tests.support import endure, fantasy, pictures
from tests.support.browser import live, tap
from tests.support.chance import seeded
from tests.support.fantasy_screens import invoke
from tests.support.server import serving

pytestmark = pytest.mark.sweep

ZONES = ("America/Los_Angeles", "Europe/Oslo", "Asia/Tokyo")
CLOCKS = ("19:30", "04:30", "12:30")
PHOTO = {"name": "well.jpg", "mimeType": "image/jpeg", "buffer": pictures.saved(pictures.flag())}


@pytest.fixture
def server(tmp_path):
    evening = datetime(2026, 1, 10, 3, 30, tzinfo=UTC)
    chance = seeded(now=lambda: evening)
    with serving(tmp_path / "inglenook.db", chance) as running:
        yield running


def turn_to(page, screen):
    with page.expect_navigation():
        page.locator(f".tabs a[href$='/{screen}']").click()
    return live(page)


def set_the_scene(server, devices, table, players):
    """The first player narrates with a picture, and the others answer as their characters."""
    campaign = server.adopt(table)
    links = (server.link(campaign, table.seat(player)) for player in players)
    phones = [
        turn_to(live(devices.open(link, timezone_id=zone)), "story")
        for link, zone in zip(links, ZONES, strict=True)
    ]
    first, second, third = phones
    first.get_by_label("Write as").select_option("")
    first.get_by_label("Your words").fill("The well is dry.")
    first.locator("#composer [type=file]").set_input_files(PHOTO)
    expect(first.locator("#composer img")).to_be_visible()
    tap(first, "Post")
    for page, text in ((second, "Lower me down."), (third, "Not with my rope.")):
        expect(page.locator(".post .picture")).to_be_attached()
        write(page, text)
        expect(post_with(first, text)).to_be_attached()
    for page, clock in zip(phones, CLOCKS, strict=True):
        expect(post_with(page, "Not with my rope.").locator("time")).to_contain_text(clock)
        turn_to(page, "table")
    return campaign, phones


def tell(page, text):
    tap(page, "What happened?")
    page.locator("#narration textarea").fill(text)
    tap(page, "Add it to the story")
    expect(page.locator(".narrating")).to_have_count(0)


def catch_up(server, devices, campaign, *in_order):
    dev = devices.join(server.link(campaign, "invite"), "Dev", timezone_id=ZONES[0])
    expect(dev.locator(".unread")).to_have_text("4 unread")
    thread = turn_to(dev, "story").locator("#thread")
    expect(thread).to_contain_text("9 January 2026")
    expect(thread).to_contain_text(re.compile(".*".join(("The well is dry", *in_order)), re.S))
    expect(thread.locator(".mechanics")).to_have_count(1)
    picture = thread.locator(".picture img")
    picture.scroll_into_view_if_needed()
    expect(picture).to_have_js_property("naturalWidth", 60)
    dev.locator("#composer").scroll_into_view_if_needed()
    expect(dev.locator(".unread")).to_have_count(0)


def test_a_scene_of_persistent_fantasy(server, devices):
    table = fantasy.three_heroes()
    campaign, (_, ann, ben) = set_the_scene(server, devices, table, ("Cho", "Ann", "Ben"))
    server.dice.script(*[6] * 4, *[1] * 5)
    tap(ann, "New conflict")
    tap(ann.get_by_role("group", name="Against whom?"), "Ila", exact=False)
    tap(ann, "Open the conflict")
    invoke(ann, "desert 4")
    invoke(ben, "duellist 5")
    tap(ben, "I’m ready")
    tap(ann, "Ready: roll")
    tap(ann, "Offer as Moh")
    tap(ben, "Accept")
    tell(ann, "The rope is his.")
    spoken = ("Moh", "Lower me down", "Ila", "Not with my rope")
    catch_up(server, devices, campaign, *spoken, "Moh won, by", "The rope is his")


def test_a_scene_of_endure(server, devices):
    table = endure.Table()
    table.survivor("Ann", "Mara"), table.survivor("Ben", "Teo")
    campaign, (gm, ann, _) = set_the_scene(server, devices, table, ("Gwen", "Ann", "Ben"))
    server.dice.script(1)
    tap(gm, "Test Mara")
    tap(gm, "Call the test")
    ann.locator(".next").get_by_role("button", name=re.compile("roll", re.I)).first.click()
    tell(gm, "The rope parts.")
    spoken = ("Mara", "Lower me down", "Teo", "Not with my rope")
    catch_up(server, devices, campaign, *spoken, "Mara", "fails", "The rope parts")
