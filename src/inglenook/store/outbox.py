"""The outbox in the database: a queue for each recipient, which one process serves at a time.

Every write holds its campaign's lock, as a commit does. Times are seconds since the epoch.
"""

import json
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from inglenook.core import limits
from inglenook.store.database import Database
from inglenook.store.protocol import Message
from inglenook.store.schema import campaigns, outbox

LEASE_SECONDS = 30.0
_POSITIONS_IN_COMMIT = 100_000
_PENDING = outbox.c.due.is_not(None)
_ROW = [outbox.c[key] == sa.bindparam(f"its_{key}") for key in ("campaign", "recipient", "subject")]
_FIND = sa.select(outbox).where(*_ROW)
_ADD = outbox.insert()
_CHANGE = outbox.update().where(*_ROW)
_REMOVE = outbox.delete().where(*_ROW)


class Queue(NamedTuple):
    campaign: str
    recipient: str

    def row(self, subject: str) -> dict[str, str]:
        return {
            "its_campaign": self.campaign,
            "its_recipient": self.recipient,
            "its_subject": subject,
        }

    def rows(self) -> sa.ColumnElement[bool]:
        return (outbox.c.campaign == self.campaign) & (outbox.c.recipient == self.recipient)


class Claim(NamedTuple):
    """A queue's first message, leased to this process."""

    queue: Queue
    subject: str
    body: Any
    handle: Any
    revision: int
    tries: int


class Failure(NamedTuple):
    recipient: str
    subject: str
    cause: str
    at: datetime
    retrying: bool
    kept: bool
    """The message is still there, so it can be tried again."""


def save_messages(
    connection: sa.Connection, campaign: str, messages: Sequence[Message], revision: int
) -> None:
    for position, message in enumerate(messages, revision * _POSITIONS_IN_COMMIT):
        key = Queue(campaign, message.recipient).row(message.subject)
        known = connection.execute(_FIND, key).first()
        if message.corrects and not known:
            continue
        values: dict[str, Any] = {"body": json.dumps(message.body), "revision": revision}
        if not known or known.due is None:
            values |= {"position": position, "due": time.time() + message.delay, "tries": 0}
        elif not message.corrects:
            values["position"] = position
        if known:
            connection.execute(_CHANGE, key | values)
        else:
            names = {"recipient": message.recipient, "subject": message.subject}
            connection.execute(_ADD, {"campaign": campaign, "lease": 0, **names, **values})


