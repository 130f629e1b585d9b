"""Starting as a desktop program does: on a free port, once, and with a browser."""

import os
import socket
import sqlite3
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from inglenook.core.refusal import Refusal

_PATIENCE_SECONDS = 0.25
USUAL_PORT = 8700
_PORTS_TO_TRY = 20
_LOOPBACK, _EVERYWHERE = "127.0.0.1", "0.0.0.0"
# Elsewhere two programs may hold one port, one on each address, and loopback's gets the browser.
_ONE_HOLDER_A_PORT = sys.platform == "linux"


def listen(port: int | None, shared: bool) -> socket.socket:
    """On the port asked for, or else on the first free one from the usual."""
    ports = range(USUAL_PORT, USUAL_PORT + _PORTS_TO_TRY) if port is None else [port]
    address, other = (_EVERYWHERE, _LOOPBACK) if shared else (_LOOPBACK, _EVERYWHERE)
    cause = ""
    for number in ports:
        try:
            if not _ONE_HOLDER_A_PORT:
                _must_be_free(other, number)
            listener = socket.create_server((address, number))
        except OSError as error:
            cause = os.strerror(error.errno or 0)
        else:
            # asyncio sets this only on sockets of its own making. Without it answers wait 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise Refusal("port_unavailable", f"Cannot listen on port {ports[0]}: {cause}. Try --port.")


def _must_be_free(address: str, port: int) -> None:
    """It only binds. Listening would make a firewall ask."""
    with socket.socket() as probe:
        # Closed connections linger on a port. On Windows this option would mean taking it over.
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        probe.bind((address, port))


@contextmanager
def claiming(file: Path, port: int) -> Iterator[int | None]:
    """The port of a server that holds `file`. If there is none, this one holds it for the block.

    The file is an empty SQLite database, since its lock ends with its process on every system.
    """
    try:
        holder = sqlite3.connect(file, timeout=_PATIENCE_SECONDS, isolation_level=None)
    except sqlite3.Error as error:
        raise Refusal("bad_database", f"Cannot use {file}: {error}.") from error
    running = _claim(holder, port)
    try:
        yield running
    finally:
        holder.close()
        if running is None:
            with suppress(OSError):
                file.unlink()


def _claim(holder: sqlite3.Connection, port: int) -> int | None:
    try:
        holder.executescript(f"PRAGMA user_version = {port}; BEGIN IMMEDIATE")
    except sqlite3.Error as error:
        # On a full disk, say, the campaigns matter more than being found again.
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            holder.execute("PRAGMA busy_timeout = 10000")  # The other may still be writing it.
            return int(holder.execute("PRAGMA user_version").fetchone()[0])
    return None


def open_browser(link: str) -> threading.Thread:
    # Some browsers keep the caller waiting until they close.
    opening = threading.Thread(target=webbrowser.open, args=[link], daemon=True)
    opening.start()
    return opening
