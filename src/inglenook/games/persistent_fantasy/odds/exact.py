"""Exact odds, by convolution over dice counts.

Cancellation is decided face by face. If each character's count of each face were an independent
Poisson number, faces would be independent too, and fixing the totals afterwards gives real dice.
So a table indexed by everyone's dice so far is carried from the top face down, with one
convolution for each face. A character wins with a run of faces on which nobody keeps a die, then
one on which they do, then more until an opponent keeps one; below that anything may fall.

Every table holds probabilities, so nothing overflows and rounding stays near 1e-14.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from math import lgamma, log, prod
from typing import Any

import numpy as np
from numpy.fft import irfft
from numpy.typing import NDArray

from inglenook.games.persistent_fantasy.odds.question import Answer, Chances, Counts, Question

Tables = NDArray[Any]
"""A stack of tables, each with one axis for every character."""

_ROUNDING = 1e-13
_CELLS_IN_CACHE = 2**15
_MOST_SPECTRUM_CELLS = 1_200_000
_MOST_KEPT_CELLS = 2_000_000


def fits_in_memory(question: Question) -> bool:
    kept = question.sides * prod(dice + 1 for dice in question.pools)
    return _spectrum_cells(question) <= _MOST_SPECTRUM_CELLS and kept <= _MOST_KEPT_CELLS


def predicted_seconds(question: Question) -> float:
    """From the sizes alone, so that a question is always answered by the same method."""
    pools = question.pools
    distinct = {question.twin(character) for character in range(len(pools))}
    passes = 1 + sum(1 if len(pools) == 2 else pools[c] // 2 + 1 for c in distinct)
    each = _spectrum_cells(question) * (20 + 0.7 * max(pools)) * 1e-9 + 20e-6
    return passes * (question.sides + 1) * each


def _spectrum_cells(question: Question) -> int:
    return prod(2 * dice + 1 for dice in question.pools)


def exact_answer(question: Question) -> Answer:
    faces = _Faces(question)
    found: dict[int, Chances] = {}
    side_wins: dict[int, float] = {}
    twins = [question.twin(character) for character in range(len(question.pools))]
    for character in set(twins):
        weights = faces.duel(character) if len(twins) == 2 else faces.melee(character)
        found[character] = _without_rounding(weights[1:] / faces.total)
        side_wins[character] = float(found[character].sum())
        if len(question.opponents[character]) < len(twins) - 1:
            lost_or_tied = (weights[0] + faces.beaten_at_once(character)) / faces.total
            side_wins[character] = max(side_wins[character], 1 - float(lost_or_tied))
    tie = _without_rounding(np.array([faces.tie() / faces.total]))
    return Answer(float(tie[0]), [found[t] for t in twins], [side_wins[t] for t in twins])


def _without_rounding(chances: Chances) -> Chances:
    return np.where(chances > _ROUNDING, chances, 0.0)


def _poisson(mean: float, counts: Iterable[int]) -> Chances:
    return np.exp([count * log(mean) - mean - lgamma(count + 1) for count in counts])


def _along_each_axis(tables: Tables, matrices: Sequence[Tables]) -> Tables:
    """Each product moves the first axis to the end, so the axes finish in their own order."""
    stack = len(tables)
    for matrix in matrices:
        tables = tables.reshape(stack, len(matrix), -1).swapaxes(1, 2) @ matrix
    return tables.reshape(stack, *(matrix.shape[1] for matrix in matrices))


def _turns(rows: int, columns: int, period: int) -> Tables:
    roots: Tables = np.exp(-2j * np.pi / period * np.arange(period))
    return roots.take(np.outer(np.arange(rows), np.arange(columns)) % period)


class _Faces:
    def __init__(self, question: Question) -> None:
        self.question = question
        pools, sides = question.pools, question.sides
        weights = [_poisson(dice / sides, range(dice + 1)) for dice in pools]
        self.total = prod(float(_poisson(dice, [dice])[0]) for dice in pools)
        self.weight: Chances = reduce(np.multiply.outer, weights)
        self.held: list[Counts] = list(np.indices(self.weight.shape, np.int16, sparse=True))
        self.kept = question.remainders(self.held)

        # Axes are short and half of each is padding, so a matrix beats the FFT.
        self.forward = [_turns(dice + 1, 2 * dice + 1, 2 * dice + 1) for dice in pools]
        self.backward = [matrix.conj().T / matrix.shape[1] for matrix in self.forward]
        self.any_face = [
            np.triu(row[np.arange(len(row)) - np.arange(len(row))[:, None]]) for row in weights
        ]

        self.blank = self.weight * (reduce(np.maximum, self.kept) == 0)
        """A face on which nobody keeps a die."""

    def tie(self) -> float:
        """The weight of nothing but blank faces."""
        if self.blank.ndim > 2:
            return float(deque(self._runs(self.blank), maxlen=1)[0].flat[-1])
        if len(set(self.question.pools)) > 1:
            return 0.0
        run = face = self.blank.diagonal()
        for _ in range(self.question.sides - 1):
            run = np.convolve(run, face)[: len(face)]
        return float(run[-1])

    def duel(self, character: int) -> Chances:
        """Weights by successes. Between two, a lead in dice rolled so far is the successes."""
        unbeaten, endings = self._until_beaten(character)
        runs = self._runs(self.weight * unbeaten)
        weights = sum(run * ending for run, ending in zip(runs, endings, strict=True))
        lead = np.maximum(self.held[character] - self.held[1 - character], 0)
        return np.asarray(np.bincount(lead.ravel(), np.ravel(weights)), np.float64)

    def melee(self, character: int) -> Chances:
        """Weights by successes, as a polynomial that is found from its values at roots of 1."""
        unbeaten, endings = self._until_beaten(character)
        face, kept = self.weight * unbeaten, self.kept[character]
        # A face on which only an ally keeps a die carries a lead on, but cannot start one.
        false_starts = self._after_blanks(face * (kept == 0) - self.blank)

        period = self.question.pools[character] + 1
        powers = _turns(period // 2 + 1, period, period)
        values = np.zeros(len(powers), complex)
        together = max(1, _CELLS_IN_CACHE // _spectrum_cells(self.question))
        for first in range(0, len(powers), together):
            some = slice(first, first + together)
            run = face * powers[some][:, kept]
            spectrum = _along_each_axis(run, self.forward)
            for passed, ending in enumerate(endings):
                if passed:
                    run = self._convolve(run, spectrum)
                if false_starts:
                    run -= false_starts[passed]
                values[some] += np.einsum("ij,j->i", run.reshape(len(run), -1), ending.ravel())
        return irfft(values, period)

    def beaten_at_once(self, character: int) -> float:
        """The weight of an opponent keeping a die of the top face. `melee` leaves it out."""
        _, endings = self._until_beaten(character)
        return float(_along_each_axis(np.flip(endings[0])[None], self.any_face).flat[-1])

    def _until_beaten(self, character: int) -> tuple[NDArray[np.bool_], list[Chances]]:
        """The faces on which no opponent keeps a die; and after 1, 2, 3... of those, the weight of
        finishing the roll with a face on which one does, by the dice rolled before it."""
        unbeaten = self.question.most(self.kept, character) == 0
        nothing_left = np.zeros_like(self.weight)
        nothing_left.flat[0] = 1
        rests = [nothing_left, self.weight * ~unbeaten]
        while len(rests) < self.question.sides:
            rests.append(_along_each_axis(rests[-1][None], self.any_face)[0])
        return unbeaten, [np.ascontiguousarray(np.flip(rest)) for rest in reversed(rests)]

    def _after_blanks(self, face: Chances) -> list[Chances]:
        """This face after 0, 1, 2... blank ones. Nothing, if it cannot fall."""
        if not face.any():
            return []
        return list(self._runs(self.blank, first=face))

    def _runs(self, face: Chances, first: Chances | None = None) -> Iterator[Chances]:
        """1, 2, 3... such faces in a row, up to all the sides of the die."""
        spectrum = _along_each_axis(face[None], self.forward)
        run = face if first is None else first
        yield run
        for _ in range(self.question.sides - 1):
            run = self._convolve(run[None], spectrum)[0].real.copy()
            yield run

    def _convolve(self, tables: Tables, spectrum: Tables) -> Tables:
        product = _along_each_axis(tables, self.forward)
        product *= spectrum
        return _along_each_axis(product, self.backward)
