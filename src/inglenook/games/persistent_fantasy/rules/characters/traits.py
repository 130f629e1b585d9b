"""Changing traits, which anyone may do at any time, and catching them from another."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Model, Name, Text
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.core.words import possessive
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.rules.characters.harm import check_harm
from inglenook.games.persistent_fantasy.rules.characters.links import tell_of_breaking
from inglenook.games.persistent_fantasy.rules.conflict.invocations import revise_pools
from inglenook.games.persistent_fantasy.rules.finding import find_kind, find_living, own_trait
from inglenook.games.persistent_fantasy.rules.state import (
    PLAIN,
    Change,
    Character,
    State,
    Steps,
    Trait,
    Value,
    ValueOrGone,
    happen,
)
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.upgrades import Upgraded

_CATCHING = "It may spread to whoever exploits it."


class NewTrait(Model):
    name: Annotated[Name, asks("Trait")]
    value: Annotated[Value, asks("Value")]
    kind: Name = PLAIN
    """plain, goal, corruption, doom, lycanthropy, or a kind of the table's own."""
    note: Text = ""
    contagious: Annotated[bool, asks("Contagious", _CATCHING)] = False

    def made(self, state: State, context: Context) -> Trait:
        kind = find_kind(state, self.kind)
        return Trait(context.new_id(), self.name, self.value, kind, self.note, self.contagious)


def rank(value: int) -> str:
    return {1: "minor", 2: "minor", 3: "significant", 4: "significant", 5: "major"}.get(
        value, "legendary"
    )


def trait_named(character: Character, name: str) -> Trait | None:
    return next((t for t in character.traits if t.name.casefold() == name.casefold()), None)


def must_be_new(character: Character, trait: Trait, field: str = "name") -> None:
    twin = trait_named(character, trait.name)
    if twin and twin.id != trait.id:
        cause = f"{twin.name} is already among {possessive(character.label)} traits."
        raise Refusal("trait_repeated", cause, field)
    if all(each.id != trait.id for each in character.traits):
        must_have_room(character, 1, field)


def must_have_room(character: Character, more: int, field: str) -> None:
    most = limits.TRAITS_OF_CHARACTER
    if more and len(character.traits) + more > most:
        cause = f"{character.label} would have over {most} traits, the most for one character."
        raise Refusal("too_many_traits", cause, field)


def towering(state: State, traits: tuple[Trait, ...]) -> Trait | None:
    """The trait of a transforming kind that is strictly above all the others, if any."""
    for trait in traits:
        if (
            trait.kind != PLAIN
            and state.kinds[trait.kind].transforms
            and all(trait.value > other.value for other in traits if other is not trait)
        ):
            return trait
    return None


def _with_trait(traits: tuple[Trait, ...], trait: Trait) -> tuple[Trait, ...]:
    return tuple(each for each in {t.id: t for t in (*traits, trait)}.values() if each.value)


def trait_set(state: State, bearer: str, trait: Trait, seat: str | None = None) -> "TraitSet":
    """A trait that towered from the character's creation ripens only when it rises."""
    character = state.characters[bearer]
    before = towering(state, character.traits)
    after = towering(state, _with_trait(character.traits, trait))
    stood = before and after and before.id == after.id and after.value <= before.value
    ripe = (after.id,) if after and (character.ripe or not stood) else ()
    return TraitSet(seat=seat, character=bearer, trait=trait, ripe=ripe)


def set_trait(state: State, bearer: str, trait: Trait, seat: str | None = None) -> Steps:
    """The change, and all that follows from it for pools and harm."""
    state = yield from happen(state, trait_set(state, bearer, trait, seat))
    state = yield from check_harm(state, bearer)
    return (yield from revise_pools(state))


