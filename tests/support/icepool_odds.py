"""The same odds from icepool, the peer for tests and benchmarks."""

from collections import Counter
from itertools import combinations

import icepool


class Duel(icepool.MultisetEvaluator):
    """Two characters. The state is A's successes (negative for B's) and whether they are final."""

    def initial_state(self, order, outcomes, *sizes):
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        return 0, False

    def next_state(self, state, order, face, a, b):
        lead, final = state
        if final or lead * (a - b) < 0:
            return lead, True
        return lead + a - b, False

    def final_outcome(self, state, order, outcomes, *sizes):
        return max(state[0], 0), max(-state[0], 0)


class Melee(icepool.MultisetEvaluator):
    """Any sides. The state is everyone's successes, and who can still add to theirs."""

    def __init__(self, opposed):
        self.opposed = opposed

    def initial_state(self, order, outcomes, *sizes):
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        return (0,) * len(sizes), tuple(range(len(sizes)))

    def next_state(self, state, order, face, *held):
        successes, scoring = state
        if not scoring:
            return state
        dropped = max(min(held[a], held[b]) for a, b in self.opposed)
        keepers = [c for c, count in enumerate(held) if count > dropped]
        if not keepers:
            return state
        if not any(successes):
            scoring = keepers
        scoring = tuple(
            c
            for c in scoring
            if not any((c, k) in self.opposed or (k, c) in self.opposed for k in keepers)
        )
        gains = (max(count - dropped, 0) * (c in scoring) for c, count in enumerate(held))
        return tuple(had + gain for had, gain in zip(successes, gains, strict=True)), scoring

    def final_outcome(self, state, order, outcomes, *sizes):
        return state[0]


def icepool_odds(pools, allies=(), sides=6):
    """The chance of a tie, and each character's chance of each number of successes."""
    names = list(pools)
    opposed = frozenset(
        (a, b)
        for a, b in combinations(range(len(names)), 2)
        if not any({names[a], names[b]} <= set(alliance) for alliance in allies)
    )
    evaluator = Duel() if len(names) == 2 else Melee(opposed)
    outcomes = evaluator.evaluate(*(icepool.d(sides).pool(dice) for dice in pools.values()))
    tie, successes = 0.0, {name: Counter() for name in names}
    for outcome, ways in outcomes.items():
        chance = ways / outcomes.denominator()
        tie += chance * (not any(outcome))
        for name, count in zip(names, outcome, strict=True):
            if count:
                successes[name][count] += chance
    return tie, successes
