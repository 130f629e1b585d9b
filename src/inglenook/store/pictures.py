"""Pictures' bytes, which are read one at a time and never held by a table."""

from collections.abc import Iterable

import sqlalchemy as sa

from inglenook.campaign.records import PictureFile, Record, Removal
from inglenook.campaign.world.pictures import Picture, no_such_picture
from inglenook.store.schema import pictures


def save_pictures(connection: sa.Connection, campaign: str, files: Iterable[PictureFile]) -> None:
    for file in files:
        connection.execute(pictures.insert(), {"campaign": campaign, **file._asdict()})


def drop_pictures(
    connection: sa.Connection, campaign: str, changes: Iterable[Record | Removal]
) -> None:
    """The bytes go with their record."""
    for change in filter(Picture.is_removed_by, changes):
        connection.execute(pictures.delete().filter_by(campaign=campaign, id=change.id))


def read_picture(connection: sa.Connection, campaign: str, id: str) -> bytes:
    query = sa.select(pictures.c.data).filter_by(campaign=campaign, id=id)
    data: bytes | None = connection.scalar(query)
    if data is None:
        raise no_such_picture()
    return data
