import pytest
from playwright.sync_api import expect

from tests.support.browser import live, tap
from tests.support.fantasy_screens import invoke

pytestmark = pytest.mark.sweep


def lesson(server, devices, game):
    page = devices.open(server.url)
    tap(page, f"Learn {game}", exact=False)
    return live(page), page.locator("#coach")


def test_a_stranger_is_guided_through_a_conflict_even_past_a_tie(server, devices):
    page, coach = lesson(server, devices, "Persistent Fantasy")
    expect(coach).to_contain_text("Traits give dice")
    invoke(page, "Light fingers 4")
    server.dice.script(*[3] * 8)
    tap(page, "Ready: roll")
    expect(coach).to_contain_text("A tie")
    tap(page, "Half of Light fingers 4")
    tap(page.get_by_role("radiogroup"), "Vask")
    tap(page, "Sleeps lightly 4")
    expect(coach).to_contain_text("2 dice against 4")
    server.dice.script(2, 1, 6, 5, 2, 1)
    tap(page, "Ready: roll")
    expect(coach).to_contain_text("tap Offer as Vask")
    tap(page, "Offer as Vask")
    tap(page, "Veto: take 2 harm")
    expect(coach).to_contain_text("5 of 5")


def test_a_conflicts_lesson_goes_on_when_it_is_called_off_and_the_guide_takes_no_character(
    server, devices
):
    page, coach = lesson(server, devices, "Persistent Fantasy")
    page.locator(".fighter", has_text="Vask").click()
    expect(page.locator("#sheet")).to_contain_text("Exploit a trait, as Ilka")
    expect(page.get_by_text("The guide")).to_have_count(0)
    for name in ("Close", "Sides", "Call it off", "Go ahead"):
        tap(page, name)
    expect(coach).to_contain_text("1 of 5")
    expect(coach).to_contain_text("Tap New conflict")
    for name in ("New conflict", "Strength 2", "Open the conflict", "Honest face 2"):
        tap(page, name)
    server.dice.script(6, 5, 2, 1)
    for step, name in enumerate(("Ready: roll", "Offer as Ilka", "Accept"), 2):
        expect(coach).to_contain_text(f"{step} of 5")
        expect(coach).to_contain_text(name)
        tap(page, name)
    expect(coach).to_contain_text("5 of 5")


def test_a_stranger_is_guided_through_two_tests_and_a_rest(server, devices):
    page, coach = lesson(server, devices, "Endure")
    tap(page, "a lifeguard", exact=False)
    tap(page, "Spend 3")
    server.dice.script(4)
    tap(page, "Spend 3 and roll")
    expect(coach).to_contain_text("with 3 points that makes 7")
    tap(page, "Next: a harder test")
    tap(page, "Spend 8")
    tap(page, "Spend 8 and roll")
    expect(coach).to_contain_text("down to 29 of 40")
    tap(page, "Sleep somewhere dry")
    expect(coach).to_contain_text("5 of 5")
