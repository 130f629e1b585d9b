"""Each variant of Persistent Fantasy, played from a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import tap, visit
from tests.support.fantasy import three_heroes
from tests.support.fantasy_screens import (
    conflict,
    fighter,
    go_ahead,
    main_button,
    sheet,
    sit_down,
    submit,
    tap_afresh,
)

pytestmark = pytest.mark.sweep


def duel(*entries, **settings):
    table = three_heroes(**settings)
    table.listed(*entries)
    table.conflict("Moh", "Ila")
    return table


def roll(server, page, *faces):
    """Without waiting for anyone else."""
    server.dice.script(*faces)
    alone = main_button(page).inner_text() == "Ready: roll"
    asks = main_button(page).get_attribute("data-confirm")
    main_button(page).click()
    if asks:
        go_ahead(page)
    if not alone:
        tap_afresh(page, "Roll now")
        go_ahead(page)


@pytest.mark.parametrize(("variant", "dice"), [("may_die", 1), ("must_die", 2)])
def test_a_life_is_staked(server, devices, variant, dice):
    table = duel("Moh/Ann", "Moh/Ben", death=variant)
    ann, ben = sit_down(server, devices, table, "Ann", "Ben")
    tap(ann, "Spend an entry: +3")
    expect(ann.locator(".choices")).to_contain_text("that still takes Ben")
    tap(ben, "Agree to stake the life of Moh")
    tap(ann, f"Stake their life: +{dice}")
    go_ahead(ann)
    expect(fighter(ann, "Moh")).to_contain_text("life staked")
    roll(server, ann, 6, 6)
    tap(ann, "Offer as Moh")
    tap(ben, "Accept")
    if variant == "may_die":
        tap(ann, "Moh will die…")
        tap(sheet(ann), "Moh will die")
        go_ahead(ann, "for good")
    expect(ben.locator(".grave strong")).to_have_text("Moh died")


def test_the_loser_proposes(server, devices):
    ann, ben = sit_down(server, devices, duel(negotiation="loser_proposes"), "Ann", "Ben")
    roll(server, ann, 6, 1)
    tap(ben, "Offer as Ila")
    tap(ann, "Refuse: deal 1 harm")
    expect(ben.locator(".aftermath")).to_contain_text("1 harm to Ila")


def test_a_bystanders_idea_wins_a_brainstorm(server, devices):
    ann, cho = sit_down(server, devices, duel(negotiation="brainstorm"), "Ann", "Cho")
    roll(server, ann, 6, 1)
    tap(cho, "Post an idea…")
    cho.get_by_label("What might happen?").fill("She kneels.")
    sheet(cho).get_by_label("Trait", exact=True).first.fill("Sworn")
    submit(cho)
    tap(ann, "Put forward “She kneels.”")
    tap(ann, "Accept")
    expect(cho.locator(".aftermath")).to_contain_text("She kneels. Sworn 1 for Ila.")


def test_offers_run_with_the_dice(server, devices):
    ann, ben = sit_down(server, devices, duel(negotiation="running_offers"), "Ann", "Ben")
    roll(server, ann, 4, 1)
    tap(ann, "Offer as Moh…")
    submit(ann)
    expect(ben.locator(".offer")).to_contain_text("Moh offered")
    server.dice.script(6, 5)
    tap(ben, "proud 2")
    expect(conflict(ann)).to_contain_text("Ila took the lead with 2 successes")
    tap(ann, "Pass")
    expect(fighter(ben, "Moh")).to_contain_text("passed")
    tap(ben, "Pass")
    expect(conflict(ann)).to_contain_text("Ila won with 2 successes")


def test_a_fireball_is_read_pair_by_pair(server, devices):
    page = sit_down(server, devices, three_heroes())
    visit(page, "settings").get_by_role("switch", name="Pairwise reading").click()
    expect(page.locator("#latest")).to_contain_text("Setting changed")
    tap(visit(page, "table"), "New conflict")
    foes = page.get_by_role("group", name="Against whom?")
    tap(foes, "Ila")
    tap(foes, "Tam")
    tap(page, "Open the conflict")
    expect(conflict(page)).to_be_visible()
    roll(server, page, 4, 2, 6)
    verdicts = ["Moh beat Ila with 1 success", "Tam beat Moh with 1 success"]
    tap(page, "Why?")
    expect(sheet(page).locator(".verdict")).to_have_text(verdicts)
    tap(page, "Close")
    for name in ("Offer as Moh", "Accept", "Offer as Tam", "Veto: take 1 harm"):
        tap(page.locator(".next"), name, exact=False)
    expect(page.locator(".aftermath")).to_contain_text("1 harm to Moh")
