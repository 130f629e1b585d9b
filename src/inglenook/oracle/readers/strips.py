"""A grid's tables, once each column has a use. A strip is some rolls with their results."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple
from unicodedata import normalize

from inglenook.oracle.readers import columns
from inglenook.oracle.readers.columns import NOTHING, use_named
from inglenook.oracle.readers.dice import FORMULA, formula_in
from inglenook.oracle.readers.findings import Draft, Entry, Findings, Place, Use, bad_cell
from inglenook.oracle.readers.keys import Key, key_in
from inglenook.oracle.readers.markup import with_details

Row = tuple[Place, list[str]]

_TOTAL = re.compile(r"(?:grand |sub ?)?(?:totals?|sum)(?: weights?)?:?", re.IGNORECASE)
_DATE_SERIALS = range(36_526, 55_000)
"""The days of this century, as a spreadsheet counts them."""
_DITTO = frozenset(('"', "”", "''", "〃", "ditto"))
AMOUNT = re.compile(rf"[-+]?[\d.,]+|{FORMULA}(?: ?x ?[\d,]+)?")


class Strip(NamedTuple):
    label: str
    texts: list[int]
    rolls: list[int]
    weight: int | None = None
    is_region: bool = False
    formula: str = ""


def add_tables(
    rows: Sequence[Row],
    names: Sequence[str],
    uses: Sequence[Use],
    titles: Sequence[str],
    formula: str,
    findings: Findings,
) -> None:
    if not (strips := list(strips_of(names, uses))) and rows:
        findings.warn(rows[0][0], "no column of this table holds any results.")
    for group, members in _grouped(rows, uses).items():
        name = _with_unit(group, names[uses.index("table")]) if group else ""
        for strip in strips:
            entries = _entries(strip, members, names, findings)
            dice = strip.formula or formula_in(group) or formula
            dice = dice or ("" if strip.rolls else formula_in(strip.label))
            if entries or not strips[1:]:
                findings.add(
                    Draft((*titles, name), entries, dice, strip.label, is_sure=bool(strip.rolls))
                )


def strips_of(names: Sequence[str], uses: Sequence[Use]) -> Iterator[Strip]:
    used = [n for n, use in enumerate(uses) if use not in ("skip", "table")]
    runs = [list(run) for _, run in groupby(used, lambda n: uses[n] in ("text", "own"))]
    if len(runs) > 2 and len(runs) % 2:  # Nothing pairs with the last run, so it joins in.
        runs[-2:] = [runs[-2] + runs[-1]]
    for start in range(0, len(runs), 2):
        having = defaultdict(list)
        for n in sorted(n for run in runs[start : start + 2] for n in run):
            having[uses[n]].append(n)
        texts, rolls, weights = having["text"], having["roll"][:2], having["weight"]
        dice = ";".join(filter(None, (formula_in(names[n]) for n in rolls)))
        whole = Strip("", texts, rolls, next(iter(weights), None), formula=dice)
        regions = having["region"] or (weights if weights[1:] and not rolls else [])
        if texts and (rolls or not regions):
            yield whole._replace(label="" if use_named(names[texts[0]]) else names[texts[0]])
        for n in regions if texts else ():
            rolls, weight = ([n], None) if uses[n] == "region" else ([], n)
            label = names[n] or f"Column {n + 1}"
            yield Strip(label, texts, rolls, weight, True, formula_in(label))
        for n in having["own"]:
            yield whole._replace(label=names[n] or f"Column {n + 1}", texts=[n])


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


def _entries(
    strip: Strip, rows: Sequence[Row], names: Sequence[str], findings: Findings
) -> list[Entry]:
    entries = list[Entry]()
    units = {n: names[n] for n in strip.texts if strip.texts[1:] and not use_named(names[n])}
    for (place, cells), roll in zip(rows, _rolls(strip, rows), strict=True):
        # A dash in place of a detail says that there is none.
        telling = [n for n in strip.texts if n == strip.texts[0] or cells[n].strip("-–—")]
        result = with_details(*[_with_unit(cells[n], units.get(n)) for n in telling])
        chance = roll if strip.rolls or strip.weight is None else cells[strip.weight]
        above = entries[-1].text if entries else ""
        if (strip.is_region and chance in NOTHING) or not (result or chance.strip("-–—")):
            continue
        if entries and _is_total(chance, cells[strip.texts[0]], entries):
            findings.note(place, "a total is left out.")
        elif strip.rolls and not ((result and roll.strip("-–—")) or columns.is_number(roll)):
            if not findings.ask.whether("loose", result or roll, above, like=names) and entries:
                entries[-1] = entries[-1]._replace(text=with_details(above, result or roll))
        else:
            key = _key(place, roll, few=len(rows) < 1000) if strip.rolls else None
            weight = None if key or strip.weight is None else _weight(place, chance)
            entries.append(
                Entry(above if result.casefold() in _DITTO else result, key, weight, place)
            )
    return entries


def _with_unit(cell: str, header: str | None) -> str:
    """Among several columns, a bare `25` or `3d6` means little without its header."""
    return f"{header}: {cell}" if header and AMOUNT.fullmatch(cell) else cell


def _rolls(strip: Strip, rows: Sequence[Row]) -> list[str]:
    """Each row's key as one cell. Two columns hold its lowest and highest roll, or two dice."""
    cells = [[row[n] for _, row in rows] for n in strip.rolls]
    if len(cells) < 2:
        return cells[0] if cells else [""] * len(rows)
    if ";" not in strip.formula and columns.are_bounds(*cells):
        return ["-".join(filter(None, ends)) for ends in zip(*cells, strict=True)]
    rolls, first = [], ""
    for written, second in zip(*cells, strict=True):
        first = written or first  # The first die is often written once for several rows.
        rolls.append(f"{first};{second}" if second not in NOTHING else written)
    return rolls


def _is_total(chance: str, text: str, above: list[Entry]) -> bool:
    if not any(map(_TOTAL.fullmatch, (chance, text))):
        return False
    if last := above[-1].key:
        return not (key := key_in(chance)) or key.first != last.last + 1
    # A total may be out of date, but no row outweighs most of the others together.
    return 0 < sum(e.weight or 0 for e in above) * 0.75 <= (columns.weight_in(chance) or 1e99)


def _key(place: Place, cell: str, few: bool) -> Key:
    key, is_date = key_in(cell), not cell.isdecimal() and columns.DATE.fullmatch(cell)
    if key and not is_date and not (few and key.first == key.last and key.first in _DATE_SERIALS):
        return key
    if key or is_date:
        raise bad_cell(
            place,
            f"the roll “{cell}” is a date. Spreadsheets turn a range like 1-2 into a date: "
            "format the column as text, type the ranges again, and save.",
        )
    raise bad_cell(place, f"“{cell[:40]}” is not a roll, such as 7 or 11-20.")


def _weight(place: Place, cell: str) -> float:
    weight = columns.weight_in(cell or "1")
    if weight is None:
        raise bad_cell(place, f"“{cell[:40]}” is not a weight, such as 3 or 0.5.")
    return weight
