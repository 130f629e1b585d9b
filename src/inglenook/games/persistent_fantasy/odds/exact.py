"""Exact odds, by generating functions over dice counts.

Cancellation is decided face by face. If each character's count of each face were an independent
Poisson number, faces would be independent too, and fixing the totals afterwards gives real dice.
So each kind of face is a table of weights by everyone's dice, and faces in a row multiply as
polynomials do. From the top face down, a character wins with some blank faces, on which nobody
keeps a die, then one on which they do, then more until an opponent keeps one. Below that anything
may fall.

Every table holds probabilities, so nothing overflows and rounding stays near 1e-15.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from math import exp, lgamma, log, prod
from typing import Any

import numpy as np
from numpy.fft import irfft
from numpy.typing import NDArray

from inglenook.games.persistent_fantasy.odds.question import Chances, Counts, Question, Solution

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


def poisson(mean: float, counts: Iterable[int]) -> list[float]:
    return [exp(count * log(mean) - mean - lgamma(count + 1)) for count in counts]


def one_face(question: Question) -> list[Chances]:
    """By character, the weight of holding 0, 1, 2... dice of a face."""
    return [np.array(poisson(dice / question.sides, range(dice + 1))) for dice in question.pools]


def whole_roll(question: Question) -> float:
    """The weight of everyone rolling exactly their pool. Any other over this is a chance."""
    return prod(poisson(dice, [dice])[0] for dice in question.pools)


def powers_of_roots(roots: int, powers: int, period: int) -> NDArray[np.complex128]:
    """A Fourier transform's matrix. Axes are short, so it beats the FFT."""
    circle = np.exp(-2j * np.pi / period * np.arange(period))
    return np.asarray(circle.take(np.arange(roots)[:, None] * np.arange(powers) % period))


def duel(question: Question) -> Solution:
    """The successes are the winner's lead in dice rolled so far when it is broken."""
    (first, second), sides, total = one_face(question), question.sides, whole_roll(question)
    one = _by_successes(first, second, sides) / total
    if len(first) == len(second):
        other, tie = one, reduce(np.convolve, [first * second] * sides)[len(first) - 1] / total
    else:
        other, tie = _by_successes(second, first, sides) / total, 0.0
    return Solution(float(tie), [one, other], [float(one.sum()), float(other.sum())])


def _by_successes(own: Chances, foe: Chances, sides: int) -> Chances:
    """Tables have a row for each count of one's own dice, and a column for the foe's."""
    face = own[:, None] * foe
    lead = np.arange(len(own))[:, None] - np.arange(len(foe))
    unbeaten = face * (lead >= 0)
    # The last 0, 1, 2... faces of a roll, when the foe keeps a die of the first of them.
    endings = [np.zeros(face.shape), face - unbeaten]
    endings[0][0, 0] = 1
    more_own, more_foes = _adding(own).T, _adding(foe)
    while len(endings) < sides:
        endings.append(more_own @ endings[-1] @ more_foes)
    # Reversed, a table by the dice that remain is one by the dice rolled so far.
    weights = sum(run * endings.pop()[::-1, ::-1] for run in _runs(unbeaten, sides))
    return np.asarray(np.bincount(np.maximum(lead, 0).ravel(), np.ravel(weights))[1:], np.float64)


def _adding(weights: Chances) -> Chances:
    """The matrix that adds one character's dice of a face to a count."""
    more = np.arange(len(weights)) - np.arange(len(weights))[:, None]
    return np.asarray(weights[more] * (more >= 0))


def _runs(face: Chances, most: int) -> Iterator[Chances]:
    """1, 2, 3... such faces in a row. The transform is padded, so that no count wraps round."""
    left, right = (powers_of_roots(2 * size - 1, size, 2 * size - 1) for size in face.shape)
    spectrum = left @ face @ right.T / (len(left) * len(right))
    left_back, right_back = left.conj().T, right.conj()
    run = face
    yield run
    for _ in range(most - 1):
        run = (left_back @ (left @ run @ right.T * spectrum) @ right_back).real
        yield run


Values = NDArray[Any]
"""Of one table or of a stack of them, by turn and by point."""

_NEGLIGIBLE = 1e-16
_MOST_WRAPS = 12
"""Of one pool. Even for a single die, more would weigh less than 1e-25."""


def turns_needed(pools: Sequence[int]) -> int:
    """The fewest wraps, of all the pools together, that weigh nothing beside none."""
    each = (poisson(dice, range(dice, _MOST_WRAPS * (dice + 1), dice + 1)) for dice in pools)
    by_wraps = reduce(np.convolve, map(np.array, each))
    return int(np.count_nonzero(by_wraps > _NEGLIGIBLE * by_wraps[0]))


class Points:
    """Multiplying tables of dice counts by their values at points on the unit circle.

    A table is a polynomial with a variable for each character, whose power counts their dice. With
    one point for each cell, a product's powers wrap round once they pass the pool. Turning all the
    points so that each wrap gains the same phase, and averaging over `turns` such phases, cancels
    every term with 1 to `turns - 1` wraps. Those with more are rolls of so many dice that their
    Poisson weight is below rounding. So a product of any length needs no transform back.

    This holds the points of some of the turns. A table's cells are in one row, as from `ravel`.
    """

    def __init__(self, pools: Sequence[int], some: range, turns: int) -> None:
        sizes = [dice + 1 for dice in pools]
        wraps = reduce(np.add.outer, (np.arange(size) / size for size in sizes)).ravel()
        self._phases = np.exp(-2j * np.pi / turns * np.array(some)[:, None] * wraps)
        self._matrices = [powers_of_roots(size, size, size) for size in sizes]
        corner = reduce(np.multiply.outer, (matrix[-1] for matrix in self._matrices)).ravel()
        self._probe = (self._phases[:, -1:] * corner).conj().ravel() / (turns * len(wraps))

    def values(self, tables: NDArray[Any]) -> Values:
        values = turned = tables[..., None, :] * self._phases
        # Each product moves the first axis to the end, so the axes finish in their own order.
        for matrix in self._matrices:
            values = values.reshape(prod(turned.shape[:-1]), len(matrix), -1)
            values = values.swapaxes(1, 2) @ matrix
        return np.asarray(values).reshape(turned.shape)

    def last_cell(self, values: Values) -> Any:
        """These turns' share of the weight of everyone having rolled exactly their pool."""
        return values.reshape(*values.shape[:-2], -1) @ self._probe


_CELLS_IN_CACHE = 2**14


def melee(question: Question) -> Solution:
    """Among three or more, a whole roll is one formula in the kinds of face, at many points."""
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
