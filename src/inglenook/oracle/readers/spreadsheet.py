"""CSV, with whichever separator a spreadsheet left in it."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from inglenook.oracle.readers import columns, sheets
from inglenook.oracle.readers.findings import Findings, unreadable
from inglenook.oracle.readers.grid import SAMPLE
from inglenook.oracle.readers.keys import key_in
from inglenook.oracle.readers.lines import is_numbered, lines_of


def _rows(text: str, separator: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    number = 1
    try:
        for cells in reader:
            stripped = [cell.strip() for cell in cells]
            if any(stripped):
                yield number, stripped
            number = reader.line_num + 1
    except csv.Error as error:
        if "expected after" in str(error):  # A row such as: "Halt!" cries the guard
            yield from (row for row in _rows(text, separator, strict=False) if row[0] >= number)
            return
        cause = "a cell is too long, or a quotation mark opens here and never closes."
        raise unreadable(number, cause) from None


def separator_of(text: str) -> str | None:
    """The separator that splits most of the first rows alike, if one does."""
    if declared := re.match(r'"?sep=(.)"?\n', text):
        return declared[1]

    def agreement(separator: str) -> float:
        rows = islice(_rows(text[:100_000], separator, strict=False), SAMPLE)
        widths = [len(cells) for _, cells in rows]
        split = Counter(width for width in widths if width > 1)
        return (split.total() + max(split.values()) / 10) / len(widths) if split else 0

    best = max("\t|;,", key=agreement)
    return best if agreement(best) > 0.5 else None


def looks_like_csv(text: str) -> bool:
    """For text with no file name. Prose has commas too, so it takes more than a separator."""
    if not (separator := separator_of(text)):
        return False
    rows = [cells for _, cells in islice(_rows(text[:100_000], separator, False), SAMPLE)]
    split = [cells for cells in rows if len(cells) > 1]
    named = any(any(map(columns.use_named, cells)) for cells in split[:3])
    numbered = sum(any(map(key_in, cells[:2])) for cells in rows) * 2 > len(rows)
    cut = separator in "|\t" and any(key_in(cells[0]) for cells in split)
    if not cut and is_numbered(lines_of(text[:100_000])[:SAMPLE]):
        return False
    if separator == "\t":  # A numbered list may have titles and notes around it.
        is_list = numbered and max(map(len, rows)) == 2 and len(split) < len(rows) and not named
        return not is_list and not any(cells[0] in ("-", "*", "•") for cells in split)
    tight = f"{separator} " not in text[:2000] and len({len(cells) for cells in split}) == 1
    return named or numbered or (tight and len(split) > 1 and len(split) >= len(rows) - 1)


def read(text: str, findings: Findings) -> None:
    separator = separator_of(text)
    rows = list(_rows(re.sub(r'^"?sep=."?(?=\n)', "", text), separator or "\0"))
    sheets.read(rows, findings, separator=separator or "")
