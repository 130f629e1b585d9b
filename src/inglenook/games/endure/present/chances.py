"""What each spend buys. Nobody's chances are against a target that they may not see."""

from functools import lru_cache
from typing import NamedTuple

from inglenook.core.forms import Choice
from inglenook.core.words import in_a_row, percent
from inglenook.games.endure import limits
from inglenook.games.endure.odds import chance_of_success, spends_that_matter
from inglenook.games.endure.rules.hand import drawn
from inglenook.games.endure.rules.house_rules import Settings
from inglenook.games.endure.rules.state import Pool, Survivor

_SPENDS_IN_THE_DARK = tuple(range(10))


class Odds(NamedTuple):
    targets: tuple[tuple[str, int], ...]
    """The target or, in the dark, each preset, after the words for it. Hidden odds have none."""
    spends: tuple[int, ...]
    """The totals worth offering: nothing, and each that betters the chance."""
    equal_succeeds: bool

    def chances(self, balance: int, points: int) -> dict[str, float]:
        points = min(points, limits.POOL_POINTS)
        return {
            words: chance_of_success(target, balance, points, equal_succeeds=self.equal_succeeds)
            for words, target in self.targets
        }

    def chance(self, balance: int, points: int) -> float | None:
        """Against the real target, if that is known."""
        chances = self.chances(balance, points).values()
        return next(iter(chances)) if len(chances) == 1 else None

    @lru_cache(maxsize=256)  # noqa: B019 - Odds are a value, which a whole party may share.
    def in_words(self, balance: int, points: int) -> str:
        """A chat's form asks for the dice beside the spend, so it tells of two more."""
        chances = self.chances(balance, points)
        if len(chances) == 1:
            more = {f"with +{n}": self.chance(balance + n, points) or 0 for n in (1, 2)}
            chances |= {f"{words} dice": chance for words, chance in more.items()}
        return " · ".join(f"{percent(chance, 0)} {words}" for words, chance in chances.items())


def out_of_reach(survivor: Survivor, odds: Odds) -> str:
    """A warning, if no die is enough with every point that they have."""
    pools, goals = survivor.pools.values(), survivor.goals.values()
    if odds.chance(0, sum(pool.points for pool in pools)) != 0:
        return ""
    can_break = any(goal.broken_by and survivor.holding(goal.name) for goal in goals)
    if can_break and odds.chance(0, sum(pool.maximum for pool in pools)):
        return "Out of reach. Break a goal, to refill?"
    return "Out of reach, whatever you roll."


def odds_against(target: int | None, settings: Settings) -> Odds:
    targets = {f"if {name} ({each})": each for name, each in settings.preset_targets.items()}
    equal, spends = settings.equal_succeeds, _SPENDS_IN_THE_DARK
    if target is not None:
        useful = spends_that_matter(target, 0, equal)[-6:]
        targets, spends = {"to succeed": target}, tuple(sorted({0, *useful}))
    return Odds(() if settings.hide_odds else tuple(targets.items()), spends, equal)


@lru_cache(maxsize=256)
def spend_choices(
    odds: Odds,
    balance: int,
    purse: tuple[tuple[str, Pool], ...],
    planned: tuple[tuple[str, int], ...],
) -> tuple[Choice, ...]:
    """What was planned, and each total from each pool. Every tap lists these, hence the cache."""
    pools, choices = dict(purse), {}
    offered = (drawn(pools, [id], points) for id in pools for points in odds.spends[:9])
    for spend in (*offered, dict(planned)):
        label = in_a_row(f"{points} {pools[id].name}" for id, points in spend.items())
        chances = odds.in_words(balance, sum(spend.values()))
        choices[frozenset(spend.items())] = Choice(spend, label or "Nothing", chances)
    return tuple(choices.values())
