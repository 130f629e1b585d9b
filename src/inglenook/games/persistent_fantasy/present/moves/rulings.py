"""Overruling the game, and a table's own rules."""

from collections.abc import Iterator
from functools import partial

from inglenook.core.context import Context
from inglenook.core.forms import Ask, Choice
from inglenook.core.moves import Move, draft
from inglenook.games.persistent_fantasy.present.moves.menus import characters, players
from inglenook.games.persistent_fantasy.rules.characters.kinds import DefineKind
from inglenook.games.persistent_fantasy.rules.paper import BringFromPaper
from inglenook.games.persistent_fantasy.rules.rulings import (
    AddEntry,
    AdjustDice,
    BringBack,
    ChangeCast,
    ChangeEntry,
    DropConflict,
    RemoveEntry,
    SetHarm,
)
from inglenook.games.persistent_fantasy.rules.state import State

_DICE = [Choice(dice, f"{dice:+}".replace("-", "−")) for dice in (1, 2, 3, -1, -2, -3)]
_rare = partial(Move, rank="rare")
NEW_KIND = _rare(
    "Define a kind of trait",
    draft(DefineKind, trigger=Ask(default="use"), change=Ask(default=-1, required=True)),
    group="kind",
)


def _adjusting(state: State, character: str | Ask) -> Move:
    label, choices, faces = "Add or take away dice", _DICE, None
    if state.fight.dice_are_live:
        label, choices, faces = "Add dice", _DICE[:3], Ask(least=1, most=state.fight.settings.sides)
    dice = Ask(choices=choices, default=1)
    command = draft(AdjustDice, character=character, dice=dice, faces=faces)
    return _rare(label, command, group="adjust", step=state.fight.roll)


def at_the_table(state: State, context: Context) -> Iterator[Move]:
    if state.conflict:
        label, step = "Ruling: drop the conflict", state.conflict.id
        yield _rare(label, draft(DropConflict), group="drop", tone="bad", step=step)
        yield _adjusting(state, Ask(choices=characters(state, state.fight.fighters)))
    seats, last = players(context.players.values()), len(state.the_list)
    staked = {id for id, f in state.fight.fighters.items() if f.stake} if state.conflict else set()
    barred = staked.union(state.tonight.resting)
    named = (
        c.id for c in state.characters.values() if c.name and not c.dead and c.id not in barred
    )
    who = Ask(choices=sorted(characters(state, named), key=lambda choice: choice.label))
    under, place = Ask(choices=seats, default=context.actor), Ask(most=last + 1)
    ruling = partial(_rare, group="list")
    yield ruling("Add an entry", draft(AddEntry, character=who, player=under, place=place))
    entry = Ask(
        choices=[
            Choice(id, f"{place}. {state.brief(character)} ({context.players[player].name})")
            for place, (id, character, player) in enumerate(state.the_list, 1)
        ]
    )
    under = Ask(choices=(Choice(None, "The same player"), *seats))
    change = draft(ChangeEntry, entry=entry, player=under, place=Ask(most=last))
    yield ruling("Move or reassign an entry", change)
    yield ruling("Strike an entry", draft(RemoveEntry, entry=entry), tone="bad")
    paper = draft(BringFromPaper, characters=Ask(required=True))
    yield _rare("Move over from paper", paper, group="paper")


def on_a_character(state: State, context: Context, id: str) -> Iterator[Move]:
    name, move = state.brief(id), partial(_rare, group="ruling", subject=id)
    yield move(f"Bring {name} back", draft(BringBack, character=id))
    player = Ask(choices=players(context.present), required=True)
    yield move(f"Recast {name}", draft(ChangeCast, character=id, player=player))
    if state.is_fighting(id):
        yield _adjusting(state, id)
    if id in state.in_play:
        harm = Ask(default=state.in_play[id].harm)
        yield move(
            f"Set harm for {name}", draft(SetHarm, character=id, harm=harm), short="Set harm"
        )
