"""Connections and transactions, the same on SQLite and PostgreSQL."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

import sqlalchemy as sa

from inglenook.core.refusal import Refusal, Unavailable


class Database:
    """`location` is an SQLite file's path, or a postgresql:// URL."""

    def __init__(self, location: str) -> None:
        self.file: Path | None = None
        self._one_writer: AbstractContextManager[object] = nullcontext()
        if "://" in location:
            self.engine = _postgres_engine(location)
        else:
            self.file = Path(location).expanduser()
            self.engine = _sqlite_engine(self.file)
            self._one_writer = threading.Lock()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """Every query inside sees the database as of one moment."""
        begin = "BEGIN" if self.file else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        with _refusing(), self.engine.connect() as connection:
            connection.exec_driver_sql(begin)
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """All or nothing, and on disk when the block ends."""
        with self._one_writer, _refusing(), self.engine.begin() as connection:
            if self.file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def close(self) -> None:
        self.engine.dispose()


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except (sa.exc.IntegrityError, sa.exc.ProgrammingError):
        raise
    except sa.exc.DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise Unavailable("database_unavailable", f"The database failed: {cause}.") from error


def _sqlite_engine(file: Path) -> sa.Engine:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal("bad_database", f"Cannot use {file.parent}: {error.strerror}.") from error
    # The driver's own transactions leave DDL outside, so we issue every BEGIN ourselves.
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(file)),
        connect_args={"isolation_level": None, "timeout": 10},
        max_overflow=-1,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgres_engine(location: str) -> sa.Engine:
    if not location.startswith(("postgresql://", "postgres://")):
        raise Refusal("bad_database", "A database is a file's path or a postgresql:// URL.")
    try:
        url = sa.make_url(location).set(drivername="postgresql+psycopg")
        return sa.create_engine(url, pool_pre_ping=True, connect_args={"connect_timeout": 5})
    except ImportError as error:
        message = 'PostgreSQL needs the postgres extra: pip install ".[postgres]".'
        raise Refusal("bad_database", message) from error
    except (ValueError, sa.exc.ArgumentError) as error:
        raise Refusal("bad_database", "The database's URL is malformed.") from error
