"""Who takes part in a conflict, under which player and on which side."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated

from inglenook.core.context import Context
from inglenook.core.events import Event
from inglenook.core.fields import Model, Name, Phrase, Several, Text
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.rules.characters.links import group_of
from inglenook.games.persistent_fantasy.rules.characters.roles import (
    RoleSet,
    may_play,
    must_be_free,
    must_have_permission,
)
from inglenook.games.persistent_fantasy.rules.conflict.invocations import Invoked, invocation_of
from inglenook.games.persistent_fantasy.rules.conflict.reading import Pair, camps
from inglenook.games.persistent_fantasy.rules.finding import find_living
from inglenook.games.persistent_fantasy.rules.house_rules import Settings
from inglenook.games.persistent_fantasy.rules.state import (
    Character,
    Member,
    State,
    Steps,
    Trait,
    Value,
    happen,
)
from inglenook.games.persistent_fantasy.rules.the_list.entries import owners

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
    paired = {character for pair in opposed for character in pair}
    for character in characters:
        if character not in paired:
            name = state.label(character)
            raise Refusal("no_opponent", f"{name} would have no opponent, and needs at least one.")
    (state.conflict or state).settings.reading.must_suit(characters, opposed, state.label)


def read_sides(state: State, sides: Camps) -> list[list[str]]:
    named = ([side] if isinstance(side, str) else side for side in sides)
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
            description, number = "Opponent" + f" {number}" * (number > 1), number + 1
        trait = Trait(context.new_id(), self.trait or ANY_THREAT, self.value)
        return Character(context.new_id(), "", description, (trait,))

    def invoked(self, character: Character, settings: Settings) -> Iterator[Event[State]]:
        if self.how or not settings.written_descriptions:
            invocation = invocation_of(character.id, character.traits[0], False, self.how)
            yield Invoked(character=character.id, invocation=invocation)


def members_of(roster: Mapping[str, str]) -> tuple[Member, ...]:
    return tuple(map(Member._make, roster.items()))
