"""A table as text to edit: a row on each line, and `^3` after a row that is thrice as likely."""

import re

from inglenook.core import limits
from inglenook.core.refusal import Refusal
from inglenook.oracle.tables import HEAVIEST, RandomTable, with_cast_mark

_WRAPS_AT = 60
_AMOUNT = r"\^ ?(\d{1,15}(?:[.,]\d+)?(?:e[-+]\d\d?)?|\.\d+)(?:/([1-9]\d{0,9}))?"
_WEIGHTS = re.compile(rf"{_AMOUNT}$"), re.compile(rf"{_AMOUNT}(?= ?\| ?play ?:)", re.IGNORECASE)
_ALMOST_A_WEIGHT = re.compile(r"\^ ?[-+x×]?[\d.,]+[x×%.]?$")


def weighted(typed: str) -> tuple[str, float | None]:
    """A row and its weight, if it has one at its end or before its roles."""
    for pattern in _WEIGHTS if "^" in typed else ():
        if weight := pattern.search(typed):
            row = typed[: weight.start()].rstrip() + typed[weight.end() :]
            return row, float(weight[1].replace(",", ".")) / int(weight[2] or 1)
    return typed, None


def _is_plain(row: str) -> bool:
    return bool(row) and weighted(row)[1] is None and not _ALMOST_A_WEIGHT.search(row)


def as_text(table: RandomTable) -> str:
    # Rows that wrap in the editor are hard to tell apart without a gap.
    between = "\n\n" if max(map(len, table.rows)) > _WRAPS_AT else "\n"
    return between.join(
        row if weight == 1 and _is_plain(row) else f"{row} ^{weight:.12g}".lstrip()
        for row, weight in zip(table.rows, table.weights, strict=True)
    )


def from_text(text: str, like: RandomTable | None = None, *, name: str) -> RandomTable:
    """The table that `text` spells out. Its pack and its kind of references are those of `like`."""
    rows, weights = [], []
    for number, line in enumerate(text.splitlines(), 1):
        if not (row := line.strip()):
            continue
        row, weight = weighted(row)
        if weight is None and (almost := _ALMOST_A_WEIGHT.search(row)):
            cause = f"“{almost[0][:20]}” is not a weight, such as ^3 or ^0.5"
            raise Refusal("bad_weight", f"Line {number}: {cause}.", "text")
        row, weight = with_cast_mark(row), 1.0 if weight is None else weight
        if not 0 < weight <= HEAVIEST:
            cause = f"a weight must be above 0 and at most {HEAVIEST:,.0f}"
            raise Refusal("bad_weight", f"Line {number}: {cause}.", "text")
        if len(row) > limits.TEXT_LENGTH:
            cause = f"a row may have at most {limits.TEXT_LENGTH:,} characters"
            raise Refusal("row_too_long", f"Line {number}: {cause}.", "text")
        rows.append(row)
        weights.append(weight)
    if not rows:
        raise Refusal("no_rows", "A table needs at least one row. Write one on each line.", "text")
    kept = like.model_dump(include={"pack", "leads", "references", "rolled"}) if like else {}
    return RandomTable(name=name, rows=tuple(rows), weights=tuple(weights), **kept)
