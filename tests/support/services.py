"""Stand-ins on loopback for Discord's webhooks and for a push service.

Once this is imported, whatever the outbox asks of any host goes to the stand-in, or nowhere.
Run as a script, it is the `inglenook` command: see `sending_to`.
"""

import base64
import json
import os
import re
import signal
import sys
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import NamedTuple
from urllib.parse import urlsplit

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from inglenook.delivery import courier, services
from inglenook.store import outbox

TOKEN = "the-webhooks_Secret-token"
WEBHOOK = f"https://discord.com/api/webhooks/123456789012345678/{TOKEN}"
ORIGIN = "https://table.example"


class _ToLoopback(httpx.HTTPTransport):
    """The request's Host header still names where it was meant to go."""

    port = None

    def handle_request(self, request):
        if self.port is None:
            raise httpx.ConnectError("No stand-in is running.")
        request.url = request.url.copy_with(scheme="http", host="127.0.0.1", port=self.port)
        return super().handle_request(request)


_transport = _ToLoopback(verify=False)
_client = httpx.Client(transport=_transport, trust_env=False)
services.client = lambda: _client


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(f"{text}==")


class Request(NamedTuple):
    method: str
    path: str
    headers: dict
    body: bytes


class Answer(NamedTuple):
    status: int
    body: object = None
    headers: dict = {}  # noqa: RUF012


class Subscriber:
    """A browser's half of a subscription. `notices` are those that it could decrypt.

    While it `is_off` they are still with the service, where one replaces another of its topic.
    """

    def __init__(self, number):
        self._private, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self._private.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.path, self.server_key, self.notices = f"/fcm/send/{number}", None, []
        self.is_off, self._waiting, self._tokens = False, {}, {}
        self.subscription = {
            "endpoint": f"https://fcm.googleapis.com{self.path}",
            "p256dh": encoded(point),
            "auth": encoded(self._auth),
            "origin": ORIGIN,
        }

    def subscribe(self, client, **more):
        self.server_key = client.get(f"/api/campaigns/{client.campaign}/push-key").json()["key"]
        client.play("subscribe", subscription=self.subscription | more)
        return self

    @property
    def titles(self):
        return [notice["title"] for notice in self.notices]

    def receive(self, request):
        """As RFC 8030, 8291 and 8292 ask, and Apple. Most faults are exceptions: a dropped line."""
        token, key = re.fullmatch(
            r"vapid t=(\S+), k=(\S+)", request.headers["authorization"]
        ).groups()
        signed, _, signature = token.rpartition(".")
        r, s = (int.from_bytes(decoded(signature)[at : at + 32]) for at in (0, 32))
        signer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(key))
        signer.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
        header, claims = (json.loads(decoded(part)) for part in signed.split("."))
        assert (key, header["alg"]) == (self.server_key, "ES256")
        assert claims["aud"] == f"https://{request.headers['host']}"
        assert time.time() < claims["exp"] <= time.time() + 24 * 3600
        topic = request.headers.get("topic")
        assert topic is None or re.fullmatch(r"[A-Za-z0-9_-]{1,32}", topic)
        contact = urlsplit(claims["sub"])
        is_private = re.fullmatch(r"[^.]*|[\d.]*|.*\.(local|invalid)", contact.hostname)
        if contact.scheme != "https" or is_private:
            return Answer(403, {"reason": "BadJwtToken"})
        if any(t != token and claims["exp"] - exp < 3600 for t, exp in self._tokens.items()):
            return Answer(403, {"reason": "Renewed within the hour"})
        self._tokens[token] = claims["exp"]
        assert request.headers["ttl"].isdecimal()
        assert request.headers["content-encoding"] == "aes128gcm"
        if len(request.body) > 4096:
            return Answer(413)
        plain = http_ece.decrypt(request.body, private_key=self._private, auth_secret=self._auth)
        self.notices.append(json.loads(plain))
        if self.is_off and topic:
            if topic in self._waiting:
                self.notices.remove(self._waiting[topic])
            self._waiting[topic] = self.notices[-1]
        return Answer(201)


