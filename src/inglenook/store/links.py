"""Links that outlast a move to another computer, which has a secret of its own.

A backup holds neither the secret nor a key, but a digest by which to know each key again.
"""

import os
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import sqlalchemy as sa

from inglenook.campaign.seats.devices import DISPLAY, INVITE, Link
from inglenook.store import schema
from inglenook.store.database import Database
from inglenook.store.formats import read_record
from inglenook.store.keys import SECRET_VARIABLE, keys_of, revoked_in
from inglenook.store.migrating import version_of
from inglenook.store.schema import links, records


def _digest(key: str, generation: int = 0) -> str:
    return sha256(f"{key} {generation}".encode()).hexdigest()


def _server(database: Database) -> str:
    return _digest(keys_of(database).sign("server"))


def _has_secret(database: Database) -> bool:
    return SECRET_VARIABLE in os.environ or database.beside("secret").exists()


def access_of(database: Database) -> set[str]:
    """What decides whose links open, and changes with no campaign: the secret, and revocations."""
    return revoked_in(database) | ({_server(database)} if _has_secret(database) else set())


def pack_links(database: Database, backup: Path) -> None:
    """Add to a backup the links that open its campaigns just now."""
    if not _has_secret(database):
        return
    with closing(Database(str(backup))) as copy, copy.writing() as connection:
        if version_of(copy, connection) < schema.VERSION:
            return
        keys, server = keys_of(database), _server(database)
        connection.execute(links.delete().where(links.c.server != server))
        rows = connection.execute(sa.select(records).where(records.c.type.in_(("seat", "link"))))
        generations: dict[tuple[str, str], int] = {}
        for row in rows:
            for link in (row.id, INVITE, DISPLAY):
                generations.setdefault((row.campaign, link), 0)
            if row.body and isinstance(record := read_record(row.type, row.body), Link):
                generations[row.campaign, row.id] = record.generation
        for (campaign, link), generation in generations.items():
            digest = _digest(keys.sign(campaign, link, generation=generation), generation)
            new = links.insert().values(campaign=campaign, digest=digest, server=server)
            connection.execute(new.prefix_with("OR IGNORE"))


def unpack_links(
    campaign: str, saved: sa.Connection, live: sa.Connection, database: Database
) -> None:
    live.execute(links.delete().filter_by(campaign=campaign))
    if digests := saved.scalars(sa.select(links.c.digest).filter_by(campaign=campaign)).all():
        here = links.insert().values(campaign=campaign, server=_server(database))
        live.execute(here, [{"digest": digest} for digest in digests])


def came_along(key: str, generation: int, campaign: str, database: Database) -> bool:
    """Whether this was the key to that generation of a link, where the campaign was before."""
    known = sa.select(links.c.server).filter_by(campaign=campaign, digest=_digest(key, generation))
    with database.one_statement() as connection:
        server = connection.scalar(known)
    return server is not None and server == _server(database)
