"""What is sent while the table is out of reach arrives later, once, and in order."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import line_of, say, tap, visit

pytestmark = pytest.mark.sweep


def said(client):
    journal = reversed(client.view()["journal"])
    lines = [entry["sentences"][0]["text"] for entry in journal]
    return [line for line in lines if line.startswith("Line")]


def answer_as_a_proxy(page, status, **options):
    html = {"status": status, "content_type": "text/html", "body": "<html><h1>Oh no</h1></html>"}
    page.route("**/api/**", lambda route: route.fulfill(**html), **options)


def test_lines_sent_while_the_server_is_down_arrive_in_order_and_the_rest_stays(ann, ben):
    ben.context.set_offline(True)
    say(ben, "Line one")
    say(ben, "Line two")
    line_of(ben).fill("And a third, half")
    expect(ben.locator(".unsent")).to_contain_text(["Line one", "Line two"])
    ben.context.set_offline(False)
    expect(ben.locator(".unsent")).to_have_count(0)
    assert said(ann) == ["Line one", "Line two"]
    expect(line_of(ben)).to_have_value("And a third, half")


def test_unsent_lines_wait_out_a_proxys_502_and_a_reload(ann, ben):
    answer_as_a_proxy(ben, 502)
    say(ben, "Line one")
    say(ben, "Line two")
    ben.reload()
    expect(ben.locator(".unsent")).to_contain_text(["Line one", "Line two"])
    ben.unroute("**/api/**")
    expect(ben.locator(".unsent")).to_have_count(0)
    assert said(ann) == ["Line one", "Line two"]


def test_a_refused_line_returns_to_its_field_and_holds_up_no_other(ann, ben):
    answer_as_a_proxy(ben, 413, times=1)
    say(ben, "Line one")
    expect(ben.locator(".refusal")).to_contain_text("too large")
    expect(line_of(ben)).to_have_value("Line one")
    say(ben, "Line two")
    expect(ben.locator("#thread")).to_contain_text("Line two")
    assert said(ann) == ["Line two"]


def test_a_slow_answer_leaves_what_was_typed_since(ben):
    visit(ben, "safety")
    field = ben.get_by_label("Something you would rather not")
    ben.context.set_offline(True)
    field.fill("Spiders")
    tap(ben, "Add as a line")
    field.fill("Drown")
    ben.context.set_offline(False)
    expect(ben.get_by_role("listitem").filter(has_text="Spiders")).to_have_count(1)
    expect(ben.locator("[data-pending]")).to_have_count(0)
    expect(field).to_have_value("Drown")


def test_a_tap_is_given_up_after_a_minute_and_says_so(ann, ben):
    ben.clock.install()
    answer_as_a_proxy(ben, 502)
    with ben.expect_response("**/commands"):
        tap(ben, "Pause")
    ben.clock.fast_forward(61_000)
    expect(ben.locator("#toast")).to_contain_text("cannot be reached")
    ben.unroute("**/api/**")
    ben.reload()
    say(ben, "Line one")
    expect(ben.locator("#thread")).to_contain_text("Line one")
    expect(ben.get_by_text("The table is paused")).to_have_count(0)


def test_a_proxys_error_page_is_put_in_plain_words(ann, devices):
    cho = devices.open(ann.link())
    answer_as_a_proxy(cho, 502)
    cho.get_by_label("Your name").fill("Cho")
    tap(cho, "Take a seat")
    expect(cho.locator(".refusal")).to_contain_text("The table cannot be reached")
