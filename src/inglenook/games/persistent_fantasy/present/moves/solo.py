"""Solo play: facing an opponent, and letting the oracle have its turn."""

from collections.abc import Iterator

from inglenook.core.moves import Move, Wait, draft
from inglenook.games.persistent_fantasy.present.moves.menus import step_of
from inglenook.games.persistent_fantasy.rules.solo.opponents import FaceOpponent
from inglenook.games.persistent_fantasy.rules.solo.turns import OracleTurn, next_turn
from inglenook.games.persistent_fantasy.rules.state import State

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
