"""Tests and their outcomes: as boards for all, and as a viewer sees them.

A secret target is put in for GMs only.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from inglenook.core.board import Board, BoardRow, Die, Fact, Status
from inglenook.core.context import Context
from inglenook.core.words import capitalised, for_short, percent
from inglenook.games.endure.present.chances import Odds, odds_against, out_of_reach
from inglenook.games.endure.present.sheets import Named
from inglenook.games.endure.rules.hand import Sides, Source, sides_of, sources, standing_plan
from inglenook.games.endure.rules.rolling import narrator, verdict
from inglenook.games.endure.rules.stakes import stakes_token
from inglenook.games.endure.rules.state import ENDURANCE, OpenTest, Outcome, Plan, Pool, State


def boards(state: State, context: Context) -> Iterator[Board]:
    """One for the tests that were called together, while any is open or theirs is the last roll."""
    tests = state.tests.values()
    calls = [outcome.call for outcome in state.outcomes[:1]] + [test.call for test in tests]
    for call in dict.fromkeys(calls):
        done = [outcome for outcome in state.outcomes if outcome.call == call]
        board = board_of(state, context, done, [test for test in tests if test.call == call])
        yield replace(board, title=board.title or "A test")


def board_of(
    state: State, context: Context, done: Sequence[Outcome], tests: Sequence[OpenTest] = ()
) -> Board:
    """The newest outcome leads."""
    first = done[0] if done else tests[0]
    rows = [settled(state, context, outcome) for outcome in done]
    return Board(
        id=first.call,
        title=capitalised(first.about),
        rows=(*rows, *(facing(state, context, test) for test in tests)),
        verdict=f"{for_short(rows[0].name)} {verdict(done[0])}" if done else "",
        facts=tuple(_aftermath(state, context, done[0])) if done else (),
        stage=str(len(done)),
        open=bool(tests),
    )


def facing(state: State, context: Context, test: OpenTest) -> BoardRow:
    survivor = state.survivors[test.survivor]
    who = survivor.id, survivor.name, context.players[survivor.seat].name
    if test.target is None:
        return BoardRow(*who, statuses=(Status("Waits for a target"),))
    plan, target = standing_plan(survivor, test), None if test.secret else test.target
    sides = sides_of(survivor, test, plan)
    statuses = [Status(f"+{plan.points} against {_target(test)}")]
    chance = odds_against(target, state.settings).chance(sides.balance, plan.points)
    statuses += [] if chance is None else [Status(percent(chance, 0))]
    dice = [f"+ {name}" for name in sides.helping] + [f"− {name}" for name in sides.hindering]
    detail = " · ".join(filter(None, (" ".join(dice), sides.in_words())))
    return BoardRow(*who, pool=sides.dice, statuses=tuple(statuses), detail=detail)


def settled(state: State, context: Context, outcome: Outcome) -> BoardRow:
    survivor = state.survivors[outcome.survivor]
    who = survivor.id, survivor.name, context.players[survivor.seat].name
    how = Status(verdict(outcome), "good" if outcome.success else "bad")
    if not outcome.faces:
        return BoardRow(*who, statuses=(how, Status(f"No roll, thanks to {outcome.helping[0]}.")))
    kept, total = outcome.faces.index(outcome.kept), outcome.kept + outcome.spent
    dice = (Die(f, "scored" if n == kept else "cancelled") for n, f in enumerate(outcome.faces))
    ties = total == outcome.target and not (outcome.success or outcome.secret)
    statuses = [how, Status(f"+ {outcome.spent} = {total}")]
    statuses.append(Status(f"{'only ties' if ties else 'against'} {_target(outcome)}"))
    statuses += [Status("real dice")] * outcome.real_dice
    why = " ".join(_reasons(Sides(outcome.helping, outcome.hindering)))
    return BoardRow(*who, dice=tuple(dice), statuses=tuple(statuses), detail=why)


def _target(test: OpenTest | Outcome) -> str:
    return "a secret target" if test.secret else str(test.target)


def _reasons(sides: Sides) -> Iterator[str]:
    for verb, names in zip(("Helped", "Hindered"), sides, strict=True):
        if names:
            yield f"{verb} by {'; '.join(names)}."
    if sides.balance:
        yield f"So the {'highest' if sides.balance > 0 else 'lowest'} die counts."
    elif sides.helping:
        yield "They cancel, which leaves one die."


def _aftermath(state: State, context: Context, outcome: Outcome) -> Iterator[Fact]:
    cue = "How does it come off?" if outcome.success else "What goes wrong?"
    who = for_short(narrator(state, context.players, outcome))
    yield Fact(f"{who} narrates.", "" if outcome.setback else cue)
    if outcome.setback:
        yield Fact("", outcome.setback)


@dataclass(frozen=True)
class SeenTest:
    id: str
    call: str
    """The same for tests that were called together."""
    survivor: str
    name: str
    about: str
    ready: bool
    """It has a target, seen or not."""
    target: int | None
    secret: bool
    obstacles: tuple[str, ...]
    stakes: str
    """The token that a roll must carry."""
    dice: tuple[Named, ...]
    """What a roll may name in `using` or `flipped`. An obstacle's die always counts."""


