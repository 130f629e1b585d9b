"""CSV, in whichever layout and with whichever separator a spreadsheet left it."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import islice
from unicodedata import normalize

from inglenook.core import limits
from inglenook.core.refusal import Refusal
from inglenook.oracle.readers import csv_columns
from inglenook.oracle.readers.findings import MEANINGS, Column, Findings, Use, unreadable
from inglenook.oracle.readers.markup import with_details
from inglenook.oracle.readers.rolls import Span, die_in, key_in, weigh

Row = tuple[int, list[str]]

_SAMPLE = 200


def _rows(text: str, separator: str, strict: bool = True) -> Iterator[Row]:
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
        rows = islice(_rows(text[:100_000], separator, strict=False), _SAMPLE)
        widths = [len(cells) for _, cells in rows]
        split = Counter(width for width in widths if width > 1)
        return (split.total() + max(split.values()) / 10) / len(widths) if split else 0

    best = max("\t|;,", key=agreement)
    return best if agreement(best) > 0.5 else None


def looks_like_csv(text: str) -> bool:
    """For text with no file name. Prose has commas too, so it takes more than a separator."""
    if not (separator := separator_of(text)):
        return False
    rows = [cells for _, cells in islice(_rows(text[:100_000], separator, False), _SAMPLE)]
    if separator == "\t":
        split = [cells for cells in rows if len(cells) > 1]
        if all(len(cells) == 2 for cells in split) and any(key_in(c[0]) for c in split):
            return len(split) == len(rows) and not die_in(rows[0][0])
        return not any(cells[0] in "-*•" for cells in split if cells[0])
    named = any(len(cells) > 1 and any(map(csv_columns.use_named, cells)) for cells in rows[:3])
    numbered = sum(any(map(key_in, cells[:2])) for cells in rows) * 2 > len(rows)
    tight = f"{separator} " not in text[:2000] and len({len(cells) for cells in rows}) == 1
    return named or numbered or (tight and len(rows) > 1)


def read(
    text: str, findings: Findings, uses: Sequence[Use] = (), header: bool | None = None
) -> None:
    separator = separator_of(text)
    rows = list(_rows(re.sub(r'^"?sep=."?(?=\n)', "", text), separator or "\0"))
    if not rows:
        return
    title = _take_title(rows, findings)
    width = _even_out(rows, separator or "", findings)
    sample = [[cells[n] for _, cells in rows[:_SAMPLE]] for n in range(width)]
    findings.header = csv_columns.has_header(sample) if header is None else header
    names = rows.pop(0)[1] if findings.header else [""] * width
    if uses and len(uses) != width:
        cause = f"The file has {width} columns, and you named a use for {len(uses)}."
        raise Refusal("bad_columns", cause, "columns")
    if not uses:
        uses = csv_columns.guess_uses(names, [cells[findings.header :] for cells in sample])
        _say_assumed(names, uses, findings)
    findings.columns = [Column(tuple(c[:4]), use) for c, use in zip(sample, uses, strict=True)]
    _Layout(names, uses, title).read(rows, findings)


def _take_title(rows: list[Row], findings: Findings) -> str:
    """Takes off the rows above the table: those with one cell, where the table has more."""
    filled = [sum(map(bool, cells)) for _, cells in rows[:_SAMPLE]]
    above = next((place for place, count in enumerate(filled) if count > 1), 0)
    named = (sum(map(bool, map(csv_columns.use_named, cells))) > 1 for _, cells in rows[:3])
    above = next((place for place, is_header in enumerate(named) if is_header), above)
    if not 0 < above <= 5 or key_in(rows[0][1][0]):
        return ""
    findings.assumed.append(f"The table starts at line {rows[above][0]}, under a title.")
    title = next(filter(None, rows[0][1]))
    del rows[:above]
    return title if len(title) < 100 else ""


def _even_out(rows: list[Row], separator: str, findings: Findings) -> int:
    """Gives each row as many cells as the first. Extra cells come of unquoted separators."""
    width = len(rows[0][1])
    if width > limits.ORACLE_COLUMNS:
        raise unreadable(rows[0][0], f"a file may have at most {limits.ORACLE_COLUMNS} columns.")
    for number, cells in rows:
        if len(cells) < width:
            cells += [""] * (width - len(cells))
        elif len(cells) > width:
            if any(cells[width:]):
                findings.warn(number, "it has more cells than the first row; they join its last.")
            cells[width - 1 :] = [f"{separator} ".join(filter(None, cells[width - 1 :]))]
    return width


def _say_assumed(names: Sequence[str], uses: Sequence[Use], findings: Findings) -> None:
    if len(uses) == 1 and not findings.header:
        findings.assumed.append("The first row is an entry, not a header.")
    elif uses.count("text") > 1 or any(
        csv_columns.use_named(name) != use for name, use in zip(names, uses, strict=True)
    ):
        said = (
            f"{f'“{name}”' if name else f'column {place + 1}'} is "
            + ("a detail of it" if use == "text" and use in uses[:place] else MEANINGS[use])
            for place, (name, use) in enumerate(zip(names, uses, strict=True))
        )
        first = "The first row is a header" if findings.header else "There is no header"
        findings.assumed.append(f"{first}; {'; '.join(said)}.")


class _Layout:
    def __init__(self, names: Sequence[str], uses: Sequence[Use], title: str) -> None:
        self._names, self._title = names, title
        self._with: dict[Use, list[int]] = defaultdict(list)
        for place, use in enumerate(uses):
            self._with[use].append(place)
        if not self._with["text"] and not self._with["own"]:
            raise Refusal("bad_columns", "No column holds the results. Pick one.", "columns")

    def read(self, rows: list[Row], findings: Findings) -> None:
        groups: dict[str, list[Row]] = defaultdict(list)
        spellings: dict[str, str] = {}
        group = ""
        for row in rows:
            # A table's name is often written beside its first row alone.
            if name := next((row[1][n] for n in self._with["table"]), ""):
                group = spellings.setdefault(normalize("NFKC", name).casefold().rstrip("."), name)
            groups[group].append(row)
        for group, members in groups.items():
            if texts := self._with["text"]:
                named = self._names[texts[0]]
                named = "" if csv_columns.use_named(named) else named
                self._add(group or self._title or named, members, texts, findings)
            for place in self._with["own"]:
                name = f"{group} {self._names[place] or f'Column {place + 1}'}"
                self._add(name, members, [place], findings)

    def _add(self, name: str, rows: list[Row], texts: list[int], findings: Findings) -> None:
        results = [with_details(*[cells[n] for n in texts]) for _, cells in rows]
        if not all(results):
            rows = [row for row, result in zip(rows, results, strict=True) if result]
            results = list(filter(None, results))
        weights = None
        if rolls := self._with["roll"][:2]:
            spans = [_span(number, cells, rolls) for number, cells in rows]
            places = [number for number, _ in rows]
            _refuse_date_serials(spans, places)
            die = die_in(self._names[rolls[0]]) or die_in(name)
            weights = weigh(spans, places, die, findings)
        elif weighing := self._with["weight"]:
            weights = [_weight(number, cells[weighing[0]]) for number, cells in rows]
        findings.add(name, results, weights)


def _span(number: int, cells: list[str], rolls: list[int]) -> Span:
    """From one column, or from two that hold the lowest and highest roll."""
    cell = cells[rolls[0]]
    if len(rolls) > 1 and cell.isdigit() and cells[rolls[1]].isdigit():
        cell = f"{cell}-{cells[rolls[1]]}"
    if span := key_in(cell.lstrip("'")):
        return span
    if csv_columns.is_date(cell):
        raise _became_date(number, cell)
    cause = f"“{cell[:40]}” is not a roll, such as 7 or 11-20." if cell else "the roll is missing."
    raise unreadable(number, cause)


def _refuse_date_serials(spans: list[Span], places: list[int]) -> None:
    if len(spans) < 1000:
        for (low, high), number in zip(spans, places, strict=True):
            if low == high and low in csv_columns.DATE_SERIALS:
                raise _became_date(number, str(low))


def _became_date(number: int, cell: str) -> Refusal:
    return unreadable(
        number,
        f"the roll “{cell}” is a date. Spreadsheets turn a range like 1-2 into a date: "
        "format the column as text, type the ranges again, and save.",
    )


def _weight(number: int, cell: str) -> float:
    weight = csv_columns.weight_in(cell or "1")
    if weight is None:
        raise unreadable(number, f"“{cell[:40]}” is not a weight, such as 3 or 0.5.")
    return weight
