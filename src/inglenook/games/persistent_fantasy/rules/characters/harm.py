"""Harm, going out for the night, and dying for good."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name, Phrase, Text
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.core.words import possessive
from inglenook.games.persistent_fantasy.rules.characters.links import tell_of_breaking
from inglenook.games.persistent_fantasy.rules.conflict.invocations import revise_pools
from inglenook.games.persistent_fantasy.rules.finding import find_living, player_of
from inglenook.games.persistent_fantasy.rules.state import Count, State, Steps, happen
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.the_list.entries import is_protected
from inglenook.games.persistent_fantasy.rules.upgrades import unword_harm

BY_HARM = "overcome by harm"


def is_overcome(state: State, character: str, more_harm: int = 0) -> bool:
    harm = state.in_play[character].harm + more_harm
    return harm > 0 and harm >= state.characters[character].highest


def check_harm(state: State, character: str) -> Steps:
    """Run whenever harm or traits change. In a conflict, going out waits for the close."""
    if not state.is_active(character) or not is_overcome(state, character):
        return state
    if not state.is_fighting(character):
        return (yield from happen(state, WentOut(character=character)))
    if not state.fight.fighters[character].falling:
        return (yield from happen(state, Faltered(character=character)))
    return state


class HarmSet(Event[State]):
    type: Literal["harm_set"] = "harm_set"
    character: Id
    harm: Count

    def evolve(self, state: State) -> State:
        presence = state.in_play[self.character]
        if self.harm < presence.harm and state.is_fighting(self.character):
            fighter = state.fight.fighters[self.character]
            state = state.with_fighter(self.character, fighter._replace(falling=False))
        return state.with_presence(self.character, presence._replace(harm=self.harm))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        text = f"{possessive(state.label(self.character))} harm is now {self.harm}."
        yield sentence(text, about=(self.character,))


class Faltered(Event[State]):
    type: Literal["faltered"] = "faltered"
    character: Id

    def evolve(self, state: State) -> State:
        fighter = state.fight.fighters[self.character]
        return state.with_fighter(self.character, fighter._replace(falling=True))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        name = state.label(self.character)
        text = f"Harm has overcome {name}, who will go out when the conflict ends."
        yield sentence(text, about=(self.character,))


class WentOut(Event[State]):
    version = 2
    upgrade = unword_harm

    type: Literal["went_out"] = "went_out"
    character: Id
    how: Name | None = None
    """A player's words. With none, it was by harm."""

    def evolve(self, state: State) -> State:
        return state.with_fallen(self.character, self.how or BY_HARM)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        how = (self.how or BY_HARM).rstrip(".")
        text = f"{state.label(self.character)} went out for the session: {how}."
        yield sentence(text, weight="story", about=(self.character,))


class Died(Event[State]):
    type: Literal["died"] = "died"
    character: Id
    how: Phrase = ""

    def evolve(self, state: State) -> State:
        if self.character in state.in_play:
            state = state.with_fallen(self.character, "dead")
        return state.with_character(state.characters[self.character]._replace(dead=True))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        how = f": {self.how.rstrip('.')}" if self.how else ""
        text = f"{state.label(self.character)} died for good{how}."
        yield sentence(text, weight="story", about=(self.character,))
        yield from tell_of_breaking(state, self.evolve(state), self.character)


class ReturnTold(Event[State]):
    type: Literal["return_told"] = "return_told"
    character: Id
    how: Text

    def evolve(self, state: State) -> State:
        return state.with_character(state.characters[self.character]._replace(was_out=""))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        text = f"{state.label(self.character)} came back. {self.how}".strip()
        yield sentence(text, weight="story", about=(self.character,))


class MarkOut(Command[State]):
    """Take a character out for tonight or, if the list does not protect it, for good."""

    type: Literal["mark_out"] = "mark_out"
    character: Name
    how: Annotated[Phrase, asks("What became of them?", example="carried off by the roc")] = ""
    for_good: bool = False

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        character = find_living(state, self.character)
        name = character.label
        seat = context.act_for(player_of(state, character.id))
        if state.is_fighting(character.id):
            raise Refusal("in_conflict", f"The conflict involves {name}. Close it first.")
        if not self.for_good:
            if not state.is_active(character.id):
                raise Refusal("not_in_play", f"Only someone in play can go out, so not {name}.")
            leaving: Event[State] = WentOut(
                seat=seat, character=character.id, how=self.how or "gone"
            )
        elif is_protected(state, character.id):
            raise Refusal(
                "protected_by_list",
                f"The list protects {name}, who can be out for a session but not die for good "
                "until every entry is spent or renounced.",
            )
        else:
            leaving = Died(seat=seat, character=character.id, how=self.how)
        state = yield from happen(state, leaving)
        yield from revise_pools(state)


class TellReturn(Command[State]):
    """Say how a listed character came back from being out."""

    type: Literal["tell_return"] = "tell_return"
    character: Name
    how: Annotated[Text, asks("How? Say it aloud, or write it")] = ""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        character = find_living(state, self.character)
        seat = context.act_for(player_of(state, character.id))
        if not character.was_out or not state.is_active(character.id):
            raise Refusal(
                "nothing_to_tell", f"There is no return to explain for {character.label}."
            )
        yield ReturnTold(seat=seat, character=character.id, how=self.how)
