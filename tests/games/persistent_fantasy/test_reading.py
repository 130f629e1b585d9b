from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, strategies as st

from inglenook.games.persistent_fantasy.rules.conflict.reading import (
    cancellations,
    opposed_pairs,
    read,
)
from inglenook.games.persistent_fantasy.rules.conflict.readings import READINGS, read_pairwise
from tests.support.rules import refused, vectors

hand = st.lists(st.integers(1, 4), min_size=1, max_size=7)


@st.composite
def rolls(draw):
    names = "ABCDE"[: draw(st.integers(2, 5))]
    opposed = draw(st.lists(st.sampled_from(list(combinations(names, 2))), min_size=1, unique=True))
    return {name: draw(hand) for name in names if any(name in p for p in opposed)}, opposed


def step_by_step(hands, opposed):
    """The rule as it is played with real dice."""
    left = {name: sorted(faces, reverse=True) for name, faces in hands.items()}
    while matches := [face for a, b in opposed for face in left[a] if face in left[b]]:
        for faces in left.values():
            if matches[0] in faces:
                faces.remove(matches[0])
    winners = {}
    for name, faces in left.items():
        if faces and faces[0] == max(face for other in left.values() for face in other):
            against = [
                f for pair in opposed if name in pair for o in pair if o != name for f in left[o]
            ]
            winners[name] = len([face for face in faces if all(face > f for f in against)])
    return winners, {name: tuple(faces) for name, faces in left.items()}


@pytest.mark.parametrize("case", vectors("conflicts"), ids=lambda case: case["about"])
def test_known_rolls_are_read_rightly(case):
    result = read(case["hands"], opposed_pairs(case["hands"], case["allies"]))
    remaining = {name: list(faces) for name, faces in result.remaining.items()}
    found = {"tie": not result.winners, "winners": result.winners, "remaining": remaining}
    assert found == case["expect"]


@given(rolls())
def test_reading_is_the_rule_played_step_by_step(roll):
    assert read(*roll) == step_by_step(*roll)


@given(rolls())
def test_the_cancellations_shown_leave_the_dice_that_are_read(roll):
    left = {name: Counter(faces) for name, faces in roll[0].items()}
    for face, _, dropped in cancellations(*roll):
        for name, count in dropped.items():
            left[name][face] -= count
    assert left == {name: Counter(faces) for name, faces in read(*roll).remaining.items()}


@given(rolls())
def test_winners_are_allies_and_each_has_a_success(roll):
    winners = read(*roll).winners
    assert all(winners.values())
    assert not any(a in winners and b in winners for a, b in roll[1])


@given(hand, hand)
def test_with_two_characters_the_pairwise_reading_is_the_core_rule(a, b):
    [pair] = read_pairwise({"A": a, "B": b}, [("A", "B")])
    winners, _ = step_by_step({"A": a, "B": b}, [("A", "B")])
    assert winners == ({pair.winner: pair.successes} if pair.winner else {})
    assert (pair.winner == "A") == (sorted(a, reverse=True) > sorted(b, reverse=True))


def test_a_fireball_is_one_hand_against_each_target():
    hands = {"mage": [5, 4], "orc": [3], "troll": [6, 4], "twin": [4, 5]}
    assert read_pairwise(hands, opposed_pairs(hands, [["orc", "troll", "twin"]])) == [
        (("mage", "orc"), "mage", 2),
        (("mage", "troll"), "troll", 1),
        (("mage", "twin"), None, 0),
    ]


def test_cancellation_names_the_match_and_what_each_dropped():
    hands = {"A": [6, 6, 2], "B": [6, 3, 2], "C": [6, 6, 6, 3]}
    assert cancellations(hands, opposed_pairs(hands, [["A", "B"]])) == [
        (6, ("A", "C"), {"A": 2, "B": 1, "C": 2}),
        (3, ("B", "C"), {"B": 1, "C": 1}),
    ]


def test_empty_pools_become_one_die_and_the_others_double_once():
    assert READINGS["core"].dice_to_roll({"A": 0, "B": 0, "C": 3}, ()) == {"A": 1, "B": 1, "C": 6}
    assert READINGS["core"].dice_to_roll({"A": 1, "B": 3}, ()) == {"A": 1, "B": 3}


def test_sides_that_make_no_conflict_are_refused():
    with refused("no_opponent", "A is allied with everyone"):
        opposed_pairs("ABC", ["AB", "AC"])
    with refused("not_in_conflict", "'Z'"):
        opposed_pairs("AB", ["AZ"])
    with refused("wrong_number_of_characters"):
        opposed_pairs("A")
