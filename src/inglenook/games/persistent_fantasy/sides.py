"""Opening a conflict, and who stands against whom in it."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from typing import Literal

from inglenook.core import limits
from inglenook.core.context import Context
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Model, Name, Phrase, Several, Text
from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row
from inglenook.games.persistent_fantasy.characters import CharacterMade
from inglenook.games.persistent_fantasy.finding import (
    before_the_roll,
    find_fighter,
    find_living,
)
from inglenook.games.persistent_fantasy.invocations import Invoked, invocation_of
from inglenook.games.persistent_fantasy.links import group_of
from inglenook.games.persistent_fantasy.reading import Pair, opponents
from inglenook.games.persistent_fantasy.roles import (
    RoleSet,
    may_play,
    must_be_free,
    must_have_permission,
)
from inglenook.games.persistent_fantasy.state import (
    Character,
    Conflict,
    Fighter,
    Member,
    Players,
    Presence,
    Settings,
    State,
    Steps,
    Trait,
    Value,
    happen,
)
from inglenook.games.persistent_fantasy.telling import sentence
from inglenook.games.persistent_fantasy.the_list import owners

Camps = Several[Name | Several[Name]]


def camps(characters: Iterable[str], opposed: Iterable[Pair]) -> list[list[str]] | None:
    """The sides, if alliances are tidy enough to form any: allies share all their opponents."""
    by_foes: dict[frozenset[str], list[str]] = {}
    everyone = list(characters)
    for character in everyone:
        by_foes.setdefault(frozenset(opponents(character, opposed)), []).append(character)
    tidy = all(len(foes) + len(camp) == len(everyone) for foes, camp in by_foes.items())
    return list(by_foes.values()) if tidy else None


def describe_sides(state: State, characters: Iterable[str], opposed: tuple[Pair, ...]) -> str:
    if sides := camps(characters, opposed):
        return " against ".join(in_a_row(map(state.label, side)) for side in sides)
    return "; ".join(f"{state.label(a)} against {state.label(b)}" for a, b in opposed)


def _opposed(characters: Iterable[str], allies: list[list[str]]) -> tuple[Pair, ...]:
    return tuple(
        (a, b)
        for a, b in combinations(characters, 2)
        if not any(a in side and b in side for side in allies)
    )


def _must_make_conflict(
    state: State, characters: Mapping[str, str], opposed: Iterable[Pair]
) -> None:
    if not 2 <= len(characters) <= limits.CHARACTERS_IN_CONFLICT:
        most = limits.CHARACTERS_IN_CONFLICT
        raise Refusal("wrong_number_of_characters", f"A conflict takes 2 to {most} characters.")
    paired = {character for pair in opposed for character in pair}
    for character in characters:
        if character not in paired:
            name = state.label(character)
            raise Refusal("no_opponent", f"{name} would have no opponent, and needs at least one.")


def _read_sides(state: State, sides: Camps) -> list[list[str]]:
    named = ([side] if isinstance(side, str) else side for side in sides)
    return [[find_living(state, each).id for each in side] for side in named]


def _player_for(state: State, context: Context, character: str) -> str:
    """Its own player if they are here, and otherwise whoever adds it, permission allowing."""
    presence = state.in_play.get(character)
    keeper = presence.player if presence else None
    if keeper and context.players[keeper].present:
        return keeper
    if not may_play(state, character, context.actor) and (presence or context.runs_table):
        for owner in owners(state, character):
            if context.players[owner].present:
                return owner
        if keeper and context.runs_table:
            return keeper
    must_have_permission(state, context, character, context.actor)
    return context.actor


def _step_forward(state: State, context: Context, character: str, roster: dict[str, str]) -> Steps:
    """Bring a character into play if need be, and add it to `roster` with its player."""
    must_be_free(state, state.characters[character])
    presence = state.in_play.get(character)
    if presence is None and (group := group_of(state, character)):
        raise Refusal("group_waits", f"Bring the whole group {group.name} into play first.")
    player = roster[character] = _player_for(state, context, character)
    if presence and presence.player == player:
        return state
    keeper = player if owners(state, character) else None
    if presence and presence.player == keeper:
        return state
    return (yield from happen(state, RoleSet(character=character, player=keeper)))


class Opponent(Model):
    """An unnamed opponent with one trait, which is invoked at once."""

    value: Value
    description: Phrase = ""
    trait: Phrase = ""
    how: Text = ""
    """Where descriptions must be written, the trait is invoked only if this is given."""

    def made(self, state: State, context: Context) -> Character:
        description, number = self.description, 1
        taken = () if description else {state.label(character) for character in state.in_play}
        while not description or description in taken:
            description, number = "Opponent" + f" {number}" * (number > 1), number + 1
        trait = Trait(context.new_id(), self.trait or "Threat", self.value)
        return Character(context.new_id(), "", description, (trait,))

    def invoked(self, character: Character, settings: Settings) -> Iterator[Event[State]]:
        if self.how or not settings.written_descriptions:
            invocation = invocation_of(character.id, character.traits[0], False, self.how)
            yield Invoked(character=character.id, invocation=invocation)


class ConflictOpened(Event[State]):
    type: Literal["conflict_opened"] = "conflict_opened"
    id: Id
    stakes: Text
    fighters: tuple[Member, ...]
    opposed: tuple[tuple[Id, Id], ...]

    @property
    def made(self) -> str:
        return self.id

    def evolve(self, state: State) -> State:
        fighters = {character: Fighter(player) for character, player in self.fighters}
        conflict = Conflict(self.id, self.stakes, state.settings, fighters, self.opposed)
        return state._replace(conflict=conflict, previous=None)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        about = tuple(member.character for member in self.fighters)
        sides = describe_sides(state, about, self.opposed)
        text = f"{sides}: {self.stakes}" if self.stakes else f"{sides}."
        yield sentence(text, weight="heading", about=about)


class SidesChanged(Event[State]):
    type: Literal["sides_changed"] = "sides_changed"
    fighters: tuple[Member, ...]
    opposed: tuple[tuple[Id, Id], ...]

    def evolve(self, state: State) -> State:
        old = state.fight
        fighters = {c: old.fighters.get(c) or Fighter(player) for c, player in self.fighters}
        conflict = old._replace(fighters=fighters, opposed=self.opposed, ready=())
        return state._replace(conflict=conflict)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        about = tuple(member.character for member in self.fighters)
        yield sentence(f"It is now {describe_sides(state, about, self.opposed)}.", about=about)


def _members(roster: Mapping[str, str]) -> tuple[Member, ...]:
    return tuple(map(Member._make, roster.items()))


def _roster(conflict: Conflict) -> dict[str, str]:
    return {character: fighter.player for character, fighter in conflict.fighters.items()}


def _opened(
    state: State,
    context: Context,
    stakes: str,
    roster: Mapping[str, str],
    opposed: tuple[Pair, ...],
) -> ConflictOpened:
    _must_make_conflict(state, roster, opposed)
    fighters = _members(roster)
    return ConflictOpened(id=context.new_id(), stakes=stakes, fighters=fighters, opposed=opposed)


def _changed(state: State, roster: Mapping[str, str], opposed: tuple[Pair, ...]) -> SidesChanged:
    _must_make_conflict(state, roster, opposed)
    if opposed == state.fight.opposed:
        raise Refusal("nothing_changed", "The sides are already so.")
    return SidesChanged(fighters=_members(roster), opposed=opposed)


def _must_be_calm(state: State, context: Context) -> None:
    context.must_be_in_session()
    if state.conflict:
        raise Refusal("conflict_open", "One conflict is open at a time. Join it, or finish it.")


class OpenConflict(Command[State]):
    """Open a conflict. Characters are opposed unless a side names them together."""

    type: Literal["open_conflict"] = "open_conflict"
    sides: Camps = ()
    """Each is one character or a list of allies. A character may be in several."""
    stakes: Text = ""
    opponent: Opponent | None = None
    """A new unnamed character, against all the others."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        _must_be_calm(state, context)
        allies = _read_sides(state, self.sides)
        roster: dict[str, str] = {}
        for character in {each: None for side in allies for each in side}:
            state = yield from _step_forward(state, context, character, roster)
            if len(roster) > limits.CHARACTERS_IN_CONFLICT:
                break
        if self.opponent is None:
            yield _opened(state, context, self.stakes, roster, _opposed(roster, allies))
            return
        new = self.opponent.made(state, context)
        state = yield from happen(state, CharacterMade(character=new, presence=Presence()))
        roster[new.id] = context.actor
        yield _opened(state, context, self.stakes, roster, _opposed(roster, allies))
        yield from self.opponent.invoked(new, state.settings)


