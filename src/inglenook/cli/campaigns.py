"""`inglenook campaigns`: what a database holds."""

import json
from contextlib import closing
from dataclasses import asdict

from inglenook.cli.data import DatabaseOption, open_store
from inglenook.cli.odds import AsJson
from inglenook.cli.terminal import printable


def campaigns(
    database: DatabaseOption = None,
    as_json: AsJson = False,
) -> None:
    """List the campaigns, the most lately played first."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    from inglenook.plugins import game_title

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
            played = f"{listing.last_played:%Y-%m-%d}" if listing.last_played else "never"
            table.add_row(listing.id, name, game_title(listing.game), str(listing.sessions), played)
        Console().print(table)
