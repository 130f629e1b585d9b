"""What a grid's columns are for, going by their headers and their cells."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from unicodedata import normalize

from inglenook.oracle.readers.dice import FORMULA, formula_in
from inglenook.oracle.readers.findings import Use
from inglenook.oracle.readers.keys import Key, are_pairs, is_run, key_in, key_of, steps_in

Column = Sequence[str]

NOTHING = frozenset(("", "-", "--", "–", "—", "−", "x", "X", "n/a", "N/A"))
COUNTING = re.compile(r"(?i)|number|num|n[or°º]?\.?|#|id|index")
"""Headers over numbers that may be rolls, or may only count something."""
BOOKKEEPING = re.compile(
    r"(?i)(?:(?P<surely>(?:\w*[_ ])?(?:uu)?id|index|(?:created|updated)_?(?:at|on)|url|img)"
    r"|key|author|creator|(?:created|updated)\w*|date|source|page|link|image|tags?|card|suit|rank)$"
)
"""A table of books may have an Author, but no result has an id."""
DATE = re.compile(
    r"(?i)\d{1,4}([-/.])\d{1,2}\1\d{4}(?:[ T][\d:]+)?|\d{4}-\d\d-\d\d\S*(?: [\d:]+)?"
    r"|\d\d?/\d\d?/(?:[2-9]\d)|(?=.*(?:jan|feb|m[aä]r|apr|ma[yi]|ju[nl]|aug|sep|o[ck]t|nov|de[cz]))"
    r"(?:\d\d?[-/. ]{1,2}\w{3}\.?(?:[-/ ]\d{2,4})?|\w{3}[-/. ]\d\d?)"
)

_BETWEEN_BOUNDS = frozenset(("", "-", "–", "—", "to"))
_ROLL_WORD = r"(?:(?:die|dice) )?(?:rolls?|range|total)|die|dice"
_HEADERS: dict[Use, str] = {
    "roll": rf"(?:(?:{_ROLL_WORD}):? ?)?[(%]?{FORMULA}(?: ?\+ ?\w+|!)?\)?(?: roll)?|{_ROLL_WORD}"
    r"|(?:first|second|1st|2nd) (?:die|roll|d\d+)|(?:die|roll) ?[12]"
    r"|(?:roll[ _])?(?:min|max)(?:imum|[ _]?roll)?|from|to|low|high|floor|ceiling",
    "weight": r"weights?|chance|prob(?:ability)?|likelihood|odds|freq(?:uency)?|%",
    "table": r"table(?:[ _]?name)?",
    "text": r"results?|text|entry|description|details?|effect|outcome|notes?|prompt|content",
}
_NAMED = re.compile("|".join(f"(?P<{use}>{words})" for use, words in _HEADERS.items()), re.I)
_WEIGHT = re.compile(r"((?:\d+(?:[.,]\d+)?|[.,]\d+)(?:[eE][-+]?\d\d?)?) ?%?")
_DICE = re.compile(FORMULA)


def weight_in(cell: str) -> float | None:
    weight = _WEIGHT.fullmatch(normalize("NFKC", cell))
    return float(weight[1].replace(",", ".")) if weight else None


def use_named(header: str) -> Use | None:
    named = _NAMED.fullmatch(header)
    return next((use for use in _HEADERS if named and named[use]), None)


def is_number(cell: str) -> bool:
    return bool(cell.isdecimal() or key_in(cell) or DATE.fullmatch(cell)) or bool(weight_in(cell))


def keys_in(cells: Column) -> list[Key]:
    return [key for cell in cells if (key := key_in(cell))]


def holds_numbers(cells: Column) -> bool:
    filled = [cell for cell in cells if cell not in NOTHING]
    return sum(map(is_number, filled)) * 2 > len(filled)


def has_header(columns: Sequence[Column]) -> bool | None:
    """None if the cells do not tell."""
    tops = [top for top, *rest in columns if not formula_in(top) or not rest or holds_numbers(rest)]
    named = sum(bool(use_named(top) or top.casefold().endswith(("name", "male"))) for top in tops)
    numeric = [column for column in columns if holds_numbers(column[1:])]
    if named * 2 > len(columns) or (named and not numeric):
        return True
    if numeric or len(columns[0]) < 2:
        return bool(numeric) and not any(is_number(column[0]) for column in numeric)
    # A header is short, and has no place in a sorted list or among exactly a hundred results.
    firsts = [cell.casefold() for cell in columns[0][:20]]
    is_whole = [*map(len, columns)] == [100] or (firsts[9:] and firsts == sorted(firsts))
    if is_whole or max(len(column[0]) for column in columns) > 50:
        return False
    shortest = [sorted(map(len, rest))[len(rest) // 20] for _, *rest in columns]  # But for a few.
    return all(len(c[0]) * 4 < size for c, size in zip(columns, shortest, strict=True)) or None


def are_bounds(lows: Column, highs: Column) -> bool:
    """Whether two columns hold each row's lowest and highest roll, and not two dice."""
    pairs = [(low, high or low) for low, high in zip(lows, highs, strict=True) if low or high]
    numbers = [pair for pair in pairs if pair[0].isdecimal() and pair[1].isdecimal()]
    return len({low for low, _ in numbers}) * 3 > len(pairs) * 2


