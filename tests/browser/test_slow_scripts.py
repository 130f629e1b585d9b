"""A page is shown before its scripts have arrived, and a quick player does not wait for them."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from inglenook import Campaign
from inglenook.games import persistent_fantasy as fantasy
from tests.support.browser import live, tap
from tests.support.chronicle import Book

SECRETS = "chronicle/prepared"


@pytest.fixture
def gwen(server, devices):
    book = Book("persistent_fantasy")
    book.start_session()
    return live(devices.open(server.link(server.adopt(book), book.seat("Gwen"))))


@contextmanager
def before_scripts_arrive(page, screen, then="continue_"):
    page.wait_for_load_state()
    waiting = []
    page.route("**/notices.js", lambda route: waiting.append(route), times=1)
    page.goto(re.sub(r"(/c/\w+/).*", rf"\g<1>{screen}", page.url), wait_until="commit")
    yield
    while not waiting:
        page.wait_for_timeout(10)
    getattr(waiting.pop(), then)()


def prepare(page):
    page.locator('[name="command.name"]').fill("Vess")
    page.locator('[name="command.traits.0.name"]').fill("Grudging")
    tap(page, "Keep it hidden")


def test_an_early_form_and_an_early_tap_are_each_sent_once(gwen):
    addresses = []
    gwen.on("request", lambda request: addresses.append(request.url))
    with before_scripts_arrive(gwen, SECRETS):
        prepare(gwen)
        tap(gwen, "Keep it hidden")
    expect(gwen.locator(".secret")).to_contain_text(["Grudging 3"])
    expect(gwen.locator(".secret")).to_have_count(1)

    with before_scripts_arrive(gwen, SECRETS):
        tap(gwen, "Reveal")
    expect(gwen.locator("#latest")).to_contain_text("Vess")
    assert not [address for address in addresses if "Vess" in address]
    assert sum(address.endswith("/commands") for address in addresses) == 2


def test_impatient_taps_ask_their_question_once(gwen):
    tap(gwen, "My secrets")
    prepare(gwen)
    expect(gwen.locator(".secret")).to_be_visible()
    sent = []
    gwen.on("request", lambda request: request.method == "POST" and sent.append(request))
    with before_scripts_arrive(gwen, SECRETS):
        tap(gwen, "Change it")
        tap(gwen, "Discard")
        tap(gwen, "Discard")
    tap(gwen, "Go ahead")
    expect(gwen.get_by_text("Prepare someone here")).to_be_visible()
    assert len(sent) == 1


def test_a_file_chosen_early_is_previewed(gwen):
    omens = {"name": "Omens.txt", "mimeType": "text/plain", "buffer": b"A red moon\nA dry well\n"}
    with before_scripts_arrive(gwen, "oracle-import"):
        gwen.locator("[type=file]").set_input_files(omens)
    expect(gwen.locator("#preview")).to_contain_text("A red moon")


def test_a_page_whose_script_never_arrives_says_so_and_keeps_what_was_typed(gwen):
    with before_scripts_arrive(gwen, SECRETS, then="abort"):
        prepare(gwen)
    expect(gwen.locator("#toast")).to_contain_text("Reload it")
    tap(gwen, "Keep it hidden")
    expect(gwen.locator('[name="command.name"]')).to_have_value("Vess")
    assert gwen.url.endswith("/prepared")
    tap(gwen, "Table")
    live(gwen)


def test_a_recap_opened_early_counts_as_read(server, devices):
    campaign = Campaign(fantasy.GAME, ["Ann", "Cho"], seed=1)
    for present in (["Ann", "Cho"], ["Ann"]):
        campaign.start_session(present)
        campaign.end_session()
    cho = devices.open(server.link(server.adopt(campaign), campaign.seat("Cho")))
    with before_scripts_arrive(cho, "table"):
        tap(cho, "Since you last played")
    tap(cho, "Back to the table")
    expect(live(cho).locator("#welcome")).to_be_hidden()
