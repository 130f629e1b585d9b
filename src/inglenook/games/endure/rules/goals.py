"""Goals: taking one on, fulfilling it again and again, and breaking it once."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name, Phrase
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.games.endure import limits
from inglenook.games.endure.rules.house_rules import Points, SomePoints
from inglenook.games.endure.rules.state import (
    ENDURANCE,
    Blow,
    Goal,
    State,
    Survivor,
    must_have_room,
    without,
)


class GoalEvent(Event[State]):
    survivor: Id
    goal: Id

    def _leaving(self, state: State, goal: Goal | None) -> State:
        goals = state.survivors[self.survivor].goals
        goals = {**goals, self.goal: goal} if goal else without(goals, self.goal)
        return state.changing(self.survivor, goals=goals)


class GoalCommand(Command[State]):
    survivor: Id
    goal: Id

    def _held(self, state: State, context: Context) -> tuple[Survivor, Goal]:
        context.must_be_in_session()
        survivor = state.survivor(self.survivor)
        goal = survivor.goal(self.goal)
        if goal.status == "broken":
            raise Refusal("goal_broken", f"“{goal.name}” is broken, and never pays again.")
        if goal.status == "proposed":
            raise Refusal("goal_not_approved", f"“{goal.name}” is waiting for the GM’s approval.")
        return survivor, goal


class GoalAdded(GoalEvent):
    type: Literal["goal_added"] = "goal_added"
    name: Name
    fulfilled_by: Name
    broken_by: Phrase
    temporary: bool
    status: Literal["proposed", "held"]

    @property
    def made(self) -> str:
        return self.goal

    def evolve(self, state: State) -> State:
        goal = Goal(self.name, self.fulfilled_by, self.broken_by, self.temporary, self.status)
        return self._leaving(state, goal)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        held = self.status == "held"
        verb = "takes on" if held else "would like to take on"
        yield Line(
            text=f"{state.survivors[self.survivor].name} {verb} “{self.name}”"
            f"{', until it is met' if self.temporary else ''}.",
            weight="story" if held else "detail",
            about=(self.survivor,),
        )


class AddGoal(Command[State]):
    """Add a goal after creation. A player's waits for approval; a GM's holds at once."""

    type: Literal["add_goal"] = "add_goal"
    survivor: Id
    name: Annotated[Name, asks("The goal")]
    fulfilled_by: Annotated[Phrase, asks("What fulfils it")] = ""
    """A temporary goal may leave it out."""
    broken_by: Annotated[Phrase, asks("What breaks it")] = ""
    """A temporary goal may leave it out, and then cannot be broken."""
    temporary: bool = False
    """It closes when met. For whoever runs the table."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        survivor = state.survivor(self.survivor)
        context.act_for(survivor.seat)
        if self.temporary:
            context.must_run_table()
        elif not (self.fulfilled_by and self.broken_by):
            field = "broken_by" if self.fulfilled_by else "fulfilled_by"
            raise Refusal("bad_field", "Say both what fulfils it and what breaks it.", field)
        for goal in survivor.goals.values():
            if goal.name.casefold() == self.name.casefold():
                has = "broken" if goal.status == "broken" else "taken on"
                cause = f"{survivor.name} has already {has} “{goal.name}”."
                raise Refusal("named_twice", cause, "name")
        must_have_room(survivor.goals, limits.SHEET_ROWS, "goals on a sheet")
        yield GoalAdded(
            survivor=survivor.id,
            goal=context.new_id(),
            name=self.name,
            fulfilled_by=self.fulfilled_by or "see it done",
            broken_by=self.broken_by,
            temporary=self.temporary,
            status="held" if context.runs_table else "proposed",
        )


class GoalMarked(GoalEvent):
    type: Literal["goal_marked"] = "goal_marked"
    mark: Literal["approved", "claimed", "not_met", "declined", "removed"]

    def evolve(self, state: State) -> State:
        if self.mark in ("declined", "removed"):
            return self._leaving(state, None)
        goal, claimed = state.survivors[self.survivor].goals[self.goal], self.mark == "claimed"
        return self._leaving(state, goal._replace(status="claimed" if claimed else "held"))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        survivor = state.survivors[self.survivor]
        name, goal = survivor.name, f"“{survivor.goals[self.goal].name}”"
        text = {
            "approved": f"{name} takes on {goal}.",
            "claimed": f"{name} claims to have fulfilled {goal}.",
            "not_met": f"{name} has not fulfilled {goal} this time.",
            "declined": f"{name} does not take on {goal}.",
            "removed": f"Ruling: {goal} is taken off {name}’s sheet.",
        }[self.mark]
        story = self.mark == "approved"
        yield Line(text=text, weight="story" if story else "detail", about=(survivor.id,))


