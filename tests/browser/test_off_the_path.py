"""Going back, a redrawn screen and a failing browser cost no word, and send nothing unmeant."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import line_of, live, say, tap, visit
from tests.support.fantasy import moh_beats_ila, three_heroes
from tests.support.fantasy_screens import sheet

pytestmark = pytest.mark.sweep

NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(
  window, name, { get() { throw new DOMException("Denied", "SecurityError"); } })"""
FULL_STORAGE = """for (let size = 2 ** 22; size >= 1; size /= 2) {
  try { localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size); } catch {}
}"""


def test_a_draft_is_there_however_the_story_is_opened(ben):
    line_of(ben).fill("Half a thought")
    with ben.expect_navigation(url="**bookkeeping=on*"):
        tap(ben, "Show the bookkeeping")
    expect(line_of(live(ben))).to_have_value("Half a thought")
    line_of(visit(ben, "story?latest=true")).click()
    expect(line_of(ben)).to_have_value("Half a thought")


def test_going_back_brings_no_older_words(ben):
    line_of(ben).press_sequentially("Half")
    line_of(visit(visit(ben, "more"), "story")).fill("Half a thought")
    ben.go_back()
    ben.go_back()
    live(ben).wait_for_timeout(300)
    expect(line_of(ben)).to_have_value("Half a thought")


def test_a_step_of_the_calculator_is_one(server, devices):
    page = visit(live(devices.open(server.host("endure", "Gwen").link("Gwen"))), "odds")
    tap(page, "Target: one more")
    expect(page.get_by_label("Target", exact=True)).to_have_value("7")


def test_a_page_that_the_browser_froze_is_loaded_afresh(ben):
    with ben.expect_navigation():
        ben.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")


def test_a_question_is_about_what_was_tapped_though_the_button_is_redrawn(ann, devices):
    host = live(devices.open(ann.link("Ann")))
    for text in ("Drowning", "Spiders"):
        ann.play("add_boundary", kind="line", text=text)
    first, second = visit(host, "safety").get_by_role("button", name="Remove").all()
    first.click()
    # An update keeps a button that has no id, and gives it whatever command now stands there.
    host.locator("main button[data-confirm]").first.evaluate(
        "(button, command) => (button.dataset.command = command)",
        second.get_attribute("data-command"),
    )
    tap(host, "Go ahead")
    expect(host.locator("main li[id]")).to_have_count(1)
    expect(host.locator("main li[id]")).to_contain_text("Spiders")


def test_a_button_that_changes_under_the_thumb_sends_nothing(ann, devices):
    host = live(devices.open(ann.link("Ann")))
    host.get_by_role("button", name="Pause").hover()
    host.mouse.down()
    host.get_by_role("button", name="Pause").evaluate("""(button) => {
      button.dataset.command = JSON.stringify({ type: "post", text: "Unmeant" });
      button.lastChild.textContent = "Other";
    }""")
    host.mouse.up()
    expect(host.locator("#toast")).to_contain_text("That button has just changed")
    expect(host.locator("[data-pending]")).to_have_count(0)
    assert "Unmeant" not in ann.screen("story").text


def test_a_note_whose_answer_was_lost_is_made_once_however_much_later(ann, ben):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    ben.clock.install()
    visit(ben, "chronicle/new-note")
    ben.route("**/commands", lose_the_answer)
    ben.get_by_label("Title", exact=True).fill("Qaresh")
    with ben.expect_event("requestfailed"):
        tap(ben, "Save the note")
    ben.clock.fast_forward(61_000)
    expect(ben.locator(".refusal")).to_contain_text("reached")
    ben.unroute_all(behavior="wait")
    ben.reload()
    tap(ben, "Save the note")
    expect(ben.locator("h1")).to_have_text("Qaresh")


def test_a_post_that_the_server_fails_at_returns_and_holds_up_no_pause(ben):
    def fail_at_posts(route):
        route.fulfill(status=500) if "Poison" in route.request.post_data else route.continue_()

    ben.route("**/commands", fail_at_posts)
    say(ben, "Poison")
    tap(ben, "Pause")
    expect(ben.locator("#pause")).to_be_visible()
    expect(line_of(ben)).to_have_value("Poison")


