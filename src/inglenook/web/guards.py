"""What every request passes on its way in, and every answer on its way out."""

import asyncio

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from inglenook.core.refusal import Forbidden, Refusal, Unavailable
from inglenook.web.addresses import is_local
from inglenook.web.bodies import measured
from inglenook.web.cookies import given_cookies
from inglenook.web.refusals import refusal_response
from inglenook.web.site import Site
from inglenook.web.static_files import caching_of, without_version

_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; object-src 'none'",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


class Guards:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        path = scope["path"]
        if static := path.startswith("/static/"):
            scope = {**scope, "path": without_version(path)}
        connection = HTTPConnection(scope)
        answered = scope["type"] != "http"

        async def send_guarded(message: Message) -> None:
            nonlocal answered
            answered = True
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.raw.extend(given_cookies(connection, self._site.is_secure(connection)))
                is_file = static and message["status"] < 400
                headers.setdefault("cache-control", caching_of(path) if is_file else "no-store")
            await send(message)

        try:
            # These tell nothing: a refusal's page needs its styles, and a balancer its check.
            if not static and path != "/healthz":
                self._check(connection)
        except Refusal as refusal:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await refusal_response(path, refusal)(scope, receive, send_guarded)
        try:
            await self._app(scope, measured(connection, receive), send_guarded)
        except asyncio.CancelledError:
            # A server that stops cancels what is slow to finish, and would log that as a crash.
            if not answered:
                stopping = Unavailable("stopping", "The server is stopping. Try again later.")
                await refusal_response(path, stopping)(scope, receive, send_guarded)
        return None

    def _check(self, connection: HTTPConnection) -> None:
        site, host = self._site, connection.headers.get("host", "").lower()
        # Otherwise a site could point its own name at this machine, and so pass as our origin.
        name = _name_in(host)
        if not (is_local(name) or name == _name_in(site.sharing.public_url or "")):
            advice = "Its owner can paste that address under Hosting, or give it as --public-url."
            raise Forbidden("unknown_host", f"This server does not answer as {host}. {advice}")
        origin = connection.headers.get("origin")
        if origin not in (None, site.sharing.public_url, f"http://{host}", f"https://{host}"):
            raise Forbidden("foreign_origin", "Another site's page cannot act here.")
        site.count(site.rates.requests, connection)


def _name_in(address: str) -> str:
    host = address.split("://")[-1]
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
