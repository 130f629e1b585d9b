"""Putting campaigns back as a backup has them, under the eyes of running servers."""

import json
import tempfile
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sa

from inglenook.campaign.bin import Binned
from inglenook.campaign.by_post.pace import Waits
from inglenook.campaign.catalogue import RECORDS
from inglenook.campaign.records import CAMPAIGN, Seat
from inglenook.core import limits
from inglenook.core.files import UNFINISHED, trying_to
from inglenook.core.refusal import Refusal, Unavailable
from inglenook.plugins import GameNotInstalled
from inglenook.store import schema
from inglenook.store.backups import (
    back_up,
    copy_database,
    copy_rows,
    dated_file,
    lock_as_backed_up,
    rows_in,
)
from inglenook.store.campaigns import Listing, Store
from inglenook.store.database import Database, cause_of
from inglenook.store.deleting import drop_one_by_one
from inglenook.store.keys import revoke
from inglenook.store.links import unpack_links
from inglenook.store.migrating import upgrade, version_of
from inglenook.store.schema import campaigns, links, new_edition, pictures, records, revoked

_ACCESS = [
    name
    for name, kind in RECORDS.items()
    if kind is Seat or not (kind.exported or kind in (Binned, Waits))
]
"""The kinds of record that say who gets in, and as what. They never go back in time."""
_RECORDS_IN_BACKUP = f"""
    SELECT {", ".join(records.c.keys())} FROM records, {schema.VERSION_TABLE}
    WHERE campaign = ? AND CAST(version_num AS INTEGER) <= ? AND json_valid(coalesce(body, 'null'))
"""
_OWN = sa.exists().where(records.c.campaign == pictures.c.campaign, records.c.body.is_not(None))
_UNHELD = sa.and_(
    ~_OWN.where(records.c.type == "picture", records.c.id == pictures.c.id),
    ~_OWN.where(records.c.type == "binned", records.c.body.contains(pictures.c.id)),
)
"""Pictures that are neither in their campaign nor in its bin."""


class Restored(NamedTuple):
    campaigns: list[Listing]
    former: Path | None
    """A backup of what they replaced, if they replaced anything."""


def restore(store: Store, file: Path, only: str | None = None) -> Restored:
    """All or nothing. Campaigns that the backup lacks stay as they are, and so does all access.

    `only` is one campaign's id or name.
    """
    database = store.database
    with _opened(file, database) as backup, backup.database.reading() as saved:
        chosen = _chosen(backup, file, only)
        ids = [listing.id for listing in chosen]
        former = dated_file(database, "before-restore")
        if store.listings(ids):
            back_up(database, former)
        try:
            for campaign in ids:
                _send_pictures_ahead(campaign, saved, database)
            with database.alone() as live:
                lock_as_backed_up(live, database, ids, former)
                revoke(live, saved.scalars(sa.select(revoked)))
                for campaign in ids:
                    _replace(campaign, saved, live, database)
                    store.wakeups.send(live, campaign)
        finally:
            with suppress(Unavailable):
                drop_one_by_one(database, pictures.c.campaign.in_(ids) & _UNHELD)
    return Restored(chosen, former if former.exists() else None)


def check_backup(file: Path, database: Database) -> None:
    """Refuse a file that could not be restored."""
    with _opened(file, database) as backup:
        _chosen(backup, file, None)


def _send_pictures_ahead(campaign: str, saved: sa.Connection, database: Database) -> None:
    """One at a time, so that tables in play get their turn to write. Nothing shows them yet."""
    row = saved.execute(sa.select(campaigns).filter_by(id=campaign)).mappings().one()
    for picture in saved.execute(sa.select(pictures).filter_by(campaign=campaign)).mappings():
        key = {"campaign": campaign, "id": picture["id"]}
        with database.one_statement() as live:
            if live.scalar(sa.select(pictures.c.data).filter_by(**key)) == picture["data"]:
                continue
        with database.writing() as live:
            if not live.scalar(sa.select(campaigns).filter_by(id=campaign)):
                live.execute(campaigns.insert().values({**row, "edition": new_edition()}))
            live.execute(pictures.delete().filter_by(**key))
            live.execute(pictures.insert(), dict(picture))


def _replace(campaign: str, saved: sa.Connection, live: sa.Connection, database: Database) -> None:
    row = saved.execute(sa.select(campaigns).filter_by(id=campaign)).mappings().one()
    kept = _records_to_keep(campaign, saved, live, database)
    revision = max(row["revision"], *(record["revision"] for record in kept))
    # Updated in place, so that a writer waiting on this row finds it stale and not missing.
    values = {**row, "revision": revision, "edition": new_edition()}
    if not live.execute(campaigns.update().filter_by(id=campaign).values(values)).rowcount:
        live.execute(campaigns.insert().values(values))
    for table in schema.metadata.sorted_tables:
        if table not in (campaigns, links, pictures, records, revoked):
            live.execute(table.delete().filter_by(campaign=campaign))
            copy_rows(saved, sa.select(table).filter_by(campaign=campaign), live, table)
    if not live.execute(records.delete().filter_by(campaign=campaign)).rowcount:
        unpack_links(campaign, saved, live, database)
    live.execute(records.insert(), kept)

    own = pictures.c.campaign == campaign
    wanted, held = (set(c.scalars(sa.select(pictures.c.id).where(own))) for c in (saved, live))
    deleted_meanwhile = sa.select(pictures).where(own, pictures.c.id.in_(wanted - held))
    copy_rows(saved, deleted_meanwhile, live, pictures)


