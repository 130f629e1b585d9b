"""Going online, through a stand-in for cloudflared and a real TLS proxy."""

import json
import signal
import sys
from contextlib import closing

import httpx
import pytest

from inglenook.core import limits
from inglenook.hosting import cloudflared, tunnel as tunnels
from inglenook.hosting.adapters import Adapter
from inglenook.web.routes import invites
from tests.support.server import ProcessServer, serving
from tests.support.waiting import eventually


def go_online(server):
    owner = server.client().enter(server.owner_link)
    owner.ok("/api/owner/reach", online=True)
    return owner


def until(server, state):
    def status():
        now = server.site.sharing.tunnel
        return now.state == state and now

    return eventually(status, 30)


def test_a_friend_plays_through_the_tunnel_until_the_owner_closes_it(server, tunnel):
    tunnel.install()
    ann, owner = server.host("endure"), go_online(server)
    ann.headers["connection"] = "close"  # Going offline drops any that she kept.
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

    owner.ok("/api/owner/reach", wifi=True, online=False)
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
    assert "Only this computer can reach the table. It is not online" in owner.get("/").text

    tunnel.behave("fail")
    tunnel.install()
    assert until(server, "failed").address is None
    assert "failed to request quick Tunnel" in owner.get("/owner").text
    ann.play("say", text="We play on")

    tunnel.behave("work")
    first = until(server, "online").address
    assert "open to the internet" in owner.get("/").text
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
    assert server.site.sharing.public_url is None


@pytest.mark.sweep
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL], ids=lambda stop: stop.name)
def test_the_tunnel_ends_with_the_server(tmp_path, tunnel, stop):
    tunnel.install()
    with ProcessServer(tmp_path / "club.db", "--online") as server:
        assert any(line.startswith("Connected to") for line in server.process.stdout)
        assert tunnel.is_running()
        server.process.send_signal(stop)
        eventually(lambda: not tunnel.is_running(), 30)


@pytest.mark.sweep
def test_the_link_is_shown_only_once_its_name_resolves(server, tunnel, monkeypatch):
    monkeypatch.setattr(tunnels, "SETTLE_SECONDS", 1.5)
    tunnel.published_after = 1
    tunnel.install()
    seen = []
    with closing(tunnels.Tunnel(server.site.sharing.port, seen.append)):
        eventually(lambda: any(status.address for status in seen), 30)
        assert tunnel.resolves()
    *waiting, online = seen
    assert {(status.state, status.address) for status in waiting} == {("settling", None)}
    assert [status.waited for status in waiting] == sorted({status.waited for status in waiting})
    assert online.address == tunnel.address


def test_a_cloudflared_that_macos_blocks_is_run_again_only_when_the_owner_says(
    server, tunnel, monkeypatch
):
    monkeypatch.setattr(tunnels, "_SILENT_IF_BLOCKED", True)
    tunnel.behave("blocked")
    tunnel.install()
    owner = go_online(server)
    until(server, "blocked")
    assert "Allow Anyway" in owner.get("/owner").text
    tunnel.behave("work")
    go_online(server)
    until(server, "online")
    assert len(tunnel.runs) == 2


def test_going_online_opens_the_wifi_only_if_asked_and_a_tv_there_needs_no_tunnel(
    server, tunnel, monkeypatch
):
    monkeypatch.setattr(invites, "adapters", lambda _: [Adapter("127.0.0.2", "Wi-Fi")])
    tunnel.install()
    ann, owner = server.host(), go_online(server)
    address, on_wifi = until(server, "online").address, server.url.replace(".0.1", ".0.2")
    with pytest.raises(httpx.ConnectError):
        server.client().get(f"{on_wifi}/healthz")
    owner.ok("/api/owner/reach", wifi=True)
    assert server.client().get(f"{on_wifi}/healthz").is_success
    assert ann.link("Display link").startswith(on_wifi)
    assert ann.link("For a screen somewhere else").startswith(address)


@pytest.mark.sweep
def test_a_host_hears_on_any_screen_that_the_address_has_changed(server, tunnel):
    def hears(line):
        line.send("?")
        return next(m["hosting"] for m in map(json.loads, line) if "hosting" in m)

    tunnel.install()
    ann, _ = server.host(), go_online(server)
    ben = server.join(ann, "Ben")
    until(server, "online")
    ann.link("Link to send")
    with ann.socket("panels=pause") as line:
        assert hears(line) == ""
        tunnel.behave("die")
        until(server, "failed")
        assert "cut off" in hears(line)
        tunnel.behave("work")
        until(server, "online")
        ann.link("Link to send")
        assert "address has changed" in hears(line)
        with ben.socket("panels=pause") as bens:
            assert hears(bens) == ""
        ann.get(f"/c/{ann.campaign}/invite", headers={"accept": "text/html"})
        assert hears(line) == ""


def test_a_download_beside_the_program_is_found_under_its_own_name(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "inglenook.exe"))
    (tmp_path / "cloudflared-windows-amd64.msi").touch()
    assert cloudflared.find() is None
    (program := tmp_path / "cloudflared-windows-amd64.exe").touch()
    assert cloudflared.find() == str(program)
