"""What a CSV file's columns are for, going by its header and its cells."""

import re
from collections.abc import Sequence
from itertools import pairwise

from inglenook.oracle.readers.findings import Use
from inglenook.oracle.readers.rolls import DIE, key_in

DATE_SERIALS = range(36_526, 55_000)
"""The days of this century, as a spreadsheet counts them."""

_HEADERS: dict[Use, str] = {
    "roll": rf"(?:roll|range) ?\(?{DIE}\)?|{DIE}(?: roll)?|(?:die |dice )?rolls?"
    r"|range|die|dice|number|no\.?|#|min|max|from|to|low|high",
    "weight": r"weights?|chance|probability|odds|frequency|%",
    "table": r"table(?:[ _]?name)?",
    "text": r"results?|text|entry|description|details?|effect|outcome|notes?|prompt",
    "skip": r"card|suit|rank|id",
}
_WEIGHT = re.compile(r"((?:\d+(?:[.,]\d+)?|[.,]\d+)(?:[eE][-+]?\d\d?)?) ?%?")
_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}(?:[ T][\d:]+)?|\d\d?/\d\d?"
    r"|\d\d?[-/. ]{1,2}[^\W\d]{3}\.?(?:[-/ ]\d{2,4})?|[^\W\d]{3}[-/. ]\d\d?"
)
_MONTH = re.compile(
    r"^[^a-z]*$|jan|feb|m[aä]r|apr|ma[yi]|ju[nl]|aug|sep|o[ck]t|nov|de[cz]", re.IGNORECASE
)


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell) and _MONTH.search(cell))


def weight_in(cell: str) -> float | None:
    weight = _WEIGHT.fullmatch(cell)
    return float(weight[1].replace(",", ".")) if weight else None


def use_named(header: str) -> Use | None:
    return next((u for u, words in _HEADERS.items() if re.fullmatch(words, header, re.I)), None)


def _is_number(cell: str) -> bool:
    return bool(key_in(cell)) or weight_in(cell) is not None or is_date(cell)


def _holds_numbers(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return sum(map(_is_number, filled)) * 2 > len(filled)


def has_header(columns: Sequence[Sequence[str]]) -> bool:
    if sum(use_named(column[0]) is not None for column in columns) * 2 > len(columns):
        return True
    if len(columns[0]) < 2:
        return False
    if numeric := [column for column in columns if _holds_numbers(column[1:])]:
        return not any(_is_number(column[0]) for column in numeric)
    return len(columns) > 1


def _holds_rolls(cells: Sequence[str]) -> bool:
    """Rolls come in ranges or climb; weights are lone numbers in any order."""
    if any(weight_in(cell) is None and _is_number(cell) for cell in cells):
        return True
    numbers = [span[0] for cell in cells if (span := key_in(cell))]
    if numbers and numbers[0] in DATE_SERIALS and min(numbers) < 1000:
        return True
    steps = [after - before for before, after in pairwise(numbers)]
    in_any_order = len(numbers) > 3 and sorted(numbers) == list(range(1, len(numbers) + 1))
    return bool(numbers) and (in_any_order or steps.count(1) * 3 >= len(steps) * 2)


def guess_uses(header: Sequence[str], columns: Sequence[Sequence[str]]) -> list[Use]:
    """`header` is all empty if there is none."""
    if len(columns) == 1 or not columns[0]:
        return ["text" for _ in columns]
    uses = [use_named(name) for name in header]
    cards = "suit" in map(str.casefold, header)
    for place, cells in enumerate(columns):
        if not any(cells) or (cards and uses[place] != "text" and "text" in uses):
            uses[place] = "skip"
        elif uses[place] in ("roll", "weight") and not any(map(_is_number, cells)):
            uses[place] = None
    numeric = [n for n, cells in enumerate(columns) if not uses[n] and _holds_numbers(cells)]
    if numeric and "roll" not in uses and "weight" not in uses:
        first = numeric[0]
        if first == 0 or not header[first]:
            uses[first] = "roll" if _holds_rolls(columns[first]) else "weight"
    keyed = "roll" in uses or "weight" in uses
    repeats = len(set(columns[0])) < len(columns[0])
    if repeats and len(uses) > 2 and uses[0] is None and uses[1] in ("roll", "weight"):
        uses[0] = "table"
    one_result = keyed or "table" in uses or "text" in uses or not any(header)
    return [use or ("text" if one_result else "own") for use in uses]
