"""What every request passes on its way in, and every answer on its way out."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from inglenook.core.refusal import Forbidden
from inglenook.web.refusals import refusal_response
from inglenook.web.site import Site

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

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                static = scope["path"].startswith("/static/")
                headers["cache-control"] = "no-cache" if static else "no-store"
            await send(message)

        app = self._app
        if not self._from_here(Headers(scope=scope)):
            refusal = Forbidden("foreign_origin", "Another site's page cannot act here.")
            app = refusal_response(scope["path"], refusal)
        return await app(scope, receive, send_guarded)

    def _from_here(self, headers: Headers) -> bool:
        origin = headers.get("origin")
        if origin is None or origin == self._site.public_url:
            return True
        return origin.partition("://")[2] == headers.get("host")
