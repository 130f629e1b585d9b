"""A campaign's records in the database, and its pictures' bytes, which no table holds."""

from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from inglenook.campaign.records import PictureFile, Record, Removal
from inglenook.campaign.world.pictures import Picture
from inglenook.store.database import Database
from inglenook.store.formats import record_json
from inglenook.store.schema import pictures, records

_ADD = records.insert()
_REWRITE = (
    records.update()
    .filter_by(**{key: sa.bindparam(f"its_{key}") for key in ("campaign", "type", "id")})
    # A record that comes back after removal goes to the end, as it does in memory.
    .values(added=sa.case((records.c.body.is_(None), sa.bindparam("place")), else_=records.c.added))
)


def save_records(
    connection: sa.Connection, campaign: str, changes: Sequence[Record | Removal], revision: int
) -> None:
    if not changes:
        return
    own = records.c.campaign == campaign
    added = connection.scalar(sa.select(sa.func.max(records.c.added)).where(own)) or 0
    for place, change in enumerate(changes, added + 1):
        if Picture.is_removed_by(change):
            connection.execute(pictures.delete().filter_by(campaign=campaign, id=change.id))
        body = record_json(change) if isinstance(change, Record) else None
        key = {"its_campaign": campaign, "its_type": change.type, "its_id": change.id}
        content = {"body": body, "revision": revision}
        if not connection.execute(_REWRITE, {**key, **content, "place": place}).rowcount:
            row = {"campaign": campaign, "type": change.type, "id": change.id, "added": place}
            connection.execute(_ADD, {**row, **content})


def campaign_holding(database: Database, record: Record) -> str | None:
    """For a kind of record whose ids come from outside, and so lead to a campaign."""
    named = sa.select(records.c.campaign).filter_by(type=record.type, id=record.id)
    with database.one_statement() as connection:
        found: str | None = connection.scalar(named.where(records.c.body.is_not(None)))
    return found


def save_pictures(connection: sa.Connection, campaign: str, files: Iterable[PictureFile]) -> None:
    for file in files:
        connection.execute(pictures.insert(), {"campaign": campaign, **file._asdict()})
