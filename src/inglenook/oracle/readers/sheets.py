"""A sheet of cells, from CSV with any separator or a workbook: its titles, and its grids."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import groupby, islice, pairwise

from inglenook.oracle.readers import lists
from inglenook.oracle.readers.columns import is_number, keys_in, use_named
from inglenook.oracle.readers.dice import formula_in, formula_under
from inglenook.oracle.readers.findings import Findings, check_width, unreadable
from inglenook.oracle.readers.grid import SAMPLE, Grid, unfold
from inglenook.oracle.readers.keys import is_run, key_in
from inglenook.oracle.readers.lines import Line, is_numbered, lines_of
from inglenook.oracle.readers.markup import name_in, without_html

Rows = list[tuple[int, list[str]]]

_MOST_TITLE_ROWS = 5
_UNNAMED = re.compile(r"(?:sheet|tabelle|feuille?|hoja|foglio|planilha|blad|лист) ?\d*", re.I)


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


def _separator_of(text: str) -> str | None:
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
    if not (separator := _separator_of(text)):
        return False
    rows = [cells for _, cells in islice(_rows(text[:100_000], separator, False), SAMPLE)]
    split = [cells for cells in rows if len(cells) > 1]
    named = any(any(map(use_named, cells)) for cells in split[:3])
    numbered = sum(any(map(key_in, cells[:2])) for cells in rows) * 2 > len(rows)
    cut = separator in "|\t" and any(key_in(cells[0]) for cells in split)
    if not cut and is_numbered(lines_of(text[:100_000])[:SAMPLE]):
        return False
    if separator == "\t":  # A numbered list may have titles and notes around it.
        is_list = numbered and max(map(len, rows)) == 2 and len(split) < len(rows) and not named
        return not is_list and not any(cells[0] in ("-", "*", "•") for cells in split)
    tight = f"{separator} " not in text[:2000] and len({len(cells) for cells in split}) == 1
    return named or numbered or (tight and len(split) > 1 and len(split) >= len(rows) - 1)


def read_csv(text: str, findings: Findings) -> None:
    separator = _separator_of(text)
    rows = list(_rows(re.sub(r'^"?sep=."?(?=\n)', "", text), separator or "\0"))
    read(rows, findings, separator=separator or "")


def read(rows: Rows, findings: Findings, sheet: str = "", separator: str = "") -> None:
    """`rows` are those that are not empty. `separator` is what split a CSV file's cells."""
    name = "" if _UNNAMED.fullmatch(sheet) else sheet
    rows = [(number, [*map(without_html, cells)]) for number, cells in rows]
    if not findings.layouts and all(len(cells) == 1 for _, cells in rows):
        lines = [Line(number, cells[0]) for number, cells in rows if cells[0]]
        if is_numbered(lines):
            return lists.read(lines, [name], findings)
    for block in (block for panel in _panels(rows) for block in _blocks(panel, findings)):
        title = _take_title(block, findings)
        _even_out(block, separator, findings)
        named = name_in(title)
        titles = [named if name.casefold() in named.casefold() else f"{name}: {named}".strip(": ")]
        # Each sheet counts its own lines, so what is said of one names the sheet.
        placed = [(f"Sheet “{sheet}”, line {n}" if sheet else n, cells) for n, cells in block]
        unfold(Grid([*placed], titles, formula=formula_under([name, title])), findings)
    return None


def _panels(rows: Rows) -> list[Rows]:
    """Tables between empty columns, unless their headers are level, as a folded table's are."""
    used = {n for _, cells in rows for n, cell in enumerate(cells) if cell}
    check_width("The sheet", width := max(used, default=0) + 1)
    spans = [list(run) for is_used, run in groupby(range(width), used.__contains__) if is_used]
    if len(spans) < 2 or min(map(len, spans)) < 2:
        return [[row for row in rows if any(row[1])]]
    cuts = ([(n, cells[span[0] : span[-1] + 1]) for n, cells in rows] for span in spans)
    panels = [[row for row in cut if any(row[1])] for cut in cuts]
    heads = [next((n for n, cells in panel if _filled(cells) > 1), 0) for panel in panels]
    titled = sum(panel[0][0] < head for panel, head in zip(panels, heads, strict=True))
    return panels if len(set(heads)) > 1 or titled > 1 else [rows]


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _is_header(rows: Rows, n: int) -> bool:
    """Dice may be a result's amount, as in `Wolves, 2d4`, unless rolls run on below them."""
    cells, below = rows[n][1], [row for _, row in rows[n + 1 : n + 3]]
    named = [c for c, cell in enumerate(cells) if use_named(cell) in ("roll", "weight")]
    heads = (
        not formula_in(cells[c]) or is_run(keys_in(["".join(row[c : c + 1]) for row in below]))
        for c in named
    )
    return _filled(cells) > 1 and any(heads) and not any(map(is_number, cells))


def _blocks(rows: Rows, findings: Findings) -> Iterator[Rows]:
    """A new table begins under a new header, or may after an empty row or a title."""
    block, wordy = Rows(), Rows()
    spacing = min((below - above for (above, _), (below, _) in pairwise(rows)), default=1)
    numbered = any(any(map(is_number, cells)) for _, cells in rows)
    for n, row in enumerate(rows):
        if numbered and not any(map(is_number, row[1])):
            wordy.append(row)
            continue
        number, top = (wordy or [row])[0]
        if block and (wordy or number > block[-1][0] + spacing):
            keys = keys_in([next(filter(None, cells), "") for _, cells in (block[-1], row)])
            restarts = keys[1:] and keys[1].first == 1 < keys[0].last
            is_new = len(block) > 1 and bool(wordy) and _is_header(rows, n - 1)
            is_new |= bool(restarts) and "weight" not in map(use_named, block[0][1])
            apart = number > block[-1][0] + spacing and block[1:] and (wordy or not numbered)
            if is_run(keys):  # A header may be repeated on each page.
                wordy = [row for row in wordy if row[1] not in (c for _, c in block[:3])]
            elif is_new or (apart and findings.ask.whether("break", top, likely=False, like="")):
                yield block
                block = []
        block += [*wordy, row]
        wordy = []
    yield from [block + wordy] if block or wordy else []


def _take_title(rows: Rows, findings: Findings) -> str:
    """Takes off the rows above the table: those over its header, or with a single cell."""
    top = [cells for _, cells in rows[: _MOST_TITLE_ROWS + 1]]
    above = next((n for n, cells in enumerate(top) if _filled(cells) > 1), 0)
    above = max((n for n in range(len(top[:3])) if _is_header(rows, n)), default=above)
    if not above or key_in(top[0][0]):
        return ""
    full = [cells for cells in top[:above] if _filled(cells) > 1]
    if full or not any(map(is_number, top[-1])):
        above *= findings.ask.whether("above", (full or top)[0], top[above])
    del rows[:above]
    title = next(filter(None, top[0]), "")
    return title if above and not full and len(title) < 100 else ""


def _even_out(rows: Rows, separator: str, findings: Findings) -> None:
    """Gives each row as many cells as the first. Extra cells come of unquoted separators."""
    check_width(rows[0][0], width := len(rows[0][1]))
    for _, cells in rows:
        if any(cells[width:]):
            joined = f"{separator} ".join(filter(None, cells[width - 1 :]))
            if not findings.ask.whether("loose", cells[width:], joined, likely=False, like=""):
                cells[width - 1] = joined
        cells[:] = cells[:width] + [""] * (width - len(cells))
