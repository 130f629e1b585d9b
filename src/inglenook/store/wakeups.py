"""Telling other processes at once that a campaign has changed. Only PostgreSQL can."""

import secrets
import threading
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa

from inglenook.store.database import Database

_CHANNEL = "inglenook"
_NOTIFY = sa.select(sa.func.pg_notify(_CHANNEL, sa.bindparam("payload")))
_SESSION = sa.select(sa.func.pg_backend_pid())


class Wakeups:
    """A wake-up can be lost, so whoever listens must also poll."""

    def __init__(self, database: Database) -> None:
        self.possible = database.file is None
        self._database = database
        self._sender = secrets.token_hex(8)

    def send(self, connection: sa.Connection, campaign: str) -> None:
        """It goes out if and when the connection's transaction commits."""
        if self.possible:
            connection.execute(_NOTIFY, {"payload": f"{self._sender} {campaign}"})

    def listen(self, seconds: float, stop: threading.Event) -> Iterator[str]:
        """Each campaign that another process changes, after an empty id for having begun."""
        with self._database.one_statement() as connection:
            driver: Any = connection.connection.driver_connection
            try:
                # A pooler greets us under a number of its own. It would lend the listening
                # session to others, on whose connections unread wake-ups would pile up.
                if connection.scalar(_SESSION) == driver.info.backend_pid:
                    connection.exec_driver_sql(f"LISTEN {_CHANNEL}")
                connection.commit()
                yield ""
                while not stop.is_set():
                    for wakeup in driver.notifies(timeout=seconds):
                        sender, _, campaign = wakeup.payload.partition(" ")
                        if sender != self._sender:
                            yield campaign
            except driver.Error as error:
                raise sa.exc.OperationalError(None, None, error) from error
            finally:
                # Back in the pool it would go on collecting wake-ups.
                connection.invalidate()