class TraitSet(Upgraded):
    """The trait as it now is. At 0 it is gone."""

    type: Literal["trait_set"] = "trait_set"
    character: Id
    trait: Trait
    ripe: tuple[Id, ...] = ()

    def evolve(self, state: State) -> State:
        character = state.characters[self.character]
        traits = _with_trait(character.traits, self.trait)
        return state.with_character(character._replace(traits=traits, ripe=self.ripe))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        character, new, about = state.characters[self.character], self.trait, (self.character,)
        name, whose = character.label, possessive(character.label)
        old = next((trait for trait in character.traits if trait.id == new.id), None)
        kind = "plain" if new.kind == PLAIN else state.kinds[new.kind].name.lower()
        if old is None:
            text = f"{name} gained {new.name} {new.value}{f' ({kind})' * (new.kind != PLAIN)}."
            yield sentence(text, weight="story", about=about)
        elif not new.value:
            yield sentence(f"{name} lost {old.name}.", weight="story", about=about)
        elif old.name != new.name:
            text = f"{whose} {old.name} became {new.name} {new.value}."
            yield sentence(text, weight="story", about=about)
        elif old.value != new.value:
            verb = "rose" if new.value > old.value else "fell"
            yield sentence(f"{whose} {new.name} {verb} to {new.value}.", about=about)
        elif old.kind != new.kind:
            yield sentence(f"{whose} {new.name} became a {kind} trait.", about=about)
        else:
            yield sentence(f"{whose} {new.name} changed. {new.note}".strip(), about=about)

        after = self.evolve(state)
        for trait in after.characters[self.character].traits:
            if trait.id in self.ripe and trait.id not in character.ripe:
                text = f"{trait.name} outgrew all else in {name}, and will transform."
                yield sentence(text, weight="story", about=about)
        yield from tell_of_breaking(state, after, self.character)


class GainTrait(Command[State], NewTrait):
    """Give a character a new trait, by flashback or by events."""

    type: Literal["gain_trait"] = "gain_trait"
    character: Name

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        character = find_living(state, self.character)
        trait = self.made(state, context)
        must_be_new(character, trait)
        yield from set_trait(state, character.id, trait)


class ChangeTrait(Command[State]):
    """Raise, lower, reword or annotate a trait. What is left out stays; at 0 it is gone."""

    type: Literal["change_trait"] = "change_trait"
    character: Name
    trait: Annotated[Name, asks("Which?")]
    by: Annotated[Change, asks("Which way?", labels={1: "Up by 1", -1: "Down by 1"})] = 0
    value: ValueOrGone | None = None
    name: Name | None = None
    kind: Name | None = None
    note: Text | None = None
    contagious: Annotated[bool | None, asks("Contagious", _CATCHING)] = None

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        character = find_living(state, self.character)
        old = own_trait(character, self.trait)
        given = self.model_dump(include={"name", "note", "contagious"}, exclude_none=True)
        value = max(0, self.by + (old.value if self.value is None else self.value))
        new = old._replace(**given, value=value, kind=find_kind(state, self.kind or old.kind))
        if new.value > limits.TRAIT_VALUE:
            raise Refusal("trait_too_high", f"No trait goes above {limits.TRAIT_VALUE}.", "value")
        if new == old:
            raise Refusal("nothing_changed", f"{old.name} is already so.", "name")
        must_be_new(character, new)
        yield from set_trait(state, character.id, new)


class Exposed(Upgraded):
    type: Literal["exposed"] = "exposed"
    character: Id
    trait: Trait

    def evolve(self, state: State) -> State:
        presence = state.in_play[self.character]
        exposed = {each.id: each for each in (*presence.exposed, self.trait)}.values()
        return state.with_presence(self.character, presence._replace(exposed=tuple(exposed)))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        text = f"Contagion: {self.trait.name} may spread to {state.label(self.character)}."
        yield sentence(text, about=(self.character,))


class ExposureSettled(Upgraded):
    type: Literal["exposure_settled"] = "exposure_settled"
    character: Id
    trait: Trait
    spreads: bool

    def evolve(self, state: State) -> State:
        presence = state.in_play[self.character]
        exposed = tuple(each for each in presence.exposed if each.id != self.trait.id)
        return state.with_presence(self.character, presence._replace(exposed=exposed))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        verb = "spread to" if self.spreads else "did not take hold in"
        text = f"{self.trait.name} {verb} {state.label(self.character)}."
        yield sentence(text, about=(self.character,))


class SettleContagion(Command[State]):
    """Say whether a contagious trait spreads, at 1, to the character who exploited it."""

    type: Literal["settle_contagion"] = "settle_contagion"
    character: Name
    trait: Name
    spreads: bool

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        character = find_living(state, self.character)
        presence = state.in_play.get(character.id)
        trait = own_trait(
            character._replace(traits=presence.exposed if presence else ()), self.trait
        )
        settled = ExposureSettled(character=character.id, trait=trait, spreads=self.spreads)
        state = yield from happen(state, settled)
        if self.spreads:
            caught = trait._replace(id=context.new_id(), value=1)
            must_be_new(character, caught)
            yield from set_trait(state, character.id, caught)
