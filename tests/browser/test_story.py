"""The Story tab on phones, and the chronicle following the table."""

import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.browser import live, tap
from tests.support.chronicle import Book

pytestmark = pytest.mark.sweep


def opened(server, devices, book, id, player, screen="story"):
    page = devices.open(server.link(id, book.seat(player)))
    page.goto(f"{server.url}/c/{id}/{screen}")
    return live(page)


def write(page, text, button="Post"):
    page.get_by_label("Your words").fill(text)
    tap(page, button)


def post_with(page, text):
    return page.locator(".post").filter(has=page.locator(".written").get_by_text(text, exact=True))


def test_a_post_is_edited_and_deleted_before_anothers_eyes(server, devices):
    book = Book()
    book.survivor("Ann", "Mara")
    id = server.adopt(book)
    ann, ben = (opened(server, devices, book, id, player) for player in ("Ann", "Ben"))
    ben.get_by_label("Your words").fill("Half a thought")
    words = ann.get_by_label("Your words")
    low = words.bounding_box()["height"]
    words.fill("A line\n" * 8)
    assert words.bounding_box()["height"] > 2 * low

    write(ann, "I *waid* in.")
    expect(ben.locator(".post.spoken")).to_contain_text(["Mara"])
    expect(ben.locator(".post em")).to_have_text("waid")
    expect(ben.locator(".amend")).to_have_count(0)
    ann.locator(".amend summary").click()
    ann.get_by_label("Your post").fill("I wade in.")
    tap(ann, "Save")
    expect(post_with(ben, "I wade in.")).to_contain_text("edited")

    ann.get_by_label("Write as").select_option("")
    for text in ("It is cold.", "Colder still."):
        write(ann, text)
        expect(post_with(ben, text)).to_contain_text("narrating")
    post_with(ann, "I wade in.").locator("summary").click()
    tap(ann, "Delete")
    tap(ann, "Go ahead")
    expect(ben.locator(".post")).to_have_count(2)
    expect(ben.get_by_label("Your words")).to_have_value("Half a thought")


def test_a_reader_opens_at_their_bookmark_and_pages_both_ways_without_a_jump(server, devices):
    book = Book()
    for number in range(1, 421):
        book.send("Ann", "post", text=f"Post {number}")
    book.send("Ben", "mark_read", place=150)
    id = server.adopt(book)
    ann = server.client().enter(server.link(id, book.seat("Ann")))
    ben = opened(server, devices, book, id, "Ben", "table")
    expect(ben.locator(".unread")).to_contain_text("99+")
    tap(ben, "Story", exact=False)
    expect(post_with(live(ben), "Post 151")).to_be_in_viewport()

    oldest = post_with(ben, "Post 61")
    ben.locator("#earlier").scroll_into_view_if_needed()
    top = oldest.bounding_box()["y"]
    tap(ben, "Earlier")
    expect(post_with(ben, "Post 1")).to_be_attached()
    ann.play("post", text="Meanwhile")
    assert oldest.bounding_box()["y"] == pytest.approx(top, abs=2)

    tap(ben, "Read on")
    expect(post_with(ben, "Post 301")).to_be_in_viewport()
    write(ben, "I skip ahead.")
    expect(post_with(ben, "I skip ahead.")).to_be_in_viewport()
    expect(ben.locator(".unread")).to_have_count(0)
    ann.play("post", text="Welcome back")
    expect(post_with(ben, "Welcome back")).to_be_in_viewport()


def test_the_switch_shows_the_bookkeeping_and_search_leads_to_the_place(server, devices):
    book = Book()
    book.start_session()
    book.send("Gwen", "keep_obstacle", name="A mistake")
    book.undo()
    for number in range(1, 200):
        book.send("Ann", "post", text="The eel waits." if number == 100 else f"Post {number}")
    ben = opened(server, devices, book, server.adopt(book), "Ben")
    expect(ben.locator("#thread")).not_to_contain_text("A mistake")
    with ben.expect_navigation():
        tap(ben, "Show the bookkeeping")
    expect(ben.locator(".undone")).to_contain_text("A mistake")
    tap(ben, "Search")
    ben.get_by_label("Search the story").fill("EEL")
    ben.keyboard.press("Enter")
    tap(ben, "waits", exact=False)
    expect(post_with(ben, "The eel waits.")).to_be_in_viewport()


def test_the_story_runs_on_over_the_end_of_a_page(server, devices):
    book = Book()
    for number in range(1, 56):
        book.send("Ann", "post", text=f"Post {number}")
    id = server.adopt(book)
    ann = server.client().enter(server.link(id, book.seat("Ann")))
    ben = opened(server, devices, book, id, "Ben", "story?latest=true")
    for number in range(56, 66):
        ann.play("post", text=f"Post {number}")
    expect(post_with(ben, "Post 65")).to_be_in_viewport()
    expect(ben.locator(".post")).to_have_count(65)


def test_chronicle_pages_follow_the_table_and_keep_what_is_typed(server, devices):
    book = Book()
    book.start_session()
    note = book.note("Ford", "It is deep.")
    id = server.adopt(book)
    ann = server.client().enter(server.link(id, book.seat("Ann")))
    ben = opened(server, devices, book, id, "Ben", "story/sessions/1")
    tap(ben, "Give it a title and summary")
    ben.get_by_label("Title").fill("The cross")
    ann.play("post", text="Snow falls on [[Ford]].")
    expect(ben.get_by_role("article")).to_contain_text("Snow falls on Ford.")
    ben.keyboard.type("ing")
    tap(ben, "Save")
    expect(ben.get_by_role("heading", level=2)).to_have_text("Session 1: The crossing")

    tap(ben.get_by_role("article"), "Ford")
    ann.play("edit_note", note=note, base=1, title="Ford", body="It is frozen.")
    expect(ben.get_by_role("article")).to_contain_text("It is frozen.")


def test_a_post_in_hebrew_runs_right_to_left_after_its_speakers_name(server, devices):
    book = Book()
    book.start_session()
    for text in ("שלום, עולם!", "Hello!"):
        book.send("Ann", "post", text=text)
    id = server.adopt(book)
    ann = devices.open(server.link(id, book.seat("Ann")))
    for screen in ("story", "story/sessions/1"):
        ann.goto(f"{server.url}/c/{id}/{screen}")
        lines = ann.locator(".written p")
        assert lines.evaluate_all("all => all.map((p) => p.matches(':dir(rtl)'))") == [True, False]


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
def test_the_printed_book_numbers_every_page_after_its_title(server, devices):
    book = Book()
    book.survivor("Ann", "Mara")
    id = server.adopt(book)
    page = opened(server, devices, book, id, "Ann")
    printer = page.context.new_page()
    printer.set_content(page.request.get(f"{server.url}/api/campaigns/{id}/chronicle/book").text())
    text = subprocess.check_output(["pdftotext", "-layout", "-", "-"], input=printer.pdf())
    title, *pages = text.decode().split("\f")[:-1]
    assert title.split()[-1] != "1"
    assert [each.split()[-1] for each in pages] == ["2", "3", "4"]
