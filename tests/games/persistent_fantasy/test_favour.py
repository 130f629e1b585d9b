import pytest

from inglenook.games.persistent_fantasy import conflict_odds, pairwise_odds
from inglenook.games.persistent_fantasy.odds.at_table import who_is_favoured
from inglenook.games.persistent_fantasy.rules.conflict.reading import opposed_pairs
from inglenook.games.persistent_fantasy.rules.conflict.readings import READINGS

NAMES = {"A": "Moh", "B": "Ivo", "C": "the mob"}


@pytest.mark.parametrize(
    ("pools", "allies", "verdict"),
    [
        ({"A": 5, "B": 5}, [], "Too close to call."),
        ({"A": 8, "B": 6}, [], "The odds slightly favour Moh."),
        ({"A": 3, "B": 6}, [], "The odds favour Ivo."),
        ({"A": 0, "B": 4}, [], "The odds heavily favour Ivo."),
        ({"A": 6, "B": 6, "C": 1}, [], "Too close to call."),
        ({"A": 4, "B": 4, "C": 5}, ["AB"], "The odds slightly favour Moh and Ivo."),
    ],
)
def test_the_likeliest_side_is_favoured(pools, allies, verdict):
    odds = conflict_odds(pools, allies)
    answers, opposed = {tuple(pools): odds}, opposed_pairs(pools, allies)
    assert who_is_favoured(READINGS["core"], answers, opposed, NAMES) == verdict


def test_pairwise_each_pair_has_its_own_favourite():
    pairs = pairwise_odds({"A": 8, "B": 2, "C": 4}, ["AB"])
    verdict = who_is_favoured(READINGS["pairwise"], pairs, list(pairs), NAMES)
    assert verdict == "The odds favour Moh over the mob; the mob over Ivo."
