"""The example game, installed beside the built wheel and played far from the checkout."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, live, tap
from tests.support.installing import PROJECT, a_wheel, pip, run
from tests.support.server import ProcessServer

EXAMPLE = PROJECT / "examples" / "low_tide"


def test_the_example_is_short_and_has_no_templates():
    files = [path for path in EXAMPLE.iterdir() if path.is_file()]
    assert {path.name for path in files} == {"low_tide.py", "pyproject.toml"}
    assert sum(len(path.read_bytes().splitlines()) for path in files) <= 150


@pytest.mark.sweep
def test_an_installed_game_with_no_templates_is_played_to_the_end(tmp_path, monkeypatch, devices):
    installed = tmp_path / "installed"
    pip("install", "--no-compile", "--target", installed, a_wheel(tmp_path / "wheel"), EXAMPLE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(installed))
    where = run(sys.executable, "-c", "import inglenook; print(inglenook.__file__)")
    assert Path(where.strip()).is_relative_to(installed)

    with ProcessServer("club.db", "--demo") as server:
        ann = devices.open(server.owner_link, LAPTOP)
        tap(ann, "Low Tide", exact=False)
        ann.get_by_label("The campaign’s name").fill("Wreckers’ Bay")
        ann.get_by_label("Your name").fill("Ann")
        tap(ann, "Open the table")
        api = server.client()
        api.campaign = live(ann).locator("body").get_attribute("data-campaign")
        api.cookies = {cookie["name"]: cookie["value"] for cookie in ann.context.cookies()}
        ben = devices.join(api.link(), "Ben")
        display = live(devices.open(api.link("Display link"), LAPTOP))
        expect(ann.locator("#gathering")).to_contain_text("Ben")
        tap(ann, "Start session 1")
        expect(display.locator("#prompt")).to_contain_text("Ann and Ben to dig or go home")

        # The dice are real, and a 1 finds nothing: Ann takes that back, and Ben digs again.
        for rolls in range(1, 20):
            tap(ben.locator(".next"), "Dig")
            ben.get_by_label("What do you dig for?").fill("a <brass> bell")
            tap(ben.locator("#sheet"), "Dig")
            expect(ann.locator(".journal .entry", has_text="Ben rolls")).to_have_count(rolls)
            expect(ben.locator("#latest")).to_contain_text("Ben rolls")
            if api.view()["at_risk"]:
                break
            tap(ann, "Undo")
            expect(ben.locator("#latest")).to_contain_text("Undone")
        expect(display.locator(".outline", has_text="At risk")).to_contain_text("a <brass> bell")
        tap(ben, "Go home")
        home = display.locator(".outline", has_text="Brought home")
        expect(home).to_contain_text("Ben")
        expect(ben.locator("#latest")).to_contain_text("Ben gets home dry")
        tap(ben, "Undo")
        expect(home).to_have_count(0)
        tap(ben, "Go home")
        expect(display.locator("#prompt")).to_contain_text("Waiting for Ann to dig")
        api.play("go_home")
        tap(ben, "Wait for the next tide")
        expect(display.locator(".lately")).to_contain_text("The tide goes out again.")

        tap(ben, "More")
        expect(ben.get_by_role("link", name="Lines and veils")).to_be_visible()
        expect(ben.get_by_text("Learn Low Tide")).to_have_count(0)
        api.play("end_session")
        ben.goto(f"{server.url}/c/{api.campaign}/story/sessions/1")
        expect(ben.locator("main")).to_contain_text("finds a <brass> bell")
        page = api.get(f"/api/campaigns/{api.campaign}/chronicle/handout").raise_for_status().text
        assert "Ben gets home dry." in page
        assert "<dd>a &lt;brass&gt; bell" in page

        export = api.get(f"/api/campaigns/{api.campaign}/export").content
        before = api.view()["brought_home"]
        api.campaign = api.post("/api/imports", content=export).json()["campaign"]
        assert api.view()["brought_home"] == before != []
