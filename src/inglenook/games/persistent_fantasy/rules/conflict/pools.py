"""Building pools: invoking traits, and taking them back."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context
from inglenook.core.events import Command, Event
from inglenook.core.fields import Name
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.games.persistent_fantasy.rules.characters.kinds import use_in_roll
from inglenook.games.persistent_fantasy.rules.conflict.details import How, RealFaces
from inglenook.games.persistent_fantasy.rules.conflict.invocations import (
    Invoked,
    Withdrawn,
    invocation_of,
    is_blocked,
    must_fit,
)
from inglenook.games.persistent_fantasy.rules.conflict.negotiations import negotiation_of
from inglenook.games.persistent_fantasy.rules.finding import (
    before_the_roll,
    find_fighter,
    find_trait,
)
from inglenook.games.persistent_fantasy.rules.state import (
    Character,
    Fighter,
    State,
    Trait,
)

_FITS = {False: "Fully", True: "Partly, for half"}


def builder(state: State, context: Context, wanted: str) -> tuple[Character, Fighter]:
    character, fighter = find_fighter(state, wanted)
    if not state.fight.dice_are_live:
        before_the_roll(state)
    context.act_for(fighter.player)
    return character, fighter


def _reach_for(state: State, character: Character, wanted: str) -> tuple[Character, Trait]:
    """By name, one's own trait comes first, then one in the conflict, then any in play."""
    if found := find_trait([character], wanted):
        return found
    for bearers in (state.fight.fighters, filter(state.is_active, state.in_play)):
        if found := find_trait(map(state.characters.__getitem__, bearers), wanted):
            return found
    raise Refusal("no_such_trait", f"Nobody in play has a trait {wanted!r}.", "trait")


class Invoke(Command[State]):
    """Invoke a trait, your own or another character's. Before the roll, again switches half."""

    type: Literal["invoke"] = "invoke"
    character: Name
    trait: Annotated[Name, asks("Which?")]
    half: Annotated[bool, asks("How well does it fit?", labels=_FITS)] = False
    how: How = ""
    faces: RealFaces = ()

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        character, fighter = builder(state, context, self.character)
        conflict, harm = state.fight, state.in_play[character.id].harm
        bearer, trait = _reach_for(state, character, self.trait)
        if is_blocked(trait, harm):
            raise Refusal(
                "trait_blocked_by_harm", f"Harm {harm} blocks {trait.name} {trait.value}."
            )
        earlier = next((each for each in fighter.invocations if each.trait == trait.id), None)
        if earlier and (earlier.half == self.half or conflict.dice_are_live):
            raise Refusal("already_invoked", f"{character.label} already invoked {trait.name}.")
        how = self.how or (earlier.how if earlier else "")
        if conflict.settings.written_descriptions and not how:
            raise Refusal("needs_description", f"Write how {trait.name} comes into it.", "how")
        invocation = invocation_of(bearer.id, trait, self.half, how)
        must_fit(character.label, fighter, invocation.dice - (earlier.dice if earlier else 0))
        yield Invoked(seat=fighter.player, character=character.id, invocation=invocation)
        yield from negotiation_of(conflict).after_adding(
            state, context, character.id, invocation.dice, self.faces
        )
        if conflict.dice_are_live:
            yield from use_in_roll(state, character.id, [invocation])


class Withdraw(Command[State]):
    """Take an invocation back before the roll."""

    type: Literal["withdraw"] = "withdraw"
    character: Name
    trait: Name

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        before_the_roll(state)
        character, fighter = builder(state, context, self.character)
        for each in sorted(fighter.invocations, key=lambda each: each.bearer != character.id):
            if self.trait == each.trait or self.trait.casefold() == each.name.casefold():
                yield Withdrawn(seat=fighter.player, character=character.id, trait=each.trait)
                return
        raise Refusal("not_invoked", f"{character.label} did not invoke that.")
