"""Connections and transactions, the same on SQLite and PostgreSQL."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

import sqlalchemy as sa
from platformdirs import user_data_path

from inglenook.core.extras import how_to_get
from inglenook.core.files import trying_to
from inglenook.core.refusal import Refusal, Unavailable

_PATIENCE_SECONDS = 10
_ADVISORY_LOCK = int.from_bytes(b"inglenk")
# Without these, a server that vanishes without a word is waited for during many minutes.
_POSTGRES_TIMEOUTS = {
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
}


def data_folder() -> Path:
    return user_data_path("inglenook", appauthor=False)


def file_at(location: str) -> Path:
    # pathlib's own raises for a name such as ~old.db.
    return Path(os.path.expanduser(location)).absolute()  # noqa: PTH111


class Database:
    """`location` is an SQLite file's path, or a postgresql:// URL. Opening changes nothing."""

    def __init__(self, location: str) -> None:
        self.file: Path | None = None
        self._one_writer: AbstractContextManager[object] = nullcontext()
        if "://" in location:
            self.engine = _postgres_engine(location)
        else:
            self.file = file_at(location)
            self.engine = _sqlite_engine(self.file)
            self._one_writer = threading.Lock()

    def __str__(self) -> str:
        return str(self.file or f"the PostgreSQL database {self.engine.url.database or ''}".strip())

    def beside(self, name: str) -> Path:
        """Where to keep something that belongs with the database but not in it."""
        if self.file is None:
            return data_folder() / name
        if self.file.suffix == ".db":
            return self.file.with_suffix(f".{name}")
        return self.file.with_name(f"{self.file.name}-{name}")

    @contextmanager
    def one_statement(self) -> Iterator[sa.Connection]:
        """For a single statement, which needs no transaction."""
        with self._refusing(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """Every query inside sees the database as of one moment."""
        begin = "BEGIN" if self.file else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        with self.one_statement() as connection:
            connection.exec_driver_sql(begin)
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """All or nothing, and on disk when the block ends."""
        with self._one_writer, self._refusing(), self.engine.begin() as connection:
            if self.file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def alone(self) -> Iterator[sa.Connection]:
        """As `writing`, while no other process is inside this block."""
        with self.writing() as connection:
            if not self.file:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
            yield connection

    def write_ahead(self) -> None:
        """Let an SQLite file be read while it is written. The file remembers this."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self.file:
            with self.one_statement() as connection:
                try:
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                    return
                except sa.exc.OperationalError as error:
                    # SQLite does not wait for a lock here, as it does elsewhere.
                    if "locked" not in cause_of(error) or time.monotonic() > deadline:
                        raise
            time.sleep(0.02)

    def checkpoint(self) -> None:
        """Empty SQLite's -wal, which still holds whatever was deleted. A long reader defers it."""
        if self.file:
            with suppress(Unavailable), self._one_writer, self.one_statement() as connection:
                connection.exec_driver_sql("PRAGMA busy_timeout = 250")
                try:
                    connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    connection.exec_driver_sql(f"PRAGMA busy_timeout = {_PATIENCE_SECONDS * 1000}")

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except sa.exc.IntegrityError:
            raise
        except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
            # PostgreSQL's words for a failed connection name its host and user: not for players.
            answered = self.file or getattr(getattr(error, "orig", None), "sqlstate", None)
            cause = cause_of(error) if answered else "it does not answer"
            message = f"The server's database failed: {cause}. Try again when it is back."
            raise Unavailable("database_unavailable", message) from error


def cause_of(error: BaseException) -> str:
    """The driver's own words for a failure, without the statement or its data."""
    if isinstance(error, Unavailable) and error.__cause__:
        error = error.__cause__
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    words = str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")
    return f"{words} (is the disk full?)" if words == "disk I/O error" else words


def _sqlite_engine(file: Path) -> sa.Engine:
    with trying_to(f"use {file.parent}", "bad_database"):
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
    # The driver's own transactions leave DDL outside, so we issue every BEGIN ourselves.
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(file)),
        connect_args={"isolation_level": None, "timeout": _PATIENCE_SECONDS},
        max_overflow=-1,
        pool_use_lifo=True,
        hide_parameters=True,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        # Without fullfsync, macOS leaves what it has synced in the drive's cache.
        connection.execute("PRAGMA synchronous = FULL")
        for switch in ("fullfsync", "foreign_keys", "secure_delete"):
            connection.execute(f"PRAGMA {switch} = ON")

    return engine


def _postgres_engine(location: str) -> sa.Engine:
    if not location.startswith(("postgresql://", "postgres://")):
        raise Refusal("bad_database", "A database is a file's path or a postgresql:// URL.")
    try:
        url = sa.make_url(location).set(drivername="postgresql+psycopg")
        url = url.set(query={**_POSTGRES_TIMEOUTS, **url.query})
        return sa.create_engine(
            url,
            # Behind a pooler, the next transaction may get a session that has prepared nothing.
            connect_args={"prepare_threshold": None},
            pool_pre_ping=True,
            pool_timeout=_PATIENCE_SECONDS,
            hide_parameters=True,
        )
    except ImportError as error:
        message = f"PostgreSQL needs psycopg. {how_to_get('postgres')}"
        raise Refusal("bad_database", message) from error
    except (ValueError, sa.exc.ArgumentError) as error:
        raise Refusal("bad_database", "The database's URL is malformed.") from error
