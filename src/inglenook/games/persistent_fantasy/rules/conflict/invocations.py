"""Traits in a pool: how each came into it, what it gives, and keeping it true until the roll."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Faces, Id, Name, Text
from inglenook.core.forms import asks
from inglenook.core.limits import TEXT_LENGTH
from inglenook.core.refusal import Refusal
from inglenook.core.words import count_of, possessive
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.rules.finding import find_character
from inglenook.games.persistent_fantasy.rules.state import (
    Detail,
    Fighter,
    Invocation,
    State,
    Steps,
    Trait,
    fact_of,
    happen,
)
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.upgrades import Upgraded

How = Annotated[Text, asks("How?", example="As it happens…")]
RealFaces = Annotated[Faces, asks("Real dice", "If running offers roll them at once.")]


def detail_of(state: State, character: str, trait: str, source: str, how: str) -> Detail:
    """One of the roll for which pools are being built."""
    conflict = state.fight
    return Detail(conflict.roll, character, trait, source, how, conflict.fighters[character].player)


class Described(Event[State]):
    type: Literal["described"] = "described"
    roll: Id
    character: Id
    trait: Id
    how: Text

    def detail(self, state: State) -> Detail:
        fact = fact_of(self.roll, self.character, self.trait)
        return state.details[fact]._replace(how=self.how)

    def evolve(self, state: State) -> State:
        if state.is_fighting(self.character) and state.fight.roll == self.roll:
            fighter = state.fight.fighters[self.character]
            if used := fighter.invoking(self.trait):
                fighter = fighter.with_invocation(used._replace(how=self.how))
                state = state.with_fighter(self.character, fighter)
        return state.with_conflict(state.conflict, self.detail(state))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        detail = self.detail(state)
        text = f"{state.label(self.character)}, on {detail.source}: {self.how or 'said aloud.'}"
        yield sentence(text, about=(self.character,))


class Describe(Command[State]):
    """Write or mend how a trait came into a conflict, at any time until the session ends."""

    type: Literal["describe"] = "describe"
    character: Name
    trait: Name | None = None
    """By default, whatever last gave the character dice."""
    roll: Id | None = None
    """By default, the latest that it came into."""
    how: How = ""
    adding: bool = False
    """These words follow those already written."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        old = self._meant(state)
        seat = context.act_for(old.player)
        how = f"{old.how} {self.how}".strip() if self.adding else self.how
        if how == old.how:
            raise Refusal("nothing_changed", "Write something new first.", "how")
        if not how and state.settings.written_descriptions:
            raise Refusal("needs_description", f"Write how {old.source} comes into it.", "how")
        if len(how) > TEXT_LENGTH:
            cause = f"A description has at most {TEXT_LENGTH} characters."
            raise Refusal("bad_field", cause, "how")
        yield Described(seat=seat, roll=old.roll, character=old.character, trait=old.trait, how=how)

    def _meant(self, state: State) -> Detail:
        character = find_character(state, self.character)
        wanted = self.trait and self.trait.casefold()
        named = {t.id for t in character.traits if t.name.casefold() == wanted}
        for each in reversed([*state.details.values()]):
            fits = self.trait in (None, each.trait) or each.trait in named
            if fits and each.character == character.id and self.roll in (None, each.roll):
                return each
        raise Refusal("not_invoked", f"{character.label} did not invoke that this session.")


def invocation_of(bearer: str, trait: Trait, half: bool, how: str) -> Invocation:
    dice = trait.value // 2 if half else trait.value
    return Invocation(trait.id, bearer, trait.name, trait.value, half, dice, how)


def is_blocked(trait: Trait, harm: int) -> bool:
    """Invoking at half makes no difference."""
    return trait.value <= harm


def must_fit(label: str, fighter: Fighter, more: int) -> None:
    if fighter.pool + more > limits.POOL_DICE:
        raise Refusal(
            "pool_too_big", f"{label} would have over {limits.POOL_DICE} dice, the most in a pool."
        )


def with_pool(state: State, character: str, fighter: Fighter, why: Detail | None = None) -> State:
    """Before the roll, whoever changes a pool is no longer ready."""
    conflict = state.fight.with_fighter(character, fighter)
    if fighter.player in conflict.ready and conflict.phase == "pools":
        conflict = conflict._replace(ready=tuple(s for s in conflict.ready if s != fighter.player))
    return state.with_conflict(conflict, why)


class Invoked(Upgraded):
    """A new invocation, or one that replaces the character's earlier one of the same trait."""

    type: Literal["invoked"] = "invoked"
    character: Id
    invocation: Invocation

    def detail(self, state: State) -> Detail:
        used = self.invocation
        whose = "" if used.bearer == self.character else f"{possessive(state.brief(used.bearer))} "
        source = f"{'half of ' * used.half}{whose}{used.name} {used.value}"
        return detail_of(state, self.character, used.trait, source, used.how)

    def evolve(self, state: State) -> State:
        fighter = state.fight.fighters[self.character].with_invocation(self.invocation)
        return with_pool(state, self.character, fighter, self.detail(state))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        trait, bearer, name, value, half, dice, how = self.invocation
        whose = possessive(state.label(bearer))
        verb = "invoked" if bearer == self.character else f"exploited {whose}"
        if state.fight.fighters[self.character].invoking(trait):
            verb = f"instead {verb}"
        text = (
            f"{state.label(self.character)} {verb} {name} {value}{' at half' if half else ''}, "
            f"for {count_of(dice, 'die', 'dice')}. {how}"
        )
        yield sentence(text.strip(), about=(self.character,))


class Withdrawn(Event[State]):
    type: Literal["withdrawn"] = "withdrawn"
    character: Id
    trait: Id

    def evolve(self, state: State) -> State:
        gone = fact_of(state.fight.roll, self.character, self.trait)
        state = state._replace(details={k: each for k, each in state.details.items() if k != gone})
        fighter = state.fight.fighters[self.character]
        kept = tuple(each for each in fighter.invocations if each.trait != self.trait)
        return with_pool(state, self.character, fighter._replace(invocations=kept))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        if used := state.fight.fighters[self.character].invoking(self.trait):
            text = f"{state.label(self.character)} withdrew {used.name}."
            yield sentence(text, about=(self.character,))


def revise_pools(state: State) -> Steps:
    """Until the roll, pools follow every change to traits, to harm and to who is in play."""
    if state.conflict is None or state.conflict.phase != "pools":
        return state
    for character, fighter in state.conflict.fighters.items():
        for old in fighter.invocations:
            traits = state.characters[old.bearer].traits if state.is_active(old.bearer) else ()
            trait = next((each for each in traits if each.id == old.trait), None)
            if trait is None or is_blocked(trait, state.in_play[character].harm):
                state = yield from happen(state, Withdrawn(character=character, trait=old.trait))
            elif (new := invocation_of(old.bearer, trait, old.half, old.how)) != old:
                must_fit(state.label(character), fighter, new.dice - old.dice)
                state = yield from happen(state, Invoked(character=character, invocation=new))
    return state
