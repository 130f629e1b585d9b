"""What players have asked for, and the GM's answers."""

from collections.abc import Iterator
from functools import partial

from inglenook.core.context import Context
from inglenook.core.moves import Move, Wait, draft
from inglenook.core.words import for_short, in_a_row
from inglenook.games.endure.present.moves.tests import stakes
from inglenook.games.endure.rules.calling import WithdrawTest
from inglenook.games.endure.rules.goals import ApproveGoal, DeclineGoal, FulfilGoal
from inglenook.games.endure.rules.rests import DeclineRest, Rest
from inglenook.games.endure.rules.stakes import SetStakes, quoted, stakes_token
from inglenook.games.endure.rules.state import State, Survivor


def asking(state: State) -> list[Survivor]:
    """Those who wait for the GM's word on a test, a rest or a goal."""
    for_tests = {test.survivor for test in state.tests.values() if test.target is None}
    return [
        survivor
        for survivor in state.living
        if survivor.id in for_tests
        or survivor.wants_rest
        or any(goal.status in ("proposed", "claimed") for goal in survivor.goals.values())
    ]


def answers(state: State, context: Context, seat: str) -> Iterator[Move]:
    """They are the GM's or, with no GM present, a host's, or else anyone's."""
    here = context.present
    answering = [p.id for p in [p for p in here if p.gm] or [p for p in here if p.host] or here]
    stands_in = seat == context.actor and set(answering).isdisjoint(context.spoken_for)
    if not (seat in answering or (stands_in and context.runs_table)):
        return
    askers = asking(state)
    names = in_a_row(for_short(survivor.name) for survivor in askers)
    wait = Wait(f"to answer {names}", who="the GM") if seat in answering else None
    sets_targets = context.players[seat].gm or state.settings.targets != "secret"
    for survivor in askers:
        yield from _tests(state, survivor, wait, sets_targets)
        yield from _rest(state, survivor, wait)
        yield from _goals(survivor, wait)


def _tests(
    state: State, survivor: Survivor, wait: Wait | None, sets_targets: bool
) -> Iterator[Move]:
    for test in state.tests.values():
        if test.survivor == survivor.id and test.target is None:
            move = partial(Move, subject=survivor.id, step=test.id)
            whose = f"{survivor.name}’s test{quoted(test.about)}"
            command = draft(SetStakes, test=test.id, stakes=stakes_token(state, test))
            fields, first = tuple(stakes(state, test)), wait if sets_targets else None
            yield move(f"Set {whose}", command, fields, first, explained=True)
            withdraw = draft(WithdrawTest, test=test.id)
            yield move(f"Withdraw {whose}", withdraw, awaited=None if sets_targets else wait)


def _rest(state: State, survivor: Survivor, wait: Wait | None) -> Iterator[Move]:
    if kind := survivor.wants_rest:
        id, on_offer = survivor.id, any(rest.name == kind for rest in state.settings.rests)
        grant = draft(Rest, survivors=[id], kind=kind)
        label = f"Grant {survivor.name} a rest: {kind}"
        yield Move(label, grant, awaited=wait if on_offer else None, subject=id)
        label, decline = f"No rest yet for {survivor.name}", draft(DeclineRest, survivor=id)
        yield Move(label, decline, awaited=None if on_offer else wait, subject=id)


def _goals(survivor: Survivor, wait: Wait | None) -> Iterator[Move]:
    for id, goal in survivor.goals.items():
        move, which = partial(Move, subject=survivor.id), {"survivor": survivor.id, "goal": id}
        whose = f"{survivor.name}’s “{goal.name}”"
        if goal.status == "proposed":
            yield move(f"Approve {whose}", draft(ApproveGoal, **which), awaited=wait)
            yield move(f"Turn down {whose}", draft(DeclineGoal, **which))
        elif goal.status == "claimed":
            yield move(f"{whose} is met", draft(FulfilGoal, **which), awaited=wait, step="claimed")
            yield move(f"{whose} is not met", draft(DeclineGoal, **which))
