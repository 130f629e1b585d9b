"""How often one client may ask. Each server process counts for itself."""

import math
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from inglenook.core import limits
from inglenook.core.refusal import Refusal
from inglenook.core.words import count_of

_SECONDS = {"a minute": 60, "an hour": 3600}


class TooOften(Refusal):
    def __init__(self, message: str, seconds: int) -> None:
        super().__init__("too_often", f"{message} Try again in {count_of(seconds, 'second')}.")
        self.seconds = seconds


class Rate:
    """An allowance that may be spent at once, and comes back evenly over its period."""

    def __init__(self, most: int, what: str, period: str) -> None:
        self._limit = f"The limit is {most:,} {what} {period}."
        self._period = _SECONDS[period]
        self._each = self._period / most
        self._lock = threading.Lock()
        self._whole_again: dict[str, float] = {}
        self._sweep_at = 0.0

    def spend(self, who: str) -> None:
        now = monotonic()
        with self._lock:
            if now > self._sweep_at:
                self._whole_again = {k: at for k, at in self._whole_again.items() if at > now}
                self._sweep_at = now + self._period
            whole_again = max(self._whole_again.get(who, now), now) + self._each
            if (early := whole_again - now - self._period) > 1e-6:
                raise TooOften(self._limit, math.ceil(early))
            self._whole_again[who] = whole_again


class Rates:
    def __init__(self) -> None:
        self.requests = Rate(limits.REQUESTS_PER_MINUTE, "requests", "a minute")
        self.commands = Rate(limits.COMMANDS_PER_MINUTE, "commands", "a minute")
        self.new_campaigns = Rate(limits.NEW_CAMPAIGNS_PER_HOUR, "new campaigns", "an hour")
        self.guesses_at_seat = Rate(limits.GUESSES_PER_SEAT_PER_HOUR, "tries at a seat", "an hour")
        self.guesses = Rate(limits.GUESSES_PER_ADDRESS_PER_HOUR, "passphrases", "an hour")
        self._sockets: Counter[str] = Counter()

    @contextmanager
    def socket_of(self, device: str) -> Iterator[None]:
        """Only the event loop may call this."""
        if self._sockets[device] >= limits.SOCKETS_PER_DEVICE:
            message = f"A device shows at most {limits.SOCKETS_PER_DEVICE} screens of one table."
            raise Refusal("too_many_sockets", f"{message} Close some tabs.")
        self._sockets[device] += 1
        try:
            yield
        finally:
            self._sockets -= Counter([device])
