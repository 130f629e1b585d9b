"""Opening a conflict: who takes part, under which player and on which side."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Model, Name, Phrase, Several, Text
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.rules.characters.links import group_of
from inglenook.games.persistent_fantasy.rules.characters.making import CharacterMade
from inglenook.games.persistent_fantasy.rules.characters.roles import (
    RoleSet,
    may_play,
    must_be_free,
    must_have_permission,
)
from inglenook.games.persistent_fantasy.rules.conflict.invocations import (
    Invoked,
    invocation_of,
    is_blocked,
)
from inglenook.games.persistent_fantasy.rules.conflict.reading import (
    Pair,
    camps,
    opponents,
    unallied,
)
from inglenook.games.persistent_fantasy.rules.finding import find_living
from inglenook.games.persistent_fantasy.rules.house_rules import Settings
from inglenook.games.persistent_fantasy.rules.state import (
    Character,
    Conflict,
    Fighter,
    Member,
    Presence,
    State,
    Steps,
    Trait,
    Value,
    happen,
)
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.the_list.entries import owners
from inglenook.games.persistent_fantasy.rules.upgrades import Upgraded

Camps = Several[Name | Several[Name]]


def describe_sides(state: State, characters: Iterable[str], opposed: tuple[Pair, ...]) -> str:
    if sides := camps(characters, opposed):
        return " against ".join(in_a_row(map(state.brief, side)) for side in sides)
    return "; ".join(f"{state.brief(a)} against {state.brief(b)}" for a, b in opposed)


def must_make_conflict(
    state: State, characters: Mapping[str, str], opposed: tuple[Pair, ...]
) -> None:
    if not 2 <= len(characters) <= limits.CHARACTERS_IN_CONFLICT:
        most = limits.CHARACTERS_IN_CONFLICT
        need = f"takes at most {most} characters" if len(characters) > most else "needs an opponent"
        raise Refusal("wrong_number_of_characters", f"A conflict {need}.")
    paired = set().union(*opposed)
    for character in characters:
        if character not in paired:
            name = state.label(character)
            raise Refusal("no_opponent", f"{name} would have no opponent, and needs at least one.")
    (state.conflict or state).settings.reading.must_suit(characters, opposed, state.label)


def read_sides(state: State, sides: Camps) -> list[list[str]]:
    named = [[side] if isinstance(side, str) else side for side in sides]
    return [[find_living(state, each).id for each in side] for side in named]


def _player_for(state: State, context: Context, character: str) -> str:
    """Its own player, or else whoever played it last, or else whoever adds it, if permitted."""
    presence = state.in_play.get(character)
    keeper = presence.player if presence else None
    if keeper and context.players[keeper].present:
        return keeper
    voice = state.tonight.voices.get(character)
    free = not owners(state, character) and not context.players[context.actor].gm
    if voice and free and context.players[voice].present:
        return voice
    if not may_play(state, character, context.actor) and (presence or context.runs_table):
        for owner in owners(state, character):
            if context.players[owner].present:
                return owner
        if keeper and context.runs_table:
            return keeper
    must_have_permission(state, context, character, context.actor)
    return context.actor


def step_forward(state: State, context: Context, character: str, roster: dict[str, str]) -> Steps:
    """Bring a character into play if need be, and add it to `roster` with its player."""
    must_be_free(state, state.characters[character])
    presence = state.in_play.get(character)
    if presence is None and (group := group_of(state, character)):
        raise Refusal("group_waits", f"Bring the whole group {group.name} into play first.")
    player = roster[character] = _player_for(state, context, character)
    if presence and presence.player == player:
        return state
    keeper = player if owners(state, character) else None
    if presence and presence.player == keeper:
        return state
    return (yield from happen(state, RoleSet(character=character, player=keeper)))


ANY_THREAT = "Threat"
"""The trait of an opponent for whom nobody named one."""
ANY_OPPONENT = "Opponent"
"""The label of one whom nobody described. Any more are numbered."""


class Opponent(Model):
    """An unnamed opponent with one trait, which is invoked at once."""

    value: Annotated[Value, asks("How many dice does it have?")]
    description: Annotated[Phrase, asks("What is it?", example="bandits")] = ""
    trait: Phrase = ""
    how: Text = ""
    """Where descriptions must be written, the trait is invoked only if this is given."""

    def made(self, state: State, context: Context) -> Character:
        description, number = self.description, 1
        taken = () if description else {state.label(character) for character in state.in_play}
        while not description or description in taken:
            description, number = ANY_OPPONENT + f" {number}" * (number > 1), number + 1
        trait = Trait(context.new_id(), self.trait or ANY_THREAT, self.value)
        return Character(context.new_id(), "", description, (trait,))

    def invoked(self, character: Character, settings: Settings) -> Iterator[Event[State]]:
        if self.how or not settings.written_descriptions:
            invocation = invocation_of(character.id, character.traits[0], False, self.how)
            yield Invoked(character=character.id, invocation=invocation)


def members_of(roster: Mapping[str, str]) -> tuple[Member, ...]:
    return tuple(map(Member, roster, roster.values()))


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
        conflict = Conflict(fighters, self.id, self.stakes, state.settings, self.opposed)
        tonight = state.tonight._replace(fallen=()) if state.tonight.fallen else state.tonight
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
        for character in dict.fromkeys(chain(*allies)):
            state = yield from step_forward(state, context, character, roster)
            if len(roster) > limits.CHARACTERS_IN_CONFLICT:
                break
        if self.opponent:
            new = self.opponent.made(state, context)
            yield CharacterMade(character=new, presence=Presence())
            roster[new.id] = context.actor
        yield _opened(state, context, self.stakes, roster, unallied(roster, allies))
        if self.opponent:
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
    if (old := fighter.invoking(trait.id)) and not is_blocked(trait, state.in_play[id].harm):
        yield Invoked(character=id, invocation=invocation_of(id, trait, old.half, old.how))
