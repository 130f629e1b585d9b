"""From the front page to a finished scene, alone on one phone; and putting the rules back."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import live, tap, visit
from tests.support.endure_screens import STAGE, in_sheet, result
from tests.support.fantasy_screens import main_button, needs_scrolling, sheet

pytestmark = pytest.mark.sweep


def begin_alone(server, devices, game, why):
    page = devices.open(server.owner_link, size=STAGE)
    page.get_by_role("radio", name=game).check()
    expect(page.locator(".why:visible").first).to_contain_text("The rules as written")
    tap(page, "Solo")
    expect(page.locator(".why:visible").first).to_contain_text(why)
    page.get_by_label("The campaign’s name").fill("Alone")
    page.get_by_label("Your name").fill("Ann")
    tap(page, "Open the table")
    return live(page)


def test_persistent_fantasy_alone(server, devices):
    page = begin_alone(server, devices, "Persistent Fantasy", "The oracle plays your opponents")
    tap(page, "Choose a character")
    tap(sheet(page), "Draw from the oracle")
    sheet(page).locator(".idea").first.click()
    tap(page, "Draw a foe")
    expect(page.locator("main .fighter").last).to_contain_text("The oracle")
    page.locator(".hands-held .full").first.click()
    expect(page.locator(".full[aria-pressed=true]")).to_have_count(1)
    assert not needs_scrolling(page)
    server.dice.script(*[1] * int(page.locator(".count").first.inner_text()), 6)
    tap(page, "Ready: roll")
    tap(page, "Hear the oracle’s terms")
    terms = page.locator(".offer > p").nth(1).inner_text()
    tap(page, "Accept")
    expect(page.locator(".aftermath")).to_contain_text(terms)
    expect(main_button(page)).to_have_text("Draw a foe")


def test_endure_alone_and_then_by_the_designers_text(server, devices):
    page = begin_alone(server, devices, "Endure", "The oracle sets the stakes")
    tap(page, "Surprise me")
    page.get_by_label("What do you try?").fill("swim the reef")
    server.dice.script(6, 2, 3, 3)
    tap(page, "Take a test")
    expect(page.locator(".test")).to_contain_text("beat 8 Against: The reef:")
    tap(page, "Roll")
    result(page, "The oracle narrates.")
    expect(page.locator(".setback")).to_be_visible()
    tap(page, "Rest")
    in_sheet(page, "+2 Water")
    expect(page.locator("#latest")).to_contain_text("Water")

    endurance = visit(page, "settings").get_by_role("spinbutton", name="Starting Endurance")
    endurance.fill("20")
    endurance.press("Tab")
    expect(page.locator("#house-rules")).to_contain_text("Starting Endurance: 20 instead of 40")
    tap(page, "Put back: Starting Endurance")
    expect(endurance).to_have_value("40")
    tap(page, "Put them all back")
    expect(page.get_by_text("No house rules")).to_be_visible()
    expect(page.get_by_role("switch", name="Solo play")).not_to_be_checked()
