"""Exact odds, by generating functions over dice counts.

Cancellation is decided face by face. If each character's count of each face were an independent
Poisson number, faces would be independent too, and fixing the totals afterwards gives real dice.
So each kind of face is a table of weights by everyone's dice, and faces in a row multiply as
polynomials do. From the top face down, a character wins with some blank faces, on which nobody
keeps a die, then one on which they do, then more until an opponent keeps one. Below that anything
may fall.

Every table holds probabilities, so nothing overflows and rounding stays near 1e-15.
"""

from math import prod

import numpy as np

from inglenook.games.persistent_fantasy.odds.exact.duel import duel
from inglenook.games.persistent_fantasy.odds.exact.melee import melee
from inglenook.games.persistent_fantasy.odds.exact.points import turns_needed
from inglenook.games.persistent_fantasy.odds.question import Question, Solution

_ROUNDING = 1e-13
_MOST_KEPT_CELLS = 6_000_000
_WORKING_TABLES = 16


def fits_in_memory(question: Question) -> bool:
    return (question.sides + _WORKING_TABLES) * _cells(question) <= _MOST_KEPT_CELLS


def predicted_seconds(question: Question) -> float:
    """From the sizes alone, so that a question is always answered by the same method."""
    pools, sides = question.pools, question.sides
    distinct = set(question.twins())
    if len(pools) == 2:
        passes, nanoseconds = len(distinct) * sides, 80 + 2.8 * max(pools)
    else:
        passes = 2 + sum(pools[character] // 2 + 4 for character in distinct)
        nanoseconds = turns_needed(pools) * (35 + 0.25 * sum(pools) + 3 * sides)
    return passes * (_cells(question) * nanoseconds * 1e-9 + 20e-6)


def _cells(question: Question) -> int:
    return prod(dice + 1 for dice in question.pools)


def exact_answer(question: Question) -> Solution:
    tie, successes, side_wins = duel(question) if len(question.pools) == 2 else melee(question)
    successes = [np.where(chances > _ROUNDING, chances, 0.0) for chances in successes]
    alone = [len(foes) == len(successes) - 1 for foes in question.opponents]
    side_wins = [
        max(float(own.sum()), 0.0 if no_allies else side)
        for own, side, no_allies in zip(successes, side_wins, alone, strict=True)
    ]
    return Solution(tie if tie > _ROUNDING else 0.0, successes, side_wins)