def is_ranged(cells: Column) -> bool:
    return any(key.first != key.last for key in keys_in(cells))


def guess_uses(header: Sequence[str], columns: Sequence[Column]) -> list[Use]:
    """Words are all `text` here. `header` is all empty if there is none."""
    named = [use_named(name) for name in header]
    if "suit" in map(str.casefold, header) and "text" in named:
        return ["text" if use == "text" else "skip" for use in named]
    uses: list[Use] = [
        "table" if use == "table" else "skip" if set(cells) <= _BETWEEN_BOUNDS else "text"
        for use, cells in zip(named, columns, strict=True)
    ]
    free = [n for n, use in enumerate(uses) if use == "text"]
    numeric = [n for n in free if _is_numeric(columns[n], named[n])]
    if numeric == free and free and named[free[-1]] not in ("roll", "weight"):
        numeric = numeric[:1] if free[1:] else []  # Results may be numbers too.
    chances = _chance_columns(header, columns, numeric, free) if numeric else {}
    return [chances.get(n, use) for n, use in enumerate(uses)]


def _is_numeric(cells: Column, named: Use | None) -> bool:
    if named in ("roll", "weight"):
        return any(map(is_number, cells))
    return named != "text" and holds_numbers(cells) and not any(map(_DICE.fullmatch, cells))


def _climbs(cells: Column) -> bool:
    """Whether most carry on from the one before, give or take a slip of the pen."""
    keys = sorted(keys_in(cells))
    steps = sum(before.first < after.first <= before.last + 2 for before, after in pairwise(keys))
    return bool(keys) and (steps * 2 >= len(keys) - 1 or are_pairs(keys))


def _chance_columns(
    header: Sequence[str], columns: Sequence[Column], numeric: list[int], free: list[int]
) -> dict[int, Use]:
    """Which of the numeric columns say how likely a row is. The rest are its details."""
    named = [n for n in numeric if use_named(header[n]) == "roll" or formula_in(header[n])]
    weights = [n for n in numeric if use_named(header[n]) == "weight"]
    climbing = [n for n in numeric if _climbs(columns[n])]
    beside = list(takewhile(numeric.__contains__, free[free.index(numeric[0]) :]))
    if beside[1:] and set(beside) <= set(climbing) and _are_regions(header, columns, beside):
        return dict.fromkeys(beside, "region")
    if beside[1:] and all("%" in "".join(columns[n]) for n in beside):
        return dict.fromkeys(beside, "weight")
    if beside[1:] and not header[beside[1]] and _are_one_roll(*(columns[n] for n in beside[:2])):
        return dict.fromkeys(beside[:2], "roll")
    first = (named or [n for n in climbing if is_ranged(columns[n])] or weights or numeric)[0]
    if first in weights:  # Beside a Chance, a Weight is what the thing weighs.
        meant = min((header[n] for n in weights), key=lambda name: "weight" in name.casefold())
        return {n: "weight" for n in weights if header[n] == meant}
    are_keys = all(key_in(cell) or weight_in(cell) is None for cell in columns[first])
    if not (first in named or (are_keys and (first == free[0] or first in climbing))):
        return {first: "weight"}
    # Tables may stand side by side, or one may be folded to fit.
    alike = [n for n in numeric if n > first and header[n] in ("", header[first])]
    folds = [n for n in alike if n - 1 not in numeric and (first > free[0] or n < free[-1])]
    keys = sorted(key for n in (first, *folds) for key in keys_in(columns[n]))
    folds = [n for n in folds if n in climbing or steps_in(keys) * 4 >= (len(keys) - 1) * 3]
    return dict.fromkeys([first, *named, *folds], "roll")


def _are_regions(header: Sequence[str], columns: Sequence[Column], beside: list[int]) -> bool:
    """A column of rolls for each place, over one column of results."""
    names, cells = [header[n] for n in beside], [cell for n in beside for cell in columns[n]]
    if any(use_named(name) and not formula_in(name) for name in names):
        return False
    if not any(names):
        return any(cell and cell in NOTHING for cell in cells)
    told_apart = len(set(names)) == len(names) and not any(map(COUNTING.fullmatch, names))
    return told_apart and (is_ranged(cells) or not NOTHING.isdisjoint(cells))


def _are_one_roll(firsts: Column, seconds: Column) -> bool:
    """Two columns side by side that hold the lowest and highest roll, or two dice."""
    lows, highs = keys_in(firsts), keys_in(seconds)
    if are_bounds(firsts, seconds) and len(lows) == len(highs):
        return is_run([key_of(low.first, high.last) for low, high in zip(lows, highs, strict=True)])
    restarts = [after for before, after in pairwise(highs) if after.first != before.last + 1]
    return bool(restarts) and all(key.first == 1 for key in restarts) and steps_in(highs) > 0