def test_the_new_line_stays_above_what_is_new(ann, ben):
    with ben.expect_response(lambda answer: "mark_read" in (answer.request.post_data or "")):
        say(ben, "Read")
    expect(ben.locator(".post")).to_have_count(1)
    visit(ben, "more")
    ann.play("post", text="Unread")
    visit(ben, "story")
    ann.play("post", text="And more")
    expect(ben.locator(".post")).to_have_count(3)
    expect(ben.locator(".new-from-here + .post")).to_contain_text("Unread")


def test_a_browser_with_no_storage_still_plays(ann, devices):
    page = devices.open("about:blank", interludes=True)
    page.add_init_script(NO_STORAGE)
    page.goto(ann.link())
    page.get_by_label("Your name").fill("Ben")
    tap(page, "Take a seat")
    say(visit(live(page), "story"), "Here all the same")
    expect(page.locator("#thread")).to_contain_text("Here all the same")


def test_words_that_a_full_browser_cannot_keep_can_be_copied(ben):
    ben.evaluate(FULL_STORAGE)
    ben.clock.install()
    ben.context.set_offline(True)
    say(ben, "Sent")
    line_of(ben).fill("Unsent")
    expect(ben.locator("#offline")).to_be_visible()
    ben.clock.fast_forward(11_000)
    expect(ben.locator("#stranded button")).to_have_attribute("data-copy", "Sent\n\nUnsent")


@pytest.fixture
def offering(server, devices):
    """Ann's phone with the sheet of an offer open, and a way to act for her from elsewhere."""
    table = moh_beats_ila(three_heroes())
    link = server.link(server.adopt(table), table.seat("Ann"))
    page, elsewhere = live(devices.open(link)), server.client().enter(link)
    move = next(m for m in elsewhere.view()["moves"] if m["command"]["type"] == "make_offer")
    page.evaluate(
        "async (id) => (await import(document.querySelector('[src$=\"/table.js\"]').src"
        ".replace('table.js', 'sheets.js'))).showSheetAt(`move/${id}`)",
        move["id"],
    )
    return page, elsewhere


def test_a_sheet_with_words_in_it_outlasts_its_move(offering):
    page, elsewhere = offering
    words = sheet(page).locator("textarea").first
    words.fill("The water follows him")
    elsewhere.play("undo", action=elsewhere.view()["latest"]["entry"]["id"])
    expect(sheet(page)).to_contain_text("The table has moved on")
    expect(words).to_have_value("The water follows him")
    expect(sheet(page).locator(".primary")).to_be_disabled()
    tap(sheet(page), "Close")
    expect(sheet(page)).to_be_hidden()


def test_a_sheet_that_closes_by_itself_calls_off_no_link_that_was_tapped(offering):
    page, elsewhere = offering
    latest, held = elsewhere.view()["latest"]["entry"]["id"], []
    expect(sheet(page).locator("h2")).to_be_visible()
    sheet(page).evaluate("(sheet) => sheet.insertAdjacentHTML('beforeend', '<a href=list>On</a>')")
    page.route("**/list", lambda route: held.append(route))
    with page.expect_request("**/list"):
        sheet(page).get_by_role("link", name="On", exact=True).click(no_wait_after=True)
    elsewhere.play("undo", action=latest)
    page.wait_for_timeout(500)
    held[0].continue_()
    page.wait_for_url("**/list")
    page.go_back()
    expect(sheet(live(page))).to_be_hidden()


def test_a_key_that_is_the_input_methods_closes_no_sheet(offering):
    page, _ = offering
    words = sheet(page).locator("textarea").first
    words.dispatch_event("keydown", {"key": "Escape", "isComposing": True})
    assert sheet(page).is_visible()
    words.press("Escape")
    expect(sheet(page)).to_be_hidden()


def test_a_double_tap_leaves_open_the_sheet_that_it_opened(ben):
    ben.get_by_role("button", name="Roll dice").dblclick(delay=60)
    ben.wait_for_timeout(300)
    expect(sheet(ben).locator("h2")).to_be_visible()


def test_a_draft_in_a_sheet_is_not_hidden_in_its_fold(ann, devices):
    page = devices.join(ann.link(), "Ben", interludes=True)
    ann.play("start_session", present=list(ann.view()["seats"]))
    ann.play("post", text="The flood came.")
    ann.play("end_session")
    tap(sheet(page), "Sum it up")
    summary = page.get_by_label("What happened, in a few lines")
    summary.fill("We got wet")
    page.reload()
    expect(summary).to_have_value("We got wet")
    expect(summary).to_be_visible()
