"""Opening a conflict: a new one, or an unresolved one again."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Text
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.rules.characters.making import CharacterMade
from inglenook.games.persistent_fantasy.rules.conflict.invocations import (
    Invoked,
    invocation_of,
    is_blocked,
)
from inglenook.games.persistent_fantasy.rules.conflict.line_up import (
    Camps,
    Opponent,
    describe_sides,
    members_of,
    must_make_conflict,
    read_sides,
    step_forward,
)
from inglenook.games.persistent_fantasy.rules.conflict.reading import Pair, opponents, unallied
from inglenook.games.persistent_fantasy.rules.state import (
    Conflict,
    Fighter,
    Member,
    Presence,
    State,
    happen,
)
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.upgrades import Upgraded


class ConflictOpened(Upgraded):
    type: Literal["conflict_opened"] = "conflict_opened"
    id: Id
    stakes: Text
    fighters: tuple[Member, ...]
    opposed: tuple[tuple[Id, Id], ...]

    @property
    def made(self) -> str:
        return self.id

    def evolve(self, state: State) -> State:
        fighters = {character: Fighter(player) for character, player in self.fighters}
        conflict = Conflict(self.id, self.stakes, state.settings, fighters, self.opposed)
        tonight = state.tonight._replace(fallen=())
        return state._replace(conflict=conflict, previous=None, tonight=tonight)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        about = tuple(member.character for member in self.fighters)
        sides = describe_sides(state, about, self.opposed)
        text = f"{sides}: {self.stakes}" if self.stakes else f"{sides}."
        yield sentence(text, weight="heading", about=about)


def _opened(
    state: State,
    context: Context,
    stakes: str,
    roster: Mapping[str, str],
    opposed: tuple[Pair, ...],
) -> ConflictOpened:
    must_make_conflict(state, roster, opposed)
    fighters = members_of(roster)
    return ConflictOpened(id=context.new_id(), stakes=stakes, fighters=fighters, opposed=opposed)


def _must_be_calm(state: State, context: Context) -> None:
    context.must_be_in_session()
    if state.conflict:
        raise Refusal("conflict_open", "One conflict is open at a time. Join it, or finish it.")


class OpenConflict(Command[State]):
    """Open a conflict. Characters are opposed unless a side names them together."""

    type: Literal["open_conflict"] = "open_conflict"
    sides: Camps = ()
    """Each is one character or a list of allies. A character may be in several."""
    stakes: Annotated[Text, asks("What is at stake?", example="Does the gate hold?")] = ""
    opponent: Opponent | None = None
    """A new unnamed character, against all the others."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        _must_be_calm(state, context)
        allies = read_sides(state, self.sides)
        roster: dict[str, str] = {}
        for character in {each: None for side in allies for each in side}:
            state = yield from step_forward(state, context, character, roster)
            if len(roster) > limits.CHARACTERS_IN_CONFLICT:
                break
        if self.opponent is None:
            yield _opened(state, context, self.stakes, roster, unallied(roster, allies))
            return
        new = self.opponent.made(state, context)
        state = yield from happen(state, CharacterMade(character=new, presence=Presence()))
        roster[new.id] = context.actor
        yield _opened(state, context, self.stakes, roster, unallied(roster, allies))
        yield from self.opponent.invoked(new, state.settings)


class RollAgain(Command[State]):
    """After an unresolved conflict, open a new one with the same sides, less anyone who is out."""

    type: Literal["roll_again"] = "roll_again"

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        _must_be_calm(state, context)
        old = state.previous
        if old is None or old.ending != "unresolved":
            raise Refusal("nothing_unresolved", "No conflict has just been left unresolved.")
        opposed = tuple(pair for pair in old.opposed if all(map(state.is_active, pair)))
        if not opposed:
            raise Refusal("no_opponent", "Nobody who is still in play has an opponent left.")
        roster: dict[str, str] = {}
        for character, fighter in old.fighters.items():
            if opponents(character, opposed):
                state = yield from step_forward(state, context, character, roster)
                if not state.in_play[character].player and context.players[fighter.player].present:
                    roster[character] = fighter.player
        yield _opened(state, context, old.stakes, roster, opposed)
        for character in roster:
            yield from _nameless_again(state, character, old.fighters[character])


def _nameless_again(state: State, id: str, fighter: Fighter) -> Iterator[Event[State]]:
    """A nameless opponent's one trait was invoked for it, and is again unless harm blocks it."""
    character = state.characters[id]
    if character.name or len(character.traits) != 1:
        return
    [trait] = character.traits
    for old in fighter.invocations:
        if old.trait == trait.id and not is_blocked(trait, state.in_play[id].harm):
            yield Invoked(character=id, invocation=invocation_of(id, trait, old.half, old.how))
