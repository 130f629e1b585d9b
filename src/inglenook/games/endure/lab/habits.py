"""What is measured in a real campaign. A habit named like an assumption becomes that assumption.

A secret target is never read.
"""

from typing import Any

from inglenook.campaign.sessions import SessionEnded
from inglenook.campaign.state import CampaignState
from inglenook.core.events import Event
from inglenook.games.endure.lab.assumptions import MEAL_PERCENT, TRAITS, price_of_certainty
from inglenook.games.endure.rules.goals import GoalPaid
from inglenook.games.endure.rules.rests import Rested
from inglenook.games.endure.rules.rolling import Rolled
from inglenook.games.endure.rules.state import State
from inglenook.games.endure.rules.temporary_traits import Wounded
from inglenook.lab.game_lab import ATTENDANCE, Changes, Habit, Measure, Tuner
from inglenook.lab.tally import Tally

_LEAST_SLEEP_PERCENT = 15

HABITS = ATTENDANCE | {
    "tests": Habit(Measure("Tests for each survivor")),
    "passed": Habit(Measure("Tests passed", share=True)),
    "endurance": Habit(Measure("Endurance left as a session ends")),
    "spent": Habit(Measure("Points spent on a test")),
    "spending": Habit(Measure("Spent, of what would make a test certain", share=True)),
    "difficulty": Habit(Measure("Open targets, from all easy to all difficult", share=True)),
    "relevance": Habit(Measure("Helping dice, of a possible three", share=True)),
    "obstacles": Habit(Measure("Obstacles in a test")),
    "rest_every": Habit(Measure("Tests for each night’s sleep"), if_never=1000),
    "rest_percent": Habit(Measure("Endurance that a sleep restores", share=True), scale=100),
    "meals": Habit(Measure("Smaller rests for each test, in meals")),
    "goals": Habit(Measure("Goals fulfilled for each test")),
    "wounds": Habit(Measure("First wounds for each failure")),
}

WHAT_IFS: dict[str, Changes] = {
    "Survivors start with 20 Endurance": {"starting_endurance": 20},
    "Survivors start with 40 Endurance": {"starting_endurance": 40},
    "Equalling the target passes": {"equal_succeeds": True},
    "Equalling the target fails": {"equal_succeeds": False},
    "Targets are secret": {"targets": "secret"},
    "Targets are open": {"targets": "open"},
    "A goal restores a fifth": {"goal_percent": 20},
    "A goal restores a tenth": {"goal_percent": 10},
}


def observe(campaign: CampaignState, event: Event[Any], tally: Tally) -> None:
    state: State = campaign.game_state
    match event:
        case Rolled():
            _rolled(state, event, tally)
        case Rested():
            _rested(state, event, tally)
        case GoalPaid(broken=False):
            tally.add("goals", 1, per=0)
        case Wounded(survivor=id) if not state.survivors[id].wounds:
            tally.add("wounds", 1, per=0)
        case SessionEnded():
            came = campaign.session_state.attended | campaign.session_state.present
            playing = {each.seat for each in state.survivors.values()} & came
            tally.add("tests", 0, per=len(playing))
            for survivor in state.living:
                if survivor.seat in came:
                    tally.add("endurance", survivor.endurance.points)


def _rolled(state: State, roll: Rolled, tally: Tally) -> None:
    test, settings = state.tests[roll.test], state.settings
    survivor, spent = state.survivors[test.survivor], sum(roll.spent.values())
    tally.add("tests", 1, per=0)
    tally.add("passed", roll.success)
    tally.add("spent", spent)
    tally.add("relevance", min(len(roll.helping), TRAITS), per=TRAITS)
    tally.add("rest_every", 1, per=0)
    tally.add("meals", 0, per=settings.share(MEAL_PERCENT))
    tally.add("goals", 0)
    tally.add("wounds", 0, per=not roll.success and not survivor.wounds)

    feared = settings.difficult if test.secret else test.must_have_target()
    if 0 < (price := price_of_certainty(settings, feared)) <= survivor.endurance.points:
        tally.add("spending", min(spent, price), per=price)
    # Under a static target, obstacles and difficulty cannot be told apart.
    if settings.targets != "static":
        tally.add("obstacles", len(test.obstacles))
        if not test.secret:
            easy, medium, _ = settings.preset_targets.values()
            tally.add("difficulty", (feared > easy) + (feared > medium), per=2)


def _rested(state: State, rest: Rested, tally: Tally) -> None:
    settings = state.settings
    points = _offered(state, rest)
    for gains in rest.gains.values():
        size = points or sum(gains.values())
        if size < settings.share(_LEAST_SLEEP_PERCENT):
            tally.add("meals", size, per=0)
            continue
        tally.add("rest_every", 0)
        if points:
            most = settings.starting_endurance
            tally.add("rest_percent", min(points, most), per=most)


def _offered(state: State, rest: Rested) -> int | None:
    """A rest's points. The log has only what was gained, which a full pool cuts short."""
    for id, gains in rest.gains.items():
        pools = state.survivors[id].pools.values()
        if sum(gains.values()) < sum(pool.maximum - pool.points for pool in pools):
            return sum(gains.values())
    presets = (each for each in state.settings.rests if each.name == rest.kind)
    return next((state.settings.share(preset.percent) for preset in presets), None)


TUNER = Tuner(
    lambda players: observe, HABITS, WHAT_IFS, ("passed", "spent", "empty", "rest_wasted")
)
