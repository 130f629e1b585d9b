"""Opening a conflict, and changing who is in it."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from inglenook.core.context import Context
from inglenook.core.forms import Choice, Field, menu
from inglenook.core.moves import Move, draft
from inglenook.games.persistent_fantasy.present.moves.menus import (
    characters,
    fighters_of,
    trait_value,
)
from inglenook.games.persistent_fantasy.rules.characters.roles import may_play
from inglenook.games.persistent_fantasy.rules.conflict.closing import LetGo
from inglenook.games.persistent_fantasy.rules.conflict.opening import OpenConflict, RollAgain
from inglenook.games.persistent_fantasy.rules.conflict.reading import opponents
from inglenook.games.persistent_fantasy.rules.conflict.sides import (
    JoinConflict,
    LeaveConflict,
    SetSides,
    SetStance,
    TakeSide,
)
from inglenook.games.persistent_fantasy.rules.state import State

Shifts = Iterator[tuple[str, dict[str, Any], tuple[Field, ...]]]
"""Ways to change a character's allies: a label's last words, the command and its fields."""
_NAMELESS = (
    trait_value("opponent.value", "How many dice does it have?", 3),
    Field("opponent.description", "What is it?", example="bandits"),
)


def openings(state: State, context: Context) -> Iterator[Move]:
    cast = _at_hand(state, context) if context.in_session else ()
    if not cast:
        return
    ours = Field("sides.0", "Who acts?", "several", True, [cast[0].value], choices=cast)
    theirs = Field("sides.1", "Against whom?", "several", True, choices=(*cast[1:], cast[0]))
    stakes = Field("stakes", "What is at stake?", "paragraph")
    step = state.previous.id if state.previous else ""
    move = partial(Move, command=draft(OpenConflict), rank="main", step=step)
    yield move("New conflict", fields=(ours, theirs, stakes))
    yield move("New conflict, with a nameless opponent", fields=(ours, *_NAMELESS, stakes))
    yield Move("Roll again", draft(RollAgain), step=step)


def rearranging(state: State, context: Context, seat: str) -> Iterator[Move]:
    conflict = state.fight
    if conflict.phase != "pools":
        return
    move = partial(Move, rank="rare", step=conflict.id)
    foes = {id: opponents(id, conflict.opposed) for id in conflict.fighters}
    for id in fighters_of(state, seat):
        name = state.brief(id)
        shifts = _other_sides if conflict.settings.reading.needs_sides else _other_stances
        for words, command, fields in shifts(state, id, foes):
            yield move(f"Have {name} {words}", command, fields, subject=id)
        yield move(f"Take {name} out of it", draft(LeaveConflict, character=id), subject=id)
    if seat == context.actor:
        beside = Field("beside", "On whose side?", "one", choices=characters(state, foes))
        who = menu(
            "character", "Who?", (c for c in _at_hand(state, context) if c.value not in foes)
        )
        yield move("Someone joins", draft(JoinConflict), (who, beside))
        yield move("A nameless opponent joins", draft(JoinConflict), (*_NAMELESS, beside))
        yield move("Everyone for themselves", draft(SetSides))
        if not conflict.throw:
            yield move("Call it off", draft(LetGo))


def _other_stances(state: State, id: str, foes: Mapping[str, list[str]]) -> Shifts:
    may_ally = (other for other in foes[id] if foes[other][1:] and foes[id][1:])
    allies = (other for other in foes if other != id and other not in foes[id])
    for words, allied, others in (("side with…", True, may_ally), ("turn on…", False, allies)):
        whom = menu("other", "Whom?", characters(state, others))
        yield words, draft(SetStance, character=id, allied=allied), (whom,)


def _other_sides(state: State, id: str, foes: Mapping[str, list[str]]) -> Shifts:
    may_join = (other for other in foes[id] if foes[other][1:])
    whom = menu("beside", "Whom?", characters(state, may_join))
    yield "side with…", draft(TakeSide, character=id), (whom,)
    yield "stand alone", draft(TakeSide, character=id), ()


def _at_hand(state: State, context: Context) -> tuple[Choice, ...]:
    """Whom the actor can bring into a conflict: their own, those in play, then those offstage."""
    actor, here = context.actor, {player.id for player in context.present}
    playing = [
        id
        for id, presence in state.in_play.items()
        if state.is_active(id) and (presence.player in here or may_play(state, id, actor))
    ]
    playing.sort(key=lambda id: state.in_play[id].player != actor)
    lenders = here if context.runs_table else {actor}
    listed = {entry.character for entry in state.the_list}.difference(
        (entry.character for entry in state.the_list if entry.player in lenders),
        (loan.character for loan in state.tonight.loans if loan.player == actor),
    )
    spoken_for = listed.union(
        state.in_play, state.tonight.resting, *(group.characters for group in state.groups.values())
    )
    offstage = (c for c in state.characters.values() if not c.dead and c.id not in spoken_for)
    return (*characters(state, playing), *(Choice(c.id, c.label, "Offstage") for c in offstage))
