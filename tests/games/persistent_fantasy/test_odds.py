from collections import Counter
from itertools import combinations, combinations_with_replacement, product
from math import factorial, prod, sqrt

import pytest
from hypothesis import assume, given, settings, strategies as st

from inglenook.games.persistent_fantasy import conflict_odds, pairwise_odds
from inglenook.games.persistent_fantasy.rules.conflict import reading
from inglenook.games.persistent_fantasy.rules.conflict.readings import READINGS, read_pairwise
from tests.support.icepool_odds import icepool_odds
from tests.support.rules import refused, vectors


def assert_agrees(odds, tie, successes, within=1e-9):
    assert odds.tie == pytest.approx(tie, abs=within)
    for name, spread in successes.items():
        assert odds.wins[name] == pytest.approx(sum(spread.values()), abs=within)
        for count in {*spread, *odds.successes[name]}:
            found = odds.successes[name].get(count, 0)
            assert found == pytest.approx(spread.get(count, 0), abs=within), (name, count)


def every_roll(pools, sides):
    """Each distinct roll with its chance."""

    def hands(dice):
        for hand in combinations_with_replacement(range(1, sides + 1), dice):
            orders = factorial(dice) / prod(map(factorial, Counter(hand).values()))
            yield hand, orders / sides**dice

    for roll in product(*map(hands, READINGS["core"].dice_to_roll(pools, ()).values())):
        faces, chances = zip(*roll, strict=True)
        yield dict(zip(pools, faces, strict=True)), prod(chances)


def brute_force(pools, allies, sides):
    opposed = reading.opposed_pairs(pools, allies)
    tie, successes = 0, {name: Counter() for name in pools}
    for hands, chance in every_roll(pools, sides):
        result = reading.read(hands, opposed)
        tie += chance * (not result.winners)
        for name, count in result.winners.items():
            successes[name][count] += chance
    return tie, successes


@st.composite
def small_conflicts(draw):
    names = "ABCDE"[: draw(st.integers(2, 5))]
    most = {2: 5, 3: 3, 4: 2, 5: 2}[len(names)]
    pools = {name: draw(st.integers(len(names) > 3, most)) for name in names}
    allies = [pair for pair in combinations(names, 2) if len(names) > 2 and draw(st.booleans())]
    assume(all(sum(name in pair for pair in allies) < len(names) - 1 for name in names))
    return pools, allies, draw(st.integers(2, 3 if len(names) > 3 else 4))


@pytest.mark.parametrize("case", vectors("conflict-odds"), ids=lambda case: str(case["pools"]))
def test_the_known_answers_come_out(case):
    odds = conflict_odds(case["pools"], case["allies"], case["sides"])
    expected = {
        name: {int(count): chance for count, chance in spread.items()}
        for name, spread in case["expect"]["successes"].items()
    }
    assert (odds.method, odds.error) == ("exact", 0)
    assert_agrees(odds, case["expect"]["tie"], expected, within=1e-12)
    assert all(odds.successes[name].keys() == expected[name].keys() for name in expected)


@settings(max_examples=60)
@given(small_conflicts())
def test_any_small_conflict_agrees_with_reading_every_roll(conflict):
    assert_agrees(conflict_odds(*conflict), *brute_force(*conflict))


@pytest.mark.parametrize(
    "conflict",
    [
        (dict.fromkeys("ABCDEFGHIJ", 1), ["ABC", "CD"], 2),
        ({"A": 70, "B": 1, "C": 1}, ["AB"], 2),
        ({"A": 0, "B": 2, "C": 2, "D": 2, "E": 2}, ["AB"], 2),
    ],
    ids=str,
)
def test_pools_of_one_die_among_many_are_exact_to_rounding(conflict):
    assert_agrees(conflict_odds(*conflict), *brute_force(*conflict), within=1e-12)


@pytest.mark.sweep
@settings(max_examples=40)
@given(small_conflicts())
def test_a_side_wins_when_no_opponent_does(conflict):
    pools, allies, sides = conflict
    opposed, expected = reading.opposed_pairs(pools, allies), dict.fromkeys(pools, 0)
    for hands, chance in every_roll(pools, sides):
        winners = reading.read(hands, opposed).winners.keys()
        for name in pools if winners else ():
            expected[name] += chance * winners.isdisjoint(reading.opponents(name, opposed))
    assert conflict_odds(*conflict).side_wins == pytest.approx(expected, abs=1e-9)


