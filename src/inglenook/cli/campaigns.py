"""The commands on stored campaigns: `campaigns`, `export`, `import`, `backup` and `restore`."""

import json
import re
import shutil
import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from inglenook.cli.data import DatabaseOption, open_store
from inglenook.cli.odds import AsJson
from inglenook.cli.terminal import printable
from inglenook.core.files import scratch_file, trying_to, whole_file
from inglenook.core.refusal import Refusal
from inglenook.core.words import count_of
from inglenook.plugins import game_title


def campaigns(database: DatabaseOption = None, as_json: AsJson = False) -> None:
    """List the campaigns, the most lately played first."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    with closing(open_store(database, "read")) as store:
        listings = store.listings()
    if as_json:
        rows = [asdict(listing) for listing in listings]
        print(json.dumps({"campaigns": rows}, default=lambda when: when.isoformat()))
    elif not listings:
        print("There are no campaigns yet. `inglenook` opens the page where you start one.")
    else:
        table = Table(Column("Id", no_wrap=True), "Name", "Game", "Sessions", "Played", box=None)
        for listing in listings:
            name = Text(printable(listing.name))
            played = f"{last.astimezone():%Y-%m-%d}" if (last := listing.last_played) else "never"
            table.add_row(listing.id, name, game_title(listing.game), str(listing.sessions), played)
        Console().print(table)


def export(
    campaign: Annotated[str, typer.Argument(help="Its id or its name.")],
    file: Annotated[
        Path | None, typer.Argument(help="A new file. By default, standard output.")
    ] = None,
    database: DatabaseOption = None,
) -> None:
    """Write a whole campaign as JSON Lines. It holds every secret, but no keys."""
    from inglenook.table.export_format import export_campaign

    with closing(open_store(database, "read", create=False)) as store:
        id = store.id_of(campaign)
        if file is None:
            with scratch_file() as whole:
                export_campaign(store, id, whole)
                whole.seek(0)
                with trying_to("write it", "bad_file"):
                    shutil.copyfileobj(whole, sys.stdout.buffer)
                    sys.stdout.buffer.flush()
            return
        with trying_to(f"write {file}", "bad_file"):
            if file.exists():
                raise Refusal("bad_file", f"Cannot write {file}: File exists.")
            with whole_file(file) as draft, draft.open("wb") as new:
                export_campaign(store, id, new)
    print(f"Wrote {file}. It holds every secret, so keep it from the players.")


def import_(
    file: Annotated[Path, typer.Argument(help="A file from `inglenook export` or the page.")],
    database: DatabaseOption = None,
) -> None:
    """Add an exported campaign as a new one. Nothing is overwritten."""
    from inglenook.table.importing import import_campaign
    from inglenook.table.tables import Tables

    with trying_to(f"read {file}", "bad_file"), file.open("rb") as export:
        if not export.seekable():
            raise Refusal("bad_file", f"{file} is a pipe. Save the export as a file first.")
        with closing(open_store(database)) as store:
            table = import_campaign(Tables(store), export)
    print(f"Imported {table.live.state.info.name!r} as {table.id}.")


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
