"""Plain lists: an entry on each line, bare, bulleted, or led by its roll."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from inglenook.oracle.readers.findings import Findings
from inglenook.oracle.readers.markup import with_details, without_markdown
from inglenook.oracle.readers.rolls import DIE, KEY, die_in, span_of, weigh

Line = tuple[int, str]

HEADING = re.compile(r"#{1,6}\s+(.*)")
_TITLE = re.compile(rf"{DIE}(?:[\s:.–—-]+(.*))?")
_BULLET = re.compile(r"(?:[-*+–—]\s+|[•◦▪‣·●]\s*)(.*)")
_KEYED = re.compile(
    rf"(?:[-*+•] +)?\*{{0,2}}{KEY}\*{{0,2}}"
    r"(?:( *[.):](?!\d)\*{0,2}| *[\t|]| +[-–—] )\s*|\s+|$)(.*)"
)
_RULE = re.compile(r"[-=*_]{3,}")
_FIRST_ROLLS = (0, 1, 11, 111)


class _Key(NamedTuple):
    span: tuple[int, int]
    marked: bool
    """Punctuation or a tab sets it off, so it is no part of the entry."""
    text: str


def lines_of(text: str) -> list[Line]:
    """Numbered and stripped, without front matter."""
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1)]
    front = re.match(r"\s*---[ \t]*\n[\w-]+:.*?\n---[ \t]*\n", text, re.DOTALL)
    return lines[front[0].count("\n") :] if front else lines


def read(text: str, findings: Findings) -> None:
    lines = [line for line in lines_of(text) if line[1] and not _RULE.fullmatch(line[1])]
    sections = [(title, body, _keys(body)) for title, body in _sections(lines)]
    listed = [bool(keys) or _is_bulleted(body) for _, body, keys in sections]
    for (title, body, keys), is_list in zip(sections, listed, strict=True):
        if keys:
            _read_keyed(title, body, keys, findings)
        elif is_list:
            _read_bulleted(title, body, findings)
        elif any(listed):
            findings.warn(body[0][0], "this section is taken for prose, and left out.")
        else:
            _read_bare(title, body, findings)


def _sections(lines: Sequence[Line]) -> Iterator[tuple[str, list[Line]]]:
    title, body = "", list[Line]()
    for line in lines:
        heading = HEADING.fullmatch(line[1]) if line[1][0] == "#" else None
        if not heading:
            body.append(line)
        elif len(body) != 1 or not _TITLE.fullmatch(body[0][1]):  # Else it describes that title.
            if body:
                yield title, body
            title, body = without_markdown(heading[1].rstrip("# ")), []
    if body:
        yield title, body


def _keys(body: Sequence[Line]) -> dict[int, _Key]:
    """The rolls that lead lines, by line number. Empty if the numbers are part of the entries."""
    keys = {
        number: _Key(span_of(*key.group(1, 2, 3)), bool(key[4]), key[5])
        for number, line in body
        if (key := _KEYED.fullmatch(line))
    }
    spans = [key.span for key in keys.values()]
    if len(keys) * 6 < len(body) or (len(keys) < 2 and len(body) > 2) or not keys:
        return {}
    if sum(key.marked for key in keys.values()) * 2 > len(keys):
        return keys
    following = sum(low == high + 1 for (_, high), (low, _) in pairwise(spans))
    rising = all(a[0] < b[0] for a, b in pairwise(spans))
    ranged = any(low != high for low, high in spans)
    titled = bool(_TITLE.fullmatch(body[0][1]))
    starts_right = spans[0][0] in _FIRST_ROLLS
    if following and following * 2 >= len(spans) - 1:
        unbroken = ranged and following == len(spans) - 1
        return keys if starts_right or unbroken or following >= 3 or titled else {}
    whole = len(keys) + titled >= len(body) - ranged
    return keys if rising and whole and (titled or (ranged and starts_right)) else {}


def _without_wrapped_numbers(keys: dict[int, _Key]) -> dict[int, _Key]:
    """Drops the likes of "20 gold pieces" where it only continues the line above."""
    marked = sum(key.marked for key in keys.values()) * 2 > len(keys)
    kept, expected = {}, None
    for (number, key), after in zip(keys.items(), [*list(keys.values())[1:], None], strict=True):
        low, high = key.span
        if expected and not key.marked and low == high:
            resumes = after.span[0] == expected if after else low > expected + 1
            if resumes or (marked and low != expected):
                continue
        kept[number], expected = key, high + 1
    return kept


def _read_keyed(title: str, body: list[Line], keys: dict[int, _Key], findings: Findings) -> None:
    keys = _without_wrapped_numbers(keys)
    first = next(iter(keys.values())).span
    rows: list[tuple[int, list[str]]] = []
    loose: list[Line] = []
    for number, line in body:
        if number not in keys:
            loose.append((number, line))
            continue
        if rows and loose and keys[number].span[0] <= first[0] < keys[rows[-1][0]].span[1]:
            rows[-1][1].extend(text for _, text in loose[:-1])
            _add_keyed(title, rows, keys, findings)
            title, rows = loose[-1][1], []
        elif rows:
            rows[-1][1].extend(text for _, text in loose)
        else:
            title = _title_from(title, loose, findings)
        rows.append((number, [keys[number].text]))
        loose = []
    rows[-1][1].extend(text for _, text in loose)
    _add_keyed(title, rows, keys, findings)


def _add_keyed(
    title: str, rows: list[tuple[int, list[str]]], keys: dict[int, _Key], findings: Findings
) -> None:
    places = [number for number, _ in rows]
    spans = [keys[number].span for number in places]
    # Markdown lets every item of a numbered list say `1.`
    weights = weigh(spans, places, die_in(title), findings) if len(set(spans)) > 1 else None
    if wrapped := [number for number, parts in rows if len(parts) > 1]:
        findings.assumed.append(
            f"A line with no roll continues the entry above it, as after line {wrapped[0]}."
        )
    findings.add(_name_in(title), [_entry(" ".join(parts)) for _, parts in rows], weights)


def _is_bulleted(body: Sequence[Line]) -> bool:
    return sum(bool(_BULLET.fullmatch(line)) for _, line in body) * 3 >= len(body)


def _read_bulleted(title: str, body: list[Line], findings: Findings) -> None:
    rows: list[list[str]] = []
    above: list[Line] = []
    for number, line in body:
        if bullet := _BULLET.fullmatch(line):
            rows.append([bullet[1]])
        elif rows:
            rows[-1].append(line)
        else:
            above.append((number, line))
    if any(len(parts) > 1 for parts in rows):
        findings.assumed.append("A line with no bullet continues the entry above it.")
    name = _name_in(_title_from(title, above, findings))
    findings.add(name, [_entry(" ".join(parts)) for parts in rows])


def _read_bare(title: str, body: list[Line], findings: Findings) -> None:
    first = body[0][1]
    die = _TITLE.fullmatch(first)
    # "d6 Omens" is a title, and "1d4 gold coins" an entry.
    names_it = die and (not die[1] or (die[2] == str(len(body) - 1) and not first.islower()))
    if len(body) > 1 and (names_it or first.endswith(":")):
        title, body = first, body[1:]
    findings.add(_name_in(title), [_entry(line) for _, line in body])


def _title_from(heading: str, above: Sequence[Line], findings: Findings) -> str:
    """What names a list: a `d20 Title` line, its heading, or else the first line above it."""
    texts = [text for _, text in above]
    title = next(filter(_TITLE.fullmatch, texts), heading) or next(iter(texts), "")
    if left_out := [number for number, text in above if text != title]:
        findings.assumed.append(f"Line {left_out[0]} introduces the list, and is not an entry.")
    return title if len(title) < 100 else heading


def _name_in(title: str) -> str:
    die = _TITLE.fullmatch(title)
    return without_markdown((die[5] or "") if die else title).rstrip(":")


def _entry(text: str) -> str:
    return with_details(without_markdown(text))