class Outbox:
    def __init__(self, database: Database) -> None:
        self.stirred = threading.Event()
        """Set when this process has saved something to send."""
        self._database = database

    def heads(self) -> dict[Queue, float]:
        """Each queue that holds anything, and when its first message may be claimed."""
        names = outbox.c["campaign", "recipient"]
        position = sa.func.min(outbox.c.position).label("position")
        lease = sa.func.max(outbox.c.lease).label("lease")
        first = sa.select(*names, position, lease).where(_PENDING).group_by(*names).subquery()
        same = (outbox.c[key] == first.c[key] for key in ("campaign", "recipient", "position"))
        query = sa.select(*names, outbox.c.due, first.c.lease).where(_PENDING, *same)
        with self._database.one_statement() as connection:
            return {Queue(*row[:2]): max(row[2:]) for row in connection.execute(query)}

    def claim(self, queue: Queue) -> Claim | None:
        now, pending = time.time(), sa.select(outbox).where(queue.rows(), _PENDING)
        with self._locked(queue.campaign) as connection:
            row = connection.execute(pending.order_by(outbox.c.position).limit(1)).first()
            leased = connection.execute(pending.where(outbox.c.lease > now)).first()
            if row is None or row.due > now or leased:
                return None
            connection.execute(_CHANGE, {**queue.row(row.subject), "lease": now + LEASE_SECONDS})
        body, handle = json.loads(row.body), json.loads(row.handle or "null")
        return Claim(queue, row.subject, body, handle, row.revision, row.tries)

    def keep(self, claim: Claim, handle: Any) -> None:
        """Save how far a delivery has come, and renew its lease."""
        values = {"handle": json.dumps(handle), "lease": time.time() + LEASE_SECONDS}
        with self._locked(claim.queue.campaign) as connection:
            connection.execute(_CHANGE, {**claim.queue.row(claim.subject), **values})

    def finish(self, claim: Claim, handle: Any) -> None:
        """A message that was rewritten while on its way stays, to be delivered again."""
        key = claim.queue.row(claim.subject)
        values = {"handle": json.dumps(handle), "lease": 0, "tries": 0, "failure": None}
        with self._locked(claim.queue.campaign) as connection:
            row = connection.execute(_FIND, key).first()
            if row and row.revision != claim.revision:
                connection.execute(_CHANGE, {**key, **values})
            elif handle:
                connection.execute(_CHANGE, {**key, **values, "body": None, "due": None})
            else:
                connection.execute(_REMOVE, key)

    def fail(self, claim: Claim, cause: str, retry_in: float | None) -> None:
        """Without `retry_in` it is given up, unless it was rewritten, and its queue moves on."""
        now, key = time.time(), claim.queue.row(claim.subject)
        due = None if retry_in is None else now + retry_in
        values = {"due": due, "tries": claim.tries + 1, "failure": cause, "failed_at": now}
        with self._locked(claim.queue.campaign) as connection:
            row = connection.execute(_FIND, key).first()
            if row and row.revision != claim.revision and due is None:
                values = {"tries": 0}
            connection.execute(_CHANGE, {**key, **values, "lease": 0})

    def close(self, claim: Claim, cause: str) -> None:
        """Empty the queue of a recipient that has gone. Only the cause stays, if there is one."""
        others = outbox.c.subject != claim.subject if cause else sa.true()
        last = {"body": None, "handle": None, "due": None, "lease": 0}
        with self._locked(claim.queue.campaign) as connection:
            connection.execute(outbox.delete().where(claim.queue.rows(), others))
            failure = {"failure": cause, "failed_at": time.time()}
            connection.execute(_CHANGE, {**claim.queue.row(claim.subject), **last, **failure})

    def withdraw(self, queue: Queue, due_by: float) -> None:
        unclaimed = outbox.c.lease <= time.time()
        with self._locked(queue.campaign) as connection:
            withdrawn = outbox.delete().where(queue.rows(), outbox.c.due <= due_by, unclaimed)
            connection.execute(withdrawn)

    def failures(self, campaign: str) -> list[Failure]:
        """The latest first."""
        failed = sa.select(outbox).filter_by(campaign=campaign).where(outbox.c.failure != "")
        latest = failed.order_by(outbox.c.failed_at.desc()).limit(limits.FAILURES_SHOWN)
        with self._database.one_statement() as connection:
            return [
                Failure(
                    row.recipient,
                    row.subject,
                    row.failure,
                    datetime.fromtimestamp(row.failed_at, UTC),
                    retrying=row.due is not None,
                    kept=row.body is not None,
                )
                for row in connection.execute(latest)
            ]

    def waiting(self, campaign: str) -> int:
        count = sa.select(sa.func.count()).where(outbox.c.campaign == campaign, _PENDING)
        with self._database.one_statement() as connection:
            return connection.scalar(count) or 0

    def retry(self, campaign: str) -> None:
        """Try at once whatever has failed and is still there, and forget the other failures."""
        failed = (outbox.c.campaign == campaign) & (outbox.c.failure != "")
        with self._locked(campaign) as connection:
            connection.execute(outbox.delete().where(failed, outbox.c.body.is_(None)))
            again = outbox.update().where(failed).values(due=time.time(), tries=0, failure=None)
            connection.execute(again)
        self.stirred.set()

    @contextmanager
    def _locked(self, campaign: str) -> Iterator[sa.Connection]:
        with self._database.writing() as connection:
            connection.execute(sa.select(campaigns.c.id).filter_by(id=campaign).with_for_update())
            yield connection
