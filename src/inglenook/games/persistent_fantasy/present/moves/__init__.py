"""What each seat can do now, and so what the table is waiting for."""

from collections.abc import Iterator

from inglenook.core.context import Context
from inglenook.core.moves import Move, draft
from inglenook.core.offering import prompt_of
from inglenook.core.view import Prompt
from inglenook.games.persistent_fantasy.present.moves import (
    entrances,
    outcome,
    owning,
    pools,
    rolling,
    rulings,
    sheets,
    sides,
)
from inglenook.games.persistent_fantasy.present.moves.menus import fighters_of
from inglenook.games.persistent_fantasy.rules.characters.links import with_companions
from inglenook.games.persistent_fantasy.rules.characters.roles import main_character
from inglenook.games.persistent_fantasy.rules.conflict.closing import LetGo
from inglenook.games.persistent_fantasy.rules.finding import player_of
from inglenook.games.persistent_fantasy.rules.state import State
from inglenook.games.persistent_fantasy.rules.the_list.entries import owners


def moves(state: State, context: Context, seat: str) -> Iterator[Move]:
    yield from _turn(state, context, seat)
    yield from (_in_conflict if state.conflict else _between_conflicts)(state, context, seat)
    yield from pools.describing(state, seat)
    # A tap lists moves as far as the first rare one, so that one is ready-made.
    yield entrances.NEW_NPC
    yield from _rare(state, context, seat)


def moves_about(state: State, context: Context, subject: str) -> Iterator[Move]:
    """Of a character; of a seat that needs one; or of all the "groups", or tonight's "words".

    A seat's id may go on to name a suggested character, which only its page reads.
    """
    if subject in state.characters:
        yield from _of_a_character(state, context, subject)
    elif (seat := subject.partition("-as-")[0]) in context.players:
        yield from entrances.entering(state, context, seat)
    elif subject == "groups":
        yield from owning.grouping(state, context)
    elif subject == "words":
        yield from pools.mending(state, context)


def prompt(state: State, context: Context) -> Prompt:
    if not context.in_session:
        otherwise = "The list is waiting. Start a session when everyone is here."
    elif state.conflict:
        otherwise = "Everyone is ready. Roll the dice."
    else:
        otherwise = "Tell the story. Roll when someone is at risk."
    return prompt_of(lambda seat: _turn(state, context, seat), context, otherwise)


def _turn(state: State, context: Context, seat: str) -> Iterator[Move]:
    """The moves that carry play forward. Only these are ever awaited."""
    if oracles := sides.oracles_turn(state, seat):
        yield oracles
    elif state.conflict:
        yield from rolling.finishing(state, context, seat)
        if state.conflict.exchanges or state.conflict.ending:
            yield from outcome.settling(state, fighters_of(state, seat))
    if context.players[seat].present or seat == context.actor:
        yield from entrances.entering(state, context, seat)


def _in_conflict(state: State, context: Context, seat: str) -> Iterator[Move]:
    conflict = state.fight
    for id in fighters_of(state, seat):
        yield from pools.adding_dice(state, context, id)
        yield from pools.exploiting(state, id)
        yield from pools.handing_over(state, context, id)
    for id in conflict.fighters:
        yield from pools.consenting(state, context, id, [seat])
    if seat == context.actor:
        yield from outcome.proposing(state)
        yield from outcome.naming_losers(state)
        yield from rolling.rolling_early(state, context, rare=False)
        if conflict.phase == "pools" and conflict.throw:
            yield Move("Let it go", draft(LetGo), group="tool", step=conflict.roll)


def _between_conflicts(state: State, context: Context, seat: str) -> Iterator[Move]:
    if seat == context.actor:
        yield from sides.facing(state)
        yield from sides.openings(state, context)
        for character in state.characters.values():
            if character.ripe or character.owed or character.id in state.in_play:
                yield from sheets.loose_ends(state, character)
        yield from owning.broken_groups(state, context)
    yield from entrances.wanting(state, seat)
    for id in owning.proposed_respites(state):
        yield owning.respite(state, context, seat, id)


def _rare(state: State, context: Context, seat: str) -> Iterator[Move]:
    mine = seat == context.actor
    if state.conflict and mine:
        yield from rolling.rolling_early(state, context, rare=True)
        yield from sides.rearranging(state, context)
    for id in fighters_of(state, seat) if state.conflict else ():
        yield from list(pools.spending(state, context, id))[1:]
        yield from sides.shifting(state, id)
    yield from entrances.supporting(state, context, seat)
    for id in filter(state.is_active, state.in_play):
        # Those that nobody plays are the actor's to keep.
        if (player_of(state, id) or context.actor) == seat:
            yield from sheets.changes(state, context, state.characters[id])
    for id in {entry.character: None for entry in state.the_list if entry.player == seat}:
        yield from owning.as_owner(state, context, seat, id)
    if main := main_character(state, seat):
        yield from owning.pairing(state, main)
    yield from owning.dissolving(state, seat)
    if mine:
        yield rulings.NEW_KIND
    if mine and context.runs_table:
        yield from rulings.at_the_table(state, context)
        yield from state.settings.moves()


def _of_a_character(state: State, context: Context, id: str) -> Iterator[Move]:
    """For whoever runs the table, these include the moves of its player and its owners."""
    character, seats = state.characters[id], [*filter(context.may_act_for, context.players)]
    if state.is_fighting(id):
        player = state.fight.fighters[id].player
        if player in seats and id in fighters_of(state, player):
            yield from pools.adding_dice(state, context, id)
            yield from list(pools.spending(state, context, id))[1:]
            yield from pools.exploiting(state, id)
            yield from outcome.settling(state, [id])
        yield from pools.consenting(state, context, id, seats)
        yield from sides.shifting(state, id)
    for seat in context.spoken_for if state.conflict else ():
        for own in (each for each in fighters_of(state, seat) if each != id):
            yield from pools.exploiting(state, own, [id])
    yield from sheets.loose_ends(state, character)
    yield from sheets.changes(state, context, character)
    yield from sheets.on_its_page(state, context, character)
    yield from pools.mending(state, context, id)
    voters = {seat for each in with_companions(state, id) for seat in owners(state, each)}
    for seat in filter(voters.__contains__, seats):
        yield from owning.as_owner(state, context, seat, id)
        if owning.is_proposed(state, id):
            yield owning.respite(state, context, seat, id)
    if context.runs_table:
        yield from rulings.on_a_character(state, context, id)
