"""Special traits. Goals, corruption, dooms and lycanthropy are presets of one mechanism."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name, Phrase, Text
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.core.words import capitalised, possessive
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.rules.characters.traits import (
    Exposed,
    must_be_new,
    set_trait,
    trait_named,
)
from inglenook.games.persistent_fantasy.rules.finding import (
    find_character,
    find_kind,
    find_living,
    own_trait,
    player_of,
)
from inglenook.games.persistent_fantasy.rules.state import (
    PLAIN,
    PRESETS,
    Change,
    Invocation,
    Kind,
    Reminder,
    State,
    Steps,
    Trait,
    Trigger,
    happen,
)
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.upgrades import Upgraded

_TRIGGERS = {"use": "By use", "session_end": "At a session’s end", "hand": "By hand"}


def trigger_of(state: State, trait: Trait) -> Trigger | None:
    return None if trait.kind == PLAIN else state.kinds[trait.kind].trigger


def describe(kind: Kind) -> str:
    when = {
        "use": "each time its bearer uses it",
        "session_end": "at the end of a session",
        "hand": "when the table says so",
    }[kind.trigger]
    effects = [f"{kind.change:+}"] * bool(kind.change) + ["a reminder"] * bool(kind.reminder)
    text = f"{' and '.join(effects) or 'nothing changes'} {when}."
    text += " Once above all other traits, it transforms." * kind.transforms
    return capitalised(text)


def set_off(state: State, bearer: str, trait: Trait, seat: str | None = None) -> Steps:
    """What a trait's kind does on its trigger."""
    kind = state.kinds[trait.kind]
    value = max(0, min(trait.value + kind.change, limits.TRAIT_VALUE))
    capped = trait.value + kind.change > limits.TRAIT_VALUE
    if value != trait.value:
        state = yield from set_trait(state, bearer, trait._replace(value=value), seat)
    if capped:
        yield LimitReached(seat=seat, character=bearer, name=trait.name)
    if kind.reminder:
        owed = state.characters[bearer].owed
        times = 1 + sum(each.times for each in owed if each.trait == trait.id)
        reminder = Reminder(trait.id, trait.name, kind.reminder, times)
        state = yield from happen(state, Reminded(seat=seat, character=bearer, reminder=reminder))
    return state


def use_in_roll(state: State, character: str, invocations: Iterable[Invocation]) -> Steps:
    """Once the dice have fallen: one's own traits are set off, and others' may be catching."""
    for invocation in invocations:
        for trait in state.characters[invocation.bearer].traits:
            if trait.id != invocation.trait:
                continue
            if invocation.bearer == character:
                if trigger_of(state, trait) == "use":
                    state = yield from set_off(state, character, trait)
            elif trait.contagious and not trait_named(state.characters[character], trait.name):
                state = yield from happen(state, Exposed(character=character, trait=trait))
    return state


class LimitReached(Event[State]):
    type: Literal["limit_reached"] = "limit_reached"
    character: Id
    name: Name

    def evolve(self, state: State) -> State:
        return state

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        whose = possessive(state.label(self.character))
        text = f"{whose} {self.name} stopped at {limits.TRAIT_VALUE}, the limit for a trait."
        yield sentence(text, about=(self.character,))


def _owing(state: State, bearer: str, reminder: Reminder) -> State:
    character = state.characters[bearer]
    owed = {each.trait: each for each in (*character.owed, reminder)}.values()
    return state.with_character(character._replace(owed=tuple(r for r in owed if r.times)))


class Reminded(Upgraded):
    type: Literal["reminded"] = "reminded"
    character: Id
    reminder: Reminder

    def evolve(self, state: State) -> State:
        return _owing(state, self.character, self.reminder)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        text = (
            f"{possessive(state.label(self.character))} {self.reminder.name}: {self.reminder.text}"
        )
        yield sentence(text, about=(self.character,))


