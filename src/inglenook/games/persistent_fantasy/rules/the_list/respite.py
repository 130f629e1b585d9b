"""Respite: a character leaves the list now, and rejoins it at the bottom."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name, Several, Text
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row
from inglenook.games.persistent_fantasy.rules.characters.links import (
    broken_notice,
    group_of,
    with_companions,
)
from inglenook.games.persistent_fantasy.rules.characters.roles import as_owner
from inglenook.games.persistent_fantasy.rules.finding import find_living
from inglenook.games.persistent_fantasy.rules.state import Entry, State
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.the_list.consent import must_have_consent
from inglenook.games.persistent_fantasy.rules.upgrades import name_fields


class Rested(Event[State]):
    version = 2
    upgrade = name_fields

    type: Literal["rested"] = "rested"
    characters: tuple[Id, ...]
    rejoining: tuple[Entry, ...]
    how: Text

    def evolve(self, state: State) -> State:
        tonight = state.tonight._replace(
            resting=state.tonight.resting + self.characters,
            rejoining=state.tonight.rejoining + self.rejoining,
            consents=tuple(c for c in state.tonight.consents if c.character not in self.characters),
        )
        the_list = tuple(e for e in state.the_list if e.character not in self.characters)
        return state._replace(the_list=the_list, tonight=tonight)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        text = f"{in_a_row(map(state.label, self.characters))} took a respite. {self.how}"
        yield sentence(text.strip(), weight="story", about=self.characters)


class TakeRespite(Command[State]):
    """Rest a listed character, with its group if it has one. Every owner must consent."""

    type: Literal["take_respite"] = "take_respite"
    character: Name
    how: Annotated[Text, asks("Where do they go?")] = ""
    order: Several[Id] = ()
    """Owners in the order in which they rejoin. Any left out follow, by their highest entry."""
    owner: Id | None = None
    """Whose word this is. By default, yours."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_be_in_session()
        character = find_living(state, self.character)
        if state.conflict:
            raise Refusal("in_conflict", "A respite waits until the conflict is over.")
        if (group := group_of(state, character.id)) and (notice := broken_notice(state, group)):
            raise Refusal("group_waits", notice)
        resting = with_companions(state, character.id)
        pairs = list({entry[1:]: None for entry in state.the_list if entry.character in resting})
        if not pairs:
            raise Refusal(
                "not_listed", f"{character.label} cannot rest without an entry on the list."
            )
        owner, ruling = as_owner(state, context, self.owner, resting, "")
        must_have_consent(state, context, character.id, "respite", owner)
        if not set(self.order) <= {player for _, player in pairs}:
            raise Refusal("not_owner", "Only owners have a place in the order.", "order")
        pairs.sort(key=lambda pair: (*self.order, pair[1]).index(pair[1]))
        rejoining = tuple(Entry(context.new_id(), *pair) for pair in pairs)
        yield from ruling
        yield Rested(seat=owner, characters=tuple(resting), rejoining=rejoining, how=self.how)
