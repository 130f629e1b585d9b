"""Commands name characters, traits and kinds by id or, where that is unambiguous, by name."""

from collections.abc import Iterable

from inglenook.core.context import Context
from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row
from inglenook.games.persistent_fantasy.rules.state import (
    PLAIN,
    Character,
    Conflict,
    Fighter,
    State,
    Trait,
)


def find_character(state: State, wanted: str) -> Character:
    """By name, someone in play comes before someone who is not."""
    if wanted in state.characters:
        return state.characters[wanted]
    name = wanted.casefold()
    named = [each for each in state.characters.values() if each.label.casefold() == name]
    found = [each for each in named if state.is_active(each.id)] or named
    if not found:
        raise Refusal("no_such_character", f"There is no character {wanted!r}.", "character")
    if len(found) > 1:
        raise Refusal("ambiguous_name", f"Several characters are called {wanted}. Give an id.")
    return found[0]


def find_living(state: State, wanted: str) -> Character:
    character = find_character(state, wanted)
    if character.dead:
        raise Refusal(
            "character_dead", f"{character.label} died. Only a table ruling brings them back."
        )
    return character


def find_trait(bearers: Iterable[Character], wanted: str) -> tuple[Character, Trait] | None:
    name, found = wanted.casefold(), []
    for bearer in bearers:
        for trait in bearer.traits:
            if trait.id == wanted:
                return bearer, trait
            if trait.name.casefold() == name:
                found.append((bearer, trait))
    if len(found) > 1:
        raise Refusal("ambiguous_name", f"Several traits are called {wanted}. Give an id.", "trait")
    return found[0] if found else None


def own_trait(character: Character, wanted: str) -> Trait:
    found = find_trait([character], wanted)
    if found is None:
        raise Refusal(
            "no_such_trait", f"There is no trait {wanted!r} for {character.label}.", "trait"
        )
    return found[1]


def find_kind(state: State, wanted: str) -> str:
    if wanted in state.kinds or wanted == PLAIN:
        return wanted
    kinds = {"Plain": PLAIN} | {kind.name: kind.id for kind in state.kinds.values()}
    for name, kind in kinds.items():
        if wanted.casefold() in (name.casefold(), kind):
            return kind
    raise Refusal(
        "no_such_kind",
        f"No kind of trait is called {wanted!r}. Try {in_a_row(kinds, 'or')}.",
        "kind",
    )


def open_conflict(state: State) -> Conflict:
    if state.conflict is None:
        raise Refusal("no_conflict", "No conflict is open.")
    return state.conflict


def before_the_roll(state: State) -> Conflict:
    conflict = open_conflict(state)
    if conflict.phase != "pools":
        raise Refusal("already_rolled", "The dice have been rolled, so it is too late for that.")
    return conflict


def find_fighter(state: State, wanted: str) -> tuple[Character, Fighter]:
    fighters = open_conflict(state).fighters
    character = find_character(state, wanted)
    if character.id not in fighters:
        raise Refusal("not_in_conflict", f"This conflict does not involve {character.label}.")
    return character, fighters[character.id]


def player_of(state: State, character: str) -> str | None:
    if state.is_fighting(character):
        return state.fight.fighters[character].player
    return state.in_play[character].player if character in state.in_play else None


def present_player(context: Context, seat: str) -> str:
    player = context.player(seat)
    if not player.present:
        raise Refusal("player_absent", f"{player.name} is not at this session.", "player")
    return seat
