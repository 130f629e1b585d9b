"""A roll without its names, and the reading rule over whole arrays of face counts."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.int16]
Chances = NDArray[np.float64]


class Question(NamedTuple):
    """Characters are numbered from 0. No pool is empty."""

    pools: tuple[int, ...]
    opponents: tuple[frozenset[int], ...]
    sides: int

    def twins(self) -> list[int]:
        """For each character, the first who stands exactly as it does, and so has its odds."""
        return [self._twin(character) for character in range(len(self.pools))]

    def _twin(self, character: int) -> int:
        return next(
            other
            for other, dice in enumerate(self.pools)
            if dice == self.pools[character]
            and self.opponents[other] - {character} == self.opponents[character] - {other}
        )

    def remainders(self, held: Sequence[Counts]) -> list[Counts]:
        """The dice of one face that each character keeps, given how many each holds."""
        matches = (np.minimum(own, self.most(held, place)) for place, own in enumerate(held))
        dropped = reduce(np.maximum, matches)
        return [np.maximum(own - dropped, 0) for own in held]

    def most(self, dice: Sequence[Counts], against: int) -> Counts:
        """The largest count among one character's opponents."""
        return reduce(np.maximum, (dice[other] for other in self.opponents[against]))


class Solution(NamedTuple):
    tie: float
    successes: list[Chances]
    """By character, the chance of winning with 1, 2, 3... successes."""
    side_wins: list[float]
    """By character, the chance that somebody wins and no opponent does."""
