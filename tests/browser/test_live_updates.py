import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import INSECURE_HOST, live, say, tap, visit


@pytest.fixture
def ben(ann, devices):
    """On plain http under a name that is not loopback's, as a phone on the Wi-Fi is."""
    page = devices.join(ann.link().replace("127.0.0.1", INSECURE_HOST), "Ben")
    assert not page.evaluate("isSecureContext")
    return page


def on_the_story(page):
    tap(page, "Story")
    page.wait_for_url("**/story")
    return live(page)


def times_said(client, text):
    return [entry["sentences"][0]["text"] for entry in client.view()["journal"]].count(text)


@pytest.mark.sweep
def test_anothers_action_leaves_typing_focus_folds_and_scroll_alone(ann, ben):
    visit(ben, "people")
    tap(ben, "Change your name")
    name = ben.get_by_label("Name", exact=True)
    name.fill("Benedi")
    top = name.bounding_box()["y"]
    ann.play("add_seat", name="Dev")
    ann.play("set_roles", seat=list(ann.view()["seats"])[1], gm=True)
    expect(ben.get_by_label("Someone without a device")).to_be_attached()
    expect(name).to_be_focused()
    ben.keyboard.type("ct")
    expect(name).to_have_value("Benedict")
    assert name.bounding_box()["y"] == pytest.approx(top, abs=2)


@pytest.mark.sweep
def test_a_refusal_names_the_cause_and_leaves_what_was_typed(ben):
    visit(ben, "safety")
    field = ben.get_by_label("Something you would rather not")
    field.fill("x" * 201)
    tap(ben, "Add as a line")
    expect(ben.locator(".refusal")).to_contain_text("at most 200 characters")
    expect(field).to_have_value("x" * 201)


def test_a_dropped_connection_shows_and_the_page_catches_up(ann, ben):
    on_the_story(ben).context.set_offline(True)
    expect(ben.locator("#offline")).to_be_visible()
    say(ben, "Can you hear me?")
    expect(ben.locator("[data-pending]")).to_be_visible()
    ann.play("say", text="While you were gone")
    ben.context.set_offline(False)
    expect(ben.locator("#thread")).to_contain_text("While you were gone")
    expect(ben.locator("#thread")).to_contain_text("Can you hear me?")
    expect(ben.locator("#offline")).to_be_hidden()


@pytest.mark.sweep
def test_a_command_whose_answer_was_lost_is_not_carried_out_twice(ann, devices):
    ben = on_the_story(devices.join(ann.link(), "Ben"))

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    ben.route("**/commands", lose_the_answer, times=1)
    with ben.expect_response(lambda answer: "Once" in (answer.request.post_data or "")):
        say(ben, "Once")
    expect(ben.get_by_label("Your words")).to_have_value("")
    assert times_said(ann, "Once") == 1


def test_a_double_tap_counts_once(ann, ben):
    for seat in ann.view()["seats"]:
        ann.play("mark_away", seat=seat)
    visit(ben, "people")
    ben.get_by_role("button", name="No longer away").dblclick(delay=120)
    expect(ben.get_by_role("button", name="Mark away")).to_be_enabled()
    assert times_said(ann, "Ben is marked away.") == 1


@pytest.mark.sweep
def test_a_returning_player_knocks_and_the_title_calls_whoever_can_answer(ann, ben, devices):
    ann.play("add_seat", name="Cho")
    host, cho = live(devices.open(ann.link("Ann"))), devices.open(ann.link())
    expect(host).not_to_have_title(re.compile("Your turn"))
    tap(cho, "Cho")
    expect(host).to_have_title(re.compile("Your turn"))
    ben.reload()
    expect(live(ben)).not_to_have_title(re.compile("Your turn"))
    tap(host, "Let in")
    expect(live(cho).locator(".campaign-name")).to_contain_text("Cho")


@pytest.mark.sweep
def test_a_pause_covers_every_screen_until_anyone_carries_on(ann, ben, devices):
    display = live(devices.open(ann.link("Display link")))
    ann.play("pause")
    expect(display.get_by_text("The table is paused")).to_be_visible()
    tap(ben, "Carry on")
    expect(display.get_by_text("The table is paused")).to_be_hidden()
