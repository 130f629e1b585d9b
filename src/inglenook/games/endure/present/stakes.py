"""Tests and their outcomes as a viewer sees them. A secret target is put in for GMs only."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from inglenook.core.context import Context
from inglenook.core.view import barred
from inglenook.games.endure import limits
from inglenook.games.endure.odds import SIDES, chance_of_success
from inglenook.games.endure.present.sheets import Named, SeenPool, pools_of
from inglenook.games.endure.rules.calling import WithdrawTest
from inglenook.games.endure.rules.hand import sides_of, sources, standing_plan
from inglenook.games.endure.rules.rolling import narrator, verdict
from inglenook.games.endure.rules.stakes import SetStakes, stakes_token
from inglenook.games.endure.rules.state import OpenTest, Outcome, State

SPENDS_IN_THE_DARK = tuple(range(14))


@dataclass(frozen=True)
class Die:
    """A die that the roll may name in `using` or `flipped`. An obstacle's always counts."""

    id: str
    name: str
    kind: str
    sign: int


@dataclass(frozen=True)
class Odds:
    label: str
    """A preset's name when the real target is hidden, and otherwise empty."""
    target: int
    chances: Mapping[int, tuple[float, ...]] = field(hash=False)
    """By positive minus negative dice, then by spend. Past its end, success is certain."""

    def chance(self, balance: int, spend: int) -> float:
        by_spend = self.chances[balance]
        return by_spend[spend] if spend < len(by_spend) else 1.0


@dataclass(frozen=True)
class Hand:
    """What the roller chooses from."""

    dice: tuple[Die, ...]
    pools: tuple[SeenPool, ...]
    odds: tuple[Odds, ...]
    """Empty while the odds are hidden."""
    spends: tuple[int, ...]
    """The totals worth offering: nothing, and each that betters the chance."""


@dataclass(frozen=True)
class SeenPlan:
    """The roll as it has been built so far, and what that comes to."""

    using: tuple[str, ...]
    flipped: tuple[str, ...]
    marked: tuple[str, ...]
    """The wounds and the fault that the GM says apply."""
    help: int
    hindrance: int
    skills: tuple[str, ...]
    spend: Mapping[str, int] = field(hash=False)
    points: int
    helping: tuple[str, ...]
    hindering: tuple[str, ...]
    balance: int
    dice: str
    """Such as "2 dice, keep the highest"."""
    chance: float | None
    """For a viewer who knows the target, unless the odds are hidden."""
    outdated: bool
    """The stakes have changed since the spend was chosen."""


@dataclass(frozen=True)
class SeenTest:
    id: str
    survivor: str
    name: str
    player: str
    mine: bool
    about: str
    ready: bool
    """It has a target, seen or not."""
    target: int | None
    secret: bool
    obstacles: tuple[str, ...]
    stakes: str
    """The token that a roll must carry."""
    hand: Hand | None
    """For a viewer who may roll it now."""
    may_set_stakes: bool
    may_withdraw: bool
    may_skip_with: tuple[Named, ...]
    plan: SeenPlan
    call: str
    """The same for tests that were called together."""


@dataclass(frozen=True)
class SeenOutcome:
    test: str
    call: str
    """The same for tests that were called together."""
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
    in_this_scene: bool
    setback: str
    """In solo play, what the oracle made of a failure."""


def _visible_target(test: OpenTest | Outcome, context: Context) -> int | None:
    return test.target if context.is_gm or not test.secret else None


@lru_cache(maxsize=64)
def _odds(label: str, target: int, reach: int, equal_succeeds: bool) -> Odds:
    """Cached, since everyone in a group test asks the same."""
    chances = {
        dice: tuple(
            chance_of_success(target, dice, spend, equal_succeeds=equal_succeeds)
            for spend in range(target)
        )
        for dice in range(-reach, reach + 1)
    }
    return Odds(label, target, chances)


def _hand(state: State, test: OpenTest, target: int | None) -> Hand:
    survivor, settings = state.survivors[test.survivor], state.settings
    dice = tuple(Die(id, *source) for id, source in sources(survivor, test).items())
    targets = settings.preset_targets if target is None else {"": target}
    reach = len(dice) + limits.ONE_OFF_DICE
    shown = () if settings.hide_odds else targets.items()
    odds = tuple(_odds(*preset, reach, settings.equal_succeeds) for preset in shown)
    if target is None:
        return Hand(dice, pools_of(survivor), odds, SPENDS_IN_THE_DARK)
    certain = max(target - settings.equal_succeeds, 0)
    spends = (0, *range(max(certain - SIDES, 0) + 1, certain + 1))
    return Hand(dice, pools_of(survivor), odds, spends)


def _plan(state: State, test: OpenTest, target: int | None) -> SeenPlan:
    survivor, equal = state.survivors[test.survivor], state.settings.equal_succeeds
    plan = standing_plan(survivor, test)
    sides, chance = sides_of(survivor, test, plan), None
    if target is not None and not state.settings.hide_odds:
        points = min(plan.points, limits.POOL_POINTS)
        chance = chance_of_success(target, sides.balance, points, equal_succeeds=equal)
    return SeenPlan(
        using=plan.using,
        flipped=plan.flipped,
        marked=test.marked,
        help=plan.help,
        hindrance=plan.hindrance,
        skills=plan.skills,
        spend=plan.spend,
        points=plan.points,
        helping=sides.helping,
        hindering=sides.hindering,
        balance=sides.balance,
        dice=sides.in_words(),
        chance=chance,
        outdated=bool(plan.points) and plan.stakes != stakes_token(state, test),
    )


def seen_test(state: State, test: OpenTest, context: Context, playing: bool) -> SeenTest:
    survivor, target = state.survivors[test.survivor], _visible_target(test, context)
    ready = test.target is not None
    acting = playing and context.may_act_for(survivor.seat)
    at_hand = {**survivor.items, **state.stash} if acting and context.runs_table else {}
    return SeenTest(
        id=test.id,
        survivor=survivor.id,
        name=survivor.name,
        player=context.players[survivor.seat].name,
        mine=survivor.seat == context.actor,
        about=test.about,
        ready=ready,
        target=target,
        secret=test.secret,
        obstacles=test.obstacles,
        stakes=stakes_token(state, test),
        hand=_hand(state, test, target) if acting and ready else None,
        may_set_stakes=acting and not barred(SetStakes(test=test.id), state, context),
        may_withdraw=acting and not barred(WithdrawTest(test=test.id), state, context),
        may_skip_with=tuple(Named(*item) for item in at_hand.items()),
        plan=_plan(state, test, target),
        call=test.call,
    )


def seen_outcome(state: State, outcome: Outcome, context: Context) -> SeenOutcome:
    survivor = state.survivors[outcome.survivor]
    return SeenOutcome(
        test=outcome.test,
        call=outcome.call,
        survivor=outcome.survivor,
        name=survivor.name,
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
        in_this_scene=outcome.scene == state.scene_number,
        setback=outcome.setback,
    )
