"""The commands that games bring."""

import typer

from inglenook.cli.lab import lab
from inglenook.cli.odds import odds
from inglenook.plugins import all_plugins, reporting


def add_game_commands(app: typer.Typer) -> None:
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


def _names_in(app: typer.Typer) -> set[object]:
    commands = (c.name or getattr(c.callback, "__name__", "") for c in app.registered_commands)
    return {*commands, *(group.name for group in app.registered_groups)}
