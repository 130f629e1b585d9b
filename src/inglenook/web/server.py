"""Listening on a port, and serving a site there."""

import os
import socket

import uvicorn

from inglenook.core.refusal import Refusal
from inglenook.web.app import create_app
from inglenook.web.site import Site

USUAL_PORT = 8700
_PORTS_TO_TRY = 20


def listen(port: int | None, shared: bool) -> socket.socket:
    """On the port asked for, or else on the first free one from the usual."""
    ports = range(USUAL_PORT, USUAL_PORT + _PORTS_TO_TRY) if port is None else [port]
    cause = ""
    for number in ports:
        try:
            listener = socket.create_server(("0.0.0.0" if shared else "127.0.0.1", number))
        except OSError as error:
            cause = os.strerror(error.errno or 0)
        else:
            # asyncio sets this only on sockets of its own making. Without it answers wait 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise Refusal("port_unavailable", f"Cannot listen on port {ports[0]}: {cause}. Try --port.")


def server_for(site: Site) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(site),
        log_level="warning",
        access_log=False,
        server_header=False,
        ws_max_size=1024,
        # Pages notice a dead line themselves, so this only clears away those that are gone.
        ws_ping_interval=60,
        # Compressing for each screen apart would cost a third of a tap.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)
