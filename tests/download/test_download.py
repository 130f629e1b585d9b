"""The built Linux download, on a computer with no Python."""

import os
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from inglenook.hosting.tunnel import SETTLE_SECONDS
from scripts.download.trial import try_out
from tests.support.browser import live, tap
from tests.support.download import Launched, without_python
from tests.support.server import serving
from tests.support.waiting import eventually

pytestmark = pytest.mark.sweep


class Desktop:
    """Its browser only notes what it is asked to open, and with which libraries."""

    def __init__(self, folder):
        self._note = folder / "opened"
        browser = folder / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1 $LD_LIBRARY_PATH" > {self._note}\n')
        browser.chmod(0o755)
        self.env = without_python(folder, BROWSER=str(browser))
        self.database = folder / "inglenook" / "inglenook.db"

    def opened(self):
        said = eventually(lambda: self._note.exists() and self._note.read_text(), 60)
        self._note.unlink()
        link, *our_libraries = said.split()
        assert our_libraries == []
        return link


@pytest.fixture
def desktop(tmp_path):
    return Desktop(tmp_path)


@pytest.fixture
def with_cloudflared(program, tunnel):
    tunnel.install(program.parent)
    yield
    (program.parent / "cloudflared").unlink()


def go_to(page, *doors):
    for door in doors:
        tap(page, door, exact=door in ("More", "World", "Lore"))


def to_the_notes(page):
    go_to(page, "World", "Lore")
    return page


@contextmanager
def evening(program, desktop, devices):
    """The host's page, from a double click until they quit."""
    with Launched(program, env=desktop.env) as server:
        yield (host := devices.open(desktop.opened()))
        go_to(host, "Hosting", "Quit Inglenook", "Go ahead")
        assert server.process.wait(30) == 0


def tonights_link(host, tunnel):
    field = host.get_by_label("Link to send")
    # A built program cannot be told to skip the wait for its name to be published.
    expect(field).to_be_visible(timeout=1000 * (SETTLE_SECONDS + 15))
    assert field.input_value().startswith(tunnel.address)
    return field.input_value()


@pytest.mark.usefixtures("with_cloudflared")
def test_a_host_needs_only_taps_and_a_friend_only_a_link_and_a_passphrase(
    program, desktop, devices, tunnel
):
    with evening(program, desktop, devices) as host:
        host.get_by_label("The campaign’s name").fill("The Salt Road")
        host.get_by_label("Your name").fill("Ann")
        tap(host, "Open the table")
        go_to(live(host), "More", "The QR code", "Somewhere else", "Go online", "Go ahead")
        first_link = tonights_link(host, tunnel)

        ben = devices.join(first_link, "Ben", ignore_https_errors=True)
        tap(to_the_notes(ben), "New place")
        ben.get_by_label("Title", exact=True).fill("The ford")
        ben.get_by_label("What everyone knows").fill("It is deep.")
        ben.get_by_label("Private").fill("I took the toll.")
        tap(ben, "Save the note")
        expect(ben.get_by_role("article")).to_contain_text("I took the toll.")
        go_to(ben, "More", "My devices")
        ben.get_by_label("A new passphrase").fill("eels in the ford")
        tap(ben, "Save the passphrase")
        expect(ben.get_by_text("Your passphrase is set")).to_be_visible()
        go_to(host, "More", "All campaigns")
    assert not tunnel.is_running()

    with evening(program, desktop, devices) as host:
        go_to(host, "The Salt Road", "Ann (host)", "More", "The QR code")
        second_link = tonights_link(host, tunnel)
        assert second_link.partition("/join")[0] != first_link.partition("/join")[0]
        ben.goto(second_link)
        ben.get_by_label("Your passphrase").fill("eels in the ford")
        tap(ben, "Come in")
        go_to(to_the_notes(live(ben)), "The ford")
        expect(ben.get_by_role("article")).to_contain_text("I took the toll.")
        note = ben.url
        ben.goto("about:blank")

        go_to(host, "More", "Rename it, export it")
        host.get_by_label("Type its name to be sure").fill("The Salt Road")
        go_to(host, "Delete the campaign", "Hosting")
        expect(host.get_by_text("Deleted campaigns")).to_be_visible()
        assert not ben.goto(note).ok
        tap(host, "Bring it back")
        expect(host.get_by_text("Deleted campaigns")).to_be_hidden()
        # His page comes back by itself, which could cut short a `goto`.
        expect(ben.get_by_role("article")).to_contain_text("I took the toll.")
        tap(host, "Inglenook")


def test_it_passes_the_trial_that_each_release_must(program, tmp_path):
    try_out(program, tmp_path)


@pytest.mark.usefixtures("with_cloudflared")
def test_the_tunnel_ends_with_a_killed_download(program, desktop, tunnel):
    def watcher_has_our_libraries():
        return any(
            os.fspath(program.parent) in child.environ().get("LD_LIBRARY_PATH", "")
            for child in psutil.Process(server.process.pid).children()
            if "--multiprocessing-fork" in child.cmdline()
        )

    with Launched(program, "serve", "--online", "--port=0", env=desktop.env) as server:
        assert any("Connected to" in line for line in server.process.stdout)
        assert "LD_LIBRARY_PATH" not in psutil.Process(tunnel.runs[-1]).environ()
        eventually(watcher_has_our_libraries)
        server.process.kill()
        eventually(lambda: not tunnel.is_running())


def test_a_double_click_that_fails_says_why_in_the_browser(program, desktop, devices):
    with serving(desktop.database), closing(sqlite3.connect(desktop.database)) as newer, newer:
        newer.execute("UPDATE inglenook_version SET version_num = '999'")
    with subprocess.Popen(program, env=desktop.env, stderr=subprocess.DEVNULL) as process:
        page = devices.open(desktop.opened())
        expect(page.locator("body")).to_contain_text(f"A newer Inglenook wrote {desktop.database}")
        assert process.wait(30) == 2
