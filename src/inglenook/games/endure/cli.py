"""`inglenook odds test`: the chance of passing a test."""

import json
from typing import Annotated

import typer

from inglenook.cli.odds import AsJson, draw_bars
from inglenook.core.words import percent
from inglenook.games.endure.odds import chance_of_success, spends_that_matter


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