class RollAgain(Command[State]):
    """After an unresolved conflict, open a new one with the same sides, less anyone who is out."""

    type: Literal["roll_again"] = "roll_again"

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        _must_be_calm(state, context)
        old = state.previous
        if old is None or old.ending != "unresolved":
            raise Refusal("nothing_unresolved", "No conflict has just been left unresolved.")
        opposed = tuple(pair for pair in old.opposed if all(map(state.is_active, pair)))
        if not opposed:
            raise Refusal("no_opponent", "Nobody who is still in play has an opponent left.")
        roster: dict[str, str] = {}
        for character, fighter in old.fighters.items():
            if opponents(character, opposed):
                state = yield from _step_forward(state, context, character, roster)
                if not state.in_play[character].player and context.players[fighter.player].present:
                    roster[character] = fighter.player
        yield _opened(state, context, old.stakes, roster, opposed)


class JoinConflict(Command[State]):
    """Add a character, or a new unnamed opponent, to the conflict before the roll."""

    type: Literal["join_conflict"] = "join_conflict"
    character: Name | None = None
    opponent: Opponent | None = None
    beside: Name | None = None
    """Whose side it takes. By default it is against everyone."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        conflict = before_the_roll(state)
        roster = _roster(conflict)
        foes = list(roster)
        if self.beside:
            foes = opponents(find_fighter(state, self.beside)[0].id, conflict.opposed)
        if self.opponent and not self.character:
            new = self.opponent.made(state, context)
            state = yield from happen(state, CharacterMade(character=new, presence=Presence()))
            roster[new.id] = context.actor
        elif self.character and not self.opponent:
            new = find_living(state, self.character)
            if new.id in roster:
                raise Refusal("in_conflict", f"{new.label} is already in the conflict.")
            state = yield from _step_forward(state, context, new.id, roster)
        else:
            raise Refusal("bad_field", "Choose a character or a new opponent.", "character")
        against = {*conflict.opposed, *((foe, new.id) for foe in foes)}
        yield _changed(state, roster, tuple(p for p in combinations(roster, 2) if p in against))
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
            raise Refusal("committed", f"{character.label} has too much at stake to leave now.")
        roster = {c: player for c, player in _roster(conflict).items() if c != character.id}
        opposed = tuple(pair for pair in conflict.opposed if character.id not in pair)
        yield _changed(state, roster, opposed)


class SetSides(Command[State]):
    """Redraw the sides before the roll. Characters are opposed unless a side holds both."""

    type: Literal["set_sides"] = "set_sides"
    sides: Camps = ()

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        roster = _roster(before_the_roll(state))
        allies = _read_sides(state, self.sides)
        for character in {each for side in allies for each in side}:
            find_fighter(state, character)
        yield _changed(state, roster, _opposed(roster, allies))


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
