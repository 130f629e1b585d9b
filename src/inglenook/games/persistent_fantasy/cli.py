"""`inglenook resolve` and `inglenook odds conflict`."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated

import typer

from inglenook.cli.odds import AsJson, draw_bars
from inglenook.core.limits import NAME_LENGTH
from inglenook.core.refusal import Refusal
from inglenook.core.words import count_of, in_a_row
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.odds.asking import Odds, odds_by_contest
from inglenook.games.persistent_fantasy.rules.conflict import reading
from inglenook.games.persistent_fantasy.rules.conflict.reading import opposed_pairs
from inglenook.games.persistent_fantasy.rules.conflict.readings import party_names, switched_on

Allies = Annotated[
    list[str] | None,
    typer.Option(metavar="A,B", help="Characters who are allied. All others are opposed."),
]
Sides = Annotated[int, typer.Option(help="Sides on each die.")]
Pairwise = Annotated[bool, typer.Option("--pairwise", help="Read each opposed pair on its own.")]
Together = Annotated[bool, typer.Option("--together", help="Read allies' dice as one pool.")]


def alliances(typed: list[str] | None) -> list[list[str]]:
    return [[name.strip() for name in alliance.split(",")] for alliance in typed or ()]


def resolve(
    hands: Annotated[
        list[str], typer.Argument(metavar="NAME=FACES...", help="Each hand, such as A=6,5,5,2.")
    ],
    allies: Allies = None,
    sides: Sides = 6,
    pairwise: Pairwise = False,
    as_json: AsJson = False,
    together: Together = False,
) -> None:
    """Read the dice of a Persistent Fantasy conflict."""
    rolled = _hands(hands, sides)
    opposed = reading.opposed_pairs(rolled, alliances(allies))
    way = switched_on({"pairwise": pairwise, "together": together})
    parties = way.parties(rolled, opposed)
    for party, name in party_names(parties).items():
        if not any(rolled[each] for each in parties[party]):
            raise Refusal("bad_hand", f"{name} has no dice. Even an empty pool rolls one.")
    report = way.report(rolled, opposed)
    print(json.dumps(report.data) if as_json else "\n".join(report.lines))


def _hands(typed: list[str], sides: int) -> dict[str, list[int]]:
    reading.check_sides(sides)
    hands: dict[str, list[int]] = {}
    for hand in typed:
        name, _, faces = (part.strip() for part in hand.rpartition("="))
        if not name or len(name) > NAME_LENGTH:
            raise Refusal("bad_hand", f"Write each hand as NAME=6,5,2, not {hand!r}.")
        if name in hands:
            raise Refusal("bad_hand", f"{name} has two hands. Give each character one.")
        hands[name] = _faces(name, re.findall(r"[^\s,;]+", faces), sides)
    return hands


def _faces(name: str, typed: list[str], sides: int) -> list[int]:
    if len(typed) > 2 * limits.POOL_DICE:
        most = f"{2 * limits.POOL_DICE:,}"
        raise Refusal("too_many_dice", f"{name} has over {most} dice, the most in a doubled pool.")
    for face in typed:
        if not re.fullmatch(r"[0-9]{1,3}", face) or not 1 <= int(face) <= sides:
            raise Refusal(
                "no_such_face",
                f"{name} shows {face!r}, but a {sides}-sided die shows 1 to {sides}. "
                "Put commas between faces, and use --sides for other dice.",
            )
    return [int(face) for face in typed]


_TOO_RARE_TO_DRAW = 0.0005


def conflict(
    pools: Annotated[
        list[str], typer.Argument(metavar="NAME=DICE...", help="Each pool, such as A=8.")
    ],
    allies: Allies = None,
    sides: Sides = 6,
    pairwise: Pairwise = False,
    as_json: AsJson = False,
    together: Together = False,
) -> None:
    """Who wins a Persistent Fantasy conflict, and by how many successes."""
    dice, way = _pools(pools), switched_on({"pairwise": pairwise, "together": together})
    answers = odds_by_contest(way, dice, alliances(allies), sides)
    if as_json:
        pairs = [{"between": pair, **asdict(found)} for pair, found in answers.items()]
        print(json.dumps({"pairs": pairs} if way.in_duels else asdict(*answers.values())))
        return
    opposed = opposed_pairs(dice, alliances(allies))
    rolled, names = way.dice_to_roll(dice, opposed), party_names(way.parties(dice, opposed))
    if rolled != dice:
        print("An empty pool rolls one die, and the others double.")
    for answer in answers.values():
        who = in_a_row(f"{name} {rolled[name]}d{sides}" for name in answer.wins)
        sampled = f"sampled from {answer.samples:,} rolls, ±{answer.error:.1%} at 95% confidence"
        bars = _conflict_bars(answer, names)
        draw_bars(f"{who}: {sampled if answer.samples else 'exact'}", bars)


def _pools(typed: list[str]) -> dict[str, int]:
    pools: dict[str, int] = {}
    for pool in typed:
        name, _, dice = (part.strip() for part in pool.rpartition("="))
        if not 0 < len(name) <= NAME_LENGTH or not re.fullmatch(r"-?[0-9]{1,9}", dice):
            raise Refusal(
                "bad_pool",
                f"Write each pool as NAME=8, with 0 to {limits.POOL_DICE} dice, not {pool!r}.",
            )
        if name in pools:
            raise Refusal("bad_pool", f"{name} has two pools. Give each character one.")
        pools[name] = int(dice)
    return pools


def _conflict_bars(answer: Odds, parties: dict[str, str]) -> Iterator[tuple[str, float, bool]]:
    for name in filter(parties.get, answer.wins):
        spread = answer.successes[name]
        yield f"{parties[name]} wins", answer.wins[name], True
        for count, chance in spread.items():
            if chance >= _TOO_RARE_TO_DRAW:
                yield f"  {count_of(count, 'success', 'successes')}", chance, False
        if rare := sum(chance for chance in spread.values() if chance < _TOO_RARE_TO_DRAW):
            yield "  any other number", rare, False
        if answer.side_wins[name] > answer.wins[name] + _TOO_RARE_TO_DRAW:
            yield f"{name} or an ally wins", answer.side_wins[name], True
    yield "Tie", answer.tie, True
