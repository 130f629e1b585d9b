from functools import cache

import pytest

from inglenook.games.endure.lab.assumptions import Assumptions, situations
from inglenook.games.endure.lab.bots import by_habit, play_campaign
from inglenook.games.endure.lab.yardstick import Yardstick
from inglenook.games.endure.rules.house_rules import Settings
from inglenook.lab.tally import Totals

MEDIUM = [points / 6 for points in range(7)]


def played(measure, settings, assumed, campaigns=20, sessions=5):
    totals = Totals()
    for seed in range(campaigns):
        totals.add(play_campaign(settings, assumed, sessions, seed))
    return totals.sums[measure, None].estimate()


@pytest.mark.parametrize(
    ("style", "points", "fullness", "spend"),
    [
        ("miser", 40, 1, 0),
        ("steady", 40, 1, 4),
        ("steady", 3, 0.1, 0),
        ("bold", 40, 1, 6),
        ("bold", 3, 0.1, 3),
        ("thrifty", 40, 1, 6),
        ("thrifty", 8, 0.2, 0),
    ],
)
def test_each_style_spends_as_it_says_on_a_medium_test(style, points, fullness, spend):
    assert by_habit(style, MEDIUM, points, fullness) == spend


def test_a_bot_cannot_tell_one_secret_target_from_another():
    kinds, weights = situations(Settings(targets="secret"), Assumptions())
    plain = [kind for kind in kinds if not (kind.traits or kind.fault or kind.obstacles)]
    assert {kind.target for kind in plain} == {4, 6, 8}
    assert len({kind.chances[0] for kind in plain}) == 1
    assert sum(weights) == pytest.approx(1)


def test_the_yardstick_equals_trying_every_spend():
    settings = Settings(starting_endurance=6)
    assumed = Assumptions(
        tests=3, rest_every=2, rest_percent=50, meals=0.5, goals=0.3, skill=2, skill_use=0.4
    )

    @cache
    def recovered(test, wounds, endurance, skill):
        """A meal of 1 follows the first test, and a sleep of 3 the second."""
        if test == 3:
            return 0
        points, wounds = (1, wounds) if test == 1 else (3, 0)
        return sum(
            chance * best(test, wounds, min(4, e + points), min(4, skill + max(0, e + points - 4)))
            for chance, e in [(0.7, endurance), (0.3, min(4, endurance + 1))]
        )

    @cache
    def worth(chance, test, wounds, *left):
        unchanged, wounded = (recovered(test + 1, each, *left) for each in (wounds, 1))
        return chance * (1 + unchanged) + (1 - chance) * (0.75 * unchanged + 0.25 * wounded)

    @cache
    def best(test, wounds, endurance, skill):
        return sum(
            weight
            * max(
                worth(chances[min(e + s, len(chances) - 1)], test, wounds, endurance - e, skill - s)
                for e in range(endurance + 1)
                for s in range(skill * kind.skilled + 1)
                if not e or s == skill * kind.skilled
            )
            for kind, weight in zip(*situations(settings, assumed), strict=True)
            for chances in [kind.chances[-wounds]]
        )

    assert Yardstick(settings, assumed, 1).share_passed == pytest.approx(best(0, 0, 4, 4) / 3)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("settings", "skill"),
    [
        (Settings(), 0),
        (Settings(starting_endurance=20, targets="secret", equal_succeeds=True), 8),
        (Settings(targets="static"), 15),
    ],
)
def test_best_play_through_the_real_rules_passes_what_the_yardstick_predicts(settings, skill):
    assumed = Assumptions(style="best", skill=skill)
    found = played("passed", settings, assumed, campaigns=40)
    predicted = Yardstick(settings, assumed, 5).share_passed
    assert found.mean == pytest.approx(predicted, abs=1.5 * (found.high - found.mean))
    assert found.high - found.low < 0.05


@pytest.mark.sampled
@pytest.mark.parametrize("style", ["miser", "thrifty", "steady", "bold"])
def test_no_habit_beats_the_yardstick(style):
    assumed = Assumptions(style=style)
    assert (
        played("passed", Settings(), assumed).low < Yardstick(Settings(), assumed, 5).share_passed
    )


@pytest.mark.sweep
def test_a_rest_lasts_as_many_tests_as_its_points_pay_for():
    assumed = Assumptions(rest_every=0, meals=0, goals=0)
    lasts, spent = (played(m, Settings(), assumed, 5, 20) for m in ("lasts_per_rest", "spent"))
    assert lasts.mean == pytest.approx(10 / spent.mean, rel=0.05)


def test_a_one_shot_starts_afresh_every_session():
    bold = Assumptions(style="bold", one_shot=True, rest_every=1000, meals=0, goals=0)
    assert played("passed", Settings(starting_endurance=48), bold, campaigns=2).mean == 1
    assert played("passed", Settings(starting_endurance=20), bold, campaigns=2).mean < 0.8


def test_a_survivor_breaks_only_the_goals_that_they_hold():
    def broken(fate):
        assumed = Assumptions(style="bold", rest_every=1000, broken_goals=fate)
        return 5 * played("goals_broken", Settings(starting_endurance=10), assumed, 1).mean

    assert (broken("never"), broken("lost")) == (0, 2)
    assert broken("replaced") > 2


def test_carried_twists_change_the_next_roll():
    def sums(**changes):
        return play_campaign(Settings(and_but=True), Assumptions(**changes), 2, 1).counts

    assert sums(twists_carry=True)["spent", None] != sums()["spent", None]
