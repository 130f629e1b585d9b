"""The moves of whoever runs the table: calling tests, granting rests, and rulings."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from inglenook.core.context import Context
from inglenook.core.forms import Choice, Field, menu
from inglenook.core.moves import Move, draft
from inglenook.core.words import in_a_row
from inglenook.games.endure.present.moves.sheets import rest_kinds
from inglenook.games.endure.present.moves.tests import ABOUT, stakes
from inglenook.games.endure.rules import goals, obstacles
from inglenook.games.endure.rules.calling import CallTest, WithdrawTest
from inglenook.games.endure.rules.packs import SetScene, suggestions
from inglenook.games.endure.rules.planning import MarkDie
from inglenook.games.endure.rules.rests import Rest
from inglenook.games.endure.rules.rolling import SkipTest
from inglenook.games.endure.rules.rulings import SeatSurvivor, SetPool
from inglenook.games.endure.rules.skills import SetAdvancement
from inglenook.games.endure.rules.stakes import (
    RevealTarget,
    SetStakes,
    quoted,
    secrets_by_call,
    stakes_token,
)
from inglenook.games.endure.rules.state import ENDURANCE, OpenTest, Outcome, State, Survivor

_rare = partial(Move, rank="rare")
_READY_MADE = ("targets", "equal_succeeds", "and_but")
"""The settings that `legal_actions` offers."""
_YES_OR_NO = (Choice(True, "Yes"), Choice(False, "No"))


def scene(state: State, context: Context) -> Iterator[Move]:
    party = tuple(Choice(survivor.id, survivor.name) for survivor in state.living)
    here = [s.id for s in state.living if context.players[s.seat].present] or None
    fields = [Field("survivors", "For whom?", "several", True, here, choices=party), ABOUT]
    fields += stakes(state)
    if context.is_gm and state.settings.targets == "open":
        fields.append(Field("secret", "Is the target secret?", "one", choices=_YES_OR_NO))
    if not state.settings.solo:
        yield Move("New test", draft(CallTest), tuple(fields), rank="main")
        yield Move("Grant a rest", draft(Rest), (fields[0], rest_kinds(state)))
    where = Field("text", "Where are they? Leave it blank to draw an opening", "paragraph")
    yield Move("Set the scene", draft(SetScene), (where,))


def rulings(state: State, context: Context) -> Iterator[Move]:
    for test in state.tests.values():
        if test.target is not None:
            yield from _on_a_test(state, context, test)
    yield from _reveals(state)
    if state.scene:
        wording = Field("text", "Where are they?", "paragraph", True, state.scene)
        yield _rare("Correct the scene", draft(SetScene, corrects=True), (wording,))
    for survivor in state.living:
        yield from _on_a_sheet(survivor)
    for gone in (each for each in state.survivors.values() if each.fate == "left"):
        yield _rare(f"{gone.name} returns", draft(SeatSurvivor, survivor=gone.id, seat=gone.seat))
    verb = "Close the" if state.advancing else "Open an"
    yield _rare(f"{verb} advancement", draft(SetAdvancement, open=not state.advancing))
    name = Field("name", "What?", required=True, example=suggestions(state).obstacles[0].name)
    traits = (Field(f"traits.{row}", f"Trait {row + 1}") for row in range(3))
    yield _rare("Keep an obstacle", draft(obstacles.KeepObstacle), (name, *traits))
    kept = menu("obstacle", "Which?", (Choice(id, o.name) for id, o in state.obstacles.items()))
    yield _rare("Drop an obstacle", draft(obstacles.DropObstacle), (kept,))
    yield from _settings(state)


def _settings(state: State) -> Iterator[Move]:
    for move in state.settings.moves():
        ready_made = any(field.name in _READY_MADE for field in move.fields)
        yield replace(move, backward=not ready_made)


def _reveals(state: State) -> Iterator[Move]:
    known: dict[str, OpenTest | Outcome] = {o.test: o for o in state.outcomes} | {**state.tests}
    for ids in secrets_by_call(state).values():
        names = in_a_row(state.survivors[known[id].survivor].name for id in ids)
        label = f"Reveal the target for {names}{quoted(known[ids[0]].about)}"
        yield _rare(label, draft(RevealTarget, test=ids[0], together=True))


def _on_a_test(state: State, context: Context, test: OpenTest) -> Iterator[Move]:
    survivor = state.survivors[test.survivor]
    whose = f"{survivor.name}’s test{quoted(test.about)}"
    move = partial(_rare, subject=survivor.id, step=test.id)
    change = draft(SetStakes, test=test.id, stakes=stakes_token(state, test))
    sets_targets = context.is_gm or state.settings.targets != "secret"
    fields = (field for field in stakes(state, test) if sets_targets or field.name != "target")
    yield move(f"Change {whose}", change, tuple(fields))
    at_hand = (Choice(*item) for item in {**survivor.items, **state.stash}.items())
    item = menu("item", "What suffices?", at_hand)
    yield move(f"Skip {whose}", draft(SkipTest, test=test.id), (item,))
    burdens = {"fault": survivor.fault} | {id: wound.name for id, wound in survivor.wounds.items()}
    for applies, label in ((True, "Say what counts against"), (False, "Take a mark off")):
        dice = (Choice(*die) for die in burdens.items() if (die[0] in test.marked) != applies)
        mark = draft(MarkDie, test=test.id, applies=applies)
        yield move(f"{label} {whose}", mark, (menu("die", "Which?", dice),))
    yield move(f"Withdraw {whose}", draft(WithdrawTest, test=test.id))


def _on_a_sheet(survivor: Survivor) -> Iterator[Move]:
    id, name, move = survivor.id, survivor.name, partial(_rare, subject=survivor.id)
    for key, goal in survivor.goals.items():
        which = {"survivor": id, "goal": key}
        if goal.status == "held":
            yield move(f"{name}’s “{goal.name}” is met", draft(goals.FulfilGoal, **which))
        yield move(f"Remove {name}’s “{goal.name}”", draft(goals.RemoveGoal, **which))
    task = Field("name", "The goal", required=True, example="Reach the ridge")
    temporary = draft(goals.AddGoal, survivor=id, temporary=True)
    yield move(f"Give {name} a temporary goal", temporary, (task,))
    _, now, most = survivor.endurance
    points = Field("points", "To what?", "number", True, example=now // 2 if now else 1, most=most)
    yield move(f"Set {name}’s Endurance", draft(SetPool, survivor=id, pool=ENDURANCE), (points,))
