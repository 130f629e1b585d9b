"""Odds are worked out in a child process, so they can hold up nothing but other odds."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import BoundedSemaphore

from inglenook.core import limits
from inglenook.core.child_process import Arguments, ChildProcess, T
from inglenook.core.refusal import Unavailable


class OddsQueue:
    """One question at a time, which bounds memory too, and a short queue. Its child stays."""

    def __init__(self) -> None:
        failed = Unavailable("odds_busy", "Those odds could not be worked out. Try again shortly.")
        self._child = ChildProcess(limits.ODDS_SECONDS, too_slow=failed, crashed=failed)
        self._thread = ThreadPoolExecutor(1, "odds")
        self._room = BoundedSemaphore(limits.ODDS_WAITING)

    async def work_out(self, question: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if not self._room.acquire(blocking=False):
            raise Unavailable("odds_busy", "Many odds are being worked out. Try again shortly.")
        answer = self._thread.submit(lambda: self._child.call(question, *arguments))
        answer.add_done_callback(lambda _: self._room.release())
        return await asyncio.wrap_future(answer)
