"""What the lab assumes about an Endure table: its rests, and the tests that its GM calls."""

from functools import lru_cache
from itertools import product
from math import comb
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from inglenook.core.fields import Model
from inglenook.games.endure import limits
from inglenook.games.endure.odds import chance_of_success
from inglenook.games.endure.rules.house_rules import Settings
from inglenook.lab.game_lab import Share

SURVIVORS = 3
TRAITS = 3
MEAL_PERCENT = 10
DIFFICULTIES = ("easy", "medium", "difficult")

_FAULT = {False: 5 / 6, True: 1 / 6}


class Assumptions(Model):
    style: Literal["miser", "thrifty", "steady", "bold", "best"] = "steady"
    """How the bots spend."""
    spending: Share | None = None
    """In place of a style, spend this share of what would make the test certain."""
    attendance: Annotated[int, Field(ge=5, le=100)] = 100
    """Each of three players' chance of coming, in percent."""
    tests: Annotated[int, Field(ge=1, le=50)] = 6
    """Tests that each survivor faces in a session."""
    difficulty: Share = 0.5
    """From 0, all easy, to 1, all difficult. At 0.5 half are medium, and a quarter each easy and
    difficult. A static target makes those three 0, 1 and 2 negative dice."""
    relevance: Share = 1 / 3
    """The chance that each of three traits or items applies. The fault does one time in six."""
    obstacles: Annotated[float, Field(ge=0, le=4 / 3)] = 2 / 3
    """Obstacles in a test, on average. One test in three that has any has two."""
    rest_every: Annotated[int, Field(ge=0, le=1000)] = 4
    """Tests between one night's sleep and the next. With 0, a survivor sleeps when they cannot
    afford what they would spend."""
    rest_percent: Annotated[int, Field(ge=1, le=100)] = 25
    """The share of starting Endurance that a night's sleep restores."""
    meals: Annotated[float, Field(ge=0, le=10)] = 0.25
    """Meals for each test, evenly spaced. Each restores a tenth of starting Endurance."""
    goals: Share = 1 / 6
    """The chance of fulfilling a goal after a test, while both of two are held."""
    broken_goals: Literal["never", "lost", "replaced"] = "never"
    """Whether a survivor who cannot afford a test breaks a goal, and then gets a new one."""
    wounds: Share = 0.25
    """The chance that a failure wounds the unhurt. A wound hinders every test until they sleep."""
    twists_carry: bool = False
    """Under and/but, a benefit or a complication is one die for or against the next test."""
    skill: Annotated[int, Field(ge=0, le=limits.POOL_POINTS // 2)] = 0
    """Endurance traded for one skill at creation."""
    skill_use: Share = 0.25
    """The share of tests to which that skill applies."""
    one_shot: bool = False
    """Every session is the first of a new campaign."""

    def rests_after(self, tests: int) -> bool:
        return self.rest_every > 0 and tests % self.rest_every == 0

    def meals_after(self, tests: int) -> int:
        return int(tests * self.meals + 0.5) - int((tests - 1) * self.meals + 0.5)


class Situation(NamedTuple):
    target: int
    obstacles: int
    traits: int
    fault: bool
    skilled: bool
    chances: dict[int, tuple[float, ...]]
    """By the dice that a wound and a twist add or take away."""


@lru_cache(maxsize=1)
def situations(settings: Settings, assumed: Assumptions) -> tuple[list[Situation], list[float]]:
    """Every test that can come up, and how likely each is."""
    difficulties = _binomial(len(DIFFICULTIES) - 1, assumed.difficulty)
    targets = [settings.preset_targets[name] for name in DIFFICULTIES]
    in_the_way = {0: 1 - assumed.obstacles * 3 / 4, 1: assumed.obstacles / 2}
    in_the_way[2] = assumed.obstacles / 4
    helping = _binomial(TRAITS, assumed.relevance)
    skilled = {False: 1 - assumed.skill_use, True: assumed.skill_use}
    found, weights = [], []
    for difficulty, obstacles, traits, fault, applies in product(
        difficulties, in_the_way, helping, _FAULT, skilled
    ):
        likelihood = difficulties[difficulty] * in_the_way[obstacles] * helping[traits]
        weights.append(likelihood * _FAULT[fault] * skilled[applies])
        target = targets[difficulty]
        if settings.targets == "static":
            target, obstacles = settings.static_target, obstacles + difficulty
        believed = {target: 1.0}
        if settings.targets == "secret":
            believed = {targets[each]: share for each, share in difficulties.items()}
        dice = traits - fault - obstacles
        chances = {more: _chances(settings, believed, dice + more) for more in range(-2, 2)}
        found.append(Situation(target, obstacles, traits, fault, applies, chances))
    return found, weights


def price_of_certainty(settings: Settings, target: int) -> int:
    return max(0, target - settings.equal_succeeds)


def _binomial(tries: int, chance: float) -> dict[int, float]:
    return {n: comb(tries, n) * chance**n * (1 - chance) ** (tries - n) for n in range(tries + 1)}


def _chances(settings: Settings, believed: dict[int, float], dice: int) -> tuple[float, ...]:
    """As the player sees them, by points spent, up to the first spend that is certain.

    Facing a secret target, a bot knows only how often the GM picks each.
    """
    return tuple(
        sum(
            share * chance_of_success(guess, dice, spend, equal_succeeds=settings.equal_succeeds)
            for guess, share in believed.items()
        )
        for spend in range(price_of_certainty(settings, max(believed)) + 1)
    )
