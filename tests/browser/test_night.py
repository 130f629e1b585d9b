"""A night's disaster from the front page to its epilogue, on phones that never scroll."""

from random import Random

import pytest
from playwright.sync_api import expect

from inglenook.games import endure
from tests.support.browser import LAPTOP, live, tap
from tests.support.endure import Table
from tests.support.endure_screens import STAGE, closed, sheet
from tests.support.fit import faults_of_fit, fits_throughout
from tests.support.night import SALT_MINE

pytestmark = pytest.mark.sweep


def from_the_front_page(server, devices, way, name):
    page = devices.open(server.owner_link, STAGE)
    tap(page, way, exact=False)
    page.get_by_label("What shall we call you?").filter(visible=True).fill(name)
    tap(page, "Play Endure")
    page.wait_for_url("**/table")
    tap(live(page), "Choose a scenario")
    return page


class Phones:
    """After each tap, waits until every phone shows what it did, and checks that each fits."""

    def __init__(self, *pages):
        self.pages = pages

    def press(self, page, button):
        latest = page.locator("#latest")
        before = latest.get_attribute("data-action")
        button.first.click()
        expect(latest).not_to_have_attribute("data-action", before)
        after = latest.get_attribute("data-action")
        closed(page)
        for each in self.pages:
            expect(each.locator("#latest")).to_have_attribute("data-action", after)
            assert faults_of_fit(each) == []

    def tap(self, page, name):
        self.press(page, page.get_by_role("button", name=name))

    def write(self, page, opener, words):
        tap(page, opener, exact=False)
        sheet(page).locator("textarea").fill(words)
        self.press(page, sheet(page).locator(".primary"))

    def play_to_the_end(self):
        """Whatever is awaited, or else what comes next. A failure moves the clock if it can."""
        first = self.pages[0]
        awaited = ("[form^=roll-]", "#ways button", "#cost :text('The clock')", "#cost button")
        for _ in range(80):
            offered = ((page, page.locator(button)) for button in awaited for page in self.pages)
            onward = first, first.locator(".next .primary")
            self.press(*next((each for each in offered if each[1].count()), onward))
            if first.locator("#endings").count():
                return


def test_with_a_gm_and_three_phones(server, devices):
    gwen = from_the_front_page(server, devices, "Tonight’s disaster", "Gwen")
    Phones(gwen).tap(gwen, "Visiting hours")
    expect(gwen.locator(".campaign-name strong")).to_have_text("Visiting hours")
    tap(gwen, "Invite players")
    invite, display = (
        gwen.get_by_label(link).first.input_value() for link in ("Invite link", "Display link")
    )
    gwen.go_back()
    ann, *_ = players = [devices.join(invite, name, size=STAGE) for name in ("Ann", "Ben", "Cho")]
    tv, phones = live(devices.open(display, LAPTOP)), Phones(live(gwen), *players)
    for page in players:
        phones.tap(page, "Surprise me")
    expect(ann.locator("#question")).to_contain_text("Which of you is the favourite?")
    phones.write(ann, "Answer", "He is, and he never even brings grapes.")
    phones.tap(gwen, "Next: The day room")
    expect(tv.get_by_role("img", name="The way out: 1 of 3")).to_be_visible()

    tap(gwen, "Your hand")
    tap(sheet(gwen), "Draw a stranger, in private")
    expect(sheet(gwen)).to_contain_text("Drawn in private: Precious")
    assert not any("Precious" in page.content() for page in (*players, tv))
    phones.tap(gwen, "Precious: for")
    expect(tv.locator("#scene")).to_contain_text("Precious: “I hid in the linen room")

    phones.play_to_the_end()
    for page in players:
        phones.write(page, "Give your epilogue", "Sundays are different now.")
    expect(tv.locator("#endings .about")).to_have_text(["Sundays are different now."] * 3)
    tap(ann, "Read the story")
    for words in ("never even brings grapes", "got out.", "Sundays are different now."):
        expect(ann.locator("main")).to_contain_text(words)


def test_alone_with_a_scenario_of_ones_own(server, devices):
    ann = from_the_front_page(server, devices, "A disaster with no GM", "Ann")
    tap(sheet(ann), "Paste a scenario of your own")
    sheet(ann).locator("textarea").fill(SALT_MINE.replace("1 | A tub", "3 | A tub"))
    tap(sheet(ann), "Play it")
    expect(sheet(ann)).to_contain_text("Line 30: “3” is not on the way out")
    sheet(ann).locator("textarea").fill(SALT_MINE)
    expect(sheet(ann).get_by_role("button", name="Play it")).to_be_enabled()
    phones = Phones(ann)
    for name in ("Play it", "Surprise me", "Begin", "What happens next?"):
        phones.tap(ann, name)
    expect(ann.locator("#scene").get_by_text("A tub runs away.")).to_be_visible()
    phones.play_to_the_end()
    phones.write(ann, "Give your epilogue", "They never found the lamp.")
    tap(ann, "Read the story")
    expect(ann.locator("main")).to_contain_text("They never found the lamp.")


@pytest.mark.parametrize("gms", [["Gwen"], []], ids=["with a GM", "with none"])
def test_five_survivors_never_scroll_whatever_they_tap(server, devices, gms):
    players = ["Gwen", "Ann", "Ben", "Cho", "Dev", "Eli"][: 5 + len(gms)]
    table = Table(players, gms, 7, solo=not gms, starting_endurance=20)
    table.play("Gwen", endure.BeginScenario(scenario="quiet-shift"))
    for player in players[len(gms) :]:
        table.play(player, endure.SurpriseMe())
    table.play("Gwen", endure.GoOn())
    if gms:
        table.play("Gwen", endure.DrawCard(kind="stranger"))
        table.play("Gwen", endure.PlayCard())
    weights = {"go_on": 8, "roll": 8, "choose": 8, "pay_cost": 4, "ask_for_test": 0.1}
    weights |= dict.fromkeys(("change_settings", "load_pack", "end_session", "begin_scenario"), 0)
    played = fits_throughout(server, devices, table, players[:2], Random(7), 50, weights)
    assert {"go_on", "roll", "choose"} <= played
