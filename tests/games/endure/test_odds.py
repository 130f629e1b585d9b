from itertools import product

import pytest

from inglenook.games.endure import chance_of_success
from tests.support.rules import refused, vectors


@pytest.mark.parametrize("case", vectors("test-odds"))
def test_the_odds_match_the_known_answers(case):
    chance = chance_of_success(case["target"], case["dice"], case["spend"])
    assert chance == pytest.approx(case["expect"]["success"], abs=1e-12)


@pytest.mark.parametrize("dice", range(-3, 4))
def test_the_odds_match_counting_every_roll(dice):
    keep = max if dice > 0 else min
    kept = [keep(faces) for faces in product(range(1, 7), repeat=1 + abs(dice))]
    for target, spend, equal in product(range(11), range(11), (False, True)):
        passed = sum(die + spend > target or (equal and die + spend == target) for die in kept)
        assert chance_of_success(target, dice, spend, equal_succeeds=equal) == passed / len(kept)


@pytest.mark.parametrize(
    ("target", "dice", "spend", "cause"),
    [
        (-1, 0, 0, "target"),
        (101, 0, 0, "target"),
        (6.5, 0, 0, "whole number"),
        (6, 10**9, 0, "dice"),
        (6, -501, 0, "dice"),
        (6, 0, -1, "spend"),
        (6, 0, 1001, "spend"),
    ],
)
def test_odds_past_the_limits_are_refused(target, dice, spend, cause):
    with refused("out_of_range", cause):
        chance_of_success(target, dice, spend)
