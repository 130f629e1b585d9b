"""Between two, the successes are the winner's lead in dice rolled so far when it is broken."""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from inglenook.games.persistent_fantasy.odds.exact.weights import (
    one_face,
    powers_of_roots,
    whole_roll,
)
from inglenook.games.persistent_fantasy.odds.question import Chances, Question, Solution


def duel(question: Question) -> Solution:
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
