"""discord.py's own connection, against a gateway on loopback."""

import ssl
import time

import aiohttp
import certifi
import pytest

from inglenook.discord import connection
from tests.support.discord import TOKEN
from tests.support.gateway import gateway_on_loopback
from tests.support.waiting import eventually

pytestmark = pytest.mark.sweep


@pytest.fixture
def gateway(monkeypatch):
    monkeypatch.setattr(connection, "FIRST_RETRY_SECONDS", 0.01)
    monkeypatch.setattr(connection, "_LONGEST_RETRY_SECONDS", 0.05)
    with gateway_on_loopback(monkeypatch) as gateway:
        yield gateway


@pytest.fixture
def owner(gateway, server):
    owner = server.client().enter(server.owner_link)
    yield owner
    owner.ok("/api/owner/discord/stop", now=True)


def reads(owner, words):
    eventually(lambda: words in owner.get("/owner").text)


def test_hosting_tells_of_a_drop_and_the_bot_returns_with_the_network(gateway, owner):
    owner.ok("/api/owner/discord", token=TOKEN)
    reads(owner, "Inglenook is online")
    gateway.is_down = True
    gateway.drop()
    reads(owner, "Discord cannot be reached")
    gateway.is_down = False
    reads(owner, "Inglenook is online")


def test_a_brief_drop_is_resumed_without_signing_in_again(gateway, owner):
    owner.ok("/api/owner/discord", token=TOKEN)
    reads(owner, "Inglenook is online")
    gateway.drop()
    eventually(lambda: gateway.heard == ["READY", "RESUMED"])
    reads(owner, "Inglenook is online")


def test_a_gateway_that_keeps_closing_cannot_use_up_the_days_sign_ins(gateway, owner):
    assert connection.SIGN_INS * 24 * 3600 / connection.SIGN_IN_SECONDS < 1000
    gateway.closes_with = 4010
    owner.ok("/api/owner/discord", token=TOKEN)
    eventually(lambda: len(gateway.heard) >= connection.SIGN_INS)
    time.sleep(0.5)
    assert len(gateway.heard) == connection.SIGN_INS


def test_it_trusts_certifi_where_python_has_no_certificates(gateway, owner, monkeypatch):
    contexts, connector = [], aiohttp.TCPConnector
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(ssl.SSLContext, "load_default_certs", lambda *_: None)
    monkeypatch.setattr(
        aiohttp, "TCPConnector", lambda **given: contexts.append(given["ssl"]) or connector(**given)
    )
    owner.ok("/api/owner/discord", token=TOKEN)
    reads(owner, "Inglenook is online")
    [used] = contexts
    assert used.get_ca_certs() == ssl.create_default_context(cafile=certifi.where()).get_ca_certs()
