"""Taking campaigns out of a database: those that a host deletes, and imports that broke off."""

import sqlalchemy as sa

from inglenook.core.refusal import Refusal, Unavailable
from inglenook.store.backups import DELETED, STRANGER_DELETED, back_up, dated_file
from inglenook.store.database import Database, cause_of
from inglenook.store.quota import STRANGERS
from inglenook.store.schema import campaigns, log, pictures, records


def back_up_and_delete(database: Database, campaign: str) -> None:
    """Nothing is deleted unless its backup is on disk."""
    with database.alone() as connection:
        # Locked first, so that no action slips in between the backup and the deleting.
        if not connection.scalar(sa.select(campaigns).filter_by(id=campaign).with_for_update()):
            return
        occasion = STRANGER_DELETED if campaign.startswith(STRANGERS) else DELETED
        try:
            back_up(database, dated_file(database, occasion), only=campaign)
        except Refusal as refusal:
            # Its own words name the server's folders, and a host may be a stranger to those.
            cause = cause_of(refusal.__cause__ or refusal)
            message = f"Nothing was deleted, since no backup could be made first: {cause}."
            raise Unavailable("backup_failed", message) from refusal
        connection.execute(campaigns.delete().filter_by(id=campaign))


class AbandonedImports:
    """An import is listed only once it is whole. One that has stopped growing was killed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._seen: set[tuple[object, ...]] = set()

    def sweep(self) -> None:
        """Delete those that are as the last sweep found them."""
        sizes = (
            sa.select(sa.func.count()).where(table.c.campaign == campaigns.c.id).scalar_subquery()
            for table in (log, pictures, records)
        )
        listed = sa.exists().where(records.c.campaign == campaigns.c.id, records.c.type == "cover")
        with self._database.one_statement() as connection:
            found = connection.execute(sa.select(campaigns.c.id, *sizes).where(~listed))
            before, self._seen = self._seen, set(map(tuple, found))
        for campaign, *_ in before & self._seen:
            with self._database.writing() as connection:
                connection.execute(campaigns.delete().where(campaigns.c.id == campaign, ~listed))
