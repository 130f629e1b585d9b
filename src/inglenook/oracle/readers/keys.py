"""The grammar of roll keys: `3`, `01-05`, `98-00`, `1,2`, `6-`, `10+`, `4 or less`, `1-5;6`."""

import re
from collections.abc import Sequence
from itertools import pairwise, product
from typing import NamedTuple
from unicodedata import normalize

Span = tuple[int, int]
OPEN = 10**10
"""The far end of "or more", and negated, of "or less"."""

_NUMBER = r"[-+−–]?\d{1,9}"
_TO = (
    r"(?: ?(?:[-‐‑‒–—―−~～〜－ー]{1,2}?|to|through|thru|\.\.\.?|…|から|至|到) ?"
    r"| (?-i:[aàá]|al|até|hasta|bis|do|до|tot|till?) |->)"
)
_OR_MORE = r" ?\+(?!\d)| (?:or|and|&) (?:more|higher|above|over|greater|better|up)"
_OR_LESS = r"[-–−](?!\w)| (?:or|and|&) (?:less|lower|below|under|fewer|worse)"
_BOUNDS = {
    # How it is written: the lowest and highest roll, counted from its number.
    **dict.fromkeys(("<=", "≤", "up to"), (None, 0)),
    **dict.fromkeys((">=", "≥"), (0, None)),
    **dict.fromkeys(("<", "under", "below", "less than"), (None, -1)),
    **dict.fromkeys((">", "over", "above", "more than"), (1, None)),
}
_BOUND = "|".join(_BOUNDS)
_PART = rf"(?:(?:{_BOUND}) ?{_NUMBER}|{_NUMBER}(?:{_TO}{_NUMBER}|{_OR_MORE}|{_OR_LESS})?)"
_AND = r"(?:, ?(?:or )?| (?-i:or|o|ou|oder|y|e|et|und|или) | ?& ?|/)"
_LIST = rf"(?>{_PART}{_AND}){{0,30}}{_PART}"

KEY = rf"(?i:{_LIST}(?: ?; ?{_LIST})?)"
_WHOLE_KEY = re.compile(
    rf"['(\[#]?({KEY})(?:\.0+|[.):\]]|[*†]{{1,3}}|(?<=[-–]\d\d)%|(?<=[-–]100)%)?"
)
_PARTS = re.compile(
    rf"({_BOUND}) ?({_NUMBER})|({_NUMBER})(?:{_TO}({_NUMBER})|({_OR_MORE})|({_OR_LESS}))?", re.I
)
_JOINED = re.compile(r"^(\d+) (?!x )[^\W\d]{1,5} (\d+)$")
_DECIMAL_OR_THOUSANDS = re.compile(r"\d+,0|\d\d?,0\d\d")


class Key(NamedTuple):
    """The rolls that pick a row."""

    first: int
    last: int
    """The first and last of its numbers, as written. An open end has none."""
    spans: tuple[Span, ...]
    second: tuple[Span, ...] = ()
    """Rolls of a second die."""


def key_of(low: int, high: int) -> Key:
    return Key(low, high, ((low, high),))


def span_text(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def key_in(cell: str) -> Key | None:
    if cell.isdecimal() and len(cell) < 10 and cell[0] != "0":
        return key_of(int(cell), int(cell))
    cell = normalize("NFKC", cell).replace(", and ", ", ").replace(" and ", " & ")
    # Alone in a cell, any one word between two numbers can only join them.
    if not (key := _WHOLE_KEY.fullmatch(cell) or _WHOLE_KEY.fullmatch(_JOINED.sub(r"\1-\2", cell))):
        return None
    if _DECIMAL_OR_THOUSANDS.fullmatch(cell):
        return key_in(cell.removesuffix(",0").replace(",", ""))
    spans, *second = (tuple(map(_span, _PARTS.finditer(die))) for die in key[1].split(";"))
    stated = [end for span in spans for end in span if abs(end) != OPEN]
    return Key(stated[0], stated[-1], spans, *second)


def _number(written: str) -> int:
    return int(written.replace("−", "-").replace("–", "-"))


def _span(part: re.Match[str]) -> Span:
    bound, limit, low, high, or_more, or_less = part.groups()
    if bound:
        up, down = _BOUNDS.get(bound.lower(), (0, 0))
        number = _number(limit)
        return -OPEN if up is None else number + up, OPEN if down is None else number + down
    first, last = _number(low), _number(high or low)
    if last == 0 and (first > 0 or low.startswith("00")):  # 00 is 100, as on percentile dice.
        last = 10 ** len(high or low)
        first = first if high else last
    if last < 0 <= first and "--" in part[0]:
        last = -last
    return -OPEN if or_less else first, OPEN if or_more else last


def steps_in(keys: Sequence[Key]) -> int:
    """How many of the keys carry on from the one before."""
    return sum(after.first == before.last + 1 for before, after in pairwise(keys))


def is_run(keys: Sequence[Key]) -> bool:
    return len(keys) > 1 and steps_in(keys) == len(keys) - 1


def are_pairs(keys: Sequence[Key]) -> bool:
    """Whether `1-1` to `6-6`, or `1,1` to `6,6`, are the faces of two dice and not ranges."""
    if not keys or min(keys[-1].first, keys[-1].last) < 2:
        return False
    faces = [range(1, sides + 1) for sides in keys[-1][:2]]
    every = len(keys) == len(faces[0]) * len(faces[1])
    return every and {key[:2] for key in keys} == set(product(*faces))
