"""Casting: the list decides who returns tonight."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Several
from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row
from inglenook.games.persistent_fantasy.rules.characters.links import group_of
from inglenook.games.persistent_fantasy.rules.characters.roles import (
    RoleSet,
    main_character,
    why_group_waits,
)
from inglenook.games.persistent_fantasy.rules.state import Entry, Group, Member, State
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.the_list.entries import entries_of, without
from inglenook.games.persistent_fantasy.rules.upgrades import Upgraded


class Step(NamedTuple):
    """What casting makes of one entry, and why."""

    entry: Entry
    why: str
    cast: tuple[Member, ...] = ()


def quota(state: State, context: Context) -> int:
    here = len(context.present)
    shares = {"third": here // 3, "half": here // 2, "half_up": (here + 1) // 2, "all": here}
    return shares[state.settings.casting_quota]


def go_down_the_list(state: State, context: Context) -> Iterator[Step]:
    """A step for each entry until the quota is met, given who has been cast already."""
    players = {seat for seat in state.tonight.cast if context.players[seat].present}
    characters: set[str] = set()
    wanted = quota(state, context)
    for entry in state.the_list:
        if len(players) >= wanted:
            return
        step = _consider(state, context, entry, players, characters)
        players.update(member.player for member in step.cast)
        characters.update(member.character for member in step.cast)
        yield step


def _consider(
    state: State, context: Context, entry: Entry, players: set[str], characters: set[str]
) -> Step:
    player, name = context.players[entry.player], state.label(entry.character)
    if not player.present:
        return Step(entry, f"{player.name} is not here.")
    if entry.character in characters or entry.character in state.in_play:
        return Step(entry, f"The story already has {name} in it.")
    if why := _unavailable(state, context, entry.player, players):
        return Step(entry, why)
    if player.id in state.tonight.considered:
        return Step(entry, f"Casting is over for {player.name}.")
    if player.gm and state.settings.skip_gm_entries:
        return Step(entry, f"{player.name} is a GM, and GMs' entries are passed over.")
    if group := group_of(state, entry.character):
        return _consider_group(state, context, entry, group, players)
    return Step(entry, f"{player.name} is here and free.", (Member(*entry[1:]),))


def _unavailable(state: State, context: Context, seat: str, players: set[str]) -> str | None:
    name = context.players[seat].name
    if seat in players:
        return f"{name} is already cast."
    if seat in state.tonight.passed:
        return f"{name} passes, and keeps the entry."
    if character := main_character(state, seat):
        return f"{name} already plays {state.label(character)}."
    return None


def why_not_castable(state: State, context: Context, group: Group, cast: set[str]) -> str | None:
    if why := why_group_waits(state, context, group):
        return why
    for character, player in group.members:
        if character in state.in_play or character in state.tonight.resting:
            return f"{state.label(character)} already appeared this session."
        if why := _unavailable(state, context, player, cast):
            return f"The group {group.name} plays only together. {why}"
    return None


def _consider_group(
    state: State, context: Context, entry: Entry, group: Group, players: set[str]
) -> Step:
    if entry[1:] not in group.members:
        recorded = context.players[dict(group.members)[entry.character]].name
        return Step(entry, f"In the group {group.name}, this character is {recorded}'s.")
    if why := why_not_castable(state, context, group, players):
        return Step(entry, why)
    # The entry's own character comes first, and so is its player's main one.
    members = sorted(group.members, key=lambda member: member.character != entry.character)
    return Step(entry, f"The whole group {group.name} comes.", tuple(members))


def is_casting(state: State, context: Context) -> bool:
    """Until the cast is confirmed; and again for a latecomer, if the quota has room."""
    considered = state.tonight.considered
    if not context.in_session or not considered:
        return context.in_session
    return any(player.id not in considered for player in context.present) and any(
        step.cast for step in go_down_the_list(state, context)
    )


def confirm(state: State, context: Context, taken: list[Step]) -> Iterator[Event[State]]:
    members = [member for step in taken for member in step.cast]
    removed = [s.entry for s in taken if len(s.cast) == 1 and state.settings.cast_removes_entry]
    for grouped in (member for step in taken if len(step.cast) > 1 for member in step.cast):
        removed += entries_of(state, grouped.character)[:1]
    yield CastConfirmed(
        cast=tuple(members),
        removed=tuple(entry.id for entry in removed),
        considered=tuple(player.id for player in context.present),
    )
    for place, (character, player) in enumerate(members):
        main = all(earlier.player != player for earlier in members[:place])
        yield RoleSet(character=character, player=player, main=main)


class CastConfirmed(Upgraded):
    type: Literal["cast_confirmed"] = "cast_confirmed"
    cast: tuple[Member, ...]
    removed: tuple[Id, ...]
    considered: tuple[Id, ...]

    def evolve(self, state: State) -> State:
        tonight = state.tonight._replace(
            cast=tuple(dict.fromkeys((*state.tonight.cast, *(m.player for m in self.cast)))),
            considered=tuple(dict.fromkeys(state.tonight.considered + self.considered)),
        )
        return state._replace(the_list=without(state.the_list, self.removed), tonight=tonight)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        cast = tuple(member.character for member in self.cast)
        if cast:
            yield sentence(f"The list brings back {in_a_row(map(state.label, cast))}.", about=cast)
        elif state.the_list:
            yield sentence("The list casts nobody this time.")


class CastPassed(Event[State]):
    type: Literal["cast_passed"] = "cast_passed"
    seat: Id
    passing: bool

    def evolve(self, state: State) -> State:
        others = tuple(seat for seat in state.tonight.passed if seat != self.seat)
        passed = (*others, self.seat) if self.passing else others
        return state._replace(tonight=state.tonight._replace(passed=passed))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        words = "passes on being cast" if self.passing else "will be cast after all"
        yield sentence(f"{players[self.seat].name} {words}.")


def _must_be_casting(state: State, context: Context) -> None:
    context.must_be_in_session()
    if not is_casting(state, context):
        raise Refusal("casting_over", "The cast is settled. A table ruling can change it.")


class ConfirmCast(Command[State]):
    """Confirm the cast that the list gives."""

    type: Literal["confirm_cast"] = "confirm_cast"
    entries: Several[Id] | None = None
    """The entries that you saw taken. If the cast has changed since, nothing happens."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        _must_be_casting(state, context)
        taken = [step for step in go_down_the_list(state, context) if step.cast]
        if self.entries is not None and list(self.entries) != [step.entry.id for step in taken]:
            raise Refusal("cast_changed", "The cast has just changed. Look again, then confirm.")
        yield from confirm(state, context, taken)


class PassCasting(Command[State]):
    """Decline to be cast tonight. Your entries stay, and casting goes on down the list."""

    type: Literal["pass_casting"] = "pass_casting"
    player: Id | None = None
    """By default, you."""
    passing: bool = True

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        _must_be_casting(state, context)
        seat = context.act_for(self.player)
        if (seat in state.tonight.passed) == self.passing:
            raise Refusal("nothing_changed", f"{context.players[seat].name} has already said so.")
        yield CastPassed(seat=seat, passing=self.passing)