def _records_to_keep(
    campaign: str, saved: sa.Connection, live: sa.Connection, database: Database
) -> list[dict[str, Any]]:
    """The backup's, but of each record of access the latest that this computer knows.

    That is the backup's own only if the campaign has been played on somewhere else.
    Lines and veils are added to, since nobody could tell whose had been lifted.
    """
    own = sa.select(records).filter_by(campaign=campaign)
    kept = {(row["type"], row["id"]): dict(row) for row in saved.execute(own).mappings()}
    lasting = [*_ACCESS, "boundary", "cover"]
    known = [dict(row) for row in live.execute(own.where(records.c.type.in_(lasting))).mappings()]
    present = bool(known)
    for file in () if present else sorted(database.beside("backups").glob("*.db")):
        rows = rows_in(file, _RECORDS_IN_BACKUP, campaign, schema.VERSION)
        named = (dict(zip(records.c.keys(), row, strict=True)) for row in rows)
        known += (row for row in named if row["type"] in lasting)
    cover = kept["cover", CAMPAIGN]
    for row in (row for row in known if row["body"] or row["type"] in _ACCESS):
        other = kept.get(key := (row["type"], row["id"]), row)
        if row["revision"] >= other["revision"] or (present and row["body"] is None):
            kept[key] = row
    standing = sum(row["type"] == "boundary" and bool(row["body"]) for row in kept.values())
    if present and standing > limits.BOUNDARIES:
        message = f"With the backup's, there would be over {limits.BOUNDARIES} lines and veils."
        raise Refusal("too_many_boundaries", f"{message} Remove some, and restore again.")
    kept["cover", CAMPAIGN] = _with_maker_of(kept["cover", CAMPAIGN], cover)
    # Its channel may have gone to another campaign since it was deleted.
    channels = sa.select(records).filter_by(type="bot_channel").where(records.c.body.is_not(None))
    taken = {(row.type, row.id) for row in live.execute(channels) if row.campaign != campaign}
    return [row for key, row in kept.items() if key not in taken]


def _with_maker_of(latest: dict[str, Any], cover: dict[str, Any]) -> dict[str, Any]:
    """The maker may export every secret, so that much of the cover is access too."""
    if not (maker := json.loads(latest["body"]).get("maker")):
        return cover
    return {**cover, "body": json.dumps({**json.loads(cover["body"]), "maker": maker})}


def _chosen(backup: Store, file: Path, only: str | None) -> list[Listing]:
    """Each is read through, so that what cannot be read is refused before it replaces anything."""
    try:
        if not (chosen := backup.listings(None if only is None else [backup.id_of(only)])):
            raise Refusal("bad_backup", f"{file} holds no campaigns.")
        for listing in chosen:
            with backup.reading(listing.id) as stored, suppress(GameNotInstalled):
                deque(chain(stored.records(since=0), stored.log.entries()), maxlen=0)
    except ValueError as error:
        raise _damaged(file) from error
    return chosen


def _damaged(file: Path) -> Refusal:
    return Refusal("bad_backup", f"{file} is damaged. Try another backup.")


def _must_be_sound(original: Database, file: Path) -> None:
    with original.reading() as connection:
        # SQLite notices a missing page, but takes the missing end of one for zeros.
        if file.stat().st_size % connection.exec_driver_sql("PRAGMA page_size").scalar_one():
            raise Refusal("bad_backup", f"{file} is cut short. Copy or download it again.")
        if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
            raise _damaged(file)
        version_of(original, connection)


@contextmanager
def _opened(file: Path, database: Database) -> Iterator[Store]:
    """A checked copy, since an older backup must be migrated and the original never is.

    It is made among the backups, which are private, and where a killed restore's is cleared away.
    """
    if not file.is_file():
        raise Refusal("bad_backup", f"There is no file {file}.")
    with ExitStack() as stack:
        folder = database.beside("backups")
        with trying_to(f"write in {folder}", "no_room", Unavailable):
            folder.mkdir(0o700, parents=True, exist_ok=True)
            scratch = tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=folder)
            copy = Path(stack.enter_context(scratch), "backup.db")
        try:
            with closing(Database(str(file))) as original:
                _must_be_sound(original, file)
                copy_database(original, copy)
        except Unavailable as error:
            if "full" in (cause := cause_of(error)):
                message = f"Cannot copy the backup to {folder}: {cause}. First make room there."
                raise Unavailable("no_room", message) from error
            message = f"Cannot read {file} as a backup: {cause}."
            if "not a database" in cause:
                message += " For an exported campaign, use `inglenook import`."
            raise Refusal("bad_backup", message) from error
        with closing(Database(str(copy))) as older, older.writing() as connection:
            if 0 < version_of(older, connection) < schema.VERSION:
                upgrade(connection, schema.VERSION)
        yield stack.enter_context(closing(Store(str(copy))))
