"""A grid's tables, once each column has a use. A strip is some rolls with their results."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple
from unicodedata import normalize

from inglenook.oracle.readers import columns
from inglenook.oracle.readers.dice import FORMULA, formula_in
from inglenook.oracle.readers.findings import BadGrid, Draft, Findings, Place, Use, at, bad_cell
from inglenook.oracle.readers.keys import Key, key_in
from inglenook.oracle.readers.markup import with_details
from inglenook.oracle.readers.rolls import weigh

Row = tuple[Place, list[str]]

_TOTAL = re.compile(r"(?:grand |sub ?)?(?:totals?|sum)(?: weights?)?:?", re.IGNORECASE)
_DITTO = frozenset(('"', "”", "''", "〃", "ditto"))
_AMOUNT = re.compile(rf"[-+]?[\d.,]+|{FORMULA}(?: ?x ?[\d,]+)?")


class _Strip(NamedTuple):
    label: str
    texts: list[int]
    rolls: list[int]
    weight: int | None = None
    is_region: bool = False


@dataclass
class _Entries:
    label: str
    formula: str
    places: list[Place] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    keys: list[Key] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)


def add_tables(
    rows: Sequence[Row],
    names: Sequence[str],
    uses: Sequence[Use],
    titles: Sequence[str],
    formula: str,
    findings: Findings,
) -> None:
    if not (strips := list(_strips(names, uses))):
        raise BadGrid("bad_columns", "No column holds the results. Pick one.", "columns")
    for group, members in _grouped(rows, uses).items():
        tables: list[_Entries] = []
        for strip in strips:
            entries = _entries(strip, members, names, findings)
            if tables and not strip.is_region and _carries_on(tables[-1], entries):
                tables[-1].places += entries.places
                tables[-1].results += entries.results
                tables[-1].keys += entries.keys
                tables[-1].weights += entries.weights
            else:
                tables.append(entries)
        for table in tables:
            dice = table.formula or formula_in(group) or formula
            weights = table.weights or weigh(table.keys, table.places, dice, findings)
            name = _with_unit(group, names[uses.index("table")]) if group else ""
            rolled = bool(table.keys or table.weights or dice)
            findings.add(Draft((*titles, name), table.results, weights, table.label, rolled=rolled))


def _strips(names: Sequence[str], uses: Sequence[Use]) -> Iterator[_Strip]:
    used = [n for n, use in enumerate(uses) if use not in ("skip", "table")]
    runs = [list(run) for _, run in groupby(used, lambda n: uses[n] in ("text", "own"))]
    if len(runs) > 2 and len(runs) % 2:  # Nothing pairs with the last run, so it joins in.
        runs[-2:] = [runs[-2] + runs[-1]]
    for start in range(0, len(runs), 2):
        having = defaultdict(list)
        for n in sorted(n for run in runs[start : start + 2] for n in run):
            having[uses[n]].append(n)
        texts, rolls, weights = having["text"], having["roll"][:2], having["weight"]
        weight = next(iter(weights), None)
        if texts and weights[1:] and not rolls:
            for n in weights:
                yield _Strip(names[n] or f"Column {n + 1}", texts, [], n, is_region=True)
        elif texts and (rolls or not having["region"]):
            label = "" if columns.use_named(names[texts[0]]) else names[texts[0]]
            yield _Strip(label, texts, rolls, weight)
        for n in having["region"] if texts else ():
            yield _Strip(names[n] or f"Column {n + 1}", texts, [n], is_region=True)
        for n in having["own"]:
            yield _Strip(names[n] or f"Column {n + 1}", [n], rolls, weight)


def _grouped(rows: Sequence[Row], uses: Sequence[Use]) -> dict[str, Sequence[Row]]:
    if "table" not in uses:
        return {"": rows} if rows else {}
    column, group, spellings = uses.index("table"), "", dict[str, str]()
    groups = defaultdict(list)
    for row in rows:
        if name := row[1][column]:  # A table's name is often written beside its first row alone.
            group = spellings.setdefault(normalize("NFKC", name).casefold().rstrip("."), name)
        groups[group].append(row)
    return dict(groups)


def _carries_on(table: _Entries, strip: _Entries) -> bool:
    """A long table is often folded: roll, result, roll, result."""
    if not table.keys and not strip.keys:
        return table.label == strip.label and bool(table.weights) == bool(strip.weights)
    if not table.keys or not strip.keys:
        return bool(table.keys) and not strip.results
    same_die = strip.formula in ("", table.formula)
    shared = len(set(table.keys) & set(strip.keys))
    later = min(strip.keys).first > min(table.keys).first
    return same_die and later and shared * 2 < len(strip.keys)


def _entries(
    strip: _Strip, rows: Sequence[Row], names: Sequence[str], findings: Findings
) -> _Entries:
    formulas = [formula_in(names[n]) for n in strip.rolls]
    entries = _Entries(strip.label, ";".join(formulas) if all(formulas) else "".join(formulas))
    rolls = _rolls(strip, rows, two_dice=len(formulas) > 1 and all(formulas))
    last = max((n for n, roll in enumerate(rolls) if roll), default=len(rows))
    for n, (place, result) in enumerate(_results(strip, rows, names, rolls, findings)):
        cells, roll = rows[n][1], rolls[n]
        chance = roll if strip.rolls or strip.weight is None else cells[strip.weight]
        if not result or (strip.is_region and chance in columns.NOTHING):
            continue
        if _is_total(roll, cells, strip, entries):
            _leave_out(place, result, findings)
            continue
        if strip.rolls and roll in columns.NOTHING and (roll.lower() not in "x" or n > last):
            _leave_out(place, result, findings)
            continue
        entries.places.append(place)
        entries.results.append(result)
        if strip.rolls:
            entries.keys.append(_key(place, roll, few=len(rows) < 1000))
        elif strip.weight is not None:
            entries.weights.append(_weight(place, cells[strip.weight]))
    return entries


def _results(
    strip: _Strip, rows: Sequence[Row], names: Sequence[str], rolls: list[str], findings: Findings
) -> Iterator[tuple[Place, str]]:
    """Each row's result, or "" where the table is unfinished."""
    units = {
        n: names[n] for n in strip.texts if strip.texts[1:] and not columns.use_named(names[n])
    }
    results = [
        with_details(*[_with_unit(cells[n], units.get(n)) for n in _telling(cells, strip.texts)])
        for _, cells in rows
    ]
    filled = [n for n, result in enumerate(results) if result]
    for n, (place, _) in enumerate(rows):
        if n and results[n].casefold() in _DITTO:
            results[n] = results[n - 1]
        result = results[n]
        key = None if result else key_in(rolls[n])
        # An empty cell is meant if it has a range of rolls, or comes before any result.
        if key and filled and n < filled[-1] and (key.first != key.last or n < filled[0]):
            findings.assumed.append("Rolls with an empty result give “Nothing”.")
            result = "Nothing"
        elif key:
            findings.assumed.append("A row with a roll and no result is left out.")
        elif not result and rolls[n] not in columns.NOTHING:
            _leave_out(place, rolls[n], findings)
        yield place, result


