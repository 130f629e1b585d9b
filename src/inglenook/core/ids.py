"""Random ids. Names can repeat and change, so nothing is keyed by one."""

from collections.abc import Callable
from random import Random, SystemRandom

NewId = Callable[[], str]


def id_source(seed: int | None = None) -> NewId:
    """Makes ids: unguessable ones, or with a seed the same ones every time."""
    bits = (SystemRandom() if seed is None else Random(f"ids {seed}")).getrandbits
    return lambda: bits(56).to_bytes(7).hex()
