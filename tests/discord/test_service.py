"""The token, the connection, and a Discord that fails."""

import logging
import subprocess
import sys
import time

import discord as library
import pytest

from inglenook.table.table import DiceAndClock
from tests.support.discord import TOKEN, a_duel, controls_of, text_of
from tests.support.installing import PROJECT
from tests.support.server import serving
from tests.support.waiting import eventually

POSTS = ("POST", "/channels/*/messages")


def owner_of(server):
    return server.client().enter(server.owner_link)


@pytest.mark.sweep
def test_a_server_without_a_token_loads_none_of_the_bots_libraries(tmp_path):
    program = f"""
import sys
from tests.support.installing import PROJECT
from tests.support.server import serving
with serving({str(tmp_path / "club.db")!r}) as server:
    server.host().play("draw")
    assert "Set up a bot" in server.client().enter(server.owner_link).get("/owner").text
print([name for name in ("discord", "aiohttp") if name in sys.modules])
"""
    ran = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, cwd=PROJECT
    )
    assert ran.stdout == "[]\n", ran.stderr


def test_without_the_extra_the_owner_is_told_what_to_install(server, monkeypatch):
    monkeypatch.setattr("inglenook.discord.service.find_spec", lambda name: None)
    assert ".[discord]" in owner_of(server).get("/owner").text


@pytest.mark.parametrize("pasted", ["", "123456789012345678", "a-client-secret-has-no-dots-in-it"])
def test_what_is_no_token_is_refused(offline_discord, server, pasted):
    answer = owner_of(server).post("/api/owner/discord", json={"token": pasted})
    assert answer.json()["code"] == "not_a_token"
    assert offline_discord.tokens == []


def test_the_token_is_in_no_page_export_backup_or_log(offline_discord, server, tmp_path, caplog):
    caplog.set_level(logging.DEBUG, "inglenook")
    offline_discord.faults.append(OSError(f"While sending Bot {TOKEN}"))
    discord, owner, host = offline_discord.connect(server), owner_of(server), server.host()
    discord.bound_by(host)
    discord.settle()
    owner.ok("/api/owner/backups", now=True)
    export = host.get(f"/api/campaigns/{host.campaign}/export").text
    assert "could not reach Discord" in caplog.text
    assert TOKEN not in owner.get("/owner").text + export + caplog.text
    assert '"bot_channel"' not in export
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    [kept] = [path for path in files if TOKEN.encode() in path.read_bytes()]
    assert (kept.name, kept.stat().st_mode & 0o777) == ("inglenook.discord", 0o600)
    owner.ok("/api/owner/discord/stop", now=True)
    assert not kept.exists()
    assert not discord.up


def test_a_revoked_token_is_tried_once_and_messages_wait_for_the_next(offline_discord, tmp_path):
    with serving(tmp_path / "club.db") as server:
        discord, host = offline_discord.connect(server), server.host()
        discord.bound_by(host)
        discord.settle()
    discord.faults.append(library.LoginFailure())
    with serving(tmp_path / "club.db", DiceAndClock()) as server:
        owner, host.base_url = owner_of(server), server.url
        eventually(lambda: "Discord refused the token" in owner.get("/owner").text)
        host.play("post", text="Meanwhile, rain.")
        owner.ok("/api/owner/discord", token=f" Bot {TOKEN}\n")
        discord.follow(server)
        assert "Meanwhile, rain." in discord.text
        assert discord.tokens == [TOKEN] * 3


@pytest.mark.parametrize("status", [401, 403, 429, 500])
def test_what_fails_is_tried_again_in_order(discord, server, status):
    host = server.host()
    discord.bound_by(host)
    discord.settle()
    discord.call(discord.env.inject_error, *POSTS, status=status, times=2)
    host.play("post", text="First."), host.play("post", text="Second.")
    assert [text.split()[-1] for text in map(text_of, discord.history()[:2])] == [
        "First.",
        "Second.",
    ]


def test_a_long_pause_that_discord_asks_for_is_kept(discord, server, monkeypatch):
    host = server.host()
    discord.bound_by(host)
    discord.settle()

    async def limited(*_, **__):
        raise library.RateLimited(600)

    monkeypatch.setattr(library.PartialMessageable, "send", limited)
    host.play("post", text="Later.")
    eventually(lambda: "Discord asked for a pause" in host.screen("by-post").text)
    [due] = server.site.tables.store.outbox.heads().values()
    assert due > time.time() + 500


def test_a_deleted_channel_is_let_go_and_the_host_is_told(discord, server):
    host = server.host()
    discord.bound_by(host)
    discord.settle()
    discord.call(discord.env.inject_error, *POSTS, status=404, code=10003)
    host.play("post", text="Into the void.")
    eventually(lambda: "channel has been deleted" in host.screen("by-post").text)
    host.play("post", text="And again.")
    assert server.site.tables.store.outbox.waiting(host.campaign) == 0


def test_a_conflicts_message_comes_back_if_a_moderator_deletes_it(discord):
    ann, *_ = a_duel(discord)
    discord.call(discord.history()[-1].delete)
    ann.play("Sword 4")
    assert "Ann: I’m ready" in controls_of(discord.history()[-1])
