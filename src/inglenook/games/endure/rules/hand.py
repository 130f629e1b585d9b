"""The dice and points that go into a roll: the player's choices, and the GM's marks."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Several
from inglenook.core.forms import asks
from inglenook.core.limits import ITEMS_IN_COMMAND
from inglenook.core.refusal import Refusal
from inglenook.games.endure import limits
from inglenook.games.endure.rules.house_rules import Points
from inglenook.games.endure.rules.stakes import stakes_token
from inglenook.games.endure.rules.state import (
    ENDURANCE,
    OpenTest,
    Plan,
    Pool,
    State,
    Survivor,
    dealt,
)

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
    return dealt(points, {id: pools[id].points for id in (*skills, ENDURANCE)})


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


class RollPlanned(Event[State]):
    type: Literal["roll_planned"] = "roll_planned"
    test: Id
    using: tuple[Id, ...]
    flipped: tuple[Id, ...]
    help: OneOffDice
    hindrance: OneOffDice
    skills: tuple[Id, ...]
    spend: Spend
    stakes: Id

    def evolve(self, state: State) -> State:
        plan = Plan(*(getattr(self, field) for field in Plan._fields))
        return state.with_test(state.tests[self.test]._replace(plan=plan))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        test = self.evolve(state).tests[self.test]
        survivor = state.survivors[test.survivor]
        dice = sides_of(survivor, test, standing_plan(survivor, test)).in_words()
        spend = f", and will spend {survivor.in_words(self.spend)}" if self.spend else ""
        yield Line(text=f"{survivor.name} has {dice}{spend}.")


class PlanRoll(Command[State]):
    """Show the table how you mean to roll. Nothing is spent yet, and what is left out stays."""

    type: Literal["plan_roll"] = "plan_roll"
    test: Id
    using: Annotated[Several[Id] | None, asks("What applies?")] = None
    """As in `roll`, like the next four."""
    flipped: Annotated[Several[Id] | None, asks("Works the other way, just this once")] = None
    help: Annotated[OneOffDice | None, asks("Dice for help or luck")] = None
    hindrance: Annotated[OneOffDice | None, asks("Dice for bad conditions")] = None
    spend: Spend | None = None
    skills: Several[Id] | None = None
    """The skills that apply."""
    points: Points | None = None
    """In place of `spend`: a total, taken from those skills first, as far as the pools go."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_be_in_session()
        test = state.test(self.test)
        survivor = state.survivors[test.survivor]
        seat = context.act_for(survivor.seat)
        test.must_have_target()
        before = standing_plan(survivor, test)
        given = {name: value for name, value in self if name in Plan._fields and value is not None}
        plan = before._replace(**given, stakes=stakes_token(state, test))
        for id in plan.skills:
            survivor.pool(id)
        points = plan.points if self.points is None else self.points
        if self.spend is None and (points, {*plan.skills}) != (before.points, {*before.skills}):
            plan = plan._replace(spend=drawn(survivor.pools, plan.skills, points))
        spend = affordable(survivor, plan.spend)
        skills = tuple(id for id in dict.fromkeys((*plan.skills, *spend)) if id != ENDURANCE)
        plan = plan._replace(spend=spend, skills=skills)
        sides_of(survivor, test, plan)
        if plan != before:
            yield RollPlanned(seat=seat, test=test.id, **plan._asdict())


class DieMarked(Event[State]):
    type: Literal["die_marked"] = "die_marked"
    test: Id
    die: Id
    applies: bool

    def evolve(self, state: State) -> State:
        test = state.tests[self.test]
        others = tuple(id for id in test.marked if id != self.die)
        return state.with_test(test._replace(marked=others + (self.die,) * self.applies))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        test = state.tests[self.test]
        survivor = state.survivors[test.survivor]
        name = sources(survivor, test)[self.die].name
        marked = "Counted" if self.applies else "No longer counted"
        text = f"{marked} in {state.whose(test)}: {name}."
        yield Line(text=text, about=(survivor.id,))


class MarkDie(Command[State]):
    """Rule that a wound or the fault applies to an open test, whatever its player chooses."""

    type: Literal["mark_die"] = "mark_die"
    test: Id
    die: Id
    """A wound's id, or "fault"."""
    applies: bool = True
    """False takes the mark off again."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_run_table()
        test = state.test(self.test)
        survivor = state.survivors[test.survivor]
        if self.die not in ("fault", *survivor.wounds):
            raise Refusal("no_such_wound", f"{survivor.name} has no such wound now.", "die")
        if (self.die in test.marked) != self.applies:
            yield DieMarked(test=test.id, die=self.die, applies=self.applies)
