"""Play builds the world, on phones, without anyone opening World."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import faults_of
from tests.support.browser import LAPTOP, live, tap
from tests.support.chronicle import Book
from tests.support.fantasy_screens import SMALL_PHONE, go_ahead, member, sheet

SELECT = """(holder, words) => {
  const texts = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
  while (texts.nextNode() && !texts.currentNode.data.includes(words));
  const [text, start] = [texts.currentNode, texts.currentNode.data.indexOf(words)];
  document.activeElement.blur();
  getSelection().setBaseAndExtent(text, start, text, start + words.length);
}"""


def phones(server, devices, book, *players):
    id = server.adopt(book)
    links = (server.link(id, book.seat(player)) for player in players)
    return id, *(live(devices.open(link, SMALL_PHONE, interludes=True)) for link in links)


def go(page, tab):
    with page.expect_navigation():
        page.get_by_role("navigation", name="Screens").get_by_role("link", name=tab).click()
    return live(page)


def post(page, words):
    go(page, "Story").get_by_label("Your words").fill(words)
    tap(page, "Post")
    expect(page.locator(".post").last).to_contain_text(words[-12:])


def leave(page, button):
    tap(sheet(page), button)
    expect(sheet(page)).to_be_hidden()
    page.wait_for_function("() => !history.state?.sheet")


def end_session(page, number):
    tap(go(page, "More"), f"End session {number}")
    go_ahead(page)
    page.wait_for_url("**/sessions/*")
    expect(sheet(page)).to_contain_text(f"Session {number} is over")


@pytest.mark.sweep
@pytest.mark.parametrize("game", ["persistent_fantasy", "endure"])
def test_three_sessions_build_a_world_that_deals_itself_back(server, devices, game):
    book = Book(game)
    book.start_session()
    (book.survivor if game == "endure" else book.hero)("Ann", "Moh")
    setting = "set_scene" if game == "endure" else "note_situation"
    book.send("Gwen", setting, text="Moh knocks at [[the tannery]].")
    id, hana, ann = phones(server, devices, book, "Hana", "Ann")
    tv = live(devices.open(server.link(id, "display"), LAPTOP, interludes=True))
    expect(ann.locator(".the-stage")).to_contain_text("Moh knocks at the tannery.")
    tap(ann.locator("#scene"), "Moh")
    expect(sheet(ann)).to_contain_text("The whole page")
    leave(ann, "Close")

    post(ann, "It rains. Moh leaves his brother at the Soot Court. He owes the rent to Vess.")
    ann.locator(".post p").evaluate(SELECT, "Soot Court")
    tap(ann.locator("#keeping"), "Place")
    expect(ann.locator(".post").get_by_role("link", name="Soot Court")).to_be_visible()
    end_session(hana, 1)
    expect(sheet(ann).locator(".unkept b")).to_have_text(["the tannery", "Soot Court", "Vess"])
    tap(ann.get_by_role("group", name="Keep Vess as"), "Person")
    for page in (ann, hana):
        expect(page.get_by_role("group", name="Keep Vess as")).to_have_text("Kept")
    assert not faults_of(ann)
    ann.get_by_label("One line for the oracle").fill("A bell rings under the lake.")
    leave(ann, "Done")
    leave(hana, "Skip")
    expect(sheet(tv).locator("svg.map")).to_contain_text("Soot Court")
    expect(sheet(live(ann.reload() and ann))).to_be_hidden()

    tap(go(hana, "Table"), "Start session 2")
    for page in (hana, ann):
        expect(sheet(page)).to_contain_text("Previously")
        leave(page, "Play on")
    post(hana, "By dawn the Soot Court is ash. Who set the fire? Only Vess saw it.")
    hana.locator(".post p").last.evaluate(SELECT, "Who set the fire?")
    tap(hana.locator("#keeping"), "Thread")
    expect(hana.locator(".post").get_by_role("link", name="Who set the fire?")).to_be_visible()
    end_session(hana, 2)
    tap(sheet(hana), "Sum it up")
    hana.get_by_label("What happened, in a few lines").fill("A fire in the night.")
    leave(hana, "Done")
    leave(ann, "Skip")

    tap(go(ann, "Table"), "Start session 3")
    for page in (ann, hana, tv):
        expect(sheet(page)).to_contain_text("A fire in the night.")
        expect(sheet(page).get_by_role("listitem")).to_have_text(["Who set the fire?"])
    assert not faults_of(ann)
    leave(ann, "Play on")
    host = server.client().enter(server.link(id, book.seat("Hana")))
    host.play("set_own_share", percent=100)
    host.play("draw", count=20)
    drawn = [result["text"] for result in host.view()["draws"]]
    ash = "By dawn the Soot Court is ash. Who set the fire?"
    assert f"Soot Court. Last heard of in session 2: {ash}" in drawn
    assert "A bell rings under the lake. (Ann's line)" in drawn
    expect(sheet(tv)).to_be_hidden()

    tabs = ann.get_by_role("navigation", name="Screens").get_by_role("link")
    expect(tabs).to_have_count(5)
    tap(go(ann, "World"), "Vess", exact=False)
    expect(ann.get_by_role("article")).to_contain_text("He owes the rent to Vess.")
    ann.locator("svg.map a", has_text="Soot Court").click()
    expect(ann.get_by_role("heading", level=1)).to_have_text("Soot Court")
    expect(ann.get_by_role("article")).to_contain_text("Moh leaves his brother at the Soot Court.")
    expect(ann.locator("#in-the-story")).to_contain_text(ash)


@pytest.mark.sweep
def test_a_draw_and_an_unnamed_opponent_are_each_kept_in_one_tap(server, devices):
    book = Book("persistent_fantasy")
    book.start_session()
    book.send("Gwen", "create_npc", description="the singer", traits=[{"name": "Old", "value": 2}])
    book.send("Gwen", "draw", table="places")
    _, ann = phones(server, devices, book, "Ann")
    tap(ann, "Keep: ", exact=False)
    expect(ann.locator("#scene").get_by_role("link")).to_have_count(1)
    member(ann, "the singer").click()
    tap(sheet(ann), "Keep in World")
    expect(sheet(ann)).not_to_contain_text("Keep in World")
    leave(ann, "Close")
    expect(go(ann, "World").locator("section", has_text="Heard of")).to_contain_text("the singer")
    tap(ann, "Lore")
    expect(ann.locator(".index-entry")).to_have_count(1)


def test_nothing_is_kept_from_a_secret(server, devices):
    book = Book()
    note = book.note("Mill", "It grinds bones.", by="Gwen", private="Vexmoor is the miller.")
    id, gwen = phones(server, devices, book, "Gwen")
    gwen.goto(f"{server.url}/c/{id}/chronicle/notes/{note}")
    live(gwen).locator(".written p").first.evaluate(SELECT, "bones")
    expect(gwen.locator("#keeping")).to_contain_text("bones")
    gwen.locator(".secret .written p").evaluate(SELECT, "Vexmoor")
    expect(gwen.locator("#keeping")).to_be_hidden()
    expect(gwen.locator("#keeping")).not_to_contain_text("Vexmoor")
