"""A table as it is printed: each row with the playing cards, or the roll, that picks it."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import accumulate
from math import lcm
from typing import NamedTuple

from inglenook.core import limits
from inglenook.oracle.tables import RandomTable, Role, roles_of, without_roles

_RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
_SUITS = {52: "♠♥♦♣", 26: ("♠♣", "♥♦"), 13: ("",)}
_DICE = (4, 6, 8, 10, 12, 20, 100, 1000)


class KeyedTable(NamedTuple):
    name: str
    how: str
    rows: list[tuple[str, str, list[Role]]]
    """Each row's key, text and roles. There are none if it cannot be printed."""


def keyed_tables(tables: Iterable[RandomTable]) -> Iterator[KeyedTable]:
    room = limits.PRINTED_ROWS
    for table in tables:
        how, keys = _keys(table) if len(table.rows) <= room else ("Too long to print.", [])
        room -= len(keys)
        pairs = zip(keys, table.rows, strict=False)
        yield KeyedTable(table.name, how, [(k, without_roles(r), roles_of(r)) for k, r in pairs])


def _keys(table: RandomTable) -> tuple[str, list[str]]:
    """Every row keeps its exact chance. Faces that are left over are rolled again."""
    if table.is_a_deck() and (suits := _SUITS.get(len(table.rows))):
        return "Draw a playing card.", [rank + suit for suit in suits for rank in _RANKS]
    least = min(table.weights)
    ratios = [Fraction(weight / least).limit_denominator(_DICE[-1]) for weight in table.weights]
    unit = lcm(*(ratio.denominator for ratio in ratios))
    total = int(sum(ratios) * unit)
    if total > _DICE[-1]:
        return "No usual die gives its chances.", []
    die = min((die for die in _DICE if die >= total), key=lambda die: die % total > die // 3)
    ends = list(accumulate(int(ratio * unit) * (die // total) for ratio in ratios))
    keys = [_span(start + 1, end) for start, end in zip([0, *ends], ends, strict=False)]
    again = f", and again on {_span(ends[-1] + 1, die)}" * (ends[-1] < die)
    return f"Roll a d{die}{' (three d10s, as digits)' * (die > 100)}{again}.", keys


def _span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"
