"""Equipment, as it moves among the survivors and their stash, and wounds."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.games.endure import limits
from inglenook.games.endure.rules.state import State, Wound, found, must_have_room, without

STASH = "stash"
"""In place of a survivor's id: the group's stash."""


def items_of(state: State, holder: str) -> Mapping[str, str]:
    return state.stash if holder == STASH else state.survivors[holder].items


def with_items(state: State, holder: str, items: Mapping[str, str]) -> State:
    return state._replace(stash=items) if holder == STASH else state.changing(holder, items=items)


def _must_have_room(state: State, holder: str) -> None:
    if holder == STASH:
        must_have_room(state.stash, limits.STASH, "stashed items")
    else:
        must_have_room(state.survivor(holder).items, limits.SHEET_ROWS, "items on a sheet")


def giving_up(state: State, item: str, context: Context) -> tuple[str, str, str | None]:
    """Who holds an item, its name, and whose decision it is to part with it, if anyone's."""
    for survivor in state.living:
        if item in survivor.items:
            return survivor.id, survivor.items[item], context.act_for(survivor.seat)
    return STASH, found(state.stash, item, "item", "Nobody has that item now."), None


class ItemMoved(Event[State]):
    type: Literal["item_moved"] = "item_moved"
    item: Id
    name: Name
    source: Id | None
    """None for an item just gained."""
    to: Id | None
    """None for an item lost."""

    @property
    def made(self) -> str | None:
        return None if self.source else self.item

    def evolve(self, state: State) -> State:
        if self.source:
            state = with_items(state, self.source, without(items_of(state, self.source), self.item))
        if self.to:
            state = with_items(state, self.to, {**items_of(state, self.to), self.item: self.name})
        return state

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        about = tuple(id for id in (self.source, self.to) if id and id != STASH)
        first, *others = [state.survivors[id].name for id in about] or ["The stash"]
        if not self.source or not self.to:
            text = f"{first} {'gains' if self.to else 'loses'} {self.name}."
        elif others:
            text = f"{first} hands {self.name} to {others[0]}."
        elif self.to == STASH:
            text = f"{first} leaves {self.name} in the stash."
        else:
            text = f"{first} takes {self.name} from the stash."
        yield Line(text=text, about=about)


class GainItem(Command[State]):
    """Add a piece of equipment. Anyone present may."""

    type: Literal["gain_item"] = "gain_item"
    name: Annotated[Name, asks("What was found")]
    to: Id = STASH
    """A survivor, or "stash"."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        _must_have_room(state, self.to)
        yield ItemMoved(item=context.new_id(), name=self.name, source=None, to=self.to)


class MoveItem(Command[State]):
    """Hand over an item of yours, leave it in the stash, or take one from there."""

    type: Literal["move_item"] = "move_item"
    item: Id
    to: Id = STASH
    """A survivor, or "stash"."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        source, name, seat = giving_up(state, self.item, context)
        if source == self.to:
            raise Refusal("nothing_changed", f"Already there: {name}.")
        _must_have_room(state, self.to)
        yield ItemMoved(seat=seat, item=self.item, name=name, source=source, to=self.to)


class LoseItem(Command[State]):
    """An item of yours or of the stash is lost, broken or used up."""

    type: Literal["lose_item"] = "lose_item"
    item: Id

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        source, name, seat = giving_up(state, self.item, context)
        yield ItemMoved(seat=seat, item=self.item, name=name, source=source, to=None)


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
