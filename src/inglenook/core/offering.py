"""From a game's moves to what is offered, what is awaited, and commands ready to send.

A game lists whatever is worth trying. Its commands' `decide` says which of that is legal.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from hashlib import blake2b
from typing import Any

from inglenook.core.context import Context
from inglenook.core.forms import Field
from inglenook.core.moves import RARE_MOVES_FOLLOW, Move
from inglenook.core.refusal import Refusal
from inglenook.core.view import Prompt
from inglenook.core.words import for_short, in_a_row

Trial = Callable[[Mapping[str, Any]], object]
"""Decides a command, given as JSON, and keeps nothing. Raises the rules' `Refusal`."""
MovesOf = Callable[[str], Iterable[Move]]
"""By seat."""
_in_order = json.JSONEncoder(sort_keys=True).encode


def offer(move: Move, seat: str, trial: Trial, page: str = "") -> Move | None:
    """The move as this seat is offered it, if the rules allow or explain it.

    The id of one from a subject's `page` names that page, so that it can be found again.
    """
    if not _answerable(move):
        return None
    barred = _why_barred(move, trial)
    if barred and not move.explained:
        return None
    return replace(move, id=_id_of(move) + (page and f"-{page}"), seat=seat, barred=barred)


def ready_made(moves_of: MovesOf, seats: Iterable[str]) -> Iterator[dict[str, Any]]:
    """Each move's command with examples in its fields, and again for each other choice."""
    seen = set()
    for seat in seats:
        for move in (m for m in moves_of(seat) if _answerable(m) and not m.backward):
            needed = _examples(move)
            others = [{f.name: answer} for f in move.fields for answer in _answers(f)]
            for command in (move.filled(needed | other) for other in ({}, *others)):
                if (text := _in_order(command)) not in seen:
                    seen.add(text)
                    yield command


def prompt_of(moves_of: MovesOf, context: Context, otherwise: str) -> Prompt:
    """Whom these moves wait for, and to do what."""
    deeds: dict[tuple[str, bool], dict[str, None]] = {}
    seats: dict[str, None] = {}
    for seat, player in context.players.items():
        for wait in filter(None, (move.awaited for move in moves_of(seat))):
            deeds.setdefault((wait.deed, wait.anyone), {})[wait.who or player.name] = None
            seats[seat] = None
    waits = [
        f"for {in_a_row(map(for_short, names), 'or' if anyone else 'and')} {deed}"
        for (deed, anyone), names in deeds.items()
    ]
    return Prompt(f"Waiting {', and '.join(waits)}." if waits else otherwise, tuple(seats))


def _answerable(move: Move) -> bool:
    menus = (f for f in move.fields if f.required and f.kind in ("one", "several"))
    return move is not RARE_MOVES_FOLLOW and all(menu.choices for menu in menus)


def _id_of(move: Move) -> str:
    meaning = [move.step, move.command, [field.name for field in move.fields]]
    return blake2b(_in_order(meaning).encode(), digest_size=8).hexdigest()


def _answers(field: Field) -> Iterator[Any]:
    if field.example is not None:
        yield field.example
    for choice in field.choices:
        yield [choice.value] if field.kind == "several" else choice.value


def _examples(move: Move) -> dict[str, Any]:
    """Answers for the fields that cannot be left alone."""
    unanswered = (f for f in move.fields if f.required and f.default is None)
    return {f.name: next(_answers(f), 1 if f.kind == "number" else f.label) for f in unanswered}


def _why_barred(move: Move, trial: Trial) -> str | None:
    """A fault in an example bars nothing, since the player will give answers of their own."""
    try:
        trial(move.filled(_examples(move)))
    except Refusal as refusal:
        typed = {field.name for field in move.fields if not field.choices}
        typed |= {field.name.partition(".")[0] for field in move.fields if field.row}
        if refusal.field not in typed:
            return refusal.message
    return None
