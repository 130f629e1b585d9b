"""Changing sides before the roll."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.games.persistent_fantasy.rules.characters.making import CharacterMade
from inglenook.games.persistent_fantasy.rules.conflict.opening import (
    Camps,
    Opponent,
    describe_sides,
    members_of,
    must_make_conflict,
    read_sides,
    step_forward,
)
from inglenook.games.persistent_fantasy.rules.conflict.reading import Pair, opponents, unallied
from inglenook.games.persistent_fantasy.rules.finding import (
    before_the_roll,
    find_fighter,
    find_living,
)
from inglenook.games.persistent_fantasy.rules.state import (
    Conflict,
    Fighter,
    Member,
    Presence,
    State,
    happen,
)
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.upgrades import Upgraded


class SidesChanged(Upgraded):
    type: Literal["sides_changed"] = "sides_changed"
    fighters: tuple[Member, ...]
    opposed: tuple[tuple[Id, Id], ...]

    def evolve(self, state: State) -> State:
        old = state.fight
        fighters = {c: old.fighters.get(c) or Fighter(player) for c, player in self.fighters}
        return state.with_conflict(old._replace(fighters=fighters, opposed=self.opposed, ready=()))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        about = tuple(member.character for member in self.fighters)
        for id in about:
            if id not in state.fight.fighters:
                yield sentence(f"{state.label(id)} joined in.", weight="story", about=(id,))
        yield sentence(f"It is now {describe_sides(state, about, self.opposed)}.", about=about)


def _roster(conflict: Conflict) -> dict[str, str]:
    return {character: fighter.player for character, fighter in conflict.fighters.items()}


def _changed(state: State, roster: Mapping[str, str], opposed: tuple[Pair, ...]) -> SidesChanged:
    must_make_conflict(state, roster, opposed)
    if opposed == state.fight.opposed:
        raise Refusal("nothing_changed", "The sides are already so.")
    return SidesChanged(fighters=members_of(roster), opposed=opposed)


def _foes_beside(state: State, ally: str | None) -> list[str]:
    if not ally:
        return list(state.fight.fighters)
    return opponents(find_fighter(state, ally)[0].id, state.fight.opposed)


def _placed(state: State, roster: Mapping[str, str], who: str, foes: list[str]) -> SidesChanged:
    """With `who` against these and no others, and the rest as they were."""
    against = {pair for pair in state.fight.opposed if who not in pair}
    against.update(pair for foe in foes for pair in ((foe, who), (who, foe)))
    return _changed(state, roster, tuple(p for p in combinations(roster, 2) if p in against))


class JoinConflict(Command[State]):
    """Add a character, or a new unnamed opponent, to the conflict before the roll."""

    type: Literal["join_conflict"] = "join_conflict"
    character: Annotated[Name | None, asks("Who?")] = None
    opponent: Opponent | None = None
    beside: Annotated[Name | None, asks("On whose side?", "With none, against everyone.")] = None

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        conflict = before_the_roll(state)
        roster = _roster(conflict)
        foes = _foes_beside(state, self.beside)
        if self.opponent and not self.character:
            new = self.opponent.made(state, context)
            state = yield from happen(state, CharacterMade(character=new, presence=Presence()))
            roster[new.id] = context.actor
        elif self.character and not self.opponent:
            new = find_living(state, self.character)
            if new.id in roster:
                raise Refusal("in_conflict", f"{new.label} already joined the conflict.")
            state = yield from step_forward(state, context, new.id, roster)
        else:
            raise Refusal("bad_field", "Choose a character or a new opponent.", "character")
        yield _placed(state, roster, new.id, foes)
        if self.opponent:
            yield from self.opponent.invoked(new, conflict.settings)


class LeaveConflict(Command[State]):
    """Take a character out of the conflict before the roll."""

    type: Literal["leave_conflict"] = "leave_conflict"
    character: Name

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        conflict = before_the_roll(state)
        character, fighter = find_fighter(state, self.character)
        if fighter.luck or fighter.stake or fighter.falling:
            raise Refusal("committed", f"Too much is at stake for {character.label} to leave.")
        roster = {c: player for c, player in _roster(conflict).items() if c != character.id}
        opposed = tuple(pair for pair in conflict.opposed if character.id not in pair)
        yield _changed(state, roster, opposed)


class SetSides(Command[State]):
    """Redraw the sides before the roll. Characters are opposed unless a side holds both."""

    type: Literal["set_sides"] = "set_sides"
    sides: Camps = ()

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        roster = _roster(before_the_roll(state))
        allies = read_sides(state, self.sides)
        for character in {each for side in allies for each in side}:
            find_fighter(state, character)
        yield _changed(state, roster, unallied(roster, allies))


class TakeSide(Command[State]):
    """Move a character to another side before the roll."""

    type: Literal["take_side"] = "take_side"
    character: Name
    beside: Name | None = None
    """Whose side it takes. By default it stands alone, against everyone."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        roster = _roster(before_the_roll(state))
        character, _ = find_fighter(state, self.character)
        yield _placed(state, roster, character.id, _foes_beside(state, self.beside))


class SetStance(Command[State]):
    """Make two characters allies or opponents before the roll. Other pairs stay as they are."""

    type: Literal["set_stance"] = "set_stance"
    character: Name
    other: Name
    allied: bool

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        conflict = before_the_roll(state)
        two = {find_fighter(state, each)[0].id for each in (self.character, self.other)}
        opposed = tuple(
            pair
            for pair in combinations(conflict.fighters, 2)
            if (not self.allied if set(pair) == two else pair in conflict.opposed)
        )
        yield _changed(state, _roster(conflict), opposed)
