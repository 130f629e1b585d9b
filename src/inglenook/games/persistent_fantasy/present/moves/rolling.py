"""Saying that a pool is built: ready, passing, and the roll."""

from collections.abc import Container, Iterator

from inglenook.core.context import Context
from inglenook.core.forms import Field
from inglenook.core.moves import Move, Wait, draft
from inglenook.core.words import for_short, in_a_row
from inglenook.games.persistent_fantasy.present.moves.menus import fighters_of, step_of
from inglenook.games.persistent_fantasy.rules.conflict.outcome import yet_to_answer
from inglenook.games.persistent_fantasy.rules.conflict.rolling import (
    Ready,
    Roll,
    dice_to_roll,
    not_ready,
)
from inglenook.games.persistent_fantasy.rules.state import Conflict, State


def finishing(state: State, context: Context, seat: str) -> Iterator[Move]:
    """Ready, and the roll; or, once dice are on the table, passing."""
    conflict = state.fight
    if not conflict.building:
        return
    waiting = not_ready(conflict, context)
    if conflict.dice_are_live:
        yield from _passing(state, context, seat, waiting)
        return
    if len(waiting) != 1 and set(waiting) <= set(context.spoken_for):
        if seat == context.actor:
            yield _roll_for_all(state, context, waiting)
    elif seat in waiting:
        yield _ready(state, context, seat, last=waiting == [seat])
    elif seat in conflict.ready:
        label = "Wait, not ready" if seat == context.actor else f"{_name(context, seat)} needs time"
        yield Move(
            label, draft(Ready, player=seat, ready=False), step=step_of(conflict), backward=True
        )
    others = [context.players[each].name for each in waiting if each not in context.spoken_for]
    if others and seat == context.actor:
        warning = _warning(state, context.players)
        yield Move(
            "Roll now",
            draft(Roll, anyway=True),
            _real_dice(state, context.spoken_for),
            step=step_of(conflict),
            confirm=f"Not ready yet: {in_a_row(others)}. {warning}Roll anyway?",
        )


def _name(context: Context, seat: str) -> str:
    return for_short(context.players[seat].name, 20)


def _passing(state: State, context: Context, seat: str, waiting: list[str]) -> Iterator[Move]:
    """Whoever runs the table can also pass for a player whose own phone is silent."""
    conflict = state.fight
    offered = any(yet_to_answer(conflict, exchange) for exchange in conflict.exchanges)
    wait = None if offered else Wait("to add dice, offer or pass", anyone=not waiting)
    for each in waiting or dict.fromkeys(f.player for f in conflict.fighters.values()):
        if each == seat or (seat == context.actor and each not in context.spoken_for):
            label = "Pass" if each == context.actor else f"Pass for {_name(context, each)}"
            command, awaited = draft(Ready, player=each), wait if each == seat else None
            yield Move(label, command, awaited=awaited, step=step_of(conflict))


def _ready(state: State, context: Context, seat: str, last: bool) -> Move:
    label = "I’m ready" if seat == context.actor else f"{_name(context, seat)} is ready"
    return Move(
        "Ready: roll" if last else label,
        draft(Ready, player=seat),
        _real_dice(state, (seat,)),
        _to_invoke(state.fight),
        subject=fighters_of(state, seat)[0],
        step=step_of(state.fight),
        confirm=_asking(_warning(state, (seat,))),
    )


def _roll_for_all(state: State, context: Context, waiting: list[str]) -> Move:
    """One screen that speaks for everyone awaited need not ready them one by one."""
    return Move(
        "Ready: roll" if waiting else "Roll the dice",
        draft(Roll, anyway=True),
        _real_dice(state, context.spoken_for),
        _to_invoke(state.fight) if waiting else None,
        rank="main",
        subject=fighters_of(state, waiting[0])[0] if waiting else "",
        step=step_of(state.fight),
        confirm=_asking(_warning(state, context.players)),
    )


def _to_invoke(conflict: Conflict) -> Wait:
    return Wait("to invoke afresh" if conflict.throw else "to invoke traits")


def _asking(warning: str) -> str:
    return warning and f"{warning}Go on?"


def _warning(state: State, seats: Container[str]) -> str:
    """What these seats may not expect of a roll."""
    conflict, dice = state.fight, dice_to_roll(state.fight)
    theirs = {id: each for id, each in conflict.fighters.items() if each.player in seats}
    pools = conflict.settings.reading.parties(conflict.fighters, conflict.opposed).values()
    with_dice = {id for id, each in conflict.fighters.items() if each.pool}
    diceless = (id for members in pools if with_dice.isdisjoint(members) for id in members)
    warning = ""
    if empty := in_a_row(state.brief(id) for id in diceless if id in theirs):
        warning += f"No dice for {empty}: an empty pool gets one, and every other pool doubles. "
    typed = {id: len(each.typed) for id, each in theirs.items() if each.typed and dice[id]}
    if unfit := in_a_row(state.brief(id) for id, count in typed.items() if count != dice[id]):
        warning += f"The real dice for {unfit} no longer fit: unless typed again, the table rolls. "
    return warning


def _real_dice(state: State, seats: tuple[str, ...]) -> tuple[Field, ...]:
    """Faces that were typed earlier stay, for as long as they fit their pool."""
    conflict = state.fight
    dice = dice_to_roll(conflict)
    return tuple(
        Field(
            f"faces.{id}",
            f"Real dice for {state.brief(id)}",
            "faces",
            default=fighter.typed if len(fighter.typed) == dice[id] else None,
            least=1,
            most=conflict.settings.sides,
            dice=dice[id],
        )
        for id, fighter in conflict.fighters.items()
        if fighter.player in seats and dice[id]
    )
