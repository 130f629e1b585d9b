"""Opening a conflict, changing who is in it, and letting a solo game's oracle have its turn."""

from collections.abc import Iterator
from functools import partial

from inglenook.core.context import Context
from inglenook.core.forms import Ask, Choice
from inglenook.core.moves import Move, Wait, draft
from inglenook.core.words import capitalised
from inglenook.games.persistent_fantasy.present.moves.menus import characters, step_of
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
from inglenook.games.persistent_fantasy.rules.solo import FaceOpponent, OracleTurn, next_turn
from inglenook.games.persistent_fantasy.rules.state import State

_NAMELESS = {"opponent.value": Ask(required=True, default=3), "opponent.description": Ask()}


def openings(state: State, context: Context) -> Iterator[Move]:
    cast = _at_hand(state, context) if context.in_session else ()
    if not cast:
        return
    side = partial(Ask, kind="several", required=True, hint="")
    ours = {"sides.0": side(label="Who acts?", choices=cast, default=[cast[0].value])}
    theirs = {"sides.1": side(label="Against whom?", choices=(*cast[1:], cast[0]))}
    step = state.previous.id if state.previous else ""
    move = partial(Move, rank="main", group="open", step=step)
    yield move("New conflict", draft(OpenConflict, **ours, **theirs))
    yield move("New conflict, with a nameless opponent", draft(OpenConflict, **ours, **_NAMELESS))
    yield Move("Roll again", draft(RollAgain), group="beside", step=step)


def rearranging(state: State, context: Context) -> Iterator[Move]:
    conflict = state.fight
    if conflict.phase != "pools":
        return
    fighters, move = conflict.fighters, partial(Move, rank="rare", step=conflict.id)
    one_of_each_side: dict[tuple[str, ...], str] = {}
    for id in fighters:
        one_of_each_side.setdefault(tuple(opponents(id, conflict.opposed)), id)
    beside = Ask(choices=characters(state, one_of_each_side.values()))
    who = Ask(
        choices=[c for c in _at_hand(state, context) if c.value not in fighters], required=True
    )
    yield move("Someone joins", draft(JoinConflict, character=who, beside=beside), group="join")
    nameless = draft(JoinConflict, character=None, beside=beside, **_NAMELESS)
    yield move("A nameless opponent joins", nameless, group="nameless")
    for id in fighters if len(fighters) > 2 else ():
        rest = draft(SetSides, sides=[[other for other in fighters if other != id]])
        yield move(f"All against {state.brief(id)}", rest, group="sides")
    yield move("Everyone for themselves", draft(SetSides), group="sides")
    if not conflict.throw:
        question = "Drop this conflict without a roll?"
        yield move("Call it off", draft(LetGo), group="drop", tone="bad", confirm=question)


def shifting(state: State, id: str) -> Iterator[Move]:
    """One character's allies, which anyone may change."""
    conflict, name = state.fight, state.brief(id)
    if conflict.phase != "pools" or len(conflict.fighters) < 3:
        return
    move = partial(Move, rank="rare", group="stance", subject=id, step=conflict.id)
    foes = opponents(id, conflict.opposed)
    for other in (each for each in conflict.fighters if each != id):
        words = f"{'side with' if other in foes else 'turn on'} {state.brief(other)}"
        if not conflict.settings.reading.needs_sides:
            command = draft(SetStance, character=id, other=other, allied=other in foes)
        elif other in foes:
            command = draft(TakeSide, character=id, beside=other)
        else:
            continue
        yield move(f"Have {name} {words}", command, short=capitalised(words))
    if conflict.settings.reading.needs_sides:
        yield move(f"Have {name} stand alone", draft(TakeSide, character=id), short="Stand alone")
    leaving = draft(LeaveConflict, character=id)
    yield move(f"Take {name} out of it", leaving, short="Leave the conflict", tone="bad")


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


_TURNS = {
    "invoke": ("Draw the oracle’s dice", "to invoke traits"),
    "offer": ("Hear the oracle’s terms", "to offer an outcome"),
    "answer": ("Hear the oracle’s answer", "to answer the offer"),
}


def facing(state: State) -> Iterator[Move]:
    if state.settings.solo:
        step = state.previous.id if state.previous else ""
        yield Move("Face an opponent", draft(FaceOpponent), rank="main", group="face", step=step)


def oracles_turn(state: State, seat: str) -> Move | None:
    """It is the move of whoever holds the character for the oracle."""
    turn = next_turn(state)
    if turn is None or state.fight.fighters[turn[1]].player != seat:
        return None
    deed, id, place = turn
    label, awaited = _TURNS[deed]
    offer = state.fight.exchanges[place].offer if deed != "invoke" else None
    step = f"{offer.id if offer else step_of(state.fight)}-{deed}-{place}"
    return Move(label, draft(OracleTurn), (), Wait(awaited, "the oracle"), subject=id, step=step)
