"""The dice and points that go into a roll."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from inglenook.core.fields import Id
from inglenook.core.limits import ITEMS_IN_COMMAND
from inglenook.core.refusal import Refusal
from inglenook.games.endure import limits
from inglenook.games.endure.rules.house_rules import Points
from inglenook.games.endure.rules.state import ENDURANCE, OpenTest, Plan, Pool, Survivor

OneOffDice = Annotated[int, Field(ge=0, le=limits.ONE_OFF_DICE)]
Spend = Annotated[dict[Id, Points], Field(max_length=ITEMS_IN_COMMAND)]
DieSource = Literal["trait", "item", "fault", "wound", "obstacle"]


class Source(NamedTuple):
    """Something that gives a test one die, if it applies. An obstacle always does."""

    name: str
    kind: DieSource
    sign: int


class Sides(NamedTuple):
    """The names of a roll's positive and negative dice."""

    helping: tuple[str, ...]
    hindering: tuple[str, ...]

    @property
    def balance(self) -> int:
        return len(self.helping) - len(self.hindering)

    @property
    def dice(self) -> int:
        return 1 + abs(self.balance)

    def in_words(self) -> str:
        keep = "highest" if self.balance > 0 else "lowest"
        return f"{self.dice} dice, keep the {keep}" if self.balance else "one die"


def sources(survivor: Survivor, test: OpenTest) -> dict[str, Source]:
    """By id. An obstacle keeps its id while others come and go."""
    numbers = {name: n for n, name in enumerate(test.faced, 1)}
    return {
        "background": Source(survivor.background, "trait", 1),
        "trait-1": Source(survivor.traits[0], "trait", 1),
        "trait-2": Source(survivor.traits[1], "trait", 1),
        **{id: Source(name, "item", 1) for id, name in survivor.items.items()},
        "fault": Source(survivor.fault, "fault", -1),
        **{id: Source(wound.name, "wound", -1) for id, wound in survivor.wounds.items()},
        **{f"obstacle-{numbers[name]}": Source(name, "obstacle", -1) for name in test.obstacles},
    }


def sides_of(survivor: Survivor, test: OpenTest, plan: Plan) -> Sides:
    offered, chosen = sources(survivor, test), {*plan.using, *plan.flipped}
    if not chosen <= offered.keys():
        raise Refusal("no_such_trait", f"{survivor.name} does not have all of that now.", "using")
    helping, hindering = ["circumstance"] * plan.help, ["circumstance"] * plan.hindrance
    for id, source in offered.items():
        flipped = id in plan.flipped
        if flipped and source.kind == "wound":
            raise Refusal("wound_flipped", "A wound only ever hinders.", "flipped")
        if id in chosen or id in test.marked or source.kind == "obstacle":
            (helping if (source.sign > 0) != flipped else hindering).append(source.name)
    return Sides(tuple(helping), tuple(hindering))


def affordable(survivor: Survivor, spend: Mapping[str, int]) -> dict[str, int]:
    """The spend without its zeros, if every pool covers it."""
    spent = {id: points for id, points in spend.items() if points}
    for id, points in spent.items():
        pool = survivor.pool(id)
        if points > pool.points:
            cause = f"{survivor.name} has {pool.points} {pool.name} left, not {points}."
            raise Refusal("overspent", cause, f"spend.{id}")
    return spent


def drawn(pools: Mapping[str, Pool], skills: Iterable[str], points: int) -> dict[str, int]:
    """So many points from these skills and then from Endurance, as far as they go."""
    spend = {}
    for id in dict.fromkeys((*skills, ENDURANCE)):
        if taken := min(points, pools[id].points):
            spend[id] = taken
            points -= taken
    return spend


def standing_plan(survivor: Survivor, test: OpenTest) -> Plan:
    """The test's plan, less the dice and points that have gone since it was made."""
    plan, offered = test.plan, sources(survivor, test)
    left = {id: pool.points for id, pool in survivor.pools.items() if pool.points}
    return plan._replace(
        using=tuple(id for id in plan.using if id in offered),
        flipped=tuple(id for id in plan.flipped if id in offered),
        skills=tuple(id for id in plan.skills if id in left),
        spend={id: min(points, left[id]) for id, points in plan.spend.items() if id in left},
    )
