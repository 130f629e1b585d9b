"""Taking campaigns out of a database: those that a host deletes, and imports that broke off."""

from typing import Any

import sqlalchemy as sa

from inglenook.core.refusal import Refusal, Unavailable
from inglenook.store.backups import (
    DELETED,
    STRANGER_DELETED,
    back_up,
    dated_file,
    lock_as_backed_up,
)
from inglenook.store.database import Database, cause_of
from inglenook.store.quota import STRANGERS
from inglenook.store.schema import LISTED, campaigns, log, new_edition, outbox, pictures, records


def back_up_and_delete(database: Database, campaign: str) -> None:
    """Nothing is deleted unless its backup is on disk."""
    file = dated_file(database, STRANGER_DELETED if campaign.startswith(STRANGERS) else DELETED)
    try:
        back_up(database, file, only=campaign)
        with database.alone() as connection:
            lock_as_backed_up(connection, database, [campaign], file, only=campaign)
            ended = campaigns.update().filter_by(id=campaign).values(edition=new_edition())
            connection.execute(ended)
            for table in (records, outbox):
                connection.execute(table.delete().filter_by(campaign=campaign))
    except Refusal as refusal:
        # Its own words name the server's folders, and a host may be a stranger to those.
        cause = cause_of(refusal.__cause__ or refusal)
        message = f"Nothing was deleted, since no backup could be made first: {cause}."
        raise Unavailable("backup_failed", message) from refusal
    _clear_away(database, campaign)


def _clear_away(database: Database, campaign: str) -> None:
    """Unless it has been listed again."""
    unlisted = sa.select(campaigns.c.id).where(campaigns.c.id == campaign, ~LISTED)
    drop_one_by_one(database, pictures.c.campaign.in_(unlisted))
    with database.writing() as connection:
        connection.execute(campaigns.delete().where(campaigns.c.id == campaign, ~LISTED))


def drop_one_by_one(database: Database, chosen: sa.ColumnElement[bool]) -> None:
    """Each picture in a transaction of its own, so that tables in play get their turn to write."""
    while True:
        with database.one_statement() as connection:
            id = connection.scalar(sa.select(pictures.c.id).where(chosen).limit(1))
        if id is None:
            return
        with database.writing() as connection:
            connection.execute(pictures.delete().where(chosen, pictures.c.id == id))


class AbandonedImports:
    """An import is listed only once it is whole. One that has stopped growing was killed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._seen: set[tuple[Any, ...]] = set()

    def sweep(self) -> None:
        """Delete those that are as the last sweep found them."""
        sizes = (
            sa.select(sa.func.count()).where(table.c.campaign == campaigns.c.id).scalar_subquery()
            for table in (log, pictures, records)
        )
        with self._database.one_statement() as connection:
            found = connection.execute(sa.select(campaigns.c.id, *sizes).where(~LISTED))
            before, self._seen = self._seen, set(map(tuple, found))
        for campaign, *_ in before & self._seen:
            _clear_away(self._database, campaign)
