"""Where campaigns are kept: the option that every command on stored data shares."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from inglenook.store.campaigns import Store

DatabaseOption = Annotated[
    str | None,
    typer.Option(
        "--database",
        envvar="INGLENOOK_DATABASE",
        metavar="PATH_OR_URL",
        help="An SQLite file or a postgresql:// URL. By default, a file in your data folder.",
    ),
]


def data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("inglenook", appauthor=False)


def location_of(database: str | None) -> str:
    return database or str(data_folder() / "inglenook.db")


def open_store(database: str | None) -> "Store":
    from inglenook.store.campaigns import Store

    return Store(location_of(database))
