"""Wounds, physical and emotional. They are given and healed by hand."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name
from inglenook.core.forms import asks
from inglenook.games.endure import limits
from inglenook.games.endure.rules.state import State, Wound, found, must_have_room, without


class Wounded(Event[State]):
    type: Literal["wounded"] = "wounded"
    survivor: Id
    wound: Id
    name: Name
    emotional: bool

    @property
    def made(self) -> str:
        return self.wound

    def evolve(self, state: State) -> State:
        wounds = state.survivors[self.survivor].wounds
        wound = Wound(self.name, self.emotional)
        return state.changing(self.survivor, wounds={**wounds, self.wound: wound})

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        verb = "is shaken" if self.emotional else "is hurt"
        text = f"{state.survivors[self.survivor].name} {verb}: {self.name}."
        yield Line(text=text, weight="story", about=(self.survivor,))


class GiveWound(Command[State]):
    """Give a wound: one negative die in any test where it applies. Anyone present may."""

    type: Literal["give_wound"] = "give_wound"
    survivor: Id
    name: Annotated[Name, asks("What happened")]
    emotional: Annotated[bool, asks("Emotional")] = False

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        survivor = state.survivor(self.survivor)
        must_have_room(survivor.wounds, limits.SHEET_ROWS, "wounds on a sheet")
        yield Wounded(
            survivor=survivor.id, wound=context.new_id(), name=self.name, emotional=self.emotional
        )


class Healed(Event[State]):
    type: Literal["healed"] = "healed"
    survivor: Id
    wound: Id

    def evolve(self, state: State) -> State:
        wounds = state.survivors[self.survivor].wounds
        return state.changing(self.survivor, wounds=without(wounds, self.wound))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        survivor = state.survivors[self.survivor]
        text = f"{survivor.name} recovers from “{survivor.wounds[self.wound].name}”."
        yield Line(text=text, weight="story", about=(survivor.id,))


class HealWound(Command[State]):
    """Heal a wound, when the story says so. Anyone present may."""

    type: Literal["heal_wound"] = "heal_wound"
    survivor: Id
    wound: Id

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        survivor = state.survivor(self.survivor)
        found(survivor.wounds, self.wound, "wound", f"{survivor.name} has no such wound now.")
        yield Healed(survivor=survivor.id, wound=self.wound)
