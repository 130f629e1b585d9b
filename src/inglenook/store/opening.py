"""Opening a database: checked first, made private, and upgraded only for a server."""

import shutil
import time
from contextlib import closing, suppress
from typing import Literal

import sqlalchemy as sa

from inglenook.core.files import trying_to
from inglenook.core.refusal import Refusal, Unavailable
from inglenook.store import schema
from inglenook.store.backups import back_up, dated_file, discard_twins
from inglenook.store.database import Database, cause_of, data_folder, file_at
from inglenook.store.migrating import create, upgrade, version_of

IfOlder = Literal["refuse", "read", "upgrade"]
"""What to do with an older Inglenook's database. Listings, logs and records read as they are."""

OTHERS_LEAVE_SECONDS = 4.0
_KEPT_BESIDE = ("secret", "reach", "discord", "backups")
_LAST_TO_SHARE_FILES = 4
_BEFORE_UPGRADE = "before-upgrade"
# A server asks something every second. A pooler's spare sessions ask nothing.
_BUSY_SESSIONS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND pid != pg_backend_pid()
        AND backend_type = 'client backend' AND wait_event IS DISTINCT FROM 'advisory'
        AND state_change > clock_timestamp() - interval '2 seconds'
"""


def open_database(location: str, if_older: IfOlder, create: bool) -> Database:
    if not (create or "://" in location or file_at(location).exists()):
        raise Refusal("bad_database", f"There is no database at {location}.")
    database = Database(location)
    try:
        _prepare(database, if_older)
    except BaseException as error:
        database.close()
        if isinstance(error, Unavailable):
            raise _cannot_open(database, error) from error
        raise
    return database


def copy_shared_files(database: Database) -> None:
    """club.monday and club.friday once shared club.secret and the rest. Each gets a copy."""
    if not (database.file and database.file.suffix != ".db" and database.file.is_file()):
        return
    with suppress(Unavailable), closing(database):
        for name in _KEPT_BESIDE if 0 < _version(database) <= _LAST_TO_SHARE_FILES else ():
            shared, own = database.file.with_suffix(f".{name}"), database.beside(name)
            with trying_to(f"copy {shared} to {own}", "bad_database"):
                if shared.is_dir():
                    shutil.copytree(shared, own, dirs_exist_ok=True)
                elif shared.exists():
                    shutil.copy(shared, own)


def _version(database: Database) -> int:
    with database.reading() as connection:
        return version_of(database, connection)


def _prepare(database: Database, if_older: IfOlder) -> None:
    version = _version(database)
    _keep_private(database)
    if 0 < version < schema.VERSION:
        if if_older == "read":
            return
        if if_older == "refuse":
            message = f"An older Inglenook wrote {database}. Start this one once, to upgrade it."
            raise Refusal("older_version", message)
        _wait_for_others_to_leave(database)
    database.write_ahead()
    if version == schema.VERSION:
        return
    with database.alone() as connection:
        # Another server may have done it while this one waited.
        version = version_of(database, connection)
        if version == 0:
            create(connection)
        elif version < schema.VERSION:
            back_up(database, file := dated_file(database, _BEFORE_UPGRADE))
            # An upgrade that fails is tried again at every start.
            discard_twins(file, _BEFORE_UPGRADE, database)
            upgrade(connection, schema.VERSION)


def _keep_private(database: Database) -> None:
    """Of a folder that the owner named, only our own files are touched."""
    ours = [database.beside(name) for name in (*_KEPT_BESIDE, "running")]
    if file := database.file:
        ours += [file.with_name(file.name + end) for end in ("", "-wal", "-shm")]
    if file is None or file.parent == data_folder():
        ours.append(data_folder())
    for path in ours:
        for each in (path, *(inside for inside in path.glob("*") if not inside.is_symlink())):
            # It may be missing, another account's, or on a disk that has no permissions.
            with suppress(OSError):
                each.chmod(each.stat().st_mode & 0o700)


def _wait_for_others_to_leave(database: Database) -> None:
    """Or for one of them, a server that starts with this one, to do the upgrade."""
    deadline = time.monotonic() + OTHERS_LEAVE_SECONDS
    while _version(database) < schema.VERSION and _is_in_use(database):
        if time.monotonic() > deadline:
            message = (
                f"{database} needs an upgrade, but another program has it open. "
                "Quit the older Inglenook, and start this one again. Nothing was changed."
            )
            raise Refusal("database_in_use", message)
        database.close()
        time.sleep(0.2)


def _is_in_use(database: Database) -> bool:
    if database.file is None:
        with database.alone() as connection:
            return bool(connection.exec_driver_sql(_BUSY_SESSIONS).scalar())
    with database.one_statement() as connection:
        try:
            # SQLite gives up its -wal only for the last connection.
            connection.exec_driver_sql("PRAGMA journal_mode = DELETE")
        except sa.exc.OperationalError as error:
            if "locked" not in cause_of(error):
                raise
            return True
    return False


def _cannot_open(database: Database, error: Unavailable) -> Refusal:
    cause, backups = cause_of(error), database.beside("backups")
    message = f"Cannot open {database}: {cause}."
    if ("malformed" in cause or "not a database" in cause) and backups.is_dir():
        message += f" Move it aside, and run `inglenook restore` on a file from {backups}."
    return Refusal("bad_database", message)
