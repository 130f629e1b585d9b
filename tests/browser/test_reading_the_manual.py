import pytest
from playwright.sync_api import expect

from tests.support.accessibility import faults_of
from tests.support.browser import tap

pytestmark = pytest.mark.sweep


def test_a_newcomer_reads_at_the_door_and_then_at_the_table(server, devices):
    host = server.host("endure")
    page = devices.open(host.link())
    tap(page, "Read a first session", exact=False)
    expect(page.get_by_alt_text("Ann makes Mara")).to_be_attached()
    page.get_by_alt_text("Ann makes Mara").scroll_into_view_if_needed()
    expect(page.get_by_alt_text("Ann makes Mara")).not_to_have_js_property("naturalWidth", 0)

    page.go_back()
    page.get_by_label("Your name").fill("Ben")
    for name in ("Take a seat", "More"):
        tap(page, name)
    for door in ("How to play", "Manual", "The rules of Endure"):
        tap(page, door, exact=False)
    tap(page, "ruling")
    expect(page.get_by_role("heading", name="Rulings")).to_be_in_viewport()
    assert not faults_of(page)

    host.play("pause")
    expect(page.locator('[data-panel="pause"]')).to_contain_text("paused", ignore_case=True)
