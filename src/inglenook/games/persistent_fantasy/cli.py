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
from inglenook.games.persistent_fantasy.rules.conflict.reading import check_sides, opposed_pairs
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
    check_sides(sides)
    typed = _by_name(hands, "hand", "6,5,2")
    rolled = {name: _faces(name, faces, sides) for name, faces in typed.items()}
    opposed = opposed_pairs(rolled, alliances(allies))
    way = switched_on({"pairwise": pairwise, "together": together})
    parties = way.parties(rolled, opposed)
    for party, name in party_names(parties).items():
        if not any(rolled[each] for each in parties[party]):
            raise Refusal("bad_hand", f"{name} has no dice. Even an empty pool rolls one.")
    report = way.report(rolled, opposed)
    print(json.dumps(report.data) if as_json else "\n".join(report.lines))


def _by_name(typed: list[str], what: str, form: str, value: str = ".*") -> dict[str, str]:
    found: dict[str, str] = {}
    for each in typed:
        name, _, given = (part.strip() for part in each.rpartition("="))
        if not 0 < len(name) <= NAME_LENGTH or not re.fullmatch(value, given, re.DOTALL):
            raise Refusal(f"bad_{what}", f"Write each {what} as NAME={form}, not {each!r}.")
        if name in found:
            raise Refusal(f"bad_{what}", f"{name} has two {what}s. Give each character one.")
        found[name] = given
    return found


def _faces(name: str, faces: str, sides: int) -> list[int]:
    typed = re.findall(r"[^\s,;]+", faces)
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
    typed = _by_name(pools, "pool", f"8, with 0 to {limits.POOL_DICE} dice", "-?[0-9]{1,9}")
    dice = {name: int(count) for name, count in typed.items()}
    way = switched_on({"pairwise": pairwise, "together": together})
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
