"""Coming into play: the cast, and making or taking a character."""

from collections.abc import Iterator
from dataclasses import replace

from inglenook.core.context import Context
from inglenook.core.forms import Field, menu
from inglenook.core.moves import Move, Wait, draft
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.present.moves.menus import allowed, characters
from inglenook.games.persistent_fantasy.rules.characters.making import (
    LEGENDARY,
    CreateCharacter,
    CreateNpc,
)
from inglenook.games.persistent_fantasy.rules.characters.roles import TakeCharacter, needs_character
from inglenook.games.persistent_fantasy.rules.state import State
from inglenook.games.persistent_fantasy.rules.the_list.casting import (
    ConfirmCast,
    PassCasting,
    go_down_the_list,
    is_casting,
)

_EXAMPLES = (
    {"name": "Sword", "value": 4},
    {"name": "Shaman", "value": 3},
    {"name": "Sly", "value": 2},
)


def entering(state: State, context: Context, seat: str) -> Iterator[Move]:
    casting = is_casting(state, context)
    if casting and not state.conflict:
        yield from _casting(state, context, seat)
    if context.players[seat].present and needs_character(state, context, seat):
        wait = None if casting or state.conflict else Wait("to make or take a character")
        name = Field("name", "Name", required=True, example=f"Wanderer {len(state.characters) + 1}")
        yield Move(
            f"Make a character{_for(context, seat)}",
            draft(CreateCharacter, player=seat),
            (name, *_traits(LEGENDARY, True), Field("description", "Who are they?")),
            wait,
        )
        if context.actor:  # The prompt has none, and needs no menu of everyone who ever lived.
            yield _taking(state, context, seat)


def supporting(state: State, context: Context, seat: str) -> Iterator[Move]:
    if context.players[seat].present and not needs_character(state, context, seat):
        yield replace(_taking(state, context, seat), rank="rare")
    if seat == context.actor:
        what = Field("description", "What is it?", required=True, example="a stranger")
        fields = (what, *_traits(limits.TRAIT_VALUE, False), Field("name", "Name"))
        yield Move("Make an NPC", draft(CreateNpc), fields, rank="rare")


def _for(context: Context, seat: str) -> str:
    return "" if seat == context.actor else f" for {context.players[seat].name}"


def _traits(most: int, required: bool) -> Iterator[Field]:
    for row, example in enumerate(_EXAMPLES):
        label = f"Trait {row + 1}"
        yield Field(f"traits.{row}", label, "rated", required, example=example, least=1, most=most)


def _casting(state: State, context: Context, seat: str) -> Iterator[Move]:
    taken = [step for step in go_down_the_list(state, context) if step.cast]
    tonight, mine = f"cast-{context.session}", seat == context.actor
    name = context.players[seat].name
    if mine:
        command = draft(ConfirmCast, entries=[step.entry.id for step in taken])
        yield Move("Confirm the cast", command, rank="main", step=tonight)
    if seat in state.tonight.passed:
        command = draft(PassCasting, player=seat, passing=False)
        yield Move(f"Cast {'me' if mine else name} after all", command, step=tonight)
    elif any(member.player == seat for step in taken for member in step.cast):
        label = "I pass" if mine else f"{name} passes"
        yield Move(label, draft(PassCasting, player=seat), step=tonight)


def _taking(state: State, context: Context, seat: str) -> Move:
    living = characters(state, (id for id, each in state.characters.items() if not each.dead))
    free = allowed(state, context, living, lambda id: TakeCharacter(character=id, player=seat))
    label = f"Take a character{_for(context, seat)}"
    return Move(label, draft(TakeCharacter, player=seat), (menu("character", "Whom?", free),))
