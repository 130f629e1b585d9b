"""The roll: readiness and real dice."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from inglenook.core.context import Context, Players
from inglenook.core.dice import real_faces
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Faces, Id, Name
from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.rules.characters.kinds import use_in_roll
from inglenook.games.persistent_fantasy.rules.conflict.closing import resolve
from inglenook.games.persistent_fantasy.rules.conflict.negotiations import negotiation_of
from inglenook.games.persistent_fantasy.rules.finding import (
    before_the_roll,
    find_fighter,
    open_conflict,
)
from inglenook.games.persistent_fantasy.rules.state import Conflict, Hand, State, Throw, happen
from inglenook.games.persistent_fantasy.rules.telling import sentence, tell_hand
from inglenook.games.persistent_fantasy.rules.upgrades import Upgraded

RealDice = Annotated[dict[Name, Faces], Field(max_length=limits.CHARACTERS_IN_CONFLICT)]


def _pools(conflict: Conflict) -> dict[str, int]:
    return {character: fighter.pool for character, fighter in conflict.fighters.items()}


def dice_to_roll(conflict: Conflict) -> dict[str, int]:
    return conflict.settings.reading.dice_to_roll(_pools(conflict), conflict.opposed)


def dice_to_type(conflict: Conflict, context: Context, seat: str) -> dict[str, int]:
    """What a seat should roll by hand now, trusting that others still building will find dice."""
    building = {p.id for p in context.present if p.id != seat and p.id not in conflict.ready}
    pools = {id: f.pool or int(f.player in building) for id, f in conflict.fighters.items()}
    return conflict.settings.reading.dice_to_roll(pools, conflict.opposed)


def _fitting(conflict: Conflict, context: Context, character: str) -> tuple[int, int]:
    seat = conflict.fighters[character].player
    return dice_to_type(conflict, context, seat)[character], dice_to_roll(conflict)[character]


def not_ready(conflict: Conflict, context: Context) -> list[str]:
    """The seats still awaited. Real dice that no longer fit their pool must be typed again."""
    waiting = {
        fighter.player: None
        for character, fighter in conflict.fighters.items()
        if fighter.player not in conflict.ready
        or (
            fighter.typed
            and {0, len(fighter.typed)}.isdisjoint(_fitting(conflict, context, character))
        )
    }
    return [seat for seat in waiting if context.players[seat].present]


def _roll(state: State, context: Context, typed: Mapping[str, Hand]) -> Iterator[Event[State]]:
    conflict = state.fight
    dice, negotiation = dice_to_roll(conflict), negotiation_of(conflict)
    hands, real = {}, []
    for character, count in dice.items():
        hand = typed.get(character) or conflict.fighters[character].typed
        if hand and len(hand) == count:
            real.append(character)
        else:
            hand = context.dice.roll(count, conflict.settings.sides)
        hands[character] = hand
    throw = Throw(hands, conflict.opposed, tuple(real), doubled=dice != _pools(conflict))
    state = yield from happen(state, Rolled(throw=throw, running=negotiation.keeps_dice_live))
    for character, fighter in conflict.fighters.items():
        state = yield from use_in_roll(state, character, fighter.invocations)
    yield from negotiation.after_roll(state, context, throw)


def _typed(
    state: State, context: Context, faces: Mapping[str, Sequence[int]], ahead: bool
) -> dict[str, Hand]:
    hands = {}
    for wanted, typed in faces.items():
        character, fighter = find_fighter(state, wanted)
        context.act_for(fighter.player)
        likely, now = _fitting(state.fight, context, character.id)
        read = partial(real_faces, typed, sides=state.fight.settings.sides)
        with suppress(Refusal):
            hands[character.id] = read(now)
            continue
        try:
            hands[character.id] = read(likely if ahead else now)
        except Refusal as refusal:
            message = f"{character.label}: {refusal.message}"
            raise Refusal(refusal.code, message, f"faces.{wanted}") from None
    return hands


class Readied(Event[State]):
    type: Literal["readied"] = "readied"
    seat: Id
    ready: bool
    typed: dict[Id, Hand]

    def evolve(self, state: State) -> State:
        conflict = state.fight
        for character, fighter in conflict.fighters.items():
            typed = self.typed.get(character, ())
            if fighter.player == self.seat and fighter.typed != typed:
                conflict = conflict.with_fighter(character, fighter._replace(typed=typed))
        others = tuple(seat for seat in conflict.ready if seat != self.seat)
        ready = (*others, self.seat) if self.ready else others
        return state.with_conflict(conflict._replace(ready=ready))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        word = "passes" if state.fight.dice_are_live else "is ready"
        yield sentence(f"{players[self.seat].name} {word if self.ready else 'needs a moment'}.")


class Rolled(Upgraded):
    type: Literal["rolled"] = "rolled"
    rolls = True
    throw: Throw
    running: bool

    def evolve(self, state: State) -> State:
        conflict = state.fight
        for character, fighter in conflict.fighters.items():
            if fighter.typed:
                conflict = conflict.with_fighter(character, fighter._replace(typed=()))
        phase: Literal["running", "outcome"] = "running" if self.running else "outcome"
        return state.with_conflict(conflict._replace(phase=phase, ready=(), throw=self.throw))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        if self.throw.doubled:
            yield sentence("An empty pool gets one die, and the others double.")
        for character, hand in self.throw.hands.items():
            if hand:
                text = tell_hand(state.label(character), hand, character in self.throw.real)
                yield sentence(text, about=(character,))


class Ready(Command[State]):
    """Say that you have no more to add. The last word rolls or, under running offers, resolves."""

    type: Literal["ready"] = "ready"
    player: Id | None = None
    """By default, you."""
    ready: bool = True
    faces: RealDice = Field(default_factory=dict)
    """Real dice, by character. The table rolls for the rest."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        conflict = open_conflict(state)
        if self.faces or not conflict.dice_are_live:
            before_the_roll(state)
        seat = context.act_for(self.player)
        name = context.players[seat].name
        if all(fighter.player != seat for fighter in conflict.fighters.values()):
            raise Refusal("not_in_conflict", f"{name} plays nobody in this conflict.")
        typed = _typed(state, context, self.faces, ahead=True)
        if any(conflict.fighters[character].player != seat for character in typed):
            raise Refusal("not_yours", f"Give only the dice of {name}'s characters.", "faces")
        if not self.ready:
            # Taking a moment loses no real dice.
            own = ((id, f) for id, f in conflict.fighters.items() if f.player == seat)
            typed = {id: fighter.typed for id, fighter in own if fighter.typed} | typed
        state = yield from happen(state, Readied(seat=seat, ready=self.ready, typed=typed))
        if not self.ready or not_ready(state.fight, context):
            return
        if conflict.dice_are_live and conflict.throw:
            yield from resolve(state, context, conflict.throw)
        else:
            yield from _roll(state, context, {})


class Roll(Command[State]):
    """Roll now. If another player is not ready, this needs `anyway`."""

    type: Literal["roll"] = "roll"
    anyway: bool = False
    faces: RealDice = Field(default_factory=dict)
    """Real dice, by character. The table rolls for the rest."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        conflict = before_the_roll(state)
        typed = _typed(state, context, self.faces, ahead=False)
        waiting = () if self.anyway else not_ready(conflict, context)
        if names := [context.players[seat].name for seat in waiting if seat != context.actor]:
            raise Refusal("not_ready", f"Not ready yet: {in_a_row(names)}. Wait, or roll anyway.")
        yield from _roll(state, context, typed)
