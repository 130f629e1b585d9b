"""A test: asking for one, setting its stakes, rolling it and ruling on it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from inglenook.core.context import Context
from inglenook.core.forms import Ask, Choice
from inglenook.core.moves import Move, Wait, draft
from inglenook.core.words import in_a_row
from inglenook.games.endure.odds import SIDES
from inglenook.games.endure.present.chances import odds_against, out_of_reach, spend_choices
from inglenook.games.endure.rules.calling import AskForTest, CallTest, WithdrawTest
from inglenook.games.endure.rules.hand import MarkDie, PlanRoll, sides_of, sources, standing_plan
from inglenook.games.endure.rules.obstacles import dice_of
from inglenook.games.endure.rules.rolling import Roll, SkipTest
from inglenook.games.endure.rules.stakes import (
    RevealTarget,
    SetStakes,
    open_and_recent,
    secrets_by_call,
    stakes_token,
)
from inglenook.games.endure.rules.state import OpenTest, State, Survivor, quoted


def rolling(state: State, context: Context, test: OpenTest) -> Iterator[Move]:
    """The roll asks what most rolls need, and takes the rest as it was planned."""
    if test.target is None:
        return
    survivor, target = state.survivors[test.survivor], None if test.secret else test.target
    plan, dice = standing_plan(survivor, test), sources(survivor, test).items()
    odds, balance = odds_against(target, state.settings), sides_of(survivor, test, plan).balance
    spends = spend_choices(odds, balance, (*survivor.pools.items(),), (*plan.spend.items(),))
    own = [Choice(id, die.name, die.kind) for id, die in dice if die.kind != "obstacle"]
    using = Ask(choices=own, default=plan.using or None, hint="")
    warning = out_of_reach(survivor, odds)
    # A chat's form covers the message that gave the target.
    stake = f"Target {'unknown' if test.secret else target}. {warning}".rstrip()
    roll = draft(
        Roll,
        test=test.id,
        stakes=stakes_token(state, test),
        using=using,
        spend=Ask(choices=spends, default=plan.spend, hint=stake),
        faces=Ask(least=1, most=SIDES),
        **{name: getattr(plan, name) or None for name in ("flipped", "help", "hindrance")},
    )
    move, about = partial(Move, subject=survivor.id, step=test.id), quoted(test.about)
    wait, chance = Wait("to roll", who=survivor.name), odds.chance(balance, plan.points)
    label = f"Roll for {survivor.name}{about}"
    yield move(label, roll, awaited=wait, group="roll", hint=warning, odds=chance)
    if not context.actor:  # The prompt has none, and asks only what is awaited.
        return
    sides = {1: "Against", -1: "For"}
    flips = (Choice(id, f"{sides[d.sign]}: {d.name}") for id, d in dice if d.kind != "wound")
    adjust = draft(
        PlanRoll,
        test=test.id,
        using=using,
        flipped=Ask(choices=flips, default=plan.flipped or None),
        help=Ask(default=plan.help),
        hindrance=Ask(default=plan.hindrance),
        **{
            f"spend.{id}": Ask(
                label=f"{name} to spend", hint="", default=plan.spend.get(id, 0), most=left
            )
            for id, (name, left, _) in survivor.pools.items()
            if left
        },
    )
    yield move(f"Adjust {survivor.name}’s roll{about}", adjust, group="plan")


def asking(state: State, context: Context, survivor: Survivor) -> Iterator[Move]:
    settings, move = state.settings, partial(Move, subject=survivor.id)
    own = state.tests_of(survivor)
    for test in (test for test in own if test.target is None):
        if survivor.seat == context.actor:
            aloud = setting(state, test, context.players[survivor.seat].gm)
            yield move("The GM said it aloud", aloud, rank="main", group="stakes", step=test.id)
        label = f"Take back the test{quoted(test.about)}"
        withdraw = draft(WithdrawTest, test=test.id)
        yield move(label, withdraw, group="beside", short="Take it back", step=test.id)
    if not own:
        static = f"Take a test against {settings.static_target}" * (settings.targets == "static")
        label = "Take a test" if settings.solo else static or "Ask for a test"
        led = settings.solo and state.tonight  # The main button is then the scenario's.
        hint = "Blank draws trouble" if settings.solo and not led else "(optional)"
        ask = draft(AskForTest, survivor=survivor.id, about=Ask(hint=hint))
        last = next((each.test for each in state.outcomes if each.survivor == survivor.id), "")
        yield move(label, ask, rank="step" if led else "main", group="ask", step=last)


def entering(state: State, survivor: Survivor) -> Move:
    call = draft(CallTest, survivors=[survivor.id], **stakes(state, gm=False))
    return Move("Enter a test that the GM called aloud", call, subject=survivor.id, group="call")


def stakes(state: State, gm: bool, test: OpenTest | None = None) -> dict[str, Any]:
    """What to ask of the target and the obstacles. A secret target left alone stays as it is."""
    settings, hidden = state.settings, bool(test and test.secret)
    presets = (
        Choice(n, f"{name.capitalize()}: {n}", name) for name, n in settings.preset_targets.items()
    )
    usual = test.target if test and test.target is not None else settings.preset_targets["medium"]
    target: object = Ask(choices=presets, default=None if hidden else usual, hint="")
    if settings.targets == "static" or (settings.targets == "secret" and not gm):
        target = settings.static_target if settings.targets == "static" and not hidden else None
    standing = test.obstacles if test else ()
    tonight = state.tonight.standing if state.tonight else ()
    kept = (die for obstacle in reversed([*state.obstacles.values()]) for die in dice_of(obstacle))
    dice = (Choice(die, die) for die in dict.fromkeys((*standing, *tonight, *kept)))
    return {
        "target": target,
        "obstacles": Ask(choices=dice, default=standing),
        "secret": Ask(hint="") if gm and settings.targets == "open" and not hidden else None,
    }


def setting(state: State, test: OpenTest, gm: bool, **changes: object) -> dict[str, Any]:
    asked = stakes(state, gm, test) | changes
    return draft(SetStakes, test=test.id, stakes=stakes_token(state, test), **asked)


def ruling(state: State, context: Context, test: OpenTest) -> Iterator[Move]:
    survivor, gm = state.survivors[test.survivor], context.players[context.actor].gm
    whose, move = state.whose(test), partial(Move, subject=survivor.id, step=test.id)
    if test.target is None or context.runs_table:
        verb = "Set" if test.target is None else "Change"
        change = setting(state, test, gm)
        yield move(f"{verb} {whose}", change, group="stakes", short=f"{verb} the stakes")
    else:
        worse = setting(state, test, gm, target=None, obstacles=test.obstacles)
        yield move(
            f"Add to what is against {whose}", worse, group="stakes", short="Add an obstacle"
        )
    burdens = {"fault": survivor.fault} | {id: wound.name for id, wound in survivor.wounds.items()}
    for id, name in burdens.items() if test.target is not None else ():
        on = id in test.marked
        label = f"{'No longer count' if on else 'Count'} {name} in {whose}"
        mark = draft(MarkDie, test=test.id, die=id, applies=not on)
        yield move(label, mark, group="mark", short=name, on=on)
    at_hand = (Choice(*item) for item in {**survivor.items, **state.stash}.items())
    hint = "The right tool should feel precious: no roll, no cost, and its player narrates."
    skip = draft(SkipTest, test=test.id, item=Ask(choices=at_hand, hint=""))
    yield move(f"Skip {whose}", skip, group="skip", short="Equipment suffices", hint=hint)
    withdraw = draft(WithdrawTest, test=test.id)
    yield move(f"Withdraw {whose}", withdraw, group="test", short="Withdraw", tone="bad")


def revealing(state: State, call: str, group: str = "test") -> Iterator[Move]:
    """Those who were called together share a target, so whoever has yet to roll learns it too."""
    if ids := secrets_by_call(state).get(call):
        called = [open_and_recent(state)[id] for id in ids]
        names = in_a_row(state.survivors[each.survivor].name for each in called)
        still_open = (each for each in called if isinstance(each, OpenTest))
        waiting = in_a_row(state.survivors[each.survivor].name for each in still_open)
        yield Move(
            f"Reveal the target for {names}{quoted(called[0].about)}",
            draft(RevealTarget, test=ids[0], together=True),
            group=group,
            short="Reveal the target",
            confirm=waiting and f"{waiting} will see it too, before rolling. Reveal it?",
        )
