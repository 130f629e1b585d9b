"""Saying that a pool is built: ready, passing, and the roll."""

from collections.abc import Container, Iterator, Mapping
from functools import partial

from inglenook.core.context import Context
from inglenook.core.forms import Ask
from inglenook.core.moves import Move, Wait, draft
from inglenook.core.words import for_short, in_a_row
from inglenook.games.persistent_fantasy.present.moves.menus import fighters_of, step_of
from inglenook.games.persistent_fantasy.rules.conflict.offers import yet_to_answer
from inglenook.games.persistent_fantasy.rules.conflict.rolling import (
    Ready,
    Roll,
    dice_to_roll,
    dice_to_type,
    not_ready,
)
from inglenook.games.persistent_fantasy.rules.state import State


def finishing(state: State, context: Context, seat: str) -> Iterator[Move]:
    """Ready, and the roll; or, once dice are on the table, passing."""
    conflict = state.fight
    if not conflict.building:
        return
    waiting = not_ready(conflict, context)
    if conflict.dice_are_live:
        yield from _passing(state, context, seat, waiting)
    elif len(waiting) != 1 and set(waiting) <= set(context.spoken_for):
        if seat == context.actor:
            yield _roll_for_all(state, context, waiting)
    elif seat in waiting:
        yield _ready(state, context, seat, last=waiting == [seat])
    elif seat in conflict.ready:
        label = "Wait, not ready" if seat == context.actor else f"{_name(context, seat)} needs time"
        command = draft(Ready, player=seat, ready=False)
        whose, step = _whose(state, seat), step_of(conflict)
        yield Move(label, command, group="beside", subject=whose, step=step, backward=True)


def rolling_early(state: State, context: Context, rare: bool) -> Iterator[Move]:
    """Anyone may. Only for someone who is ready, and waits for the others, is it a likely move."""
    conflict = state.fight
    if conflict.phase != "pools" or rare == (context.actor in conflict.ready):
        return
    waiting = (each for each in not_ready(conflict, context) if each not in context.spoken_for)
    if others := in_a_row(context.players[each].name for each in waiting):
        dice, seats = dice_to_roll(conflict), filter(context.may_act_for, context.players)
        warning = _warning(state, context.players, dice)
        yield Move(
            "Roll now",
            draft(Roll, anyway=True, **_real_dice(state, set(seats), dice)),
            rank="rare" if rare else "step",
            group="roll",
            step=step_of(conflict),
            confirm=f"Not ready yet: {others}. {warning}Roll anyway?",
        )


def _name(context: Context, seat: str) -> str:
    return for_short(context.players[seat].name, 20)


def _whose(state: State, seat: str) -> str:
    return next(iter(fighters_of(state, seat)), "")


def _passing(state: State, context: Context, seat: str, waiting: list[str]) -> Iterator[Move]:
    """Whoever runs the table can also pass for a player whose own phone is silent."""
    conflict = state.fight
    offered = any(yet_to_answer(conflict, exchange) for exchange in conflict.exchanges)
    wait = None if offered else Wait("to add dice, offer or pass", anyone=not waiting)
    for each in waiting or dict.fromkeys(f.player for f in conflict.fighters.values()):
        label = "Pass" if each == context.actor else f"Pass for {_name(context, each)}"
        move = partial(Move, label, draft(Ready, player=each), step=step_of(conflict))
        if each == seat:
            yield move(awaited=wait, group="tool", subject=_whose(state, seat))
        elif seat == context.actor and each not in context.spoken_for:
            yield move(group="option")


def _ready(state: State, context: Context, seat: str, last: bool) -> Move:
    label = "I’m ready" if seat == context.actor else f"{_name(context, seat)} is ready"
    dice = dice_to_type(state.fight, context, seat)
    warning = _warning(state, (seat,), dice)
    return Move(
        "Ready: roll" if last else label,
        draft(Ready, player=seat, **_real_dice(state, (seat,), dice)),
        awaited=_to_invoke(state),
        group="roll",
        subject=_whose(state, seat),
        step=step_of(state.fight),
        confirm=warning and f"{warning}Go on?",
    )


def _roll_for_all(state: State, context: Context, waiting: list[str]) -> Move:
    """One screen that speaks for everyone awaited need not ready them one by one."""
    dice = dice_to_roll(state.fight)
    warning = _warning(state, context.players, dice)
    return Move(
        "Ready: roll" if waiting else "Roll the dice",
        draft(Roll, anyway=True, **_real_dice(state, context.spoken_for, dice)),
        awaited=_to_invoke(state) if waiting else None,
        rank="main",
        group="roll",
        subject=_whose(state, waiting[0]) if waiting else "",
        step=step_of(state.fight),
        confirm=warning and f"{warning}Go on?",
    )


def _to_invoke(state: State) -> Wait:
    return Wait("to invoke afresh" if state.fight.throw else "to invoke traits")


def _warning(state: State, seats: Container[str], dice: Mapping[str, int]) -> str:
    """What these seats may not expect of a roll."""
    conflict = state.fight
    theirs = {id: each for id, each in conflict.fighters.items() if each.player in seats}
    pools = conflict.settings.reading.parties(conflict.fighters, conflict.opposed).values()
    diceless = (ids for ids in pools if not any(conflict.fighters[id].pool for id in ids))
    warning = ""
    if empty := in_a_row(state.brief(id) for ids in diceless for id in ids if id in theirs):
        warning += f"No dice for {empty}: an empty pool gets one, and every other pool doubles. "
    typed = {id: len(each.typed) for id, each in theirs.items() if each.typed and dice[id]}
    if unfit := in_a_row(state.brief(id) for id, count in typed.items() if count != dice[id]):
        warning += f"The real dice for {unfit} no longer fit: unless typed again, the table rolls. "
    return warning


def _real_dice(state: State, seats: Container[str], dice: Mapping[str, int]) -> dict[str, Ask]:
    """Faces that were typed earlier stay, for as long as they fit their pool."""
    conflict = state.fight
    return {
        f"faces.{id}": Ask(
            label=f"Real dice for {state.brief(id)}",
            hint="Doubled, since another pool is empty." * (0 < fighter.pool < dice[id]),
            default=fighter.typed if len(fighter.typed) == dice[id] else None,
            least=1,
            most=conflict.settings.sides,
            dice=dice[id],
        )
        for id, fighter in conflict.fighters.items()
        if fighter.player in seats and dice[id]
    }
