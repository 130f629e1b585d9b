"""`inglenook export`: one campaign as a file."""

import shutil
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Annotated

import typer

from inglenook.cli.data import DatabaseOption, open_store
from inglenook.core.refusal import Refusal

if TYPE_CHECKING:
    from inglenook.store.campaigns import Store


def export(
    campaign: Annotated[str, typer.Argument(help="Its id or its name.")],
    file: Annotated[
        Path | None, typer.Argument(help="A new file. By default, standard output.")
    ] = None,
    database: DatabaseOption = None,
) -> None:
    """Write a whole campaign as JSON Lines. It holds every secret, but no keys."""
    from inglenook.table.export_format import export_campaign

    try:
        with closing(open_store(database)) as store, TemporaryFile() as whole:
            export_campaign(store, _id_of(campaign, store), whole)
            whole.seek(0)
            if file is None:
                shutil.copyfileobj(whole, sys.stdout.buffer)
                return
            with file.open("xb") as new:
                shutil.copyfileobj(whole, new)
    except OSError as error:
        raise Refusal("bad_file", f"Cannot write {file or 'it'}: {error.strerror}.") from error
    print(f"Wrote {file}. It holds every secret, so keep it from the players.")


def _id_of(asked: str, store: "Store") -> str:
    listings = store.listings()
    ids = [listing.id for listing in listings if listing.id == asked]
    ids = ids or [listing.id for listing in listings if listing.name.casefold() == asked.casefold()]
    if len(ids) != 1:
        fault = "Several campaigns are" if ids else "No campaign is"
        message = f"{fault} called {asked!r}. `inglenook campaigns` lists their ids."
        raise Refusal("no_such_campaign", message)
    return ids[0]
