"""Going online, through a stand-in for cloudflared and a real TLS proxy."""

import json
import signal
import sys

import pytest

from inglenook.core import limits
from inglenook.hosting import cloudflared, tunnel as tunnels
from tests.support.server import ProcessServer, serving
from tests.support.waiting import eventually


def go_online(server):
    owner = server.client().enter(server.owner_link)
    owner.ok("/api/owner/reach", to="internet")
    return owner


def until(server, state):
    def status():
        now = server.site.sharing.tunnel
        return now.state == state and now

    return eventually(status, 30)


def test_a_friend_plays_through_the_tunnel_until_the_owner_closes_it(server, tunnel):
    tunnel.install()
    ann, owner = server.host("endure"), go_online(server)
    assert until(server, "online").address == tunnel.address
    link = ann.link("Link to send")
    assert link.startswith(f"{tunnel.address}/join#")

    outside = tunnel.before(server)
    ben = outside.client().enter(link)
    ben.ok(f"/api/campaigns/{ben.campaign}/seats", name="Ben")
    assert {cookie.secure for cookie in ben.cookies.jar} == {True}
    assert {cookie.secure for cookie in ann.cookies.jar} == {False}
    assert ben.get("/owner").status_code == 403
    with ben.socket(ssl=outside.trust, origin=tunnel.address) as line:
        assert not json.loads(line.recv(15))["paused"]
        ann.play("pause")
        assert json.loads(line.recv(15))["paused"]

    owner.ok("/api/owner/reach", to="wifi")
    assert not tunnel.is_running()
    assert tunnel.address not in ann.screen("invite").text


def test_each_visitor_has_a_rate_of_their_own_whoever_they_claim_to_be(
    tmp_path, tunnel, monkeypatch
):
    monkeypatch.setattr(limits, "NEW_CAMPAIGNS_PER_HOUR", 1)
    tunnel.install()
    with serving(tmp_path / "club.db") as server:
        go_online(server)
        until(server, "online")

        def lesson(visitor, claim):
            client = tunnel.before(server).client(coming_from=visitor)
            headers = {"x-forwarded-for": claim}
            return client.post("/api/lessons", json={"game": "endure"}, headers=headers).status_code

        assert lesson("127.0.0.2", "203.0.113.1") == 200
        assert lesson("127.0.0.2", "203.0.113.2") == lesson("127.0.0.2", "127.0.0.1") == 429
        assert lesson("127.0.0.3", "127.0.0.2") == 200


@pytest.mark.sweep
def test_a_tunnel_that_is_missing_fails_drops_or_dies_is_told_of_and_tried_again(server, tunnel):
    ann, owner = server.host(), go_online(server)
    until(server, "missing")
    assert cloudflared.DOWNLOADS in owner.get("/owner").text

    tunnel.behave("fail")
    tunnel.install()
    assert until(server, "failed").address is None
    assert "failed to request quick Tunnel" in owner.get("/owner").text
    ann.play("say", text="We play on")

    tunnel.behave("work")
    first = until(server, "online").address
    tunnel.behave("drop")
    until(server, "reconnecting")
    tunnel.behave("work")
    assert until(server, "online").address == first

    tunnel.behave("die")
    assert "no more connections" in until(server, "failed").cause
    tunnel.behave("work")
    assert first != until(server, "online").address == tunnel.address


@pytest.mark.sweep
def test_a_tunnel_that_hangs_gives_no_address_and_is_started_again(server, tunnel, monkeypatch):
    monkeypatch.setattr(tunnels, "CONNECT_SECONDS", 1)
    tunnel.behave("hang")
    tunnel.install()
    go_online(server)
    assert "did not answer in time" in until(server, "failed").cause
    eventually(lambda: len(tunnel.runs) > 1, 30)
    assert server.site.public_url is None


@pytest.mark.sweep
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL], ids=lambda stop: stop.name)
def test_the_tunnel_ends_with_the_server(tmp_path, tunnel, stop):
    tunnel.install()
    with ProcessServer(tmp_path / "club.db", "--online") as server:
        said = next(line for line in server.process.stdout if line.startswith("Online at"))
        assert tunnel.address in said
        assert tunnel.is_running()
        server.process.send_signal(stop)
        eventually(lambda: not tunnel.is_running(), 30)


def test_a_download_beside_the_program_is_found_under_its_own_name(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "inglenook.exe"))
    (tmp_path / "cloudflared-windows-amd64.msi").touch()
    assert cloudflared.find() is None
    (program := tmp_path / "cloudflared-windows-amd64.exe").touch()
    assert cloudflared.find() == str(program)