class ConsequenceTold(Upgraded):
    type: Literal["consequence_told"] = "consequence_told"
    character: Id
    left: Reminder
    how: Text

    def evolve(self, state: State) -> State:
        return _owing(state, self.character, self.left)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        text = f"{state.label(self.character)} paid for {self.left.name}. {self.how}".strip()
        yield sentence(text, weight="story", about=(self.character,))


class KindDefined(Upgraded):
    type: Literal["kind_defined"] = "kind_defined"
    kind: Kind

    @property
    def made(self) -> str:
        return self.kind.id

    def evolve(self, state: State) -> State:
        return state._replace(kinds={**state.kinds, self.kind.id: self.kind})

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        yield sentence(
            f"The table defines a kind of trait, {self.kind.name}. {describe(self.kind)}"
        )


class DefineKind(Command[State]):
    """Define a kind of trait of the table's own, or redefine the one of that name."""

    type: Literal["define_kind"] = "define_kind"
    name: Annotated[Name, asks("Name", "One of your own is redefined.", example="Fading charm")]
    trigger: Annotated[Trigger, asks("It is set off", labels=_TRIGGERS)]
    change: Annotated[Change, asks("Its value changes by")] = 0
    reminder: Annotated[Phrase, asks("It leaves this reminder, if any")] = ""
    """Left open at each trigger, until someone marks it told."""
    transforms: Annotated[bool, asks("It transforms")] = False
    """It becomes something else once it is above all its bearer's other traits."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        try:
            id = find_kind(state, self.name)
        except Refusal:
            id = context.new_id()
        if id in (PLAIN, *PRESETS):
            raise Refusal("kind_built_in", f"{self.name} is built in. Pick another name.", "name")
        if not self.change and not self.reminder:
            raise Refusal("kind_does_nothing", "Give it a change, a reminder or both.", "change")
        kind = Kind(id, self.name, self.trigger, self.change, self.reminder, self.transforms)
        yield KindDefined(kind=kind)


class UseTrait(Command[State]):
    """Set off a special trait outside a roll: corruption used, or a deed done toward a goal."""

    type: Literal["use_trait"] = "use_trait"
    character: Name
    trait: Name

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        character = find_living(state, self.character)
        trait = own_trait(character, self.trait)
        trigger = trigger_of(state, trait)
        if trigger not in ("use", "hand"):
            raise Refusal("nothing_changed", f"Using {trait.name} changes nothing on the sheet.")
        seat = context.act_for(player_of(state, character.id)) if trigger == "use" else None
        yield from set_off(state, character.id, trait, seat)


class TransformTrait(Command[State]):
    """Name what a special trait becomes, such as a goal achieved: plain, at the same value."""

    type: Literal["transform_trait"] = "transform_trait"
    character: Name
    trait: Name
    name: Annotated[Name, asks("It becomes", example="Changed for ever")]

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        character = find_living(state, self.character)
        trait = own_trait(character, self.trait)
        if trait.kind == PLAIN:
            raise Refusal("already_plain", f"{trait.name} is a plain trait. Rename it instead.")
        if trait.id in character.ripe and state.is_fighting(character.id):
            raise Refusal("in_conflict", f"{trait.name} transforms once the conflict is over.")
        new = trait._replace(name=self.name, kind=PLAIN, contagious=False)
        must_be_new(character, new)
        yield from set_trait(state, character.id, new)


class TellConsequence(Command[State]):
    """Mark one of a trait's open reminders as told."""

    type: Literal["tell_consequence"] = "tell_consequence"
    character: Name
    trait: Name
    how: Annotated[Text, asks("What comes of it? Say it aloud, or write it")] = ""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        character = find_character(state, self.character)
        for owed in character.owed:
            if self.trait == owed.trait or self.trait.casefold() == owed.name.casefold():
                left = owed._replace(times=owed.times - 1)
                yield ConsequenceTold(character=character.id, left=left, how=self.how)
                return
        raise Refusal("nothing_to_tell", f"Nothing is owed by {character.label} for that trait.")
