"""The `inglenook` command. Each subcommand imports what is heavy when it is run."""

import os
import sys

import typer

from inglenook.cli.backup import backup, restore
from inglenook.cli.campaigns import campaigns, export, import_
from inglenook.cli.game_commands import add_game_commands
from inglenook.cli.lab import lab
from inglenook.cli.odds import odds
from inglenook.cli.oracle import oracle
from inglenook.cli.serve import serve
from inglenook.cli.terminal import print_any_character, printable
from inglenook.core.refusal import Refusal

app = typer.Typer(
    help="A live table, exact odds and a lab for Persistent Fantasy and Endure.",
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.callback(invoke_without_command=True)
def _root(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        app(["serve"])


app.command()(serve)
app.command()(campaigns)
app.command()(export)
app.command("import")(import_)
app.command()(backup)
app.command()(restore)
app.add_typer(odds, name="odds")
app.add_typer(oracle, name="oracle")
app.add_typer(lab, name="lab")
add_game_commands(app)


def main() -> None:
    # The odds multiply small matrices, which NumPy's own threads only slow down.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    print_any_character()
    try:
        app()
    except Refusal as refusal:
        lines = map(printable, f"inglenook: {refusal}".split("\n"))
        print(*lines, sep="\n", file=sys.stderr)
        sys.exit(2)
