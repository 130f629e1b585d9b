"""Settling a test: the dice that apply, the spend and the roll, or equipment that suffices."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from inglenook.core.context import Context, Players
from inglenook.core.dice import real_faces
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Faces, Id, Phrase, Several, Text
from inglenook.core.forms import asks
from inglenook.core.words import capitalised, in_a_row
from inglenook.games.endure import limits
from inglenook.games.endure.rules.hand import OneOffDice, Spend, affordable, sides_of, standing_plan
from inglenook.games.endure.rules.stakes import ObstacleDie, must_match_stakes
from inglenook.games.endure.rules.state import (
    OpenTest,
    Outcome,
    Plan,
    State,
    Survivor,
    Twist,
    found,
)

Face = Annotated[int, Field(ge=1, le=6)]

TWISTS: Mapping[int, Twist] = {1: "but", 2: "but", 5: "and", 6: "and"}


def verdict(outcome: Outcome) -> str:
    """Who narrates is the whole result; with and/but, the kept die colours it."""
    colour = {"and": ", and gains something", "but": ", but there is a complication", None: ""}
    if not outcome.success:
        colour |= {"and": ", yet gains something", "but": ", with a complication too"}
    return ("succeeds" if outcome.success else "fails") + colour[outcome.twist]


def narrator(state: State, players: Players, outcome: Outcome) -> str:
    if outcome.success:
        return players[state.survivors[outcome.survivor].seat].name
    return "The oracle" if state.settings.solo else "The GM"


def lead_of(about: str) -> str:
    return capitalised(about).rstrip(".")


def _verdict_line(survivor: Survivor, test: OpenTest, result: str) -> Line:
    lead, text = lead_of(test.about), f"{survivor.name} {result}."
    return Line(
        text=f"{lead}: {text}" if lead else text,
        weight="story" if test.about else "detail",
        kind="verdict",
        about=(survivor.id,),
        lead=lead,
    )


class Rolled(Event[State]):
    rolls: ClassVar[bool] = True

    type: Literal["test_rolled"] = "test_rolled"
    test: Id
    helping: tuple[ObstacleDie, ...]
    hindering: tuple[ObstacleDie, ...]
    spent: Spend
    faces: Annotated[tuple[Face, ...], Field(min_length=1, max_length=limits.POOL_DICE)]
    real_dice: bool
    kept: Face
    success: bool
    twist: Twist | None

    def _outcome(self, test: OpenTest) -> Outcome:
        return Outcome(
            test=test.id,
            call=test.call,
            survivor=test.survivor,
            about=test.about,
            success=self.success,
            target=test.target,
            secret=test.secret,
            helping=self.helping,
            hindering=self.hindering,
            faces=self.faces,
            kept=self.kept,
            spent=sum(self.spent.values()),
            twist=self.twist,
            real_dice=self.real_dice,
        )

    def evolve(self, state: State) -> State:
        test = state.tests[self.test]
        if self.spent:
            state = state.with_survivor(state.survivors[test.survivor].with_points(self.spent, -1))
        return state.with_outcome(self._outcome(test))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        test = state.tests[self.test]
        survivor, outcome = state.survivors[test.survivor], self._outcome(test)
        sides = (("Helped by", self.helping), ("Hindered by", self.hindering))
        dice = "".join(f" {side} {'; '.join(names)}." for side, names in sides if names)
        roll = (
            f"{survivor.name} spends {survivor.in_words(self.spent)} "
            f"and rolls {in_a_row(self.faces)}"
            f"{' on real dice' if self.real_dice else ''}"
            f"{f', keeping the {self.kept}' if self.faces[1:] else ''}: "
            f"{self.kept + outcome.spent} against"
        )
        told = f"{roll} {test.target}.{dice}"
        yield Line(
            text=f"{roll} a secret target.{dice}" if test.secret else told,
            for_gms=told if test.secret else None,
            about=(survivor.id,),
        )
        yield _verdict_line(survivor, test, verdict(outcome))
        yield Line(text=f"{narrator(state, players, outcome)} narrates.", about=(survivor.id,))


class Roll(Command[State]):
    """Choose the dice that apply, spend, and roll. The points are gone whatever the result."""

    type: Literal["roll"] = "roll"
    test: Id
    stakes: Id
    """The test's `stakes` token in your view. If they have changed since, nothing is spent."""
    using: Annotated[Several[Id], asks("What applies?")] = ()
    """The traits, items, fault and wounds that apply, by their ids in the test's `dice`."""
    flipped: Several[Id] = ()
    """Those that apply with the opposite sign this once. Obstacles may be; wounds may not."""
    help: OneOffDice = 0
    """One-off positive dice, for help or circumstance."""
    hindrance: OneOffDice = 0
    """One-off negative dice."""
    spend: Annotated[Spend, asks("How many points?")] = {}  # noqa: RUF012
    """Points by pool: "endurance", or the id of a skill that applies."""
    faces: Annotated[Faces | None, asks("Real dice")] = None
    """What real dice showed. By default the table rolls."""
    as_planned: bool = False
    """Take the dice and the spend from `plan_roll`, and not from the fields above."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_be_in_session()
        test = state.test(self.test)
        survivor, settings = state.survivors[test.survivor], state.settings
        seat = context.act_for(survivor.seat)
        target = test.must_have_target()
        must_match_stakes(state, test, self.stakes)
        using, flipped = tuple(self.using), tuple(self.flipped)
        plan = Plan(using, flipped, self.help, self.hindrance, spend=self.spend)
        if self.as_planned:
            plan = standing_plan(survivor, test)
        spent, sides = affordable(survivor, plan.spend), sides_of(survivor, test, plan)
        count = sides.dice
        faces = context.dice.roll(count) if self.faces is None else real_faces(self.faces, count)
        kept = max(faces) if sides.balance > 0 else min(faces)
        result = kept + sum(spent.values())
        success = result > target or (settings.equal_succeeds and result == target)
        yield Rolled(
            seat=seat,
            test=test.id,
            helping=sides.helping,
            hindering=sides.hindering,
            spent=spent,
            faces=faces,
            real_dice=self.faces is not None,
            kept=kept,
            success=success,
            twist=TWISTS.get(kept) if settings.and_but else None,
        )


class Skipped(Event[State]):
    type: Literal["test_skipped"] = "test_skipped"
    test: Id
    item: Phrase

    def evolve(self, state: State) -> State:
        test = state.tests[self.test]
        outcome = Outcome(test.id, test.call, test.survivor, test.about, True, helping=(self.item,))
        return state.with_outcome(outcome)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        test = state.tests[self.test]
        survivor = state.survivors[test.survivor]
        yield _verdict_line(survivor, test, f"needs no roll, thanks to {self.item}")
        yield Line(text=f"{players[survivor.seat].name} narrates.", about=(survivor.id,))


class SkipTest(Command[State]):
    """Rule that equipment suffices. It costs nothing, and the player narrates."""

    type: Literal["skip_test"] = "skip_test"
    test: Id
    item: Annotated[Id, asks("What suffices?")]
    """One that the survivor carries, or one in the stash."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_be_in_session()
        context.must_run_table()
        survivor = state.survivors[state.test(self.test).survivor]
        at_hand = {**state.stash, **survivor.items}
        item = found(at_hand, self.item, "item", f"{survivor.name} has no such item at hand.")
        yield Skipped(test=self.test, item=item)


class SetbackDrawn(Event[State]):
    type: Literal["setback_drawn"] = "setback_drawn"
    test: Id
    text: Text
    applied: bool = False
    """Another event has done what it says, and told of it."""

    def evolve(self, state: State) -> State:
        told = (
            each._replace(setback=f"{each.setback} {self.text}".lstrip())
            if each.test == self.test
            else each
            for each in state.outcomes
        )
        return state._replace(outcomes=tuple(told))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        if not self.applied:
            yield Line(text=self.text, weight="story")
