"""A table bends Persistent Fantasy on its settings page, and plays by what it chose."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import tap, visit
from tests.support.fantasy import three_heroes
from tests.support.fantasy_screens import (
    conflict,
    fighter,
    main_button,
    sheet,
    sit_down,
    type_dice,
)

pytestmark = pytest.mark.sweep

HOUSE_RULES = {
    "Harm from a veto": "Half, rounded up",
    "The top entry gives": "5 dice",
    "Casting quota": "Everyone",
}


def test_allies_roll_together_by_the_tables_own_rules(server, devices):
    table = three_heroes()
    table.listed("Moh/Ann", "Tam/Cho")
    page = visit(sit_down(server, devices, table), "settings")
    for reading in ("Pairwise reading", "Allies roll together"):
        page.get_by_role("switch", name=reading).click()
        expect(page.locator("#house-rules")).to_contain_text(reading)
    expect(page.get_by_role("switch", name="Pairwise reading")).not_to_be_checked()
    for title, choice in HOUSE_RULES.items():
        form = page.locator(".settings > form", has_text=title)
        if form.get_by_role("combobox").count():
            form.get_by_role("combobox").select_option(label=choice)
        else:
            tap(form, choice)
        expect(page.locator("#latest")).to_contain_text(title)
    expect(visit(page, "list").locator("#forecast")).to_contain_text("casts up to 3 players")

    tap(visit(page, "table"), "New conflict")
    for foe in ("Ila", "Tam"):
        tap(page.get_by_role("group", name="Against whom?"), foe)
    tap(page, "Open the conflict")
    fighter(page, "Tam").click()
    for name in ("Side with Moh", "Act for Cho"):
        tap(sheet(page), name, exact=False)
    tap(sheet(page).locator("#acting"), "luck 2")
    tap(page, "Close")
    expect(conflict(page)).to_contain_text("Moh and Tam against Ila")
    fighter(page, "Ila").click()
    tap(sheet(page), "Act for Ben")
    tap(sheet(page).locator("#acting"), "proud 2")
    tap(page, "Close")
    tap(page, "Spend an entry: +5")
    expect(fighter(page, "Moh").locator(".count")).to_have_text("5")
    expect(page.locator("#odds")).to_contain_text("heavily favour Moh and Tam")

    type_dice(page, Moh="65441", Tam="63", Ila="62")
    main_button(page).click()
    expect(page.locator(".verdict")).to_have_text("Moh and Tam won with 5 successes")
    tap(page, "Why?")
    expect(sheet(page)).to_contain_text("Moh's side and Ila each dropped 1 die.")
    tap(page, "Close")
    tap(page, "Offer as Moh")
    tap(page, "Veto: take 3 harm")
    expect(page.locator(".aftermath")).to_contain_text("3 harm to Ila")