@pytest.mark.sampled
@pytest.mark.parametrize(
    "conflict",
    [
        ({"A": 12, "B": 11}, [], 6),
        ({"A": 7, "B": 7}, [], 12),
        ({"A": 60, "B": 3}, [], 4),
        ({"A": 5, "B": 4, "C": 3}, [], 6),
        ({"A": 4, "B": 3, "C": 5}, ["AB"], 6),
        ({"A": 3, "B": 2, "C": 3, "D": 2}, ["AB", "BC", "CD"], 6),
    ],
    ids=str,
)
def test_larger_conflicts_agree_with_icepool(conflict):
    assert_agrees(conflict_odds(*conflict), *icepool_odds(*conflict))


@pytest.mark.parametrize(("characters", "dice"), [(2, 60), (4, 10), (5, 6)])
def test_the_largest_promised_conflicts_are_exact_and_add_up(characters, dice):
    odds = conflict_odds(dict.fromkeys("ABCDE"[:characters], dice), sides=12)
    assert odds.method == "exact"
    assert odds.tie + sum(odds.wins.values()) == pytest.approx(1, abs=1e-11)


def test_unequal_pools_never_tie():
    assert conflict_odds({"A": 8, "B": 6}).tie == 0


@pytest.mark.sweep
def test_sampled_odds_say_so_and_stay_within_their_error():
    conflict = {"A": 9, "B": 8, "C": 10, "D": 7}, ["AB", "BC"]
    exact, sampled = conflict_odds(*conflict), conflict_odds(*conflict, seconds=0.05)
    assert (exact.method, sampled.method) == ("exact", "sampled")
    assert sampled.error == pytest.approx(0.98 / sqrt(sampled.samples))
    assert_agrees(sampled, exact.tie, exact.successes, within=1.5 * sampled.error)
    assert sampled.side_wins == pytest.approx(exact.side_wins, abs=1.5 * sampled.error)
    assert sampled == conflict_odds(*conflict, seconds=0.05)


def test_sampling_counts_ties():
    odds = conflict_odds({"A": 1, "B": 1}, sides=2, seconds=0)
    assert odds.method == "sampled"
    assert odds.tie == pytest.approx(0.5, abs=1.5 * odds.error)


def test_the_largest_legal_conflict_gets_an_answer():
    pools = {f"mob {number}": 500 * bool(number) for number in range(20)}
    odds = conflict_odds(pools, sides=100, seconds=0.2)
    assert odds.method == "sampled"
    assert sum(odds.wins.values()) == pytest.approx(1)


def test_pairwise_odds_agree_with_reading_every_roll_pair_by_pair():
    pools, allies = {"A": 0, "B": 2, "C": 1, "D": 1}, ["CD"]
    opposed = reading.opposed_pairs(pools, allies)
    expected = {pair: {None: Counter(), **{name: Counter() for name in pair}} for pair in opposed}
    for hands, chance in every_roll(pools, 3):
        for pair, winner, successes in read_pairwise(hands, opposed):
            expected[pair][winner][successes] += chance
    pairs = pairwise_odds(pools, allies, 3)
    assert list(pairs) == opposed
    for pair, odds in pairs.items():
        assert_agrees(odds, expected[pair].pop(None)[0], expected[pair])


@pytest.mark.parametrize("ask", [conflict_odds, pairwise_odds])
@pytest.mark.parametrize(
    ("conflict", "code", "saying"),
    [
        (({"A": 3},), "wrong_number_of_characters", "2 to 20"),
        (({"A": 3, "B": -1},), "bad_pool", "0 to 500"),
        (({"A": 3, "B": 501},), "bad_pool", "B has 501"),
        (({"A": 3, "B": 2.5},), "bad_pool", "whole number"),
        (({"A": 3, "B": 2}, [], 1), "no_such_die", "2 to 100"),
        (({"A": 3, "B": 2}, ["AB"]), "no_opponent", "needs an opponent"),
        (({"A": 3, "B": 2}, ["AZ"]), "not_in_conflict", "A and B"),
    ],
)
def test_impossible_conflicts_are_refused(ask, conflict, code, saying):
    with refused(code, saying):
        ask(*conflict)
