"""Delivering the outbox. Each queue gets a thread, so a service that hangs holds up only itself."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

from inglenook.campaign.seats.devices import Device
from inglenook.core import limits
from inglenook.core.refusal import Missing, Unavailable
from inglenook.store.outbox import Claim, Queue
from inglenook.table.table import Table
from inglenook.table.tables import Tables
from inglenook.table.upkeep import repeat

POLL_SECONDS = 1.0
FIRST_RETRY_SECONDS = 1.0
_LONGEST_RETRY_SECONDS = 3600.0
_QUEUES_AT_ONCE = 16
_PARTING_SECONDS = 1.0
_log = logging.getLogger("inglenook")


class Delivery(NamedTuple):
    table: Table
    address: str
    """What follows the colon in its recipient."""
    subject: str
    body: Any
    handle: Any
    """What the last delivery under this subject returned or kept, or None."""
    keep: Callable[[Any], None]
    """Saves a handle part-way, so that a retry need not begin again."""


Carrier = Callable[[Delivery], Any]
"""Delivers, or raises `Undelivered`. It returns a handle, as JSON data, or None to keep nothing."""


class Undelivered(Exception):
    """It will be tried again. The cause is shown to hosts, so it names no address."""

    def __init__(self, cause: str, retry_after: float = 0) -> None:
        self.cause = cause
        self.retry_after = retry_after


class Rejected(Undelivered):
    """This message would fail again, but the next may not."""


class Gone(Undelivered):
    """The recipient is no more, and its queue goes. With no cause, hosts are not told."""


class Courier:
    """`carriers` are by what precedes the colon in a recipient. Other queues are left alone."""

    def __init__(self, tables: Tables, carriers: Mapping[str, Carrier]) -> None:
        self._tables = tables
        self._outbox = tables.store.outbox
        self._carriers = carriers
        self._serving: dict[Queue, threading.Thread] = {}
        self._stopping = threading.Event()
        self._stopped = False

    @contextmanager
    def running(self) -> Iterator[None]:
        """A delivery that outlasts this block is made again once its lease has run out."""
        # With a pause between rounds, or every tap would set one off.
        chore = "Sending messages", self._make_round, POLL_SECONDS / 4, self._stopping
        rounds = threading.Thread(target=repeat, args=chore, daemon=True)
        rounds.start()
        try:
            yield
        finally:
            self._stopping.set()
            self._outbox.stirred.set()
            rounds.join()
            deadline = time.monotonic() + _PARTING_SECONDS
            for thread in self._serving.values():
                thread.join(max(0, deadline - time.monotonic()))
            self._stopped = True

    def _make_round(self) -> None:
        self._outbox.stirred.clear()
        if not self._stopping.is_set():
            self._outbox.stirred.wait(min(POLL_SECONDS, self._start_due() - time.time()))

    def _start_due(self) -> float:
        """Returns when the next queue falls due."""
        self._serving = {queue: t for queue, t in self._serving.items() if t.is_alive()}
        heads, now = self._outbox.heads(), time.time()
        # Somewhat early, since another server, which cannot see who is looking here, may send it.
        early = now + 2 * POLL_SECONDS
        for queue in sorted(heads, key=heads.__getitem__):
            carrier = self._carriers.get(queue.recipient.partition(":")[0])
            free = queue not in self._serving and len(self._serving) < _QUEUES_AT_ONCE
            if heads[queue] <= early and self._is_looking(queue):
                self._outbox.withdraw(queue, early)
            elif carrier and free and heads[queue] <= now:
                thread = threading.Thread(target=self._serve, args=(queue, carrier), daemon=True)
                self._serving[queue] = thread
                thread.start()
        return min((due for due in heads.values() if due > now), default=now + POLL_SECONDS)

    def _is_looking(self, queue: Queue) -> bool:
        """It is a device's, whose player has the table in front of them on any device."""
        table = self._tables.in_memory().get(queue.campaign)
        if table is None:
            return False
        device = table.live.state.records.of(Device).get(queue.recipient.partition(":")[2])
        return device is not None and device.seat in table.presence

    def _serve(self, queue: Queue, carrier: Carrier) -> None:
        with suppress(Unavailable):
            while not self._stopping.is_set() and (claim := self._outbox.claim(queue)):
                settle = self._deliver(claim, carrier)
                if not self._stopped:
                    settle()
        # What it has put off may fall due before the next round.
        self._outbox.stirred.set()

    def _deliver(self, claim: Claim, carrier: Carrier) -> Callable[[], None]:
        """Returns what is to be written down about it."""
        outbox, (campaign, recipient) = self._outbox, claim.queue
        address, keep = recipient.partition(":")[2], partial(outbox.keep, claim)
        try:
            table = self._tables.open(campaign)
            delivery = Delivery(table, address, claim.subject, claim.body, claim.handle, keep)
            return partial(outbox.finish, claim, carrier(delivery))
        except Gone as gone:
            return partial(outbox.close, claim, gone.cause)
        except Rejected as rejection:
            return partial(outbox.fail, claim, rejection.cause, None)
        except Undelivered as failure:
            return partial(outbox.fail, claim, failure.cause, _pause(claim, failure.retry_after))
        except (Missing, Unavailable) as refusal:
            return partial(outbox.fail, claim, refusal.message, _pause(claim, 0))
        except Exception:
            _log.exception("A message could not be sent.")
            return partial(outbox.fail, claim, "Inglenook failed. The server’s log says how.", None)


def _pause(claim: Claim, asked: float) -> float | None:
    if claim.tries + 1 >= limits.DELIVERY_TRIES:
        return None
    return asked or min(FIRST_RETRY_SECONDS * 2.0**claim.tries, _LONGEST_RETRY_SECONDS)
