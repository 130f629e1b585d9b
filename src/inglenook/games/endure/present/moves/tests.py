"""A survivor's tests: asking for one, and rolling it."""

from collections.abc import Iterator
from functools import partial

from inglenook.core.forms import Choice, Field
from inglenook.core.moves import Move, Wait, draft
from inglenook.games.endure import limits
from inglenook.games.endure.odds import SIDES
from inglenook.games.endure.rules.calling import AskForTest, CallTest, WithdrawTest
from inglenook.games.endure.rules.hand import sources, standing_plan
from inglenook.games.endure.rules.obstacles import dice_of
from inglenook.games.endure.rules.planning import PlanRoll
from inglenook.games.endure.rules.rolling import Roll
from inglenook.games.endure.rules.stakes import quoted, stakes_token
from inglenook.games.endure.rules.state import OpenTest, State, Survivor

ABOUT = Field("about", "What is it about?")


def rolls(state: State, survivor: Survivor) -> Iterator[Move]:
    for test in state.tests.values():
        if test.survivor == survivor.id and test.target is not None:
            yield Move(
                f"Roll for {survivor.name}{quoted(test.about)}",
                draft(Roll, test=test.id, stakes=stakes_token(state, test)),
                tuple(_hand(survivor, test)),
                Wait("to roll", who=survivor.name),
                subject=survivor.id,
                step=test.id,
            )


def planning(state: State, survivor: Survivor) -> Iterator[Move]:
    for test in state.tests.values():
        if test.survivor == survivor.id:
            label = f"Show how {survivor.name} means to roll{quoted(test.about)}"
            fields = tuple(field for field in _hand(survivor, test) if field.kind != "faces")
            command = draft(PlanRoll, test=test.id)
            yield Move(label, command, fields, rank="rare", subject=survivor.id, step=test.id)


def asking(state: State, survivor: Survivor) -> Iterator[Move]:
    id = survivor.id
    own = [test for test in state.tests.values() if test.survivor == id]
    for test in own:
        if test.target is None:
            label = f"Take back the test{quoted(test.about)}"
            yield Move(label, draft(WithdrawTest, test=test.id), subject=id, step=test.id)
    if not own:
        last = next((outcome.test for outcome in state.outcomes if outcome.survivor == id), "")
        ask = draft(AskForTest, survivor=id)
        static, target = state.settings.targets == "static", state.settings.static_target
        label = f"Take a test against {target}" if static else "Ask for a test"
        if state.settings.solo:
            tried = Field("about", "What do you try? Leave it blank to draw some trouble")
            yield Move("Take a test", ask, (tried,), rank="main", subject=id, step=last)
            return
        yield Move(label, ask, (ABOUT,), rank="main", subject=id, step=last)
        enter = draft(CallTest, survivors=[id])
        fields = (ABOUT, *stakes(state))
        yield Move("Enter a test that the GM called aloud", enter, fields, subject=id, step=last)


def stakes(state: State, test: OpenTest | None = None) -> Iterator[Field]:
    """The target and the obstacles. A target left alone stays as it is, so none is shown."""
    if state.settings.targets != "static":
        presets = state.settings.preset_targets.items()
        choices = tuple(
            Choice(target, f"{name.capitalize()}: {target}") for name, target in presets
        )
        yield Field("target", "How hard is it?", "one", choices=choices)
    standing = test.obstacles if test else ()
    kept = (die for obstacle in state.obstacles.values() for die in dice_of(obstacle))
    tonight = state.tonight.standing if state.tonight else ()
    if dice := dict.fromkeys((*standing, *tonight, *kept)):
        choices = tuple(Choice(die, die) for die in dice)
        yield Field(
            "obstacles", "What is against them?", "several", False, standing, choices=choices
        )
    question = f"What {'else ' if dice else ''}is against them? Put commas between"
    yield Field("more_obstacles", question, example="darkness, thin ice")


def _hand(survivor: Survivor, test: OpenTest) -> Iterator[Field]:
    """What most rolls need comes first. Each starts as it was planned."""
    dice, plan = sources(survivor, test).items(), standing_plan(survivor, test)
    own = tuple(Choice(id, die.name, die.kind) for id, die in dice if die.kind != "obstacle")
    yield Field("using", "What comes into it?", "several", default=plan.using or None, choices=own)
    # A chat's form covers the message that gave the target.
    against = "" if test.secret or test.target is None else f" (target {test.target})"
    for id, pool in survivor.pools.items():
        if pool.points:
            label, some = f"Spend {pool.name}{against}", min(2, pool.points)
            yield Field(
                f"spend.{id}", label, "number", False, plan.spend.get(id), some, most=pool.points
            )
    yield Field("faces", "Real dice", "faces", least=1, most=SIDES)
    flips = tuple(Choice(id, die.name, die.kind) for id, die in dice if die.kind != "wound")
    question = "What works the other way, this once?"
    yield Field("flipped", question, "several", default=plan.flipped or None, choices=flips)
    one_off = partial(Field, kind="number", most=limits.ONE_OFF_DICE)
    yield one_off("help", "Dice of help", default=plan.help or None, example=1)
    yield one_off("hindrance", "Dice of hindrance", default=plan.hindrance or None)
