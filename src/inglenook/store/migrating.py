"""Bringing a database up to this version's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config

from inglenook.store.database import Database


def migrate(database: Database) -> None:
    config = Config()
    folder = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    with database.writing() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
