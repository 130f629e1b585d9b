"""What a player types is theirs until it is saved."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import line_of, live, tap, visit


def kept_by(page):
    return page.evaluate("JSON.stringify(localStorage)")


def test_a_line_outlasts_a_reload_and_other_tabs_until_it_is_sent(ben):
    line_of(ben).fill("Half a thou")
    ben.reload()
    expect(line_of(ben)).to_have_value("Half a thou")
    tap(ben, "More")
    tap(ben, "Story")
    expect(line_of(ben)).to_have_value("Half a thou")

    second_tab = ben.context.new_page()
    second_tab.goto(ben.url)
    expect(line_of(second_tab)).to_have_value("Half a thou")
    tap(second_tab, "Post")
    expect(line_of(ben)).to_have_value("")
    expect(ben.locator("#thread")).to_contain_text("Half a thou")
    expect(line_of(visit(ben, "story"))).to_have_value("")


@pytest.mark.sweep
def test_an_edit_outlasts_a_reload_and_still_merges_with_anothers(ann, ben):
    note = ann.play("add_note", kind="place", title="Qaresh", body="A gate.\n\nA well.\n\nA wall.")
    body = visit(ben, f"chronicle/notes/{note}/edit").get_by_label("What everyone knows")
    body.fill("An iron gate.\n\nA well.\n\nA wall.")
    ann.play("edit_note", note=note, base=1, title="Qaresh", body="A gate.\n\nA well.\n\nA ruin.")
    ben.reload()
    expect(body).to_have_value(re.compile("iron gate"))
    tap(ben, "Save the note")
    expect(ben.locator(".written")).to_have_text("An iron gate. A well. A ruin.")

    tap(ben, "Edit")
    body.fill("A mistake")
    ben.reload()
    tap(ben, "Discard them")
    expect(body).to_have_value("An iron gate.\n\nA well.\n\nA ruin.")


@pytest.mark.sweep
def test_closing_a_thread_leaves_unsaved_private_text_in_view(ann, ben):
    note = ann.play("add_note", kind="thread", title="Who took the salt?")
    tap(visit(ben, f"chronicle/notes/{note}"), "Add private text")
    private = ben.locator(".secret textarea")
    private.fill("I did")
    tap(ben, "Close the thread")
    expect(ben.get_by_text("Reopen the thread")).to_be_visible()
    expect(private).to_be_visible()
    expect(private).to_have_value("I did")


@pytest.mark.sweep
def test_a_half_made_survivor_outlasts_a_reload(server, devices):
    gwen = server.host("endure", "Gwen")
    ben = devices.join(gwen.link(), "Ben")
    gwen.play("start_session", present=list(gwen.view()["seats"]))
    tap(visit(ben, "create"), "Fill the blanks")
    ben.get_by_label("My name is", exact=True).fill("Edith")
    fault = ben.get_by_label("but", exact=True).input_value()
    tap(ben, "Next")
    tap(ben, "One of my own")
    ben.keyboard.type("knots")
    tap(ben, "Next")
    ben.locator(".goal-list input").first.check()
    totals = ben.locator(".totals p").inner_text()

    ben.reload()
    expect(ben.get_by_label("but", exact=True)).to_have_value(fault)
    expect(ben.locator(".totals p")).to_have_text(totals, use_inner_text=True)
    tap(ben, "2. Skills")
    tap(ben, "One of my own")
    ben.keyboard.type("swimming")
    tap(ben, "Next")
    tap(ben, "Done")
    ben.wait_for_url("**/table")
    for word in ("Edith", "knots", "swimming"):
        assert word in str(gwen.view())
        assert word not in kept_by(ben)


@pytest.mark.sweep
def test_a_draft_is_its_own_seats(server, ann, ben):
    line_of(ben).fill("Ben's alone")
    cookies = ben.context.cookies()
    ben.context.clear_cookies()
    ben.goto(server.link(ann.campaign, ann.play("add_seat", name="Cho")))
    expect(line_of(visit(live(ben), "story"))).to_have_value("")

    ben.context.add_cookies(cookies)
    expect(line_of(visit(ben, "story"))).to_have_value("Ben's alone")


@pytest.mark.sweep
@pytest.mark.parametrize("watching", [True, False], ids=["at the table", "while away"])
def test_signing_out_clears_the_drafts(server, ann, ben, watching):
    table = ben.url
    line_of(ben).fill("A secret")
    assert "A secret" in kept_by(ben)
    if not watching:
        ben.goto(server.url)
    ann.play("remove_device", device=ann.view()["devices"][-1]["id"])
    if not watching:
        ben.goto(table)
    expect(ben.get_by_text("This device has no seat")).to_be_visible()
    ben.wait_for_load_state()
    assert "A secret" not in kept_by(ben)
