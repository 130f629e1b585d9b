"""Alembic runs this, inside the transaction that `store.migrating` was given."""

from alembic import context

from inglenook.store.schema import VERSION_TABLE

connection = context.config.attributes["connection"]
context.configure(connection=connection, transactional_ddl=True, version_table=VERSION_TABLE)
context.run_migrations()