@dataclass(frozen=True)
class SeenOutcome:
    test: str
    call: str
    survivor: str
    name: str
    about: str
    success: bool
    verdict: str
    narrator: str
    target: int | None
    secret: bool
    helping: tuple[str, ...]
    """For a skipped test, which has no faces: the equipment that sufficed."""
    hindering: tuple[str, ...]
    faces: tuple[int, ...]
    kept: int
    spent: int
    result: int
    twist: str | None
    real_dice: bool
    setback: str
    """What it cost, or brought."""


class Card(NamedTuple):
    """A roll as it is being built, for whoever may make it."""

    test: SeenTest
    sources: Mapping[str, Source]
    marked: tuple[str, ...]
    pools: Mapping[str, Pool]
    plan: Plan
    sides: Sides
    odds: Odds
    out_of_reach: str
    earlier: tuple[tuple[str, Board], ...]
    """The results that fell while it was open, newest first, each with its seat."""

    @property
    def purse(self) -> int:
        """The most that can be spent, given the skills that apply."""
        return sum(self.pools[id].points for id in (*self.plan.skills, ENDURANCE))


def _visible_target(test: OpenTest | Outcome, context: Context) -> int | None:
    return test.target if context.is_gm or not test.secret else None


def seen_test(state: State, test: OpenTest, context: Context) -> SeenTest:
    survivor = state.survivors[test.survivor]
    return SeenTest(
        id=test.id,
        call=test.call,
        survivor=survivor.id,
        name=survivor.name,
        about=test.about,
        ready=test.target is not None,
        target=_visible_target(test, context),
        secret=test.secret,
        obstacles=test.obstacles,
        stakes=stakes_token(state, test),
        dice=tuple(Named(id, source.name) for id, source in sources(survivor, test).items()),
    )


def card_of(state: State, test: OpenTest, context: Context) -> Card:
    seen, survivor = seen_test(state, test, context), state.survivors[test.survivor]
    plan, odds = standing_plan(survivor, test), odds_against(seen.target, state.settings)
    seats = {each.survivor: state.survivors[each.survivor].seat for each in state.outcomes}
    earlier = (
        (seats[each.survivor], board_of(state, context, [each]))
        for each in state.outcomes
        if test.id in each.meanwhile and context.may_act_for(seats[each.survivor])
    )
    return Card(
        test=seen,
        sources=sources(survivor, test),
        marked=test.marked,
        pools=survivor.pools,
        plan=plan,
        sides=sides_of(survivor, test, plan),
        odds=odds,
        out_of_reach=out_of_reach(survivor, odds),
        earlier=tuple(earlier),
    )


def seen_outcome(state: State, outcome: Outcome, context: Context) -> SeenOutcome:
    return SeenOutcome(
        test=outcome.test,
        call=outcome.call,
        survivor=outcome.survivor,
        name=state.survivors[outcome.survivor].name,
        about=outcome.about,
        success=outcome.success,
        verdict=verdict(outcome),
        narrator=narrator(state, context.players, outcome),
        target=_visible_target(outcome, context),
        secret=outcome.secret,
        helping=outcome.helping,
        hindering=outcome.hindering,
        faces=outcome.faces,
        kept=outcome.kept,
        spent=outcome.spent,
        result=outcome.kept + outcome.spent,
        twist=outcome.twist,
        real_dice=outcome.real_dice,
        setback=outcome.setback,
    )
