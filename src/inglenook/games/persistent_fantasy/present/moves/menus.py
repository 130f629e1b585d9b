"""The choices and steps that several moves share."""

from collections.abc import Callable, Iterable
from zlib import crc32

from inglenook.core.context import Context, Player
from inglenook.core.events import Command
from inglenook.core.forms import Ask, Choice
from inglenook.core.view import barred
from inglenook.games.persistent_fantasy.rules.solo import played_by_oracle
from inglenook.games.persistent_fantasy.rules.state import PLAIN, Conflict, State


def characters(state: State, ids: Iterable[str]) -> tuple[Choice, ...]:
    return tuple(Choice(id, state.label(id)) for id in ids)


def players(seats: Iterable[Player]) -> tuple[Choice, ...]:
    return tuple(Choice(player.id, player.name) for player in seats if not player.retired)


def kinds(state: State, default: str | None = PLAIN) -> Ask:
    plain = Choice(default and PLAIN, "Plain")
    others = (Choice(kind.id, kind.name) for kind in state.kinds.values())
    return Ask(choices=(plain, *others), default=default, hint="")


def allowed(
    state: State,
    context: Context,
    choices: Iterable[Choice],
    command: Callable[[str], Command[State]],
) -> Ask:
    """A menu of the choices whose command the rules would accept."""
    legal = [choice for choice in choices if not barred(command(choice.value), state, context)]
    return Ask(choices=legal, required=True)


def for_whom(context: Context, seat: str) -> str:
    """The end of a label, for a move that is made on another's behalf."""
    return "" if seat == context.actor else f" for {context.players[seat].name}"


def fighters_of(state: State, seat: str) -> list[str]:
    """Those for whom a seat decides, its main character first. The oracle's are not."""
    theirs = played_by_oracle(state)
    own = (id for id, f in state.fight.fighters.items() if f.player == seat and id not in theirs)
    return sorted(own, key=lambda id: not state.in_play[id].main)


def step_of(conflict: Conflict) -> str:
    """After a tie or new dice, the same buttons mean something else."""
    return f"{conflict.roll}-{crc32(repr(conflict.throw).encode()):x}"
