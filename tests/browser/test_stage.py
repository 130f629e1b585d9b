"""The frame that every game's table shares: the bar, the main button, sheets and the roll."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import endure
from tests.support.browser import live, tap, visit

pytestmark = pytest.mark.sweep

PHONE = {"width": 390, "height": 700}
# Notes everything that the page shows or says while the dice are in the air.
WATCH = """() => {
  window.during = { said: "", dice: new Set() };
  new MutationObserver(() => {
    if (roll.hidden) return;
    during.said += document.title + document.body.textContent;
    const count = (kind) => roll.querySelectorAll(kind).length;
    during.dice.add(`${count(".die")} dice, ${count(".scored")} scored`);
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
}"""


def scrolls(page):
    return page.evaluate("document.documentElement.scrollHeight > innerHeight")


@pytest.fixture
def host(server):
    return server.host()


@pytest.fixture
def ann(server, devices, host):
    page = live(devices.open(server.link(host.campaign, host.view()["me"]["id"]), PHONE))
    tap(page, "Add a seat")
    expect(page.locator("#sheet")).to_contain_text("Seated so far: Ann.")
    return page


def test_a_sheet_is_drawn_only_while_open_and_stays_live(host, ann):
    assert "Seated so far" not in host.screen("table").text
    name = ann.get_by_label("Someone without a device")
    name.fill("De")
    host.play("add_seat", name="Cho")
    expect(ann.locator("#sheet")).to_contain_text("Ann and Cho")
    ann.keyboard.type("v")
    ann.reload()
    expect(name).to_have_value("Dev")

    ann.context.set_offline(True)
    expect(ann.locator("#offline")).to_be_visible()
    host.play("add_seat", name="Eli")
    ann.context.set_offline(False)
    expect(ann.locator("#sheet")).to_contain_text("Ann, Cho and Eli")


def test_back_escape_and_close_each_leave_a_sheet_and_no_history_behind(ann):
    sheet, opener = ann.locator("#sheet"), ann.locator("[data-sheet^=new_seat]")
    for leave in (ann.go_back, lambda: ann.keyboard.press("Escape"), lambda: tap(sheet, "Close")):
        expect(sheet).to_contain_text("Seated so far")
        leave()
        expect(sheet).to_be_hidden()
        expect(opener).to_be_focused()
        assert ann.evaluate("history.state") is None
        opener.click()


def test_a_pause_can_be_called_and_lifted_over_a_sheet(ann):
    tap(ann, "Pause")
    tap(ann, "Carry on")
    expect(ann.locator("#pause")).to_be_hidden()
    expect(ann.get_by_label("Someone without a device")).to_be_visible()


def test_gathering_fits_a_phone_and_its_main_button_sends_the_ticks(host, ann):
    for name in ("Ben", "Cho", "Dev", "Eli"):
        host.play("add_seat", name=name)
    ann.go_back()
    expect(ann.get_by_role("checkbox", name="Eli")).to_be_checked()
    tap(ann, "Cho")
    assert not scrolls(ann)
    tap(ann.locator(".next"), "Start session 1")
    expect(ann.locator("#gathering")).to_be_hidden()
    assert [seat["name"] for seat in host.view()["seats"].values() if not seat["present"]] == [
        "Cho"
    ]


def test_the_next_step_starts_at_the_top_however_slow_the_reply(host, ann):
    for number in range(12):
        host.play("add_seat", name=f"Player {number} with a very long name")
    ann.go_back()
    expect(ann.locator("#gathering .chip")).to_have_count(13)
    stage = ann.locator(".the-stage")
    stage.evaluate("(stage) => stage.scrollTo(0, 9999)")
    assert stage.evaluate("(stage) => stage.scrollTop") > 0
    ann.route("**/commands", lambda unanswered: None)
    tap(ann, "Start session 1")
    assert stage.evaluate("(stage) => stage.scrollTop") == 0


class Roller:
    """Mara has a test to roll, and each page that is opened moves as a player's would."""

    def __init__(self, server, devices):
        story = endure.Table()
        self._test = story.call(story.survivor("Ann", "Mara"), target=3)
        self._server, self._devices, self._story = server, devices, story
        self._campaign = server.adopt(story)
        self.gm = server.client().enter(server.link(self._campaign, story.seat("Gwen")))

    def open(self, who, screen=None, motion="no-preference"):
        link = self._server.link(self._campaign, who if who == "display" else self._story.seat(who))
        page = live(self._devices.open(link, PHONE, reduced_motion=motion))
        if screen:
            visit(page, screen)
        page.evaluate(WATCH)
        return page

    def roll(self):
        self._server.dice.script(5)
        self.gm.play("roll", test=self._test, stakes=self.gm.view()["tests"][0]["stakes"])


VERDICT = re.compile("Mara (succeed|pass)")


@pytest.fixture
def roller(server, devices):
    return Roller(server, devices)


def test_no_screen_gives_the_verdict_until_the_dice_have_settled(roller):
    pages = [roller.open("Ann"), roller.open("Ben", "story"), roller.open("display")]
    roller.roll()
    for page in pages:
        expect(page.locator("body")).to_contain_text(VERDICT)
        assert page.evaluate("[...during.dice]") == ["1 dice, 0 scored", "1 dice, 1 scored"]
        assert not VERDICT.search(page.evaluate("during.said"))


def test_a_tap_skips_the_roll_and_a_pause_does_not_wait_for_it(roller):
    ann = roller.open("Ann")
    # The roll's own timers never fire, so only the tap can end it.
    ann.evaluate("() => { window.setTimeout = () => 0; }")
    roller.roll()
    expect(ann.locator("#roll")).to_be_visible()
    roller.gm.play("pause")
    expect(ann.locator("#pause")).to_be_visible()
    roller.gm.play("pause", paused=False)
    expect(ann.locator("body")).not_to_contain_text(VERDICT)
    ann.locator("#roll").click()
    expect(ann.locator("#latest")).to_contain_text(VERDICT)


def test_a_roll_is_not_played_to_a_latecomer_after_an_undo_or_in_reduced_motion(roller):
    still = roller.open("Ann", motion="reduce")
    roller.roll()
    late = roller.open("Ben")
    roller.gm.play("set_scene", text="The tide turns.")
    expect(late.locator("#latest")).to_contain_text("The tide turns.")
    roller.gm.play("undo")
    for page in (still, late):
        expect(page.locator("#latest")).to_contain_text(VERDICT)
        assert page.evaluate("during.said") == ""


def test_each_game_asks_its_own_questions_at_creation(server, devices):
    page = devices.open(server.owner_link)

    def start(game, answer):
        page.goto(server.url)
        tap(page.locator(".games"), game, exact=False)
        tap(page, answer)
        page.get_by_label("The campaign’s name").fill("Ours")
        page.get_by_label("Your name").fill("Ann")
        tap(page, "Open the table")
        return live(page)

    expect(start("Endure", "Deep space").locator("#latest")).to_contain_text("Deep space")
    expect(start("Persistent", "Yes, I am the GM").locator("#gathering")).to_contain_text("(GM)")
    expect(start("Persistent", "No, we all play").locator("#gathering")).not_to_contain_text("GM")


def test_leaving_a_lesson_leads_back_to_the_invite(host, devices):
    page = devices.open(host.link())
    tap(page, "Learn Persistent Fantasy", exact=False)
    tap(live(page), "Leave")
    page.get_by_label("Your name").fill("Ben")
    tap(page, "Take a seat")
    expect(live(page).locator(".campaign-name")).to_contain_text("The Salt Road")
