"""What players ask of the GM, and the GM's answers."""

from collections.abc import Iterator, Sequence
from functools import partial

from inglenook.core.context import Context
from inglenook.core.forms import Ask, Choice
from inglenook.core.moves import Move, Wait, draft
from inglenook.core.words import for_short, in_a_row
from inglenook.games.endure.present.moves.tests import setting
from inglenook.games.endure.rules.calling import WithdrawTest
from inglenook.games.endure.rules.goals import ApproveGoal, DeclineGoal, FulfilGoal
from inglenook.games.endure.rules.rests import AskForRest, DeclineRest, Rest
from inglenook.games.endure.rules.state import State, Survivor


def rest_kinds(state: State, survivors: Sequence[Survivor]) -> Ask:
    """Each with what it restores, which is less for one who started with less."""
    choices = []
    for rest in state.settings.rests:
        points = sorted({each.share(rest.percent) for each in survivors})
        choices.append(Choice(rest.name, rest.name, f"+{'/'.join(map(str, points))}"))
    return Ask(choices=choices, required=True, default=None, hint="")


def resting(state: State, survivor: Survivor) -> Iterator[Move]:
    """The usual way first."""
    id, kind, solo = survivor.id, rest_kinds(state, [survivor]), state.settings.solo
    hint = "Looking after yourself brings points back. Say what it looks like."
    move = partial(Move, subject=id, group="rest", hint=hint)
    take = draft(Rest, survivors=[id], kind=kind)
    if solo:
        yield move("Take a rest", take)
    else:
        yield move("Ask for a rest", draft(AskForRest, survivor=id, kind=kind))
        yield move("Enter a rest that the GM gave aloud", take, short="The GM said so")
    if survivor.wants_rest:
        yield Move("Never mind the rest", draft(DeclineRest, survivor=id), subject=id, step="own")


def asking(state: State) -> list[Survivor]:
    """Those who wait for the GM's word on a test, a rest or a goal."""
    return [
        survivor
        for survivor in state.living
        if any(test.target is None for test in state.tests_of(survivor))
        or survivor.wants_rest
        or any(goal.status in ("proposed", "claimed") for goal in survivor.goals.values())
    ]


def with_the_gms_word(context: Context) -> list[str]:
    """The GMs or, with none present, the hosts, or else anyone."""
    here = context.present
    return [p.id for p in [p for p in here if p.gm] or [p for p in here if p.host] or here]


def answers(state: State, context: Context, seat: str) -> Iterator[Move]:
    answering = with_the_gms_word(context)
    stands_in = seat == context.actor and set(answering).isdisjoint(context.spoken_for)
    if not (seat in answering or (stands_in and context.runs_table)):
        return
    askers = asking(state)
    names = in_a_row(for_short(survivor.name) for survivor in askers)
    wait = Wait(f"to answer {names}", who="the GM") if seat in answering else None
    for survivor in askers:
        yield from _for_tests(state, survivor, wait, context.players[seat].gm)
        yield from for_a_rest(state, survivor, wait)
        yield from _for_goals(survivor, wait)


def _for_tests(state: State, survivor: Survivor, wait: Wait | None, gm: bool) -> Iterator[Move]:
    sets = gm or state.settings.targets != "secret"
    for test in state.tests_of(survivor):
        if test.target is None:
            move = partial(Move, subject=survivor.id, step=test.id)
            whose, stakes = state.whose(test), setting(state, test, gm)
            short = f"Set {for_short(survivor.name, 20)}’s test"
            setter = partial(move, group="stakes", short=short, explained=True)
            yield setter(f"Set {whose}", stakes, awaited=wait if sets else None)
            withdraw = draft(WithdrawTest, test=test.id)
            yield move(f"Withdraw {whose}", withdraw, awaited=None if sets else wait)


def for_a_rest(state: State, survivor: Survivor, wait: Wait | None) -> Iterator[Move]:
    if kind := survivor.wants_rest:
        id, on_offer = survivor.id, any(rest.name == kind for rest in state.settings.rests)
        move, name = partial(Move, subject=id, step=id, group="grant"), for_short(survivor.name, 20)
        grant = draft(Rest, survivors=[id], kind=kind)
        yield move(f"Grant {name} a rest: {kind}", grant, awaited=wait if on_offer else None)
        yield move("Grant it to everybody", draft(Rest, survivors=None, everybody=True, kind=kind))
        label, decline = f"No rest yet for {name}", draft(DeclineRest, survivor=id)
        yield move(label, decline, (), None if on_offer else wait, group="beside", short="Not now")


def _for_goals(survivor: Survivor, wait: Wait | None) -> Iterator[Move]:
    for id, goal in survivor.goals.items():
        move = partial(Move, subject=survivor.id, step=id)
        which = {"survivor": survivor.id, "goal": id}
        whose, no = f"{for_short(survivor.name, 20)}’s “{goal.name}”", draft(DeclineGoal, **which)
        if goal.status == "proposed":
            yield move(f"Approve {whose}", draft(ApproveGoal, **which), awaited=wait)
            yield move(f"Turn down {whose}", no, group="beside", short="Not now")
        elif goal.status == "claimed":
            yield move(f"{whose} is met", draft(FulfilGoal, **which), awaited=wait)
            yield move(f"{whose} is not met", no, group="beside", short="Not now")
