"""What needs every owner's consent: the stake of a life, and a respite from the list."""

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
from inglenook.games.persistent_fantasy.rules.characters.roles import Reason, as_owner
from inglenook.games.persistent_fantasy.rules.finding import find_fighter, find_living
from inglenook.games.persistent_fantasy.rules.state import Consent, Entry, Purpose, State
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.the_list.entries import owners
from inglenook.games.persistent_fantasy.rules.upgrades import Upgraded


def concerned(state: State, character: str, to: Purpose) -> list[str]:
    """A group rests together, but each life is staked alone."""
    return with_companions(state, character) if to == "respite" else [character]


def _consents(state: State, character: str, to: Purpose) -> dict[str, bool]:
    """Each owner concerned, and whether they agree. A former owner's word no longer counts."""
    characters = concerned(state, character, to)
    given = {c.owner for c in state.tonight.consents if c.to == to and c.character in characters}
    return {owner: owner in given for each in characters for owner in owners(state, each)}


def have_consented(state: State, character: str, to: Purpose) -> list[str]:
    return [owner for owner, agrees in _consents(state, character, to).items() if agrees]


def yet_to_consent(state: State, character: str, to: Purpose) -> list[str]:
    return [owner for owner, agrees in _consents(state, character, to).items() if not agrees]


def must_have_consent(
    state: State, context: Context, character: str, to: Purpose, asker: str
) -> None:
    if missing := [owner for owner in yet_to_consent(state, character, to) if owner != asker]:
        names = in_a_row(context.players[owner].name for owner in missing)
        raise Refusal(
            "needs_consent",
            f"Every owner must agree, and that still takes {names}. "
            "Whoever runs the table can record an absent owner's consent.",
        )


class Consented(Upgraded):
    type: Literal["consented"] = "consented"
    consent: Consent
    given: bool

    def evolve(self, state: State) -> State:
        others = tuple(each for each in state.tonight.consents if each != self.consent)
        consents = (*others, self.consent) if self.given else others
        return state._replace(tonight=state.tonight._replace(consents=consents))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        character, owner, to = self.consent
        verb = "agrees" if self.given else "no longer agrees"
        deed = "rest" if to == "respite" else "stake their life"
        text = f"{players[owner].name} {verb} that {state.label(character)} may {deed}."
        yield sentence(text, about=(character,))


class GiveConsent(Command[State]):
    """As an owner, agree to a character's respite or to the stake of its life, or take it back."""

    type: Literal["give_consent"] = "give_consent"
    character: Name
    to: Purpose
    given: bool = True
    owner: Id | None = None
    """By default, you. For an absent owner, this is a table ruling."""
    reason: Reason = ""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_be_in_session()
        character = find_living(state, self.character).id
        if self.to == "stake":
            find_fighter(state, character)
            must_allow_stakes(state)
        elif character in state.tonight.resting:
            raise Refusal("character_resting", f"{state.label(character)} already went to rest.")
        characters = concerned(state, character, self.to)
        owner, ruling = as_owner(state, context, self.owner, characters, self.reason)
        if (owner in have_consented(state, character, self.to)) == self.given:
            raise Refusal("nothing_changed", f"{context.players[owner].name} has already said so.")
        yield from ruling
        for each in [character] if self.given else characters:
            consent = Consent(each, owner, self.to)
            if (consent in state.tonight.consents) != self.given:
                yield Consented(seat=owner, consent=consent, given=self.given)


def must_allow_stakes(state: State) -> None:
    if state.fight.settings.death == "off":
        raise Refusal("variant_off", "Staking a life needs a death variant. See the settings.")


class Rested(Upgraded):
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
