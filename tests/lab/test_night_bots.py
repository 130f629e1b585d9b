import pytest

from inglenook.games.endure.lab.night import play_night
from inglenook.games.endure.rules.scenario.format import shelf
from inglenook.lab.tally import Totals


def over_the_shelf(style):
    totals = Totals()
    for seed, scenario in enumerate(list(shelf().values()) * 8):
        totals.add(play_night(scenario.text, 3, style, seed))
    return {measure: sums.x / max(sums.n, 1) for (measure, _), sums in totals.sums.items()}


@pytest.mark.sweep
def test_sensible_play_gets_most_out_with_little_left_and_mistakes_do_worse():
    sensible = over_the_shelf("sensible")
    assert 0.4 <= sensible["out"] <= 0.75
    assert sensible["drained"] > 0.5
    assert 12 <= sensible["rolls"] <= 25
    for style in ("never rests", "never scavenges", "spends it all"):
        assert over_the_shelf(style)["out"] < sensible["out"] - 0.05
