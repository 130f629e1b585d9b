"""The `inglenook` command. Each subcommand imports what is heavy when it is run."""

import os
import sys
from typing import Annotated

import typer

from inglenook.cli.campaigns import backup, campaigns, export, import_, restore
from inglenook.cli.lab import lab
from inglenook.cli.odds import odds
from inglenook.cli.oracle import oracle
from inglenook.cli.serve import serve
from inglenook.cli.terminal import print_any_character, show
from inglenook.core.refusal import Refusal
from inglenook.core.version import __version__
from inglenook.plugins import all_plugins, reporting

app = typer.Typer(
    help="A live table, exact odds and a lab for Persistent Fantasy and Endure.",
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.callback(invoke_without_command=True)
def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        show(f"Inglenook {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        app(["serve"])


def _add_game_commands() -> None:
    """Call it last: no game may replace a command that is already there."""
    for id, plugin in all_plugins().items():
        for words, command in plugin.commands.items():
            with reporting(id, "commands"):
                group, _, name = words.partition(" ")
                parent = {"odds": odds, "lab": lab}.get(group, app) if name else app
                name = words if parent is app else name
                alone = typer.Typer(add_completion=False)
                alone.command(name)(command)
                # Typer would otherwise meet a faulty signature later, and run no command at all.
                typer.main.get_command(alone)
                if name in _names_in(parent):
                    raise ValueError(f"there is already an `inglenook {words}`")
                parent.command(name)(command)


def _names_in(parent: typer.Typer) -> set[object]:
    names = (c.name or getattr(c.callback, "__name__", "") for c in parent.registered_commands)
    return {*names, *(group.name for group in parent.registered_groups)}


app.command()(serve)
app.command()(campaigns)
app.command()(export)
app.command("import")(import_)
app.command()(backup)
app.command()(restore)
app.add_typer(odds, name="odds")
app.add_typer(oracle, name="oracle")
app.add_typer(lab, name="lab")
_add_game_commands()


def main() -> None:
    # The odds multiply small matrices, which NumPy's own threads only slow down.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    print_any_character()
    try:
        app()
    except Refusal as refusal:
        show(f"inglenook: {refusal}", err=True)
        sys.exit(2)
