"""Starting as a double click does, and stopping from the page."""

import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from inglenook.hosting import launcher
from tests.support.command_line import inglenook
from tests.support.server import ProcessServer

PLAY = Path(__file__).parents[2] / "play"


@pytest.mark.sweep
def test_a_second_launch_opens_the_first_and_a_later_one_remembers_the_reach(tmp_path):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o755)
    database = tmp_path / "club.db"
    environment = {**os.environ, "BROWSER": str(browser), "INGLENOOK_DATABASE": str(database)}
    with ProcessServer(database) as server:
        second = inglenook(env=environment)
        assert (second.returncode, second.stderr) == (0, "")
        assert f"already running on port {server.port}" in second.stdout
        assert f"kept in {database}" in second.stdout
        assert (tmp_path / "opened").read_text().strip() == server.owner_link

        owner = server.client().enter(server.owner_link)
        owner.ok("/api/owner/link", now=True)
        inglenook(env=environment)
        owner = server.client().enter((tmp_path / "opened").read_text().split()[-1])
        owner.ok("/api/owner/reach", wifi=True)
        owner.ok("/api/owner/quit", now=True)
        assert server.process.wait(30) == 0
        assert list(tmp_path.glob("club.db*")) == [database]
        assert not (tmp_path / "club.running").exists()

    with ProcessServer(database) as server:
        assert server.client().get(f"http://127.0.0.2:{server.port}/healthz").is_success


def test_a_second_launch_waits_for_the_first_to_write_its_port_on_a_slow_disk(tmp_path):
    options = {"timeout": 0, "isolation_level": None, "check_same_thread": False}
    first, second = (sqlite3.connect(tmp_path / "club.running", **options) for _ in range(2))
    with closing(first), closing(second):
        first.executescript("BEGIN EXCLUSIVE; PRAGMA user_version = 8701")
        finishing = threading.Timer(0.1, first.commit)
        second.set_trace_callback(lambda sql: sql == "PRAGMA user_version" and finishing.start())
        assert launcher._claim(second, 8702) == 8701
        finishing.join()


def play_with(folder, set_up, *arguments):
    """`./play` beside a set-up that installs nothing."""
    (folder / "scripts").mkdir()
    programs = f"PROGRAMS = ROOT = __import__('pathlib').Path({sys.executable!r}).parent"
    (folder / "scripts" / "environment.py").write_text(f"{programs}\ndef set_up(): {set_up}")
    (folder / "scripts" / "__init__.py").touch()
    command = [sys.executable, shutil.copy(PLAY, folder), *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_ctrl_c_during_the_set_up_prints_no_traceback(tmp_path):
    done = play_with(tmp_path, "raise KeyboardInterrupt")
    assert (done.returncode, done.stderr) == (130, "")


@pytest.mark.sweep
def test_play_runs_the_other_commands_too(tmp_path):
    assert "no campaigns yet" in play_with(tmp_path, "pass", "campaigns").stdout


@pytest.mark.sweep
def test_sample_campaigns_are_marked_and_no_others(tmp_path):
    with ProcessServer(tmp_path / "club.db", "--demo") as server:
        owner = server.client().enter(server.owner_link)
        demos, ann = owner.get("/api/campaigns").json(), server.host(campaign="Ours")
        assert owner.get("/").text.count("Demo: ") == len(demos) >= 2
        assert "Demo: " in owner.get(f"/c/{demos[0]['id']}/table").text
        assert "Demo: " not in ann.screen("table").text
