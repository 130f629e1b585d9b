"""From the numbers beside rows (`3`, `01-05`, `98-00`) and a die, to each row's weight."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise, product
from typing import NamedTuple

from inglenook.oracle.readers.findings import Findings, Place

Span = tuple[int, int]

KEY = r"(\d{1,9})(?: ?(?:[-‐‑‒–—−]{1,2}|to|\.\.) ?(\d{1,9})|(\+))?"
DIE = r"(\d{0,3})[dD](\d{1,9}|%)(?: ?([-+]) ?(\d{1,4}))?"
_WHOLE_KEY = re.compile(rf"{KEY}(?:[.,]0+|[.):])?")
_DIE_IN_WORDS = re.compile(rf"(?<!\w){DIE}(?!\w)")
_MOST_SUMS = 1_000


class Die(NamedTuple):
    name: str
    lowest: int
    highest: int
    ways_up_to: Callable[[int], int]
    """In how many ways it rolls this number or less."""


def span_of(low: str, high: str | None, or_more: str | None = None) -> Span:
    """A high of -1 stands for "or more". `00` is 100, as on percentile dice."""
    first, last = int(low), int(high or low)
    if last == 0 and (first or len(low) > 1):
        last = 10 ** len(high or low)
        first = first if high else last
    return (first, -1) if or_more else (first, last)


def key_in(cell: str) -> Span | None:
    key = _WHOLE_KEY.fullmatch(cell)
    return span_of(*key.groups()) if key else None


def die_in(words: str) -> str:
    """The die that a title or header names, or ""."""
    die = _DIE_IN_WORDS.search(words)
    return die[0] if die else ""


def _counted(name: str, ways: Sequence[int], lowest: int) -> Die:
    totals = [0, *accumulate(ways)]
    top = len(ways)
    return Die(name, lowest, lowest + top - 1, lambda n: totals[min(max(n - lowest + 1, 0), top)])


def _flat(name: str, lowest: int, highest: int) -> Die:
    return Die(name, lowest, highest, lambda number: number - lowest + 1)


@lru_cache(maxsize=64)
def _summed(formula: str) -> Die | None:
    parts = re.fullmatch(DIE, formula.strip())
    if not parts:
        return None
    count, sides = int(parts[1] or 1), int(parts[2].replace("%", "100"))
    bonus = int(parts[3] + parts[4]) if parts[3] else 0
    if count == 1:
        return _flat(formula, 1 + bonus, sides + bonus)
    if not 0 < count * sides <= _MOST_SUMS or sides**count > 10**9:
        return None
    ways = [1]
    for _ in range(count):
        ways = [sum(ways[max(0, n - sides + 1) : n + 1]) for n in range(len(ways) + sides - 1)]
    return _counted(formula, ways, count + bonus)


def _digit_die(ends: set[int]) -> Die | None:
    """d66, d666 and their kin, which only their keys give away."""
    name = str(max(ends))
    if not 2 <= len(name) <= 4 or len(ends) > 8**4:
        return None
    lowest, sides = int("1" * len(name)), name[0] if name in ("44", "88") else "6"
    faces = {int("".join(f)) for f in product("12345678"[: int(sides)], repeat=len(name))}
    if lowest not in ends or not ends <= faces:
        return None
    ways = [number in faces for number in range(lowest, max(faces) + 1)]
    return _counted(f"d{max(faces)}", ways, lowest)


def _die_for(spans: Sequence[Span], formula: str, place: Place, findings: Findings) -> Die:
    ends = {end for span in spans for end in span if end >= 0}
    low, high = min(ends), max(ends)
    named = _summed(formula)
    fits = named and named.lowest <= low and high <= named.highest
    digits = _digit_die(ends)
    if digits and (not named or not fits or named.highest == digits.highest):
        return digits
    if named and fits:
        return named
    die = _flat(f"{low} to {high}", low, high)
    if 2 <= low <= 4 and high % low == 0 and high // low in (4, 6, 8, 10, 12, 20):
        die = _summed(f"{low}d{high // low}") or die
        findings.assumed.append(f"Rolls from {low} to {high} are the sum of {die.name}.")
    if formula:
        cause = f"“{formula[:40]}” does not fit rows from {low} to {high}, so the rows decide."
        findings.warn(place, cause)
    return die


def _numbers(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def weigh(
    spans: Sequence[Span], places: Sequence[Place], formula: str, findings: Findings
) -> list[float]:
    """Each row's share of the die. Rows that overlap share those rolls; a gap is rolled again."""
    if not spans:
        return []
    die = _die_for(spans, formula, places[0], findings)
    spans = [(low, die.highest if high < 0 else high) for low, high in spans]
    for row, (low, high) in enumerate(spans):
        if low > high:
            findings.warn(places[row], f"{low}–{high} runs backward, and is read as {high}–{low}.")
            spans[row] = (high, low)

    up_to, reached, overlap = die.ways_up_to, die.lowest - 1, False
    for row in sorted(range(len(spans)), key=spans.__getitem__):
        low, high = spans[row]
        if low <= reached:
            overlap = True
            shared = _numbers(low, min(high, reached))
            findings.warn(places[row], f"it overlaps another row at {shared}; they share it.")
        elif low > reached + 1 and up_to(low - 1) > up_to(reached):
            findings.warn(places[row], _gap(reached + 1, low - 1, die))
        reached = max(reached, high)
    if reached < die.highest:
        findings.warn(places[-1], _gap(reached + 1, die.highest, die))
    if overlap:
        return _shared(spans, die)
    return [up_to(high) - up_to(low - 1) for low, high in spans]


def _gap(low: int, high: int, die: Die) -> str:
    return f"there is a gap: no row has {_numbers(low, high)} ({die.name}), so it is rolled again."


def _shared(spans: Sequence[Span], die: Die) -> list[float]:
    starting = Counter(low - 1 for low, _ in spans)
    ending = Counter(high for _, high in spans)
    edges = sorted({*starting, *ending})
    share_up_to, claims = {edges[0]: 0.0}, 0
    for edge, following in pairwise(edges):
        claims += starting[edge] - ending[edge]
        ways = die.ways_up_to(following) - die.ways_up_to(edge)
        share_up_to[following] = share_up_to[edge] + (ways / claims if claims else 0)
    return [round(share_up_to[high] - share_up_to[low - 1], 9) for low, high in spans]
