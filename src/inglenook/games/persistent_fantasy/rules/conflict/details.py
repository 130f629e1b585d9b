"""The fiction of a conflict: how each trait came into it, mendable until the session ends."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core import limits
from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Faces, Id, Name, Text
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.games.persistent_fantasy.rules.finding import find_character
from inglenook.games.persistent_fantasy.rules.state import Detail, State
from inglenook.games.persistent_fantasy.rules.telling import sentence

How = Annotated[Text, asks("How?", example="As it happens…")]
RealFaces = Annotated[Faces, asks("Real dice", "If running offers roll them at once.")]


def detail_of(state: State, character: str, trait: str, source: str, how: str) -> Detail:
    """One of the roll for which pools are being built."""
    player = state.fight.fighters[character].player
    return Detail(state.fight.roll, character, trait, source, how, player)


def with_detail(state: State, detail: Detail) -> State:
    """One that is told again keeps its place."""
    return _replacing(state, detail, (detail,))


def without_detail(state: State, detail: Detail) -> State:
    return _replacing(state, detail, ())


def _replacing(state: State, old: Detail, new: tuple[Detail, ...]) -> State:
    details, roll = state.tonight.details, old.roll
    found = (n for n, each in enumerate(details) if each[0] == roll and each[:3] == old[:3])
    place = next(found, len(details))
    details = details[:place] + new + details[place + 1 :]
    return state._replace(tonight=state.tonight._replace(details=details))


class Described(Event[State]):
    type: Literal["described"] = "described"
    roll: Id
    character: Id
    trait: Id
    how: Text

    def detail(self, state: State) -> Detail:
        key = self.roll, self.character, self.trait
        return next(d for d in state.tonight.details if d[:3] == key)._replace(how=self.how)

    def evolve(self, state: State) -> State:
        if state.is_fighting(self.character) and state.fight.roll == self.roll:
            fighter = state.fight.fighters[self.character]
            invocations = tuple(
                each._replace(how=self.how) if each.trait == self.trait else each
                for each in fighter.invocations
            )
            state = state.with_fighter(self.character, fighter._replace(invocations=invocations))
        return with_detail(state, self.detail(state))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        detail = self.detail(state)
        text = f"{state.label(self.character)}, on {detail.source}: {self.how or 'said aloud.'}"
        yield sentence(text, about=(self.character,), fact=detail.fact, replaces=(detail.fact,))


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
        if len(how) > limits.TEXT_LENGTH:
            cause = f"A description has at most {limits.TEXT_LENGTH} characters."
            raise Refusal("bad_field", cause, "how")
        yield Described(seat=seat, roll=old.roll, character=old.character, trait=old.trait, how=how)

    def _meant(self, state: State) -> Detail:
        character = find_character(state, self.character)
        wanted = self.trait and self.trait.casefold()
        named = {t.id for t in character.traits if t.name.casefold() == wanted}
        for each in reversed(state.tonight.details):
            fits = self.trait in (None, each.trait) or each.trait in named
            if fits and each.character == character.id and self.roll in (None, each.roll):
                return each
        raise Refusal("not_invoked", f"{character.label} did not invoke that tonight.")
