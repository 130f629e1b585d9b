"""The moves of the whole table: tests and rests for anyone, the scene, obstacles and packs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from inglenook.core.context import Context
from inglenook.core.forms import Ask, Choice, menu
from inglenook.core.moves import Move, draft
from inglenook.games.endure.present.moves import sheets, tests
from inglenook.games.endure.present.moves.requests import rest_kinds
from inglenook.games.endure.rules import packs
from inglenook.games.endure.rules.calling import CallTest
from inglenook.games.endure.rules.obstacles import DropObstacle, KeepObstacle
from inglenook.games.endure.rules.rests import Rest
from inglenook.games.endure.rules.settings import ChangeSettings
from inglenook.games.endure.rules.skills import SetAdvancement
from inglenook.games.endure.rules.stakes import secrets_by_call
from inglenook.games.endure.rules.state import State, Survivor
from inglenook.games.endure.rules.temporary_traits import STASH

_SET_SCENE = Move(
    "Set the scene",
    draft(packs.SetScene),
    group="scene",
    hint="Say what the world does to them, and let it stand unless a player asks for a test.",
)
_A_PACK = """# Salt mine

## Obstacles
The shaft: flooded, sheer

## Goals
Canary | warn the others | keep quiet"""
_HEADINGS = (
    "Its name, then any of these headings with one entry to a line: Names, Backgrounds, Traits, "
    "Faults, Skills, Items, Wounds, Emotional wounds, Obstacles, Goals, Openings."
)


def directs(state: State, context: Context) -> bool:
    """The viewer is the GM, or runs the table while none is here."""
    if state.settings.solo or not (context.in_session and context.runs_table):
        return False
    return context.players[context.actor].gm or not any(p.gm for p in context.present)


def usual(state: State, context: Context) -> Iterator[Move]:
    if not state.settings.solo:
        call, rest, _ = testing(state, context, state.present(context))
        yield from (call, rest)
    yield _SET_SCENE
    for newest in state.fresh[:1]:
        yield from tests.revealing(state, newest.call, "after")
        # A scenario's costs take the place of this.
        if directs(state, context) and not (newest.success or state.tonight):
            wound = sheets.wounding(state, state.survivors[newest.survivor])
            yield replace(wound, step=newest.test)


def rare(state: State, context: Context) -> Iterator[Move]:
    yield from _staging(state, context)
    yield from list(testing(state, context, state.present(context)))[2:]
    for survivor in state.survivors.values():
        if survivor.fate == "left":
            yield sheets.seating(state, context, survivor)
        elif not survivor.fate:
            yield from sheets.rulings(state, context, survivor)
    yield from sheets.equipment(state, STASH, "The stash")
    yield from _obstacles(state, context)
    yield from _packs(state, context)
    yield from state.settings.moves()


def testing(state: State, context: Context, chosen: Sequence[Survivor]) -> Iterator[Move]:
    """Calling a test and granting a rest, with these survivors ticked to begin with."""
    party = [Choice(each.id, each.name) for each in state.living]
    who = Ask(choices=party, required=True, default=[each.id for each in chosen] or None)
    call = draft(CallTest, survivors=who, **tests.stakes(state, context.players[context.actor].gm))
    yield Move("New test", call, rank="main", group="call", short="Call the test")
    hint = "Reward a meal or a talk when they play it out. Never punish them for skipping one."
    rest = draft(Rest, survivors=who, kind=rest_kinds(state, chosen or state.living))
    yield Move("Grant a rest", rest, group="rest", hint=hint)
    kind = Ask(example="A hot bath", default=None, hint="")
    other = draft(Rest, survivors=who, kind=kind, points=Ask(required=True, example=3, hint=""))
    yield Move("Grant a rest of another kind", other, group="rest")


def _staging(state: State, context: Context) -> Iterator[Move]:
    move, correct = partial(Move, group="staging"), partial(draft, packs.SetScene, corrects=True)
    wording = Ask(default=state.scene, required=True, hint="The recap keeps only this version.")
    yield move("Correct the scene", correct(text=wording))
    if not state.tonight:
        yield move("Draw another instead", correct(text=None))
    yield _advancement(state)
    for call in secrets_by_call(state):
        if not (state.fresh and call == state.outcomes[0].call):
            yield from tests.revealing(state, call, "secrets")


def _advancement(state: State) -> Move:
    label = "Close the advancement" if state.advancing else "Open an advancement"
    return Move(label, draft(SetAdvancement, open=not state.advancing), group="staging")


def _goals(state: State, context: Context) -> Iterator[Move]:
    for survivor in state.living if context.runs_table else ():
        yield from sheets.fulfilling(state, survivor)


def _party(state: State, context: Context) -> Iterator[Move]:
    yield from testing(state, context, state.present(context))
    yield from _goals(state, context)
    yield _advancement(state)
    for player in context.players.values():
        if not (player.gm or player.away or state.played_by(player.id)):
            yield from sheets.making(state, context, player.id)


def _obstacles(state: State, context: Context) -> Iterator[Move]:
    def traits(*given: str) -> dict[str, Ask]:
        rows = enumerate((*given, None, None, None))
        return {f"traits.{n}": Ask(label=f"Trait {n + 1}", default=trait) for n, trait in rows}

    name = Ask(example=packs.suggestions(state).obstacles[0].name)
    yield Move("Keep an obstacle", draft(KeepObstacle, name=name, **traits()), group="keep")
    for id, kept in state.obstacles.items():
        move, name = partial(Move, subject=id, group="kept"), Ask(default=kept.name)
        change = draft(
            KeepObstacle, obstacle=id, name=name, npc=Ask(default=kept.npc), **traits(*kept.traits)
        )
        yield move(f"Change {kept.name}", change, short="Change it")
        drop = draft(DropObstacle, obstacle=id)
        yield move(f"Leave {kept.name} behind", drop, short="Leave it behind", tone="bad")


def _packs(state: State, context: Context) -> Iterator[Move]:
    known = {id: packs.pack_called(state, id) for id in (*packs.SHIPPED, *state.packs)}
    genres = (Choice(id, pack.name, pack.blurb or "The table’s own.") for id, pack in known.items())
    which = menu("pack", "Pack", genres, state.settings.pack)
    yield Move("Choose a genre", draft(ChangeSettings), (which,), group="genre")
    load = draft(packs.LoadPack, text=Ask(example=_A_PACK, hint=_HEADINGS))
    yield Move("Load a pack of your own", load, group="load")
    for id, pack in state.packs.items():
        remove = draft(packs.RemovePack, pack=id)
        yield Move(f"Remove {pack.name}", remove, group="pack", tone="bad")


PAGES = {
    "scene": lambda state, context: (_SET_SCENE, *_staging(state, context)),
    "party": _party,
    "goals": _goals,
    "obstacles": _obstacles,
    "packs": _packs,
}
