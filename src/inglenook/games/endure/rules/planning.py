"""Building a roll where the table can see it: the player's choices, and the GM's marks."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Several
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.games.endure.rules.hand import (
    OneOffDice,
    Spend,
    affordable,
    drawn,
    sides_of,
    sources,
    standing_plan,
)
from inglenook.games.endure.rules.house_rules import Points
from inglenook.games.endure.rules.stakes import quoted, stakes_token
from inglenook.games.endure.rules.state import ENDURANCE, Plan, State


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
        text = f"{marked} in {survivor.name}’s test{quoted(test.about)}: {name}."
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
