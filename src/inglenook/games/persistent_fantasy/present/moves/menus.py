"""The fields, choices and steps that several moves share."""

from collections.abc import Callable, Iterable
from zlib import crc32

from inglenook.core.context import Context
from inglenook.core.events import Command
from inglenook.core.forms import Choice, Field
from inglenook.core.view import barred
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.rules.state import Conflict, State

HOW = Field("how", "How?")


def characters(state: State, ids: Iterable[str]) -> tuple[Choice, ...]:
    return tuple(Choice(id, state.label(id)) for id in ids)


def players(context: Context) -> tuple[Choice, ...]:
    return tuple(Choice(player.id, player.name) for player in context.present)


def allowed(
    state: State,
    context: Context,
    choices: Iterable[Choice],
    command: Callable[[str], Command[State]],
) -> list[Choice]:
    """The choices whose command the rules would accept."""
    return [choice for choice in choices if not barred(command(choice.value), state, context)]


def trait_value(name: str, label: str, default: int) -> Field:
    return Field(name, label, "number", True, default, least=1, most=limits.TRAIT_VALUE)


def fighters_of(state: State, seat: str) -> list[str]:
    return [id for id, fighter in state.fight.fighters.items() if fighter.player == seat]


def step_of(conflict: Conflict) -> str:
    """After a tie or new dice, the same buttons mean something else."""
    return f"{conflict.id}-{crc32(repr(conflict.throw).encode()):x}"
