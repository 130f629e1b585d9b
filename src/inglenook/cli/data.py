"""Where campaigns are kept: the option that every command on stored data shares."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from inglenook.core.refusal import Refusal

if TYPE_CHECKING:
    from inglenook.store.campaigns import Store
    from inglenook.store.opening import IfOlder

DatabaseOption = Annotated[
    str | None,
    typer.Option(
        "--database",
        envvar="INGLENOOK_DATABASE",
        metavar="PATH_OR_URL",
        help="An SQLite file or a postgresql:// URL. By default, a file in your data folder.",
    ),
]


def location_of(database: str | None) -> str:
    from inglenook.store.database import data_folder

    return database or str(data_folder() / "inglenook.db")


def open_store(
    database: str | None, if_older: "IfOlder" = "refuse", *, create: bool = True
) -> "Store":
    from inglenook.store.campaigns import Store

    location = location_of(database)
    if not (create or "://" in location or Path(location).expanduser().exists()):
        raise Refusal("bad_database", f"There is no database at {location}.")
    return Store(location, if_older)
