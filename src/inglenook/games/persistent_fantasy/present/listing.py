"""The list, and what casting makes of it."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from inglenook.core.context import Context
from inglenook.games.persistent_fantasy.rules.characters.links import broken_notice
from inglenook.games.persistent_fantasy.rules.state import Member, State, Tonight
from inglenook.games.persistent_fantasy.rules.the_list.casting import (
    go_down_the_list,
    is_casting,
    quota,
)
from inglenook.games.persistent_fantasy.rules.the_list.entries import entry_dice


@dataclass(frozen=True)
class EntryView:
    id: str
    character: str
    name: str
    player: str
    dice: int


@dataclass(frozen=True)
class Part:
    character: str
    name: str
    player: str


@dataclass(frozen=True)
class CastingStep:
    entry: str
    name: str
    player: str
    why: str
    cast: tuple[Part, ...]


@dataclass(frozen=True)
class Casting:
    participants: int
    quota: int
    steps: tuple[CastingStep, ...]
    """From the top of the list, as far as the quota reaches."""
    passed: tuple[str, ...]


@dataclass(frozen=True)
class GroupView:
    id: str
    name: str
    members: tuple[Part, ...]
    broken: str | None


def entries(state: State, context: Context) -> Iterator[EntryView]:
    for entry in state.the_list:
        id, character, player = entry
        dice = entry_dice(state, context.players, entry)
        yield EntryView(id, character, state.label(character), player, dice)


def _parts(state: State, members: Iterable[Member]) -> tuple[Part, ...]:
    return tuple(Part(character, state.label(character), seat) for character, seat in members)


def _casting(state: State, context: Context) -> Casting:
    steps = tuple(
        CastingStep(entry.id, state.label(entry.character), entry.player, why, _parts(state, cast))
        for entry, why, cast in go_down_the_list(state, context)
    )
    return Casting(len(context.present), quota(state, context), steps, state.tonight.passed)


def casting(state: State, context: Context) -> Casting | None:
    return _casting(state, context) if is_casting(state, context) else None


def fruitless_casting(state: State, context: Context) -> Casting | None:
    """With nothing to confirm, a session goes straight past casting. This says why."""
    if not context.in_session or state.tonight.cast or state.tonight.passed:
        return None
    tonight = _casting(state._replace(tonight=Tonight(), in_play={}), context)
    return None if any(step.cast for step in tonight.steps) else tonight


def forecast(state: State, context: Context, present: Collection[str]) -> Casting:
    for seat in present:
        context.player(seat)
    players = {seat: p._replace(present=seat in present) for seat, p in context.players.items()}
    the_list = state.the_list + state.tonight.rejoining
    next_time = state._replace(the_list=the_list, tonight=Tonight(), in_play={})
    return _casting(next_time, context._replace(players=players))


def groups(state: State) -> tuple[GroupView, ...]:
    return tuple(
        GroupView(group.id, group.name, _parts(state, group.members), broken_notice(state, group))
        for group in state.groups.values()
    )
