"""The one step that unfolds a grid of cells into tables, and asks what its cells do not prove."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from inglenook.core import limits
from inglenook.core.refusal import Refusal
from inglenook.oracle.questions import Questions, quoted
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
from inglenook.oracle.readers.strips import AMOUNT, Row, add_tables, strips_of

SAMPLE = 200
_CELLS_SHOWN = 4
_WORTH = re.compile(r"(?i)cost|price|value|cr|xp|h[pd]")
_DETAIL = re.compile(
    r"(?i)desc(?:ription)?s?|details?|effects?|notes?|summary|meaning|text|examples?|cost|price"
    r"|number|no\.?|#|(?:no\.?|number|#) appearing|amount|quantity|qty|count|cr|xp|rarity|duration"
)
_WORD = re.compile(r"\w{5,}")
_AN_ID = re.compile(r"(?=.*\d)[\w-]{12,}|https?://\S+|(?i:true|false)")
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
    apart: bool | None = None
    """Whether each column is rolled on alone, if the file says."""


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
        _settle_bookkeeping(names, body, uses, findings)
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
    if not chances or use_named(name := names[first := chances[0]]) or formula_in(name):
        return
    cells, keys = body[first], keys_in(body[first])
    counts = columns.COUNTING.fullmatch(name) and not first
    # Whatever 1 to 6 is headed, the rows beside it are equally likely.
    covers = columns.is_ranged(cells) or (len(body) == 2 and is_run(keys) and keys[5:])
    rolls = counts or (covers and keys[0].first <= 1) or grid.formula or chances[1:]
    if rolls and uses[first] == "roll":
        return
    likely = counts or "%" in "".join(cells) or (not name and not grid.header)
    are_stats = name and uses[first] == "weight" and sum(map(columns.holds_numbers, body)) > 2
    is_detail = not likely and (are_stats or _WORTH.fullmatch(name))
    is_even = uses[first] == "weight" and cells[3:] and len(set(cells)) == 1  # Even, either way.
    if is_detail or not (is_even or ask.whether("chances", (name, *cells), likely=likely)):
        uses[:] = ["text" if n in chances else use for n, use in enumerate(uses)]


def _settle_bookkeeping(
    names: Column, body: Sequence[Column], uses: list[Use], findings: Findings
) -> None:
    """Columns that keep the file in order: ids, dates, and the names of tables."""
    for n, (name, cells) in enumerate(zip(names, body, strict=True)):
        if uses[n] != "text" or uses.count("text") < 2:
            continue
        named, ask = columns.BOOKKEEPING.match(name), findings.ask
        serial = not n and columns.COUNTING.fullmatch(name)
        ids = sum(bool(_AN_ID.fullmatch(cell) or columns.DATE.fullmatch(cell)) for cell in cells)
        if (named and named["surely"]) or (serial and is_run(keys_in(cells))):
            uses[n] = "skip"
            findings.notes.append(f"The column of {quoted((name, *cells))} is left out.")
        elif named or ids * 2 > len(cells):
            uses[n] = "skip" if ask.whether("bookkeeping", (name, *cells), like=name) else "text"
        elif not n and uses[1:3] in (["roll", "text"], ["weight", "text"]) and _repeats(cells):
            # Rolls start again for each table, or else run through one.
            by_rolls = uses[1] == "roll" and not is_run(keys_in(body[1]))
            by_weights = uses[1] == "weight" and ask.whether("groups", (name, *cells))
            uses[n] = "table" if by_rolls or by_weights else "text"


def _repeats(cells: Column) -> bool:
    return len(set(cells)) * 2 <= len(cells)


def _is_a_detail(cells: Column, subjects: Column) -> bool:
    """A list seldom repeats itself, holds only amounts, or names what stands beside it."""
    filled = [*filter(None, cells)]
    amounts = sum(bool(AMOUNT.fullmatch(cell)) for cell in filled)
    pairs = [(a, b) for a, b in zip(subjects, cells, strict=True) if len(a) * 2 < len(b)]
    echoes = sum(any(word in b.lower() for word in _WORD.findall(a.lower())[:3]) for a, b in pairs)
    is_trait = _repeats(filled) or columns.holds_numbers(filled) or amounts * 2 > len(filled)
    return (len(filled) > 7 and is_trait) or (echoes > 2 and echoes * 3 >= len(filled))


def _settle_words(
    grid: Grid, names: Column, body: Sequence[Column], uses: list[Use], ask: Questions
) -> None:
    """Columns of words are one result, or a list each. Their headers or lengths may prove which."""
    texts = max((strip.texts for strip in strips_of(names, uses)), key=len, default=[])
    if len(texts) < 2 or "region" in uses:
        return
    heads, filled = [names[n] for n in texts], [[*filter(None, body[n])] for n in texts]
    sizes = [sum(map(len, cells)) / max(len(cells), 1) for cells in filled]
    wordy = [size > max(40, sizes[0] * 2) for size in sizes]
    traits = [_is_a_detail(body[n], body[texts[0]]) for n in texts]
    named = [bool(_DETAIL.fullmatch(head)) for head in heads] if any(heads) else wordy
    details = sum(map(max, named, [False, *traits[1:]]))
    lengths, bare = [*map(len, filled)], any(heads) and set(uses) <= {"text", "skip"}
    ragged = lengths[0] < max(lengths)
    # Lists end where they run out. Details are missing here and there.
    hang = all(all(body[n][:length]) for n, length in zip(texts, lengths, strict=True))
    uneven = hang and (ragged or max(lengths) - 3 >= min(lengths) >= 3)
    is_catalogue = bare and not uneven and (grid.apart is False or details * 2 >= len(texts))
    if not ragged and (len(texts) - details < 2 or is_catalogue):
        return
    tops, folded = ["".join(cells[:1]) for cells in filled], heads[0] and len(set(heads)) == 1
    facts = heads if all(heads) else tops, " — ".join(filter(None, tops)), filled[0]
    alternatives = sum(bool(_ALTERNATIVE.fullmatch(head)) for head in heads)
    proven = grid.apart or folded or (uneven and not details) or alternatives == len(heads)
    likely = (ragged or uneven or alternatives * 2 > len(heads)) or (
        bare and hang and not any(_repeats(c) or columns.holds_numbers(c) for c in filled[1:])
    )
    if proven or ask.whether("columns", *facts, likely=likely, like=heads):
        uses[:] = ["own" if use == "text" else use for use in uses]
