"""The entries of a list that no rolls lead, and what else may tell their chances."""

import re
from collections.abc import Sequence
from itertools import pairwise

from inglenook.oracle.as_text import weighted
from inglenook.oracle.readers.columns import is_a_hundred, keys_in, weight_in
from inglenook.oracle.readers.dice import die_of, formula_in, formula_under
from inglenook.oracle.readers.findings import Draft, Findings
from inglenook.oracle.readers.keys import KEY, is_run
from inglenook.oracle.readers.markup import name_in, with_details, without_markdown
from inglenook.oracle.readers.rolls import weigh

_PERCENT = r"[(\[]?(?P<chance>\d{1,3}(?:[.,]\d{1,6})?) ?%[)\]]?"
_PERCENTS = (
    re.compile(rf"{_PERCENT}(?::| [-–—])?\s(?!off?\b)(?P<text>.+)"),
    re.compile(rf"(?P<text>.+?)(?::| [-–—])?\s{_PERCENT}"),
)
_ROLL_AFTER = re.compile(rf"(?P<text>.+) [(\[](?P<chance>{KEY})[)\]]")
_INLINE_ROLL = re.compile(rf"(?:^|(?<=\s))\(?({KEY})[.):=]\s")
_IN_CODE = re.compile(r"([\"']).*\1,")
_LABELLED = re.compile(r"(?:([^:,;]{1,60}): )?(.*)")
_FEWEST_IN_A_LINE = 5
_MOST_WORDS = 3


def add(titles: Sequence[str], entries: Sequence[str], findings: Findings) -> None:
    if all(map(_IN_CODE.fullmatch, entries[:-1])) and entries[1:]:
        entries = [entry.removesuffix(",").strip(entries[0][0]) for entry in entries]
    rows, weights = [], []
    for entry in entries:
        row, weight = weighted(entry)
        rows.append(with_details(without_markdown(row)))
        weights.append(1.0 if weight is None else weight)
    formula = formula_under(titles)
    die = die_of(formula or formula_in(findings.pack))
    rolled = bool(die)
    if set(weights) != {1.0}:
        findings.assumed.append("A number after “^” is its row's weight.")
    elif stated := _with_percents(rows) or _with_rolls_after(rows, formula, findings):
        findings.assumed.append("The numbers beside the entries are their chances.")
        (rows, weights), rolled = stated, True
    elif die and not die.is_flat and die.highest - die.lowest + 1 == len(rows):
        findings.assumed.append(f"The entries are the rolls of {die.name}, in order.")
        weights = [die.ways(roll, roll) for roll in range(die.lowest, die.highest + 1)]
    findings.add(Draft([name_in(title) for title in titles], rows, weights, rolled=rolled))


def _split(pattern: re.Pattern[str], rows: Sequence[str]) -> tuple[list[str], list[str]]:
    """The rows' texts and chances, if every row has one."""
    texts, chances = [], []
    for row in rows:
        if not (found := pattern.fullmatch(row)):
            return [], []
        texts.append(found["text"])
        chances.append(found["chance"])
    return texts, chances


def _with_percents(rows: Sequence[str]) -> tuple[list[str], list[float]] | None:
    """They must make a whole, since “10% off” is an entry like any other."""
    for pattern in _PERCENTS:
        texts, chances = _split(pattern, rows)
        weights = [weight_in(chance) or 0 for chance in chances]
        if len(weights) > 1 and is_a_hundred(sum(weights)):
            return texts, weights
    return None


def _with_rolls_after(
    rows: Sequence[str], formula: str, findings: Findings
) -> tuple[list[str], list[float]] | None:
    texts, chances = _split(_ROLL_AFTER, rows)
    keys = keys_in(chances)
    if not is_run(keys) or (keys[0].first > 1 and all(key.first == key.last for key in keys)):
        return None
    return texts, weigh(keys, [f"“{text[:60]}”" for text in texts], formula, findings)


def add_numbered_line(titles: Sequence[str], line: str, findings: Findings) -> bool:
    """Whether the line is a whole list, as in `Sky: 1. fog 2. hail`."""
    marks = list(_INLINE_ROLL.finditer(line))
    if not is_run(keys := keys_in([mark[1] for mark in marks])) or keys[0].first > 2:
        return False
    ends = [*(after.start() for _, after in pairwise(marks)), len(line)]
    rows = [line[mark.end() : end].strip(" ,;") for mark, end in zip(marks, ends, strict=True)]
    titles = [*titles, line[: marks[0].start()].strip()]
    formula = formula_under(titles)
    weights = weigh(keys, [f"“{row[:60]}”" for row in rows], formula, findings)
    findings.assumed.append("A line that holds a run of rolls is a whole list.")
    findings.add(
        Draft([*map(name_in, titles)], [*map(without_markdown, rows)], weights, rolled=True)
    )
    return True


def add_comma_lines(titles: Sequence[str], lines: Sequence[str], findings: Findings) -> bool:
    """Whether each line is a whole list, as in `Names: Oda, Bram, Hob, Ila, Tam`."""
    lists = []
    for line in lines:
        found = _LABELLED.fullmatch(without_markdown(line))
        label, rest = found.groups("") if found else ("", "")
        items = [item.strip() for item in re.split("[,;] ", rest.rstrip(".,;"))]
        wordy = any(item.count(" ") >= _MOST_WORDS for item in items)
        if len(items) < _FEWEST_IN_A_LINE or wordy or (lines[1:] and not label):
            return False
        lists.append((label, items))
    findings.assumed.append("A line of short entries between commas is a whole list.")
    for label, items in lists:
        add([*titles, label], items, findings)
    return True
