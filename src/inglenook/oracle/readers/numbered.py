"""Lists whose entries are led by rolls: wrapped, folded, or one list after another."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from inglenook.oracle.readers.columns import use_named
from inglenook.oracle.readers.dice import die_of, formula_in, formula_under
from inglenook.oracle.readers.findings import Draft, Findings, at
from inglenook.oracle.readers.keys import is_run
from inglenook.oracle.readers.lines import FOOTER, WIDE_GAP, Keyed, Line, keyed
from inglenook.oracle.readers.markup import DICE_TITLE, name_in, with_details, without_markdown
from inglenook.oracle.readers.rolls import weigh

_ANY_GAP = re.compile(r"\s(?=[(\d])")
_LONGEST_TITLE = 100
_LONGEST_FOLDED_LINE = 400


class _Entry(NamedTuple):
    line: Line
    keyed: Keyed
    under: list[Line]
    """The lines with no roll that follow it."""


def leave_out(lines: Sequence[Line], why: str, findings: Findings) -> None:
    if lines:
        more = f", with what comes after it up to line {lines[-1].number}" if lines[1:] else ""
        cause = f"“{lines[0].text[:60]}” {why}, and is left out{more}."
        findings.assumed.append(at(lines[0].number, cause))


def title_among(above: Sequence[Line], headings: Sequence[str], findings: Findings) -> str:
    """What names a list: a `d20 Title` line, its heading, or else the first line above it."""
    texts = [line.text for line in above if len(line.text) < _LONGEST_TITLE]
    titles = [text for text in texts if DICE_TITLE.fullmatch(text) or text.endswith("**")]
    labels = [text for text in texts[-1:] if text.endswith(":") and text.count(" ") < 4]
    title = next(iter(titles + labels + ([] if any(headings) else texts)), "")
    leave_out([line for line in above if line.text != title], "introduces the list", findings)
    first, *rest = title.split() or [""]
    if use_named(first) == "roll" and use_named(" ".join(rest)) == "text":  # As in "d20 Result".
        others = [text for text in texts if text != title and not any(headings)]
        return " ".join([formula_in(title), *others[:1]]).strip()
    return title


def read(
    lines: Sequence[Line], keys: dict[int, Keyed], headings: Sequence[str], findings: Findings
) -> None:
    above: list[Line] = []
    entries: list[_Entry] = []
    for line in lines:
        if line.number in keys:
            entries.append(_Entry(line, keys[line.number], []))
        else:
            (entries[-1].under if entries else above).append(line)
    title = title_among(above, headings, findings)
    formula = formula_under([*headings, title]) or formula_under([line.text for line in above])
    for one in _lists(entries):
        is_last = one[-1] is entries[-1]
        after = _take_what_follows(one, is_last)
        _add([*headings, title], formula, _unfolded(one, formula, findings), findings)
        if is_last:
            leave_out(after, "follows the last row", findings)
        else:
            title = title_among(after, (), findings)
            formula = formula_in(title)


def _lists(entries: list[_Entry]) -> Iterator[list[_Entry]]:
    """Where the rolls start again, so does a list."""
    start = 0
    for n, (before, entry) in enumerate(pairwise(entries), 1):
        key, opening = entry.keyed.key, entries[start].keyed.key
        apart = entry.line.gap or before.under
        falls = key.first < before.keyed.key.first
        if falls and (key == opening or (apart and key.first <= max(opening.first, 3))):
            yield entries[start:n]
            start = n
    yield entries[start:]


def _take_what_follows(entries: list[_Entry], is_last: bool) -> list[Line]:
    """The lines under the last entry belong to it only as far as the other entries go on."""
    *others, (_, last, under) = entries
    wraps = any(entry.under for entry in others) or not last.text
    paragraphs = max((sum(line.gap for line in entry.under) for entry in others), default=0)
    kept = 0
    for line in under if is_last else under[:-1] if under and not wraps else under:
        paragraphs -= line.gap
        ends_a_list = not is_last and line is under[-1] and not line.text[0].islower()
        if paragraphs < 0 or FOOTER.match(line.text) or not (wraps or line.text[0].islower()):
            break
        kept += not ends_a_list or not last.text
    after, under[kept:] = under[kept:], []
    return after


def _unfolded(entries: list[_Entry], formula: str, findings: Findings) -> list[_Entry]:
    """`1 Muddy   4 Stolen` holds two entries, if the rolls then run on unbroken."""
    die = die_of(formula)
    falls_short = die and die.highest > entries[-1].keyed.key.last
    for gap in (WIDE_GAP, _ANY_GAP) if falls_short else (WIDE_GAP,):
        if not gap.search(entries[0].keyed.text):
            continue
        split = [part for entry in entries for part in _side_by_side(entry, gap)]
        split.sort(key=lambda entry: entry.keyed.key)
        if len(split) * 3 >= len(entries) * 4 and is_run([entry.keyed.key for entry in split]):
            findings.assumed.append(at(entries[0].line.number, "the list is folded into columns."))
            return split
    return entries


def _side_by_side(entry: _Entry, gap: re.Pattern[str]) -> Iterator[_Entry]:
    current = entry.keyed
    while len(current.text) < _LONGEST_FOLDED_LINE:
        later = (
            (gap.start(), keyed(current.text[gap.end() :])) for gap in gap.finditer(current[2])
        )
        found = [(cut, key) for cut, key in later if key and key.key.first > current.key.last]
        if not found:
            break
        yield _Entry(entry.line, current._replace(text=current.text[: found[0][0]]), [])
        current = found[0][1]
    yield entry._replace(keyed=current)


def _add(titles: Sequence[str], formula: str, entries: list[_Entry], findings: Findings) -> None:
    keys = [entry.keyed.key for entry in entries]
    places = [entry.line.number for entry in entries]
    # Markdown lets every item of a numbered list say `1.`
    weights = weigh(keys, places, formula, findings) if len(set(keys)) > 1 else None
    if wrapped := [entry.line.number for entry in entries if entry.under and entry.keyed.text]:
        findings.assumed.append(
            f"A line with no roll continues the entry above it, as after line {wrapped[0]}."
        )
    texts = (
        " ".join([entry.keyed.text, *(line.text for line in entry.under)]) for entry in entries
    )
    rows = [with_details(*without_markdown(text).split("\t")) for text in texts]
    findings.add(Draft([name_in(title) for title in titles], rows, weights, rolled=bool(weights)))
