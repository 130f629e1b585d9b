"""What each seat can do now, and so what the table is waiting for."""

from collections.abc import Iterator

from inglenook.core.context import Context
from inglenook.core.moves import RARE_MOVES_FOLLOW, Move
from inglenook.core.offering import prompt_of
from inglenook.core.view import Prompt
from inglenook.games.persistent_fantasy.present.moves import (
    entrances,
    outcome,
    owning,
    pools,
    rolling,
    sheets,
    sides,
    solo,
)
from inglenook.games.persistent_fantasy.rules.state import State
from inglenook.games.persistent_fantasy.rules.the_list.casting import is_casting


def moves(state: State, context: Context, seat: str) -> Iterator[Move]:
    yield from _turn(state, context, seat)
    if state.conflict:
        yield from solo.players_own(state, pools.adding_dice(state, context, seat))
    elif seat == context.actor:
        yield from solo.facing(state)
        yield from sides.openings(state, context)
    yield from sheets.loose_ends(state, context, seat)
    yield RARE_MOVES_FOLLOW
    yield from _rare(state, context, seat)


def prompt(state: State, context: Context) -> Prompt:
    if not context.in_session:
        otherwise = "The list is waiting. Start a session when everyone is here."
    elif state.conflict:
        otherwise = "Everyone is ready. Roll the dice."
    elif is_casting(state, context):
        otherwise = "The list has cast. Look it over, and confirm."
    else:
        otherwise = "Tell the story. Roll when someone is at risk."
    return prompt_of(lambda seat: _turn(state, context, seat), context, otherwise)


def _turn(state: State, context: Context, seat: str) -> Iterator[Move]:
    """The moves that carry play forward. Only these are ever awaited."""
    if oracles := solo.oracles_turn(state, seat):
        yield oracles
    elif state.conflict:
        yield from rolling.finishing(state, context, seat)
        yield from solo.players_own(state, outcome.settling(state, context, seat))
    if context.players[seat].present or seat == context.actor:
        yield from entrances.entering(state, context, seat)


def _rare(state: State, context: Context, seat: str) -> Iterator[Move]:
    if state.conflict:
        yield from solo.players_own(state, pools.exploits(state, seat))
        yield from sides.rearranging(state, context, seat)
    yield from entrances.supporting(state, context, seat)
    yield from sheets.changes(state, context, seat)
    yield from owning.decisions(state, context, seat)
    if seat == context.actor and context.runs_table:
        yield from state.settings.moves()
