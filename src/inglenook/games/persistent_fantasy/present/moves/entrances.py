"""Coming into play: the cast, making or taking a character, and the night's situation."""

from collections.abc import Iterator
from dataclasses import replace

from inglenook.core.context import Context
from inglenook.core.forms import Ask
from inglenook.core.moves import Move, Wait, draft
from inglenook.core.words import for_short
from inglenook.games.persistent_fantasy.present.moves.menus import allowed, characters, for_whom
from inglenook.games.persistent_fantasy.rules.characters.making import (
    LEGENDARY,
    CreateCharacter,
    CreateNpc,
    SetWant,
)
from inglenook.games.persistent_fantasy.rules.characters.roles import (
    TakeCharacter,
    main_character,
    needs_character,
)
from inglenook.games.persistent_fantasy.rules.sessions import NoteSituation
from inglenook.games.persistent_fantasy.rules.state import State
from inglenook.games.persistent_fantasy.rules.the_list.casting import (
    ConfirmCast,
    PassCasting,
    go_down_the_list,
    is_casting,
)

_EXAMPLES = (
    {"name": "Born in the desert", "value": 4},
    {"name": "Shaman", "value": 3},
    {"name": "Fisher", "value": 2},
)


def _traits(**asked: object) -> dict[str, Ask]:
    return {
        f"traits.{row}": Ask(label=f"Trait {row + 1}", example=example, **asked)
        for row, example in enumerate(_EXAMPLES)
    }


_OF_A_HERO = _traits(required=True, most=LEGENDARY)
NEW_NPC = Move(
    "Make an NPC",
    draft(CreateNpc, description=Ask(required=True), **_traits()),
    rank="rare",
    group="npc",
)


def entering(state: State, context: Context, seat: str) -> Iterator[Move]:
    casting = is_casting(state, context)
    if casting and not state.conflict:
        yield from _casting(state, context, seat)
    if context.players[seat].present and needs_character(state, context, seat):
        name = Ask(example=f"Wanderer {len(state.characters) + 1}")
        yield Move(
            f"Make a character{for_whom(context, seat)}",
            draft(CreateCharacter, player=seat, name=name, **_OF_A_HERO),
            awaited=None if casting or state.conflict else Wait("to make or take a character"),
            group="make",
        )
        if context.actor:  # The prompt has none, and needs no menu of everyone who ever lived.
            yield _taking(state, context, seat)


def wanting(state: State, seat: str) -> Iterator[Move]:
    """Asked from a main character's entrance until their first conflict, and never awaited."""
    id = main_character(state, seat)
    if id and id not in state.tonight.wants and id not in state.tonight.voices:
        command = draft(SetWant, character=id, want=Ask(required=True))
        short = f"{for_short(state.label(id), 20)} wants"
        yield Move(f"Say what {short}", command, short=short, group="want", subject=id)


def supporting(state: State, context: Context, seat: str) -> Iterator[Move]:
    if context.players[seat].present and not needs_character(state, context, seat):
        yield replace(_taking(state, context, seat), rank="rare")
    if seat == context.actor:
        text = Ask(required=True, default=state.tonight.situation or None)
        command = draft(NoteSituation, text=text)
        yield Move("Note the situation", command, rank="rare", group="situation")


def _casting(state: State, context: Context, seat: str) -> Iterator[Move]:
    taken = [step for step in go_down_the_list(state, context) if step.cast]
    tonight, mine = f"cast-{context.session}", seat == context.actor
    command = draft(ConfirmCast, entries=[step.entry.id for step in taken])
    wait = Wait("to confirm the cast", anyone=True) if context.players[seat].present else None
    yield Move("Confirm the cast", command, awaited=wait, rank="main", step=tonight)
    cast = {member.player: None for step in taken for member in step.cast}
    for each in (*cast, *state.tonight.passed):
        if each == seat or (mine and context.runs_table):
            name, own = context.players[each].name, each == context.actor
            if each in cast:
                label = "I pass" if own else f"{name} passes"
            else:
                label = f"Cast {'me' if own else name} after all"
            command = draft(PassCasting, player=each, passing=each in cast)
            yield Move(label, command, group="pass", step=tonight)


def _taking(state: State, context: Context, seat: str) -> Move:
    living = characters(state, (id for id, each in state.characters.items() if not each.dead))
    free = allowed(state, context, living, lambda id: TakeCharacter(character=id, player=seat))
    command = draft(TakeCharacter, player=seat, character=free)
    return Move(f"Take a character{for_whom(context, seat)}", command, group="take")
