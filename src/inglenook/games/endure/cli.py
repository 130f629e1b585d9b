"""`inglenook odds test` and `inglenook lab scenario`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from inglenook.cli.lab import Seed, print_table
from inglenook.cli.odds import AsJson, draw_bars
from inglenook.core.files import text_of
from inglenook.core.words import percent
from inglenook.games.endure.odds import chance_of_success, spends_that_matter
from inglenook.games.endure.rules.scenario.format import read_scenario, shelf


def odds_of_a_test(
    target: Annotated[int, typer.Option(help="The number to beat.")],
    dice: Annotated[int, typer.Option(help="Positive dice less negative dice.")] = 0,
    spend: Annotated[int, typer.Option(help="Points spent before the roll.")] = 0,
    equal_succeeds: Annotated[
        bool, typer.Option("--equal-succeeds", help="A result equal to the target succeeds.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """The chance of passing an Endure test, and what other spends would give."""

    def chance(points: int) -> float:
        return chance_of_success(target, dice, points, equal_succeeds=equal_succeeds)

    success = chance(spend)
    if as_json:
        print(json.dumps({"success": success}))
        return
    spends = spends_that_matter(target, spend, equal_succeeds)
    draw_bars(
        f"Target {target}, dice {dice:+}, spending {spend}: {percent(success)} to succeed",
        ((f"spend {points}", chance(points), points == spend) for points in spends),
    )


def try_scenarios(
    file: Annotated[
        Path | None,
        typer.Argument(exists=True, dir_okay=False, help="By default, the eight of the game."),
    ] = None,
    nights: Annotated[int, typer.Option(min=5, max=2_000, help="Nights for each row.")] = 100,
    seed: Seed = 1,
) -> None:
    """Have bots play an Endure scenario with 1, 3 and 5 survivors, and say who gets out."""
    from inglenook.games.endure.lab.night import figures

    for scenario in [read_scenario(text_of(file.read_bytes()))] if file else shelf().values():
        print_table(f"Simulated: {scenario.name}", list(figures(scenario.text, nights, seed)))
