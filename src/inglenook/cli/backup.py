"""`inglenook backup` and `inglenook restore`"""

import re
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from inglenook.cli.data import DatabaseOption, open_store
from inglenook.cli.terminal import printable
from inglenook.core.refusal import Refusal
from inglenook.core.words import count_of


def backup(
    file: Annotated[
        Path | None,
        typer.Argument(help="A new file, or a folder. By default, beside the automatic backups."),
    ] = None,
    database: DatabaseOption = None,
) -> None:
    """Copy every campaign to one file. Safe while the server runs."""
    from inglenook.store.backups import back_up, dated_file

    with closing(open_store(database, "read", create=False)) as store:
        held = len(store.listings())
        if not held:
            raise Refusal("no_campaigns", f"There are no campaigns in {store.database}.")
        dated = dated_file(store.database, "manual")
        file = file / dated.name if file and file.is_dir() else file or dated
        back_up(store.database, file)
    print(f"Backed up {count_of(held, 'campaign')} to {file}. It holds every secret of play.")


def restore(
    file: Annotated[Path, typer.Argument(help="A backup, made by hand or automatically.")],
    campaign: Annotated[
        str | None, typer.Option(metavar="NAME_OR_ID", help="Restore this one only.")
    ] = None,
    database: DatabaseOption = None,
) -> None:
    """Put campaigns back as a backup has them. What they replace is backed up first."""
    from inglenook.store import restoring

    with closing(open_store(database)) as store:
        was_empty = not store.listings()
        restored = restoring.restore(store, file, campaign)
    for listing in restored.campaigns:
        print(f"Restored {printable(listing.name)} ({listing.id}).")
    print(f"That went into {store.database}{', which held no campaigns' if was_empty else ''}.")
    folder = str(file.absolute().parent)
    source = Path(re.sub(r"\.backups$", ".db", folder).removesuffix("-backups"))
    if database is None and source.is_file() and source != store.database.file:
        print(f'The backup is of another. To restore it there, add --database "{source}".')
    if restored.former:
        print(f"To take this back, restore {restored.former}.")
