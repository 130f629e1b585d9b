"""A colour and an emblem for each character, the same on every screen."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from zlib import crc32

COLOURS = (
    *("ember", "sea", "moss", "plum", "gold", "sky"),
    *("rose", "pine", "indigo", "rust", "slate"),
)
EMBLEMS = (
    *("flame", "wave", "leaf", "moon", "sun", "feather", "key", "peak", "star"),
    *("tower", "eye", "anchor", "bolt", "crown", "fish", "arrow", "bell", "hourglass"),
)


@dataclass(frozen=True)
class Look:
    colour: str
    emblem: str
    portrait: str = ""
    """The address of the picture that stands in for the emblem, if there is one."""


def _look(number: int) -> Look:
    """The two counts share no factor, so every pair is used before any comes again."""
    return Look(COLOURS[number % len(COLOURS)], EMBLEMS[number % len(EMBLEMS)])


class Looks(dict[str, Look]):
    """By character. Any other id, such as an obstacle's, has a look that follows from the id."""

    def __missing__(self, id: str) -> Look:
        return _look(crc32(id.encode()))

    def with_portraits(self, addresses: Mapping[str, str]) -> "Looks":
        pictured = {id: replace(self[id], portrait=address) for id, address in addresses.items()}
        return Looks(self | pictured) if pictured else self


@lru_cache(maxsize=256)
def looks_of(characters: tuple[str, ...]) -> Looks:
    """Dealt in order of making, so that nobody's changes and contemporaries differ most."""
    return Looks({id: _look(number) for number, id in enumerate(characters)})