class ApproveGoal(GoalCommand):
    """Approve a goal that a player has proposed."""

    type: Literal["approve_goal"] = "approve_goal"

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_run_table()
        goal = state.survivor(self.survivor).goal(self.goal)
        if goal.status != "proposed":
            raise Refusal("nothing_asked", f"“{goal.name}” is not waiting for approval.")
        yield GoalMarked(survivor=self.survivor, goal=self.goal, mark="approved")


class ClaimGoal(GoalCommand):
    """Tell the GM that you think you have just fulfilled a goal."""

    type: Literal["claim_goal"] = "claim_goal"

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        survivor, goal = self._held(state, context)
        seat = context.act_for(survivor.seat)
        if goal.status == "claimed":
            raise Refusal("nothing_changed", f"“{goal.name}” is already waiting for the GM.")
        yield GoalMarked(seat=seat, survivor=survivor.id, goal=self.goal, mark="claimed")


class DeclineGoal(GoalCommand):
    """Turn down a proposed goal or a claim, or take back your own."""

    type: Literal["decline_goal"] = "decline_goal"

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        survivor = state.survivor(self.survivor)
        context.act_for(survivor.seat)
        goal = survivor.goal(self.goal)
        if goal.status not in ("proposed", "claimed"):
            raise Refusal("nothing_asked", f"“{goal.name}” is not waiting for the GM.")
        proposed = goal.status == "proposed"
        yield GoalMarked(
            survivor=survivor.id, goal=self.goal, mark="declined" if proposed else "not_met"
        )


class RemoveGoal(GoalCommand):
    """A ruling: take a goal off a sheet, for no points."""

    type: Literal["remove_goal"] = "remove_goal"

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_run_table()
        state.survivor(self.survivor).goal(self.goal)
        yield GoalMarked(survivor=self.survivor, goal=self.goal, mark="removed")


class GoalPaid(GoalEvent):
    type: Literal["goal_paid"] = "goal_paid"
    broken: bool
    closed: bool
    gains: dict[Id, Points]

    def evolve(self, state: State) -> State:
        survivor = state.survivors[self.survivor].with_points(self.gains)
        goal = survivor.goals[self.goal]._replace(status="broken" if self.broken else "held")
        if self.broken:
            state = state._replace(blow=Blow(survivor.id, "broke", goal.name))
        return self._leaving(state.with_survivor(survivor), None if self.closed else goal)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        survivor = state.survivors[self.survivor]
        goal, gains = survivor.goals[self.goal], survivor.in_words(self.gains)
        if self.broken:
            text = f"{survivor.name} breaks “{goal.name}” for good, and regains {gains}."
        else:
            text = f"{survivor.name} fulfils “{goal.name}” and regains {gains}."
        yield Line(text=text, weight="story", about=(survivor.id,))


def fulfilled(
    state: State, survivor: Survivor, goal: str, points: int | None = None, closed: bool = False
) -> GoalPaid:
    gains = survivor.restored(points or survivor.share(state.settings.goal_percent), [ENDURANCE])
    return GoalPaid(survivor=survivor.id, goal=goal, broken=False, closed=closed, gains=gains)


class FulfilGoal(GoalCommand):
    """Give the GM's word that a goal is fulfilled. It restores Endurance, and no skill."""

    type: Literal["fulfil_goal"] = "fulfil_goal"
    points: SomePoints | None = None
    """By default, the share in the settings."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_run_table()
        survivor, goal = self._held(state, context)
        yield fulfilled(state, survivor, self.goal, self.points, closed=goal.temporary)


class BreakGoal(GoalCommand):
    """Break a goal. Every pool refills, and that goal never pays again."""

    type: Literal["break_goal"] = "break_goal"

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        survivor, goal = self._held(state, context)
        seat = context.act_for(survivor.seat)
        if not goal.broken_by:
            raise Refusal("goal_unbreakable", f"The GM named nothing that breaks “{goal.name}”.")
        yield GoalPaid(
            seat=seat,
            survivor=survivor.id,
            goal=self.goal,
            broken=True,
            closed=goal.temporary,
            gains=survivor.restored(limits.POOL_POINTS * len(survivor.pools), survivor.pools),
        )
