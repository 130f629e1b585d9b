"""The beginning and the end of a night's play."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Text
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.core.teller import restating
from inglenook.games.persistent_fantasy.rules.characters.kinds import set_off, trigger_of
from inglenook.games.persistent_fantasy.rules.state import PLAIN, Entry, State, Tonight, happen
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.the_list.casting import confirm, go_down_the_list
from inglenook.games.persistent_fantasy.rules.the_list.entries import is_protected
from inglenook.games.persistent_fantasy.rules.upgrades import Upgraded


def start_session(state: State, context: Context) -> Iterator[Event[State]]:
    """A cast of nobody needs no confirming."""
    if not any(step.cast for step in go_down_the_list(state, context)):
        yield from confirm(state, context, [])


def end_session(state: State, context: Context) -> Iterator[Event[State]]:
    if state.conflict:
        raise Refusal("conflict_open", "A conflict is open. Finish it or drop it first.")
    appeared = state.in_play
    fallen = tuple(c for c, presence in appeared.items() if presence.out and is_protected(state, c))
    state = yield from happen(state, NightFell(rejoining=state.tonight.rejoining, fallen=fallen))
    only_appeared = state.settings.doom_needs_appearance
    for character in state.characters.values():
        if not character.dead and (character.id in appeared or not only_appeared):
            for trait in character.traits:
                if trait.kind != PLAIN and trigger_of(state, trait) == "session_end":
                    state = yield from set_off(state, character.id, trait)


class NightFell(Upgraded):
    """Harm clears, the unnamed are forgotten, and those who rested rejoin the list."""

    type: Literal["night_fell"] = "night_fell"
    rejoining: tuple[Entry, ...]
    fallen: tuple[Id, ...]
    """Listed characters who ended the night out."""

    def evolve(self, state: State) -> State:
        characters = dict(state.characters)
        for character in state.in_play:
            if not characters[character].name:
                del characters[character]
        for character in self.fallen:
            how = state.in_play[character].out
            characters[character] = characters[character]._replace(was_out=how)
        return state._replace(
            characters=characters,
            the_list=state.the_list + self.rejoining,
            tonight=Tonight(),
            in_play={},
            previous=None,
            details={},
        )

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        if any(presence.harm for presence in state.in_play.values()):
            yield sentence("All harm clears.")
        for _, character, player in self.rejoining:
            text = f"{state.label(character)} rejoined the list, under {players[player].name}."
            yield sentence(text, weight="story", about=(character,))


class SituationNoted(Event[State]):
    type: Literal["situation_noted"] = "situation_noted"
    text: Text

    def evolve(self, state: State) -> State:
        return state._replace(tonight=state.tonight._replace(situation=self.text))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        weight = "story" if self.text else "detail"
        text = self.text or "The situation is cleared."
        yield sentence(text, weight=weight, kind="situation", **restating("situation"))


class NoteSituation(Command[State]):
    """Write down tonight's situation, and each character's part and aim in it."""

    type: Literal["note_situation"] = "note_situation"
    text: Annotated[
        Text, asks("What is happening, and why is each of you in it?", kind="paragraph")
    ] = ""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_be_in_session()
        if self.text == state.tonight.situation:
            raise Refusal("nothing_changed", "The situation already reads so.", "text")
        yield SituationNoted(text=self.text)
