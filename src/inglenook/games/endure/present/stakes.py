"""Tests and their outcomes as a viewer sees them. A secret target is put in for GMs only."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from inglenook.core.board import Board
from inglenook.core.context import Context
from inglenook.games.endure.present.board import board_of
from inglenook.games.endure.present.chances import Odds, odds_against
from inglenook.games.endure.present.sheets import Named
from inglenook.games.endure.rules.hand import Sides, Source, sides_of, sources, standing_plan
from inglenook.games.endure.rules.rolling import narrator, verdict
from inglenook.games.endure.rules.stakes import stakes_token
from inglenook.games.endure.rules.state import ENDURANCE, OpenTest, Outcome, Plan, Pool, State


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


def card_of(state: State, seen: SeenTest, context: Context) -> Card:
    test, survivor = state.tests[seen.id], state.survivors[seen.survivor]
    plan = standing_plan(survivor, test)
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
        odds=odds_against(seen.target, state.settings),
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
