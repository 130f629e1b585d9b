"""A text's lines, and the roll keys that lead them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from inglenook.oracle.readers.keys import KEY, Key, are_pairs, is_run, key_in, steps_in

FRONT_MATTER = re.compile(r"\s*+---\s*\n[\w-]+:.*?\n---[ \t]*\n", re.DOTALL)
_QUOTED = re.compile(r"(?:>(?: |$|(?=[>|\[])))+")
_KEYED = re.compile(
    rf"(?:[-*+•] +)?[*`]{{0,2}}(?i:on an? |roll(?: of)? |d(?=\d+\.))?\**[(\[#]?({KEY})[*`]{{0,3}}"
    r"(?:( *(?:[-=]>|[→⇒：．、）]|\.{4,}|…{2,})| *[.):\]=](?!\d)[.:]?\*{0,3}(?: +[-–—] )?| *[\t|]"
    r"| *[-–—]\s|,(?= \D))\s*|\s+|[-–—](?=\D)|$)(.*)"
)
_DASH = re.compile(r"^((?:\d{1,9}, ?){0,30}-?\d{1,9})(?:\s*[-–—]\s+|\s+[-–—](?=\d))")
_FOLDS = (
    re.compile(r"(?:\t|(?<= ) )(?=[(\d])"),
    re.compile(rf"[,;]? (?=\(?{KEY}[.):=]\s)"),
    re.compile(r"(?<=[^\W\d]{3}) (?=\d)"),
)


class Line(NamedTuple):
    number: int
    text: str
    indent: int = 0
    gap: bool = False
    """An empty line comes before it."""


class Keyed(NamedTuple):
    key: Key
    mark: str
    """The punctuation or tab that sets the key off, so that it is no part of the entry."""
    text: str


def lines_of(text: str) -> list[Line]:
    """Those that are not empty, without front matter or the marks of a quotation."""
    front = FRONT_MATTER.match(text)
    skipped = front[0].count("\n") if front else 0
    lines, gap = [], False
    for number, written in enumerate(text.split("\n")[skipped:], skipped + 1):
        if written.startswith(">") and (quoted := _QUOTED.match(written)):
            written = written[quoted.end() :]
        if line := written.strip():
            indent = written[: written.index(line[0])]
            lines.append(Line(number, line, len(indent.expandtabs(4)), gap))
        gap = not line
    return lines


def keyed(text: str) -> Keyed | None:
    line = _KEYED.fullmatch(text)
    key = line and key_in(line[1])
    return Keyed(key, line[2] or "", line[3]) if line and key else None


def unfolded(lines: Sequence[Line]) -> Iterator[Line]:
    """`1 Muddy   4 Stolen` is two lines, if the rolls then run on unbroken."""
    for is_keyed, group in groupby(lines, lambda line: bool(keyed(line.text))):
        *above, last = run = list(group)
        if is_keyed:
            yield from _cut(run)
        else:  # As in `Sky: 1. fog 2. hail`.
            label, *rest = _FOLDS[1].split(last.text, 1)
            cut = _cut([last._replace(text=rest[0])]) if rest and last is lines[-1] else []
            yield from [*above, last._replace(text=label), *cut] if cut[1:] else run


def _cut(run: list[Line]) -> list[Line]:
    for fold in _FOLDS:
        if all(fold.search(line.text) for line in run[:-1] or run):
            parts = [line._replace(text=text) for line in run for text in fold.split(line.text)]
            found = sorted((led.key, x) for x in parts if (led := keyed(x.text)) and led.text)
            enough = len(found) == len(parts) > (3 if fold is _FOLDS[2] else 1)
            if enough and is_run([key for key, _ in found]):
                return [part for _, part in found]
    return run


def keys_of(lines: Sequence[Line]) -> dict[Line, Keyed]:
    """The rolls that lead lines. Empty if the numbers seem to be part of the entries."""
    found = [(line, key) for line in lines if (key := keyed(line.text))]
    if sum(not led.text for _, led in found) * 2 >= len(found) > 2:
        # Pasted from a page, each roll stands alone above its result, which may be `3 wolves`.
        results = {b for a, b in pairwise(lines) if not b.gap and key_in(a.text)}
        found = [(line, led) for line, led in found if not led.text or line not in results]
    found = [(line, key) for line, key in found if line.indent < found[0][0].indent + 2]
    plain = [(line, key) for line, key in found if not re.match(r"[^\W\d]{2}", line.text)]
    found = plain if len(plain) * 2 >= len(found) else found  # `On a 1: it breaks`
    if len(found) < 2:
        return {}
    if are_pairs([led.key for _, led in found]):
        return dict(found)
    found = _settled(found)
    keys = [led.key for _, led in found]
    ranged = any(key.spans != ((key.first, key.first),) for key in keys)
    steps = max(steps_in(keys), steps_in(keys[::-1]) * ranged)
    marked = sum(bool(led.mark or led.key.second) for _, led in found) * 2 > len(found)
    rising = ranged and all(a.first < b.first for a, b in pairwise(keys))
    starts = keys[0].first in (0, 1, 11, 111) or steps >= 3 or (ranged and steps == len(keys) - 1)
    climb = starts and (steps * 2 >= len(keys) - 1 or rising)
    if not marked and not (climb and len(keys) * 6 >= len(lines)):
        return {}
    # "20 gold pieces" may only continue the line above.
    beside = {key.spans[-1][1] + 1 for key in keys} | {key.first - 1 for key in keys}
    odd = {key for key in keys if steps and key.spans == ((key.first, key.first),)}
    odd = {key for key in odd if key.first not in beside and not key.second}
    return {line: led for line, led in found if led.mark or led.key not in odd}


def _settled(found: list[tuple[Line, Keyed]]) -> list[tuple[Line, Keyed]]:
    """`2 - 3 coins` and `1- Rain` hold one roll each, if the rolls then run on better."""
    short = [(line, keyed(_DASH.sub(r"\1: ", line.text)) or led) for line, led in found]
    is_open = found[0][1].key.spans[0][0] < 0 and found[1][1].key.spans[0][0] > 0  # `6-`, `7-9`
    steps = [steps_in([led.key for _, led in each]) for each in (short, found)]
    return short if steps[0] > steps[1] or (steps[0] == steps[1] > 0 and not is_open) else found


def is_numbered(lines: Sequence[Line]) -> bool:
    """Whether most lines are led by rolls that follow on from each other."""
    keys = [led.key for led in keys_of(list(unfolded(lines))).values() if led.text]
    climbing = max(steps_in(keys), steps_in(keys[::-1])) * 2 >= max(len(keys) - 1, 1)
    return len(keys) * 2 > len(lines) and (climbing or are_pairs(keys))
