"""A Cloudflare quick tunnel that is kept up: started, watched, and started again."""

import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Literal, NamedTuple

from inglenook.hosting import cloudflared

CONNECT_SECONDS = 45.0
# Starting again means a new address, and a new link for everyone. So it is given longer.
RECONNECT_SECONDS = 120.0
RETRY_SECONDS = 2.0
# A name that is looked up before it is published is remembered as missing, for many minutes.
# So it is waited for, and never asked after.
SETTLE_SECONDS = 20.0
# Its makers do not notarise it, so macOS ends it, or holds it, before it has printed a word.
_SILENT_IF_BLOCKED = sys.platform == "darwin"
_LONGEST_PAUSE = 60.0
_GLANCE_SECONDS = 0.1
_LONGEST_CAUSE = 300


class TunnelStatus(NamedTuple):
    state: Literal["starting", "settling", "online", "reconnecting", "failed", "missing", "blocked"]
    address: str | None = None
    """Set while it is online or reconnecting."""
    cause: str = ""
    """Why the last try failed."""
    waited: int = 0
    """While it is settling, the percentage of that time that has passed."""


class Tunnel:
    """It runs from its making until `close`. `on_change` is called from another thread."""

    def __init__(self, port: int, on_change: Callable[[TunnelStatus], object]) -> None:
        self.status = TunnelStatus("starting")
        self._port = port
        self._on_change = on_change
        self._pause = RETRY_SECONDS
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._keep_up, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _report(self, status: TunnelStatus) -> None:
        if status != self.status and not self._closed.is_set():
            self.status = status
            self._on_change(status)

    def _keep_up(self) -> None:
        while not self._closed.is_set():
            if program := cloudflared.find():
                if self.status.state == "missing":
                    self._report(TunnelStatus("starting"))
                cause = self._run(program)
                if cause is None:
                    # Each try would bring up another warning.
                    return self._report(TunnelStatus("blocked"))
                self._report(TunnelStatus("failed", cause=cause[:_LONGEST_CAUSE]))
                self._closed.wait(self._pause)
                self._pause = min(2 * self._pause, _LONGEST_PAUSE)
            else:
                self._report(TunnelStatus("missing"))
                self._closed.wait(RETRY_SECONDS)
        return None

    def _run(self, program: str) -> str | None:
        """Until it fails. Returns why, or None if the system blocks it."""
        lines: SimpleQueue[str | None] = SimpleQueue()
        try:
            with cloudflared.tethered(cloudflared.command(program, self._port)) as running:
                threading.Thread(target=_pass_on, args=(running.stdout, lines), daemon=True).start()
                return self._follow(lines)
        except PermissionError:
            return f"{program} is not allowed to run as a program."
        except OSError as error:
            return f"{program} cannot be run: {error.strerror}."

    def _follow(self, lines: SimpleQueue[str | None]) -> str | None:
        address = complaint = first_connected = None
        deadline: float | None = monotonic() + CONNECT_SECONDS
        ending, silent = "Cloudflare did not answer in time.", True
        while not self._closed.is_set() and (deadline is None or monotonic() < deadline):
            if first_connected and deadline is None:
                self._report(_connected(address, monotonic() - first_connected))
            try:
                line = lines.get(timeout=_GLANCE_SECONDS)
            except Empty:
                continue
            if line is None:
                ending = "cloudflared stopped."
                break
            complaint, silent = cloudflared.complaint_in(line) or complaint, False
            if not address and (boxed := cloudflared.ADDRESS.search(line)):
                address = boxed[1].lower()
            elif address and cloudflared.CONNECTED.search(line):
                deadline, complaint, self._pause = None, None, RETRY_SECONDS
                first_connected = first_connected or monotonic()
            elif deadline is None and cloudflared.DROPPED.search(line):
                deadline = monotonic() + RECONNECT_SECONDS
                if self.status.state == "online":
                    self._report(TunnelStatus("reconnecting", address))
        return None if silent and _SILENT_IF_BLOCKED else f"{ending} {complaint or ''}".strip()


def _connected(address: str | None, seconds: float) -> TunnelStatus:
    if seconds < SETTLE_SECONDS:
        return TunnelStatus("settling", waited=int(20 * seconds / SETTLE_SECONDS) * 5)
    return TunnelStatus("online", address)


def _pass_on(output: Iterable[str], lines: SimpleQueue[str | None]) -> None:
    with suppress(ValueError):  # It is closed under us when the program is being ended.
        for line in output:
            lines.put(line)
    lines.put(None)
