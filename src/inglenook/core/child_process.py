"""The one way to work in a child process, where it holds up no table and no crash spreads."""

import multiprocessing
import signal
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, Self, TypeVar, TypeVarTuple

from inglenook.core.refusal import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class ChildProcess:
    """It starts at the first call, and its memory goes when it is closed. For one thread.

    A call that takes over `seconds` is refused as `too_slow`, and one that ends the process as
    `crashed`. The next call then starts another.
    """

    def __init__(self, seconds: float, too_slow: Refusal, crashed: Refusal) -> None:
        self._seconds = seconds
        self._too_slow = too_slow
        self._crashed = crashed
        self._line: Any = None  # Its type differs between systems.
        self._ending = ExitStack()

    def call(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """The child imports the function's module. What it returns or refuses is pickled."""
        line = self._line or self._start()
        try:
            line.send((function, arguments))
            if not line.poll(self._seconds):
                self.close()
                raise self._too_slow.with_traceback(None)
            answer: T = line.recv()
        except (EOFError, OSError):
            self.close()
            raise self._crashed.with_traceback(None) from None
        if isinstance(answer, Refusal):
            raise answer
        return answer

    def _start(self) -> Any:
        # Windows has no other way, and a fork would copy the locks that other threads hold.
        spawning = multiprocessing.get_context("spawn")
        ours, theirs = spawning.Pipe()
        process = spawning.Process(target=_answer_calls, args=(theirs,), daemon=True)
        with theirs:
            process.start()
        self._line = self._ending.enter_context(ours)
        self._ending.callback(process.join)
        self._ending.callback(process.kill)
        return ours

    def close(self) -> None:
        self._line = None
        self._ending.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _answer_calls(line: Any) -> None:
    """Until the parent has gone. Ctrl+C is the parent's affair."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, ConnectionError):
        while True:
            function, arguments = line.recv()
            try:
                line.send(function(*arguments))
            except Refusal as refusal:
                line.send(refusal)
