"""Traits in a pool: what they give, what blocks them, and keeping them true until the roll."""

from collections.abc import Iterator
from typing import Literal

from inglenook.core.context import Players
from inglenook.core.events import Event, Line
from inglenook.core.fields import Id
from inglenook.core.refusal import Refusal
from inglenook.core.words import count_of, possessive
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.rules.conflict.details import (
    detail_of,
    with_detail,
    without_detail,
)
from inglenook.games.persistent_fantasy.rules.state import (
    Detail,
    Fighter,
    Invocation,
    State,
    Steps,
    Trait,
    happen,
)
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.upgrades import name_fields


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


def with_pool(state: State, character: str, fighter: Fighter) -> State:
    """Before the roll, whoever changes a pool is no longer ready."""
    conflict = state.fight.with_fighter(character, fighter)
    if fighter.player in conflict.ready and conflict.phase == "pools":
        conflict = conflict._replace(ready=tuple(s for s in conflict.ready if s != fighter.player))
    return state._replace(conflict=conflict)


class Invoked(Event[State]):
    """A new invocation, or one that replaces the character's earlier one of the same trait."""

    version = 2
    upgrade = name_fields

    type: Literal["invoked"] = "invoked"
    character: Id
    invocation: Invocation

    def detail(self, state: State) -> Detail:
        used = self.invocation
        whose = "" if used.bearer == self.character else f"{possessive(state.brief(used.bearer))} "
        source = f"{'half of ' * used.half}{whose}{used.name} {used.value}"
        return detail_of(state, self.character, used.trait, source, used.how)

    def evolve(self, state: State) -> State:
        state = with_detail(state, self.detail(state))
        fighter = state.fight.fighters[self.character]
        by_trait = {each.trait: each for each in (*fighter.invocations, self.invocation)}
        invocations = tuple(by_trait.values())
        return with_pool(state, self.character, fighter._replace(invocations=invocations))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        trait, bearer, name, value, half, dice, how = self.invocation
        earlier = state.fight.fighters[self.character].invocations
        whose = possessive(state.label(bearer))
        verb = "invoked" if bearer == self.character else f"exploited {whose}"
        if any(each.trait == trait for each in earlier):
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

    def detail(self, state: State) -> Detail:
        return detail_of(state, self.character, self.trait, "", "")

    def evolve(self, state: State) -> State:
        state = without_detail(state, self.detail(state))
        fighter = state.fight.fighters[self.character]
        kept = tuple(each for each in fighter.invocations if each.trait != self.trait)
        return with_pool(state, self.character, fighter._replace(invocations=kept))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        for each in state.fight.fighters[self.character].invocations:
            if each.trait == self.trait:
                text = f"{state.label(self.character)} withdrew {each.name}."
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
