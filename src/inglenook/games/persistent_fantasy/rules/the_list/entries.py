"""The list: who owns whom, what an entry is worth, and entries coming and going."""

from collections.abc import Iterable, Iterator
from typing import Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name
from inglenook.core.refusal import Refusal
from inglenook.games.persistent_fantasy.rules.finding import find_character
from inglenook.games.persistent_fantasy.rules.state import Entry, State
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.upgrades import Upgraded


def entries_of(state: State, character: str) -> list[Entry]:
    return [entry for entry in state.the_list if entry.character == character]


def owners(state: State, character: str) -> list[str]:
    """Its players on the list, highest first. A resting character is still owned."""
    entries = state.the_list + state.tonight.rejoining
    return list({entry.player: None for entry in entries if entry.character == character})


def is_protected(state: State, character: str) -> bool:
    return character in state.tonight.resting or bool(entries_of(state, character))


def entry_dice(state: State, players: Players, entry: Entry) -> int:
    """Dice for spending an entry. A sole entry is the top; an away seat's is never an end."""
    settings = (state.conflict or state).settings
    if entry == _first_counted(state.the_list, players):
        return settings.top_entry_dice
    if entry == _first_counted(reversed(state.the_list), players):
        return settings.bottom_entry_dice
    return settings.middle_entry_dice


def _first_counted(entries: Iterable[Entry], players: Players) -> Entry | None:
    return next((entry for entry in entries if not players[entry.player].away), None)


def find_entry(state: State, wanted: str) -> Entry:
    for entry in state.the_list:
        if entry.id == wanted:
            return entry
    raise Refusal("no_such_entry", "That entry is no longer on the list.", "entry")


def without(entries: tuple[Entry, ...], gone: Iterable[str]) -> tuple[Entry, ...]:
    ids = set(gone)
    return tuple([entry for entry in entries if entry.id not in ids])


class Listed(Upgraded):
    """Losers of the open conflict go on the list, and stay with whoever played them."""

    type: Literal["listed"] = "listed"
    entries: tuple[Entry, ...]

    def evolve(self, state: State) -> State:
        in_play = dict(state.in_play)
        for _, character, player in self.entries:
            if in_play[character].player != player:
                in_play[character] = in_play[character]._replace(player=player, main=False)
        conflict = state.fight._replace(listed=state.fight.listed + self.entries)
        return state._replace(
            the_list=state.the_list + self.entries, in_play=in_play, conflict=conflict
        )

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        for _, character, player in self.entries:
            text = f"{state.label(character)} went on the list, under {players[player].name}."
            yield sentence(text, weight="story", about=(character,))


class Renounced(Event[State]):
    type: Literal["renounced"] = "renounced"
    seat: Id
    character: Id
    entries: tuple[Id, ...]

    def evolve(self, state: State) -> State:
        tonight = state.tonight._replace(rejoining=without(state.tonight.rejoining, self.entries))
        return state._replace(the_list=without(state.the_list, self.entries), tonight=tonight)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        text = f"{players[self.seat].name} renounced {state.label(self.character)}."
        yield sentence(text, weight="story", about=(self.character,))


class Renounce(Command[State]):
    """Give up all of your entries for a character."""

    type: Literal["renounce"] = "renounce"
    character: Name
    player: Id | None = None
    """By default, you."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        seat = context.act_for(self.player)
        character = find_character(state, self.character)
        entries = tuple(
            entry.id
            for entry in state.the_list + state.tonight.rejoining
            if (entry.character, entry.player) == (character.id, seat)
        )
        if not entries:
            name = context.players[seat].name
            raise Refusal("not_owner", f"{name} has no entry for {character.label}.")
        yield Renounced(seat=seat, character=character.id, entries=entries)
