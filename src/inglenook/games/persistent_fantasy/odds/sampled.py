"""Odds by rolling, for conflicts too large to compute. The same question gets the same answer."""

from math import sqrt

import numpy as np

from inglenook.games.persistent_fantasy.odds.question import Question, Solution

_FEWEST_ROLLS = 100
_MOST_ROLLS = 250_000
_CELLS_AT_ONCE = 2**18


def rolls_within(question: Question, seconds: float) -> int:
    each = len(question.pools) * question.sides * 200e-9
    return int(max(_FEWEST_ROLLS, min(_MOST_ROLLS, seconds / each)))


def margin(rolls: int) -> float:
    """19 times in 20, a sampled chance is this near the true one. Even odds are the worst case."""
    return 1.96 * sqrt(0.25 / rolls)


def sampled_answer(question: Question, rolls: int) -> Solution:
    pools, sides = question.pools, question.sides
    random = np.random.default_rng(0)
    fair = np.full(sides, 1 / sides)
    ties = 0
    side_wins = [0] * len(pools)
    tallies = [np.zeros(dice + 1) for dice in pools]
    together = _CELLS_AT_ONCE // (len(pools) * sides)
    for done in range(0, rolls, together):
        batch = min(together, rolls - done)
        # A row for each face, the highest first, and a column for each roll.
        held = [random.multinomial(dice, fair, batch).T.astype(np.int16, "C") for dice in pools]
        kept = question.remainders(held)
        decided = np.logical_or.accumulate(sum(kept, np.zeros((sides, batch), np.int16)) > 0)
        ties += int(np.count_nonzero(~decided[-1]))
        top = decided.argmax(axis=0), np.arange(batch)
        for character, tally in enumerate(tallies):
            beaten = np.logical_or.accumulate(question.most(kept, character) > 0)
            side_wins[character] += int(np.count_nonzero(decided[-1] & ~beaten[top]))
            successes = (kept[character] * ~beaten).sum(axis=0)
            tally += np.bincount(successes[kept[character][top] > 0], minlength=len(tally))
    spreads = [tally[1:] / rolls for tally in tallies]
    return Solution(ties / rolls, spreads, [wins / rolls for wins in side_wins])
