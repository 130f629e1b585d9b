"""Among three or more, a whole roll is one formula in the kinds of face, taken at many points."""

from collections.abc import Iterator
from functools import reduce

import numpy as np
from numpy.fft import irfft

from inglenook.games.persistent_fantasy.odds.exact.points import Points, Values, turns_needed
from inglenook.games.persistent_fantasy.odds.exact.weights import (
    one_face,
    powers_of_roots,
    whole_roll,
)
from inglenook.games.persistent_fantasy.odds.question import Chances, Counts, Question, Solution

_CELLS_IN_CACHE = 2**14


def melee(question: Question) -> Solution:
    pools, twins, total = question.pools, question.twins(), whole_roll(question)
    weight = reduce(np.multiply.outer, one_face(question))
    kept = question.remainders(list(np.indices(weight.shape, np.int16).reshape(len(pools), -1)))
    tie, found = 0.0, {character: np.zeros(pools[character] + 1) for character in twins}
    turns = turns_needed(pools)
    for some in _in_batches(turns, weight.size):
        faces = _Faces(question, weight.ravel(), kept, Points(pools, range(turns)[some], turns))
        tie += faces.tie() / total
        for character in found:
            found[character] += faces.by_successes(character) / total
    return Solution(tie, [found[t][1:] for t in twins], [1 - float(found[t][0]) for t in twins])


def _in_batches(count: int, cells: int) -> list[slice]:
    """Of so many things of this size, as many at a time as the processor's cache holds."""
    step = max(1, _CELLS_IN_CACHE // cells)
    return [slice(first, first + step) for first in range(0, count, step)]


class _Faces:
    """The kinds of face, by their values at some of the points."""

    def __init__(
        self, question: Question, weight: Chances, kept: list[Counts], points: Points
    ) -> None:
        self.question, self.weight, self.kept, self.points = question, weight, kept, points
        self.any_face = points.values(weight)
        self.blank = points.values(weight * (reduce(np.maximum, kept) == 0))

    def tie(self) -> float:
        return float(self.points.last_cell(self.blank**self.question.sides).real)

    def by_successes(self, character: int) -> Chances:
        """A polynomial in the successes, which is found from its values at roots of 1.

        In the place of no successes stands the weight of a tie or an opponent's win.
        """
        points, kept = self.points, self.kept[character]
        unbeaten = self.weight * (self.question.most(self.kept, character) == 0)
        # A face on which only an ally keeps a die carries a lead on, but cannot start one.
        keeps_none = points.values(unbeaten * (kept == 0))
        *outside, never_ahead = self._outside_the_lead(self.any_face - points.values(unbeaten))

        period = self.question.pools[character] + 1
        powers = powers_of_roots(period // 2 + 1, period, period)
        found = np.zeros(len(powers), complex)
        for some in _in_batches(len(powers), keeps_none.size):
            face = points.values(unbeaten * powers[some].take(kept, axis=1))
            # Horner's rule: each face but the lead's first either carries it on or lies outside it.
            others = np.ones_like(face)
            for rest in outside:
                others *= face
                others += rest
            found[some] = points.last_cell((face - keeps_none) * others)
        weights = irfft(found, period)
        weights[0] = points.last_cell(never_ahead).real
        return weights

    def _outside_the_lead(self, beaten: Values) -> Iterator[Values]:
        """1, 2, 3... faces: blank ones, then perhaps one that an opponent keeps, and then any."""
        faces, ending = np.ones_like(beaten), beaten
        for _ in range(self.question.sides):
            faces = faces * self.blank + ending
            ending = ending * self.any_face
            yield faces
