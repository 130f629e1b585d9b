"""Who can reach the table. 127.0.0.2 stands for this computer's address on the Wi-Fi."""

import json
import mimetypes
import socket

import httpx
import ifaddr
import pytest
from websockets.exceptions import ConnectionClosed

from inglenook.core.refusal import Refusal
from inglenook.hosting import adapters, launcher
from inglenook.hosting.reach import Reach, origin_of, remembered
from inglenook.hosting.sharing import Sharing
from tests.support.server import serving


@pytest.fixture
def owner(server):
    return server.client().enter(server.owner_link)


@pytest.fixture
def windows_laptop(monkeypatch):
    named = {"VirtualBox Host-Only Adapter": "192.168.56.1", "Intel Wi-Fi 6": "10.0.0.7"}
    found = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in named.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.delenv(adapters.ADDRESS_VARIABLE)
    monkeypatch.setattr(adapters, "_on_default_route", lambda: "10.0.0.7")


def test_sharing_begins_and_ends_without_a_restart(server, owner):
    ann = server.host("endure")
    # Ending the sharing drops every connection, and one that she kept could go as she used it.
    ann.headers["connection"] = "close"
    phone = server.join(ann, "Ben")
    phone.base_url = server.url.replace("127.0.0.1", "127.0.0.2")
    for cookie in phone.cookies.jar:
        cookie.domain = "127.0.0.2"
    with pytest.raises(httpx.ConnectError):
        phone.view()

    with ann.socket() as line:
        line.recv(15)
        owner.ok("/api/owner/reach", wifi=True)
        ann.play("pause")
        assert json.loads(line.recv(15))["paused"]

    with phone.socket() as line:
        assert json.loads(line.recv(15))["paused"]
        owner.ok("/api/owner/reach", wifi=False)
        with pytest.raises(ConnectionClosed):
            line.recv(15)
    with pytest.raises(httpx.ConnectError):
        phone.view()
    assert ann.view()["paused"]


def test_a_port_that_cannot_be_shared_leaves_the_table_as_it_was(server, owner):
    with socket.create_server(("127.0.0.2", server.site.sharing.port)):
        answer = owner.post("/api/owner/reach", json={"wifi": True})
    assert "Another program holds port" in answer.json()["message"]
    assert server.site.sharing.reach == Reach()
    assert server.client().get("/healthz").is_success


def test_the_invite_takes_the_default_routes_address_or_the_one_chosen(
    server, owner, windows_laptop
):
    ann = server.host()
    owner.ok("/api/owner/reach", wifi=True)
    assert ann.link().startswith("http://10.0.0.7:")
    owner.ok("/api/owner/reach", address="192.168.56.1")
    assert ann.link().startswith("http://192.168.56.1:")


@pytest.mark.parametrize("pasted", ["https://Club.example.org:443/", " club.example.org "])
def test_a_pasted_address_is_answered_to_put_on_the_invite_and_remembered(tmp_path, pasted):
    file, outside = tmp_path / "club.reach", {"host": "club.example.org"}
    with serving(tmp_path / "club.db", sharing=Sharing(file=file)) as server:
        owner = server.client().enter(server.owner_link)
        assert owner.get("/", headers=outside).status_code == 403
        owner.ok("/api/owner/reach", online=True, public_url=pasted)
        assert owner.get("/", headers=outside).status_code == 200
        assert server.host().link("Link to send").startswith("https://club.example.org/join#")
        assert server.site.sharing.tunnel is None
    assert remembered(file) == Reach(public_url="https://club.example.org")


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Club.Example.org:443/ ", "https://club.example.org"),
        ("https://würfel.example.org", "https://xn--wrfel-kva.example.org"),
        ("http://[2001:DB8:0:0::1]:8700", "http://[2001:db8::1]:8700"),
    ],
)
def test_a_public_address_is_spelt_as_a_browser_will_send_it(typed, origin):
    assert origin_of(typed, "This") == origin


@pytest.mark.parametrize("pasted", ["https://example.org/table", "[1]", "example.org:87000"])
def test_a_pasted_address_with_a_path_or_a_slip_is_refused(server, owner, pasted):
    wanted = {"online": True, "public_url": pasted}
    assert "no path" in owner.post("/api/owner/reach", json=wanted).json()["message"]
    assert server.site.sharing.reach == Reach()


@pytest.mark.parametrize("pasted", ["hello", "hello.", "8700", "localhost:8700", "192.168.1.4"])
def test_a_pasted_address_that_is_not_on_the_internet_is_refused(server, owner, pasted):
    answer = owner.post("/api/owner/reach", json={"online": True, "public_url": pasted})
    assert "no address on the internet" in answer.json()["message"]
    assert server.site.sharing.reach == Reach()


def test_a_damaged_memory_lets_nobody_in(tmp_path):
    (file := tmp_path / "club.reach").write_bytes(b'{"shared": true, \xff')
    assert remembered(file) == remembered(tmp_path / "none") == Reach()


def test_behind_a_proxy_the_owner_cannot_lock_everyone_out(tmp_path):
    with serving(tmp_path / "club.db", public_url="https://club.example.org") as server:
        owner = server.client().enter(server.owner_link)
        assert "Go offline" not in owner.get("/owner").raise_for_status().text
        assert owner.post("/api/owner/reach", json={"online": False}).status_code == 422


def test_where_two_programs_may_hold_one_port_the_other_address_is_checked(monkeypatch):
    monkeypatch.setattr(launcher, "_ONE_HOLDER_A_PORT", False)
    # Linux lets 127.0.0.1 be bound beside this, as macOS does beside a server on every address.
    with socket.create_server(("127.0.0.2", 0)) as other, pytest.raises(Refusal, match="in use"):
        launcher.listen(other.getsockname()[1], shared=False)


def test_scripts_load_whatever_the_registry_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    with serving(tmp_path / "club.db") as server:
        answer = server.client().get("/static/page.js")
    assert answer.headers["content-type"].startswith("text/javascript")
