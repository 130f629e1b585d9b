"""Rests: asking for one, granting it, and where its points go."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name, Several
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row
from inglenook.games.endure.rules.house_rules import Points, RestPreset, SomePoints
from inglenook.games.endure.rules.state import State, must_speak_for_gm


def _preset(state: State, kind: str) -> RestPreset:
    for preset in state.settings.rests:
        if preset.name.casefold().replace("’", "'") == kind.casefold().replace("’", "'"):
            return preset
    choices = in_a_row((f"“{preset.name}”" for preset in state.settings.rests), "or")
    raise Refusal("no_such_rest", f"Choose {choices}, or say how many points.", "kind")


class Rested(Event[State]):
    type: Literal["rested"] = "rested"
    kind: Name
    gains: dict[Id, dict[Id, Points]]
    """By survivor, then by pool."""
    still_asking: tuple[Id, ...] = ()
    """The survivors who had asked for another kind."""

    def evolve(self, state: State) -> State:
        for id, gains in self.gains.items():
            survivor = state.survivors[id].with_points(gains)
            wanted = survivor.wants_rest if id in self.still_asking else None
            state = state.with_survivor(survivor._replace(wants_rest=wanted))
        return state._replace(blow=None)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        each = [(state.survivors[id], gains) for id, gains in self.gains.items()]
        text = "; ".join(f"{s.name} regains {s.in_words(gains)}" for s, gains in each)
        yield Line(text=f"{self.kind}: {text}.", about=tuple(self.gains))


class Rest(Command[State]):
    """Grant a rest. Unless targets are secret, a player may enter one that the GM gave aloud."""

    type: Literal["rest"] = "rest"
    survivors: Annotated[Several[Id], asks("Who")] = ()
    everybody: bool = False
    """The survivors of everybody present, whatever `survivors` says."""
    kind: Annotated[Name, asks("Kind of rest")] = "A rest"
    """The name of a preset, or any words if `points` is given."""
    points: SomePoints | None = None
    """By default, what the preset restores."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_be_in_session()
        must_speak_for_gm(state, context)
        if state.settings.solo and state.tonight and not state.tonight.over:
            raise Refusal("no_haven", "With no GM, a rest needs a haven or a find to use up.")
        survivors = state.chosen(self.survivors, self.everybody, context)
        kind, percent = self.kind, 0
        if self.points is None:
            preset = _preset(state, kind)
            kind, percent = preset.name, preset.percent
        yield Rested(
            kind=kind,
            gains={s.id: s.restored(self.points or s.share(percent)) for s in survivors},
            still_asking=tuple(s.id for s in survivors if s.wants_rest not in (None, kind)),
        )


class RestWanted(Event[State]):
    type: Literal["rest_wanted"] = "rest_wanted"
    survivor: Id
    kind: Name | None

    def evolve(self, state: State) -> State:
        return state.changing(self.survivor, wants_rest=self.kind)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        name = state.survivors[self.survivor].name
        text = f"{name} asks for a rest: {self.kind}." if self.kind else f"No rest yet for {name}."
        yield Line(text=text, about=(self.survivor,))


class AskForRest(Command[State]):
    """Ask the GM for one of the preset rests."""

    type: Literal["ask_for_rest"] = "ask_for_rest"
    survivor: Id
    kind: Annotated[Name, asks("Kind of rest")]

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_be_in_session()
        seat = context.act_for(state.survivor(self.survivor).seat)
        yield RestWanted(seat=seat, survivor=self.survivor, kind=_preset(state, self.kind).name)


class DeclineRest(Command[State]):
    """Turn down a request for a rest, or take back your own."""

    type: Literal["decline_rest"] = "decline_rest"
    survivor: Id

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        survivor = state.survivor(self.survivor)
        context.act_for(survivor.seat)
        if survivor.wants_rest is None:
            raise Refusal("nothing_asked", f"{survivor.name} is not asking for a rest.")
        yield RestWanted(survivor=survivor.id, kind=None)


class RestOrderSet(Event[State]):
    type: Literal["rest_order_set"] = "rest_order_set"
    survivor: Id
    order: tuple[Id, ...]

    def evolve(self, state: State) -> State:
        return state.changing(self.survivor, rest_order=self.order)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        survivor = state.survivors[self.survivor]
        order = ", then ".join(survivor.pools[id].name for id in self.order)
        yield Line(text=f"{survivor.name}’s rests now go to {order}.", about=(survivor.id,))


class SetRestOrder(Command[State]):
    """Choose which pools a rest fills first."""

    type: Literal["set_rest_order"] = "set_rest_order"
    survivor: Id
    first: Annotated[Several[Id], asks("Which pool?")]
    """These pools come first. The others follow in the order that they had."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        survivor = state.survivor(self.survivor)
        seat = context.act_for(survivor.seat)
        for id in self.first:
            survivor.pool(id)
        order = tuple(dict.fromkeys((*self.first, *survivor.rest_order)))
        if order == survivor.rest_order:
            raise Refusal("nothing_changed", "Rests already go in that order.")
        yield RestOrderSet(seat=seat, survivor=survivor.id, order=order)
