"""A sheet of cells, from CSV or a workbook: its titles, and the grids stacked on it."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from inglenook.oracle.readers import lists
from inglenook.oracle.readers.columns import is_number, keys_in, use_named
from inglenook.oracle.readers.dice import formula_in, formula_under
from inglenook.oracle.readers.findings import Findings, check_width
from inglenook.oracle.readers.grid import Grid, unfold
from inglenook.oracle.readers.keys import is_run, key_in
from inglenook.oracle.readers.lines import Line, is_numbered
from inglenook.oracle.readers.markup import name_in, without_html

Rows = list[tuple[int, list[str]]]

_MOST_TITLE_ROWS = 5


def read(rows: Rows, findings: Findings, name: str = "", separator: str = "") -> None:
    """`rows` are those that are not empty. `separator` is what split a CSV file's cells."""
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
        formula = formula_under([name, title])
        unfold(Grid(list(block), titles, formula=formula), findings)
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
