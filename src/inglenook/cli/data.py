"""Where campaigns are kept: the option that every command on stored data shares."""

from typing import TYPE_CHECKING, Annotated

import typer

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

    return Store(location_of(database), if_older, create=create)
