"""Backups. From either database a backup is one SQLite file, itself fit to be served."""

import filecmp
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from inglenook.campaign.practice import is_practice
from inglenook.core import limits
from inglenook.core.files import UNFINISHED, whole_file
from inglenook.core.refusal import Refusal, Unavailable
from inglenook.store import schema
from inglenook.store.database import Database, cause_of
from inglenook.store.links import access_of, pack_links
from inglenook.store.migrating import upgrade, version_of

DELETED = "deleted"
STRANGER_DELETED = f"stranger-{DELETED}"
_AUTOMATIC = "automatic"
DATED = "%Y-%m-%d-%H%M%S"
_ROWS_AT_ONCE = 2_000
_PICTURES_AT_ONCE = 10


def dated_file(database: Database, occasion: str, now: datetime | None = None) -> Path:
    """A free name in the database's folder of backups. Names sort by their time, in UTC."""
    now, folder = now or datetime.now(UTC), database.beside("backups")
    while (file := folder / f"{now:{DATED}}-{occasion}.db").exists():
        now += timedelta(seconds=1)
    return file


def back_up(database: Database, file: Path, only: str | None = None) -> None:
    """Every campaign, or `only` one, as of one moment. `file` appears whole or not at all."""
    try:
        if file.exists():
            raise Refusal("file_exists", f"{file} exists already. Name a new file.")
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        with whole_file(file) as draft:
            copy_database(database, draft, only)
            pack_links(database, draft)
    except (OSError, Unavailable) as error:
        raise Refusal("backup_failed", f"Cannot back up to {file}: {cause_of(error)}.") from error


def copy_database(database: Database, file: Path, only: str | None = None) -> None:
    if database.file and only is None:
        with database.one_statement() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(file),))
        return
    with closing(Database(str(file))) as copy, database.reading() as old, copy.writing() as new:
        # Just before a migration, the tables are not yet those of `schema`.
        upgrade(new, version_of(database, old))
        tables = sa.MetaData()
        tables.reflect(new, only=lambda name, _: name != schema.VERSION_TABLE)
        for table in tables.sorted_tables:
            rows = sa.select(table)
            if only and table.name != schema.revoked.name:
                owner = table.c["id" if table.name == "campaigns" else "campaign"]
                rows = rows.where(owner == only)
            copy_rows(old, rows, new, table)


def copy_rows(
    source: sa.Connection, rows: sa.Executable, target: sa.Connection, table: sa.Table
) -> None:
    at_once = _PICTURES_AT_ONCE if table.name == schema.pictures.name else _ROWS_AT_ONCE
    found = source.execute(rows, execution_options={"yield_per": at_once})
    for some in found.mappings().partitions(at_once):
        target.execute(table.insert(), [dict(row) for row in some])


def lock_as_backed_up(
    writing: sa.Connection, database: Database, ids: list[str], file: Path, only: str | None = None
) -> None:
    """Lock these campaigns. `file` was made while others could play, so it may need making anew."""
    chosen = sa.select(schema.campaigns).where(schema.campaigns.c.id.in_(ids), schema.LISTED)
    if not set(map(tuple, writing.execute(chosen.with_for_update()))) <= _campaigns_in(file):
        file.unlink(missing_ok=True)
        back_up(database, file, only)


def back_up_if_due(database: Database, now: datetime) -> None:
    lately = now - timedelta(minutes=limits.BACKUP_EVERY_MINUTES)
    if not any(file.name > f"{lately:{DATED}}~" for file in _automatic_until(now, database)):
        current_backup(database, now)


def current_backup(database: Database, now: datetime) -> Path | None:
    """An automatic backup of the present state, made if need be. Lessons alone get none."""
    played = sa.select(schema.campaigns).where(schema.LISTED)
    with database.one_statement() as connection:
        current = {tuple(row) for row in connection.execute(played) if not is_practice(row.id)}
    if not current:
        return None
    past = _automatic_until(now, database)
    if past and current == {row for row in _campaigns_in(past[-1]) if not is_practice(row[0])}:
        access = rows_in(past[-1], "SELECT id FROM revoked UNION SELECT server FROM links")
        if {each for (each,) in access} == access_of(database):
            return past[-1]
    past.append(dated_file(database, _AUTOMATIC, now))
    back_up(database, past[-1])
    last_of_day = list({file.name[:10]: file for file in past}.values())
    kept = {*past[-limits.BACKUPS_RECENT :], *last_of_day[-limits.BACKUPS_DAILY :]}
    for file in set(past) - kept:
        file.unlink(missing_ok=True)
    return past[-1]


def discard_expired(database: Database, now: datetime) -> None:
    """Deleted campaigns that have had their time, and the drafts of a server that was killed."""
    oldest = now - timedelta(days=limits.DELETED_DAYS)
    strangers = _made_on(STRANGER_DELETED, database)
    # Or making and deleting campaigns would be a way round the quota.
    surplus = set(strangers[: -limits.STRANGERS_CAMPAIGNS])
    for file in (*_made_on(DELETED, database), *strangers):
        if file in surplus or file.name < f"{oldest:{DATED}}":
            file.unlink(missing_ok=True)
    for draft in database.beside("backups").glob(f"{UNFINISHED}*"):
        if draft.stat().st_mtime < (now - timedelta(days=1)).timestamp():
            shutil.rmtree(draft)


def discard_twins(file: Path, occasion: str, database: Database) -> None:
    for earlier in set(_made_on(occasion, database)) - {file}:
        if filecmp.cmp(earlier, file, shallow=False):
            earlier.unlink(missing_ok=True)


def _made_on(occasion: str, database: Database) -> list[Path]:
    return sorted(database.beside("backups").glob(f"????-??-??-??????-{occasion}.db"))


def _automatic_until(now: datetime, database: Database) -> list[Path]:
    """One dated in the future, by a clock that was wrong, must not put off all others."""
    soon = now + timedelta(minutes=1)
    return [file for file in _made_on(_AUTOMATIC, database) if file.name < f"{soon:{DATED}}"]


def rows_in(backup: Path, query: str, *parameters: object) -> list[Any]:
    """Read in place, so `query` must suit every version's tables. A damaged file has none."""
    in_place = f"{backup.as_uri()}?mode=ro&immutable=1"
    try:
        with closing(sqlite3.connect(in_place, uri=True)) as connection:
            return connection.execute(query, parameters).fetchall()
    except sqlite3.DatabaseError:
        return []


def _campaigns_in(backup: Path) -> set[tuple[Any, ...]]:
    """None, if an older version made it."""
    columns = ", ".join(schema.campaigns.c.keys())
    query = f"SELECT {columns} FROM campaigns, {schema.VERSION_TABLE} WHERE version_num = ?"
    return set(rows_in(backup, query, str(schema.VERSION)))