def _telling(cells: list[str], texts: list[int]) -> list[int]:
    """A dash in place of a detail says that there is none."""
    return [n for n in texts if n == texts[0] or cells[n].strip("-–—")]


def _with_unit(cell: str, header: str | None) -> str:
    """Among several columns, a bare `25` or `3d6` means little without its header."""
    return f"{header}: {cell}" if header and _AMOUNT.fullmatch(cell) else cell


def _rolls(strip: _Strip, rows: Sequence[Row], two_dice: bool) -> list[str]:
    """Each row's key as one cell. Two columns hold its lowest and highest roll, or two dice."""
    cells = [[row[n] for _, row in rows] for n in strip.rolls]
    if len(cells) < 2:
        return cells[0] if cells else [""] * len(rows)
    if not two_dice and columns.are_bounds(*cells):
        return ["-".join(filter(None, ends)) for ends in zip(*cells, strict=True)]
    rolls, first = [], ""
    for written, second in zip(*cells, strict=True):
        first = written or first  # The first die is often written once for several rows.
        rolls.append(f"{first};{second}" if second not in columns.NOTHING else written)
    return rolls


def _is_total(roll: str, cells: list[str], strip: _Strip, above: _Entries) -> bool:
    if not above.results or not any(map(_TOTAL.fullmatch, (cells[strip.texts[0]], roll))):
        return False
    if strip.rolls:
        key = key_in(roll)
        return not key or key.first != above.keys[-1].last + 1
    if strip.weight is None:
        return False
    weight = columns.weight_in(cells[strip.weight])
    # A total may be out of date, but no row outweighs most of the others together.
    return weight is None or weight >= sum(above.weights) * 0.75


def _leave_out(place: Place, text: str, findings: Findings) -> None:
    findings.assumed.append(at(place, f"“{text[:60]}” is not a row to draw, and is left out."))


def _key(place: Place, cell: str, few: bool) -> Key:
    key = key_in(cell)
    if key and not (few and key.first == key.last and key.first in columns.DATE_SERIALS):
        return key
    if key or columns.is_date(cell):
        raise bad_cell(
            place,
            f"the roll “{cell}” is a date. Spreadsheets turn a range like 1-2 into a date: "
            "format the column as text, type the ranges again, and save.",
        )
    cause = f"“{cell[:40]}” is not a roll, such as 7 or 11-20." if cell else "the roll is missing."
    raise bad_cell(place, cause)


def _weight(place: Place, cell: str) -> float:
    weight = columns.weight_in(cell or "1")
    if weight is None:
        raise bad_cell(place, f"“{cell[:40]}” is not a weight, such as 3 or 0.5.")
    return weight
