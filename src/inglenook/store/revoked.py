"""What no longer proves that a device owns this server. It outlasts campaigns and restores."""

from collections.abc import Iterable

import sqlalchemy as sa

from inglenook.store.database import Database
from inglenook.store.schema import revoked

_LINK = "owner link "


def revoke(connection: sa.Connection, ids: Iterable[str]) -> None:
    for id in ids:
        if not connection.scalar(sa.select(revoked).filter_by(id=id)):
            connection.execute(revoked.insert(), {"id": id})


def revoked_in(database: Database) -> set[str]:
    with database.one_statement() as connection:
        return set(connection.scalars(sa.select(revoked)))


def owner_generation(ids: Iterable[str]) -> int:
    """How often the owner link has been replaced."""
    return sum(id.startswith(_LINK) for id in ids)


def replace_owner_link(database: Database) -> None:
    old = owner_generation(revoked_in(database))
    with database.writing() as connection:
        revoke(connection, [f"{_LINK}{old}"])
