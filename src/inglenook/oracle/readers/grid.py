"""The one step that unfolds a grid of cells into tables, and asks what its cells do not prove."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from inglenook.core import limits
from inglenook.core.refusal import Refusal
from inglenook.oracle.questions import Questions
from inglenook.oracle.readers import columns
from inglenook.oracle.readers.columns import Column, keys_in, use_named
from inglenook.oracle.readers.dice import formula_in
from inglenook.oracle.readers.findings import (
    BadGrid,
    Findings,
    GridReading,
    Layout,
    Use,
    check_width,
)
from inglenook.oracle.readers.keys import is_run, key_in
from inglenook.oracle.readers.strips import Row, add_tables, strips_of

SAMPLE = 200
_CELLS_SHOWN = 4
_DETAIL = re.compile(
    r"(?i)desc(?:ription)?s?|details?|effects?|notes?|summary|meaning|text|examples?|cost|price"
    r"|number|no\.?|#|(?:no\.?|number|#) appearing|amount|quantity|qty|count|cr|xp"
)
_BOOKKEEPING = re.compile(
    r"(?i)(?:\w*[_ ])?(?:uu)?id|key|index|author|creator|(?:created|updated)\w*|date|source|page"
    r"|url|link|img|image|tags?|card|suit|rank"
)
_AN_ID = re.compile(r"(?=.*\d)[\w-]{12,}|https?://\S+")
_ALTERNATIVE = re.compile(
    r"(?i)(?:fe)?male.*|(?:first|last|sur) ?name|.*fix|day|night|forest|hills|.+\d\)?"
)


class Grid(NamedTuple):
    rows: list[Row]
    """All of one width."""
    titles: Sequence[str] = ()
    header: bool | None = None
    """Whether the first row is a header, if the format says."""
    formula: str = ""
    """The dice that its titles name."""
    by_column: bool = False
    """The line above it says to roll on each column."""


def unfold(grid: Grid, findings: Findings) -> None:
    check_width(grid.rows[0][0], len(grid.rows[0][1]))
    layout = findings.layouts.get(len(findings.grids), Layout())
    grid = _upright(grid)
    sample = list(zip(*(cells for _, cells in grid.rows[:SAMPLE]), strict=True))
    header = grid.header if layout.header is None else layout.header
    if header is None and (header := columns.has_header(sample)) is None:
        tops, likely = grid.rows[0][1], sum(map(any, sample)) > 1
        is_named = tops[0].casefold().rstrip("s") == findings.pack.casefold().rstrip("s")
        header = is_named or findings.ask.whether("header", tops, sample[0][1:], likely=likely)
    names = grid.rows[0][1] if header else [""] * len(sample)
    if layout.uses and len(layout.uses) != len(names):
        cause = f"The file has {len(names)} columns, and you named a use for {len(layout.uses)}."
        raise Refusal("bad_columns", cause, "columns")
    uses, body = list(layout.uses), [cells[header:] for cells in sample]
    if not uses:
        uses = columns.guess_uses(names, body)
        _settle_numbers(grid, names, body, uses, findings.ask)
        _settle_words(grid, names, body, uses, findings.ask)
    title = next(filter(None, reversed(grid.titles)), "")
    findings.grids.append(GridReading(title, [c[:_CELLS_SHOWN] for c in sample], uses, header))
    try:
        add_tables(grid.rows[header:], names, uses, grid.titles, grid.formula, findings)
    except BadGrid as refusal:
        refusal.grids = tuple(findings.grids)
        raise


def _upright(grid: Grid) -> Grid:
    """A grid with rolls along its top becomes one with a row for each result."""
    (place, (corner, *top)), *body = grid.rows
    keys = keys_in(top)
    if not body or len(keys) < len(top) or not is_run(keys) or keys[0].first > 3:
        return grid
    if len(body) >= limits.ORACLE_COLUMNS or columns.holds_numbers([c[1] for _, c in body]):
        return grid
    if all(key_in(cells[0]) for _, cells in body):  # One die picks the row, another the column.
        rows: list[Row] = [
            (place, [f"{cells[0]};{roll}", cell])
            for place, cells in body
            for roll, cell in zip(top, cells[1:], strict=True)
        ]
        return grid._replace(rows=rows, header=False, formula=formula_in(corner))
    turned = zip(*(cells for _, cells in grid.rows), strict=True)
    return grid._replace(rows=[(place, list(cells)) for cells in turned], header=not key_in(corner))


def _settle_numbers(
    grid: Grid, names: Column, body: Sequence[Column], uses: list[Use], ask: Questions
) -> None:
    """Numbers are chances if their header says so. Rolls are put to the proof when weighed."""
    chances = [n for n, use in enumerate(uses) if use in ("roll", "weight")]
    if chances and not use_named(name := names[first := chances[0]]) and not formula_in(name):
        counts = columns.COUNTING.fullmatch(name) and not first
        ranged = columns.is_ranged(body[first]) and keys_in(body[first])[0].first <= 1
        proven = uses[first] == "roll" and (counts or ranged or grid.formula or chances[1:])
        likely = counts or "%" in "".join(body[first]) or (not name and not grid.header)
        if not proven and not ask.whether("chances", (name, *body[first]), likely=likely):
            uses[:] = ["text" if n in chances else use for n, use in enumerate(uses)]
    for n, (name, cells) in enumerate(zip(names, body, strict=True)):
        if uses[n] != "text" or uses.count("text") < 2:
            continue
        serial = not n and columns.COUNTING.fullmatch(name) and is_run(keys_in(cells))
        ids = sum(bool(_AN_ID.fullmatch(cell) or columns.DATE.fullmatch(cell)) for cell in cells)
        if serial or _BOOKKEEPING.fullmatch(name) or ids * 2 > len(cells):
            uses[n] = "skip" if ask.whether("bookkeeping", (name, *cells), like=name) else "text"
        elif not n and uses[1:3] in (["roll", "text"], ["weight", "text"]) and _repeats(cells):
            uses[n] = "table" if ask.whether("groups", (name, *cells)) else "text"


def _repeats(cells: Column) -> bool:
    return len(set(cells)) * 2 <= len(cells)


def _settle_words(
    grid: Grid, names: Column, body: Sequence[Column], uses: list[Use], ask: Questions
) -> None:
    """Columns of words are one result only if all but one are plainly its details."""
    texts = max((strip.texts for strip in strips_of(names, uses)), key=len, default=[])
    if len(texts) < 2 or "region" in uses:
        return
    heads, filled = [names[n] for n in texts], [[*filter(None, body[n])] for n in texts]
    sizes = [sum(map(len, cells)) / max(len(cells), 1) for cells in filled]
    wordy = [size > max(40, sizes[0] * 2) for size in sizes]
    # A list seldom repeats itself, or holds only numbers. A Type or a Cost does.
    traits = [bool(c[7:]) and (_repeats(c) or columns.holds_numbers(c)) for c in filled]
    named = [bool(_DETAIL.fullmatch(head)) for head in heads] if any(heads) else wordy
    details = sum(map(max, named, [False, *traits[1:]]))
    ragged = len(filled[0]) < max(map(len, filled))
    if len(texts) - details < 2 and not ragged:
        return
    tops, folded = ["".join(cells[:1]) for cells in filled], heads[0] and len(set(heads)) == 1
    facts = heads if all(heads) else tops, " — ".join(filter(None, tops)), filled[0]
    bare = any(heads) and set(uses) <= {"text", "skip"}
    likely = (
        (grid.by_column or ragged or len({*map(len, filled)}) > 2)
        or sum(map(bool, map(_ALTERNATIVE.fullmatch, heads))) * 2 > len(heads)
        or (bare and not any(_repeats(c) or columns.holds_numbers(c) for c in filled[1:]))
    )
    if folded or ask.whether("columns", *facts, likely=likely, like=heads):
        uses[:] = ["own" if use == "text" else use for use in uses]
