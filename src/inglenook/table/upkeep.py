"""What a server does between requests: follow other processes, free memory, back up."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from inglenook.core import limits
from inglenook.core.refusal import Refusal
from inglenook.store.backups import back_up_if_due, discard_expired
from inglenook.store.database import cause_of
from inglenook.store.deleting import AbandonedImports
from inglenook.table.tables import Tables

POLL_SECONDS = 1.0
_LISTEN_SECONDS = 0.25
_TIDY_SECONDS = 60.0
_log = logging.getLogger("inglenook")


@contextmanager
def upkeep(tables: Tables) -> Iterator[None]:
    stop = threading.Event()
    chores: list[tuple[str, Callable[[], None], float]] = [
        ("Checking the database", lambda: _poll(tables), POLL_SECONDS),
        ("The automatic backup", lambda: _tidy(tables), _TIDY_SECONDS),
        ("Clearing away imports", AbandonedImports(tables.store.database).sweep, _TIDY_SECONDS),
    ]
    if tables.store.wakeups.possible:
        chores.append(("Listening to other servers", lambda: _listen(tables, stop), 1.0))
    threads = [threading.Thread(target=repeat, args=(*c, stop), daemon=True) for c in chores]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def repeat(name: str, chore: Callable[[], None], pause: float, stop: threading.Event) -> None:
    """No failure ends a chore, and a run of failures is reported once."""
    failing = False
    while not stop.is_set():
        try:
            chore()
            failing = False
        except Exception as error:
            if not failing:
                unforeseen = not isinstance(error, Refusal | OSError)
                cause = cause_of(error)
                _log.warning(
                    "%s failed, and will be retried: %s.", name, cause, exc_info=unforeseen
                )
            failing = True
        stop.wait(pause)


def _poll(tables: Tables) -> None:
    """A table that nobody watches catches up when it is next opened."""
    watched = {id: table for id, table in tables.in_memory().items() if table.is_watched}
    versions = tables.store.versions(list(watched))
    for campaign, table in watched.items():
        if versions.get(campaign) != table.version:
            with suppress(Refusal):
                table.refresh()


def _listen(tables: Tables, stop: threading.Event) -> None:
    for campaign in tables.store.wakeups.listen(_LISTEN_SECONDS, stop):
        if not campaign:
            _poll(tables)
        elif (table := tables.in_memory().get(campaign)) and table.is_watched:
            with suppress(Refusal):
                table.refresh()


def _tidy(tables: Tables) -> None:
    tables.release_idle(limits.IDLE_MINUTES * 60)
    tables.store.database.checkpoint()
    discard_expired(tables.store.database, tables.chance.now())
    if tables.store.database.file:
        back_up_if_due(tables.store.database, tables.chance.now())
