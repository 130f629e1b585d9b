"""Serving a site, on a socket that its owner can move while it runs."""

import asyncio
import mimetypes
import socket

import uvicorn
from starlette.concurrency import run_in_threadpool

from inglenook.core.refusal import Refusal
from inglenook.hosting.launcher import listen
from inglenook.hosting.reach import Reach
from inglenook.web.app import create_app
from inglenook.web.site import Site

# Windows takes these from its registry, where another program may have put anything.
_STATIC_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}


class Server(uvicorn.Server):
    def __init__(self, site: Site) -> None:
        for extension, media_type in _STATIC_TYPES.items():
            mimetypes.add_type(media_type, extension)
        self._sharing = site.sharing
        self._moving = asyncio.Lock()
        self._app = create_app(site)
        self._app.state.server = self
        config = uvicorn.Config(
            self._app,
            # `serve` runs it, once. Uvicorn would run it again for each new socket.
            lifespan="off",
            log_level="warning",
            access_log=False,
            server_header=False,
            # Longer than Caddy keeps a connection, or a tap could be sent on one as it closes.
            timeout_keep_alive=130,
            ws_max_size=1024,
            # Pages notice a dead line themselves, so this only clears away those that are gone.
            ws_ping_interval=60,
            # Compressing for each screen apart would cost a third of a tap.
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    async def serve(self, sockets: list[socket.socket] | None = None) -> None:
        assert sockets
        with self._sharing.serving(sockets[0].getsockname()[1]):
            async with self._app.router.lifespan_context(self._app):
                await super().serve(sockets)

    def stop(self) -> None:
        self.should_exit = True

    async def extend_to(self, reach: Reach) -> None:
        """Whoever is still within reach plays on."""
        async with self._moving:
            former = self._sharing.reach
            if reach.shared != former.shared:
                await self._listen_anew(reach.shared)
            try:
                await run_in_threadpool(self._sharing.change, reach)
            finally:
                moved = former.public_url not in (None, reach.public_url)
                if moved or former.shared > reach.shared:
                    # Those who may come back do so by themselves.
                    for connection in list(self.server_state.connections):
                        connection.shutdown()

    async def _listen_anew(self, shared: bool) -> None:
        for listening in self.servers:
            listening.close()
        try:
            await self.startup([listen(self._sharing.port, shared)])
        except Refusal as refusal:
            await self.startup([listen(self._sharing.port, not shared)])
            message = f"Another program holds port {self._sharing.port}. Close it, and try again."
            raise Refusal(refusal.code, message) from refusal