class StandIn:
    """`channel` holds Discord's messages by id. `fault(request, serve)` may answer otherwise."""

    def __init__(self):
        self.channel, self.requests, self.is_archived = {}, [], False
        self.fault = lambda request, serve: serve(request)
        self.released = threading.Event()
        self._ids, self._subscribers = count(1), {}

    @property
    def texts(self):
        return list(self.channel.values())

    def subscriber(self):
        subscriber = Subscriber(next(self._ids))
        self._subscribers[subscriber.path] = subscriber
        return subscriber

    def answer_with(self, *answers):
        """The next requests get these, and the rest are served. None serves one too."""
        left = list(answers)
        self.fault = lambda request, serve: (left and left.pop(0)) or serve(request)

    def hang(self):
        """Until `released` is set."""
        self.fault = lambda request, serve: self.released.wait() and serve(request)

    def serve(self, request):
        if request.headers["host"] == "discord.com":
            return self._discord(request)
        return self._subscribers[request.path].receive(request)

    def _discord(self, request):
        """As discord/discord-api-spec describes a webhook's three operations."""
        if not re.match(r"DiscordBot \(https://\S+, [\d.]+\)", request.headers["user-agent"]):
            return Answer(403)
        path = rf"/api/v10/webhooks/\d+/{TOKEN}(?:/messages/(\d+))?(?:\?(.*))?"
        if not (found := re.fullmatch(path, request.path)):
            return Answer(401, {"message": "Invalid Webhook Token", "code": 50027})
        id, query = found.groups("")
        if id and id not in self.channel:
            return Answer(404, {"message": "Unknown Message", "code": 10008})
        if request.method == "DELETE":
            del self.channel[id]
            return Answer(204)
        if id and self.is_archived:
            return Answer(400, {"message": "Thread is archived", "code": 50083})
        self.is_archived, message = False, json.loads(request.body)
        assert message["allowed_mentions"] == {"parse": []}
        if not 0 < len(message["content"].strip()) <= 2000:
            return Answer(400, {"message": "Invalid Form Body", "code": 50035})
        self.channel[new := id or str(next(self._ids))] = message["content"]
        return Answer(200, {"id": new}) if id or "wait=true" in query else Answer(204)


@contextmanager
def stand_in():
    outside = StandIn()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            headers = {name.lower(): value for name, value in self.headers.items()}
            length = int(headers.get("content-length", 0))
            request = Request(self.command, self.path, headers, self.rfile.read(length))
            if len(request.body) < length:
                return
            outside.requests.append(request)
            answer = outside.fault(request, outside.serve)
            body = b"" if answer.body is None else json.dumps(answer.body).encode()
            with suppress(ConnectionError):
                self.send_response_only(answer.status)
                for name, value in {**answer.headers, "content-length": len(body)}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

        do_PATCH = do_DELETE = do_POST

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as listener:
        threading.Thread(target=listener.serve_forever, args=[0.02], daemon=True).start()
        outside.port = _transport.port = listener.server_port
        try:
            yield outside
        finally:
            _transport.port = None
            outside.released.set()
            listener.shutdown()


def sending_to(outside, hurried=False):
    """A `ProcessServer`'s program. Hurried, a run of seconds sees many leases end and retries."""
    return "-P", __file__, str(outside.port), "hurried" if hurried else "usual"


if __name__ == "__main__":
    from inglenook.cli.main import main

    # Under nohup it would inherit a deaf ear for SIGHUP, and play on when a test means to stop it.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    _transport.port = int(sys.argv.pop(1))
    if sys.argv.pop(1) == "hurried":
        outbox.LEASE_SECONDS, courier.FIRST_RETRY_SECONDS = 0.5, 0.002
    main()
