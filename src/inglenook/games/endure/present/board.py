"""Tests as everyone sees them: each roll as it is built, and then how it fell."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from inglenook.core.board import Board, BoardRow, Die, Fact, Status
from inglenook.core.context import Context
from inglenook.core.words import capitalised, for_short, percent
from inglenook.games.endure.present.chances import odds_against
from inglenook.games.endure.rules.hand import Sides, sides_of, standing_plan
from inglenook.games.endure.rules.rolling import narrator, verdict
from inglenook.games.endure.rules.state import OpenTest, Outcome, State


def boards(state: State, context: Context) -> Iterator[Board]:
    """One for the tests that were called together, while any is open or theirs is the last roll."""
    tests = state.tests.values()
    calls = [outcome.call for outcome in state.outcomes[:1]] + [test.call for test in tests]
    for call in dict.fromkeys(calls):
        done = [outcome for outcome in state.outcomes if outcome.call == call]
        board = board_of(state, context, done, [test for test in tests if test.call == call])
        yield replace(board, title=board.title or "A test")


def board_of(
    state: State, context: Context, done: Sequence[Outcome], tests: Sequence[OpenTest] = ()
) -> Board:
    """The newest outcome leads."""
    first = done[0] if done else tests[0]
    rows = [settled(state, context, outcome) for outcome in done]
    return Board(
        id=first.call,
        title=capitalised(first.about),
        rows=(*rows, *(facing(state, context, test) for test in tests)),
        verdict=f"{for_short(rows[0].name)} {verdict(done[0])}" if done else "",
        facts=tuple(_aftermath(state, context, done[0])) if done else (),
        stage=str(len(done)),
        open=bool(tests),
    )


def facing(state: State, context: Context, test: OpenTest) -> BoardRow:
    survivor = state.survivors[test.survivor]
    who = survivor.id, survivor.name, context.players[survivor.seat].name
    if test.target is None:
        return BoardRow(*who, statuses=(Status("Waits for a target"),))
    plan, target = standing_plan(survivor, test), None if test.secret else test.target
    sides = sides_of(survivor, test, plan)
    statuses = [Status(f"+{plan.points} against {_target(test)}")]
    chance = odds_against(target, state.settings).chance(sides.balance, plan.points)
    statuses += [] if chance is None else [Status(percent(chance, 0))]
    dice = [f"+ {name}" for name in sides.helping] + [f"− {name}" for name in sides.hindering]
    detail = " · ".join(filter(None, (" ".join(dice), sides.in_words())))
    return BoardRow(*who, pool=sides.dice, statuses=tuple(statuses), detail=detail)


def settled(state: State, context: Context, outcome: Outcome) -> BoardRow:
    survivor = state.survivors[outcome.survivor]
    who = survivor.id, survivor.name, context.players[survivor.seat].name
    how = Status(verdict(outcome), "good" if outcome.success else "bad")
    if not outcome.faces:
        return BoardRow(*who, statuses=(how, Status(f"No roll, thanks to {outcome.helping[0]}.")))
    kept, total = outcome.faces.index(outcome.kept), outcome.kept + outcome.spent
    dice = (Die(f, "scored" if n == kept else "cancelled") for n, f in enumerate(outcome.faces))
    ties = total == outcome.target and not (outcome.success or outcome.secret)
    statuses = [how, Status(f"+ {outcome.spent} = {total}")]
    statuses.append(Status(f"{'only ties' if ties else 'against'} {_target(outcome)}"))
    statuses += [Status("real dice")] * outcome.real_dice
    why = " ".join(_reasons(Sides(outcome.helping, outcome.hindering)))
    return BoardRow(*who, dice=tuple(dice), statuses=tuple(statuses), detail=why)


def _target(test: OpenTest | Outcome) -> str:
    return "a secret target" if test.secret else str(test.target)


def _reasons(sides: Sides) -> Iterator[str]:
    for verb, names in zip(("Helped", "Hindered"), sides, strict=True):
        if names:
            yield f"{verb} by {'; '.join(names)}."
    if sides.balance:
        yield f"So the {'highest' if sides.balance > 0 else 'lowest'} die counts."
    elif sides.helping:
        yield "They cancel, which leaves one die."


def _aftermath(state: State, context: Context, outcome: Outcome) -> Iterator[Fact]:
    cue = "How does it come off?" if outcome.success else "What goes wrong?"
    who = for_short(narrator(state, context.players, outcome))
    yield Fact(f"{who} narrates.", "" if outcome.setback else cue)
    if outcome.setback:
        yield Fact("", outcome.setback)
