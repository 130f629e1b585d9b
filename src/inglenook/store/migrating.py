"""Which version of the schema a database has, and bringing it to a later one."""

import threading
from pathlib import Path

import sqlalchemy as sa

from inglenook.core.refusal import Refusal
from inglenook.store import schema
from inglenook.store.database import Database

MIGRATIONS = Path(__file__).with_name("migrations")
# Alembic keeps the connection that it works on in a global, and two backups may be made at once.
_one_at_a_time = threading.Lock()


def version_of(database: Database, connection: sa.Connection) -> int:
    """0 for an empty database. Another program's, or a newer Inglenook's, is refused."""
    tables = sa.inspect(connection).get_table_names()
    if not tables:
        return 0
    if schema.VERSION_TABLE not in tables:
        message = f"Cannot use {database}: it holds another program's tables."
        raise Refusal("bad_database", message)
    stored = connection.exec_driver_sql(f"SELECT version_num FROM {schema.VERSION_TABLE}")
    version = int(stored.scalar_one())
    if version > schema.VERSION:
        message = f"A newer Inglenook wrote {database}. Upgrade to open it; nothing was changed."
        raise Refusal("newer_version", message)
    return version


def create(connection: sa.Connection) -> None:
    """Makes in an empty database what the migrations would, without loading Alembic."""
    schema.metadata.create_all(connection)
    column = sa.Column("version_num", sa.String(32))
    key = sa.PrimaryKeyConstraint(column, name=f"{schema.VERSION_TABLE}_pkc")
    versions = sa.Table(schema.VERSION_TABLE, sa.MetaData(), column, key)
    versions.create(connection)
    connection.execute(versions.insert().values(version_num=str(schema.VERSION)))


def upgrade(connection: sa.Connection, version: int) -> None:
    """Inside the caller's transaction, so a migration that fails leaves nothing behind."""
    # Slow to import, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with _one_at_a_time:
        command.upgrade(config, str(version))
