"""Markdown: pipe tables amid prose, each named by the nearest heading."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from inglenook.oracle.readers.findings import Findings, unreadable
from inglenook.oracle.readers.markup import with_details, without_markdown
from inglenook.oracle.readers.plain import HEADING, lines_of
from inglenook.oracle.readers.rolls import die_in, key_in, weigh

Row = tuple[int, list[str]]

DIVIDER = re.compile(r"^(?=[^|\n]*\|)(?=[^-\n]*-)[-|: \t]+$", re.MULTILINE)
_PIPE = re.compile(r"(?<!\\)\|")


def read(text: str, findings: Findings) -> None:
    for heading, ((_, header), *body) in _tables(text):
        rows = [row for row in body if any(row[1])]
        if not any(header) and len(rows) > 1 and _heads(rows):
            (_, header), *rows = rows
        if rows:
            _read_table(heading, header, rows, findings)


def _tables(text: str) -> Iterator[tuple[str, list[Row]]]:
    heading, fenced, above, rows = "", False, "", list[Row]()
    for number, line in [*lines_of(text), (0, "")]:
        if rows and "|" in line:
            rows.append((number, _cells(line)))
            continue
        if rows:
            yield heading, rows
            rows = []
        if line.startswith(("```", "~~~")):
            fenced = not fenced
        elif fenced:
            continue
        elif title := HEADING.fullmatch(line):
            heading = without_markdown(title[1].rstrip("# "))
        elif above and re.fullmatch("===+|---+", line):
            heading = without_markdown(above)
        elif "|" in above and DIVIDER.fullmatch(line):
            rows = [(number - 1, _cells(above))]
        above = line


def _cells(line: str) -> list[str]:
    cells = _PIPE.split(line.removeprefix("|"))
    return [without_markdown(cell) for cell in (cells if cells[-1] else cells[:-1])]


def _heads(rows: list[Row]) -> bool:
    """Under an empty header, the real one may come first in the body."""
    first, second = rows[0][1][0], rows[1][1][0]
    return not key_in(first) and bool(key_in(second))


def _read_table(heading: str, header: list[str], rows: list[Row], findings: Findings) -> None:
    name = heading or next((cell for cell in header if cell and not die_in(cell)), "")
    keyed = sum(bool(key_in(cells[0])) for _, cells in rows) * 2 > len(rows)
    if not keyed or all(len(cells) == 1 for _, cells in rows):
        findings.add(name, [with_details(*cells) for _, cells in rows])
        return
    # A long table is often folded: roll, result, roll, result.
    folds = [0, *(n for n, cell in enumerate(header) if n > 1 and cell and cell == header[0])]
    parts = [
        [(number, cells[start:end]) for number, cells in rows if any(cells[start:end])]
        for start, end in zip_longest(folds, folds[1:])
    ]
    die = die_in(header[0] if header else "") or die_in(heading)
    if len({part[0][1][0] for part in parts if part}) > 1:
        parts = [[row for part in parts for row in part]]
    for part in parts:
        spans = []
        for number, (key, *_) in part:
            if not (span := key_in(key)):
                raise unreadable(number, f"“{key[:40]}” is not a roll, such as 7 or 11-20.")
            spans.append(span)
        weights = weigh(spans, [number for number, _ in part], die, findings)
        findings.add(name, [with_details(*cells[1:]) for _, cells in part], weights)
