"""Perchance lists: a name, with its items indented below. Its JavaScript is not run."""

import re
from collections import defaultdict
from collections.abc import Iterator

from inglenook.oracle.as_text import weighted
from inglenook.oracle.readers.findings import Draft, Entry, Findings
from inglenook.oracle.readers.lines import Line, lines_of
from inglenook.oracle.readers.links import not_run
from inglenook.oracle.readers.markup import without_html
from inglenook.oracle.references import PATTERNS
from inglenook.oracle.variations import VARIATION, is_variation

Lists = dict[str, list[str]]

_NAME = r"[A-Za-z_$][\w$]*"
_OPENING = re.compile(
    rf"(?:[ \t]*+(?://.*)?\n|{_NAME} *=.*\n)*+{_NAME} *(?://.*)?\n(?:[ \t]*+\n)*+"
    r"(?:\t| {2,}+)(?![-*+•] |\d+[-–.):\t]|\s)"
)
_COMMENT = re.compile(r"(?:^|(?<=\s))//.*")
_PROPERTY = re.compile(rf"({_NAME}) *= *(.*)")
_SETTING = re.compile(rf"^({_NAME}) *=", re.MULTILINE)
_FUNCTION = re.compile(r"(?:async )?[\w$]+ *\([^()]*\) *=>.*")
_SYNTAX = re.compile(r"[\[\]{}].{0,60}|\^.*")


def is_generator(text: str) -> bool:
    return bool(_OPENING.match(text))


def read(text: str, findings: Findings) -> None:
    lists = _lists(text, findings)
    lists = {name: items for name, items in lists.items() if name.split(".")[0] != "$meta"}
    kept = {call["keep"] for rows in lists.values() for row in rows for call in _calls(row)}
    _mark_code(lists, kept)
    start = next((name for name in ("$output", "output") if name in lists), None)
    called = {call["name"] for rows in lists.values() for row in rows for call in _calls(row)}
    settings = {name for name in _SETTING.findall(text) if name not in called} - {start}
    if start and settings & set(lists):
        findings.notes.append("Settings that no list uses, such as a page's title, are left out.")
        lists = {name: items for name, items in lists.items() if name not in settings}
    if start and all("\0" in row for row in lists[start]):
        findings.warnings.append(f"“{start}” needs code, so the other lists are drawn from.")
        start, called = None, set()
    for name, items in lists.items():
        entries = [Entry(row, weight=weight) for row, weight in map(weighted, items)]
        leads = (
            name == start if start else name not in called and name != "title" and "." not in name
        )
        findings.add(Draft([name], entries, leads=leads, references="perchance"))


def _lists(text: str, findings: Findings) -> Lists:
    """By name. A list inside another is `outer.inner`, and a property is a list of one item."""
    lists: Lists = defaultdict(list)
    outer: list[tuple[Line, str]] = []
    code_at = None
    for line in lines_of(text):
        item = _COMMENT.sub("", line.text).strip()
        if not item or (code_at is not None and line.indent > code_at):
            continue
        while outer and outer[-1][0].indent >= line.indent:
            outer.pop()
        parent = outer[-1][1] if outer else ""
        code_at = line.indent if _FUNCTION.fullmatch(item) else None
        if code_at is not None:
            findings.warn(line.number, f"“{item[:60]}” is code that is not run here.")
        elif value := _PROPERTY.fullmatch(item):
            lists[f"{parent}.{value[1]}".lstrip(".")].append(without_html(value[2]))
        elif parent:
            lists[parent].append(without_html(item))
        outer.append((line, f"{parent}.{weighted(item)[0]}".lstrip(".")[:200]))
    for name in [name for name in lists if name.endswith(".$output")]:
        lists[name.removesuffix(".$output")] = lists.pop(name)
    return dict(lists)


def _calls(row: str) -> Iterator[re.Match[str]]:
    return (call for call in PATTERNS["perchance"].finditer(row) if call["name"])


def _code_in(row: str, lists: Lists, kept: set[str]) -> str:
    """The first thing in a row that drawing would not understand, or ""."""
    if "[" not in row and "{" not in row and "^" not in row:
        return ""
    for call in _calls(row):
        if call["name"] not in lists and call["name"] not in kept:
            return call[0]
    rest, count = PATTERNS["perchance"].sub("x", weighted(row)[0]), 1
    for _ in range(10):
        if unknown := [v[0] for v in VARIATION.finditer(rest) if not is_variation(v[1])]:
            return unknown[0]
        rest, count = VARIATION.subn("x", rest) if count else (rest, 0)
    code = _SYNTAX.search(rest)
    return code[0] if code else ""


def _mark_code(lists: Lists, kept: set[str]) -> None:
    """Marks the rows that hold code, and then those that call on a list with nothing else."""
    callers, sound = defaultdict(list), dict.fromkeys(lists, 0)
    for name, rows in lists.items():
        for n, row in enumerate(rows):
            if code := _code_in(row, lists, kept):
                rows[n] = not_run(code)
                continue
            sound[name] += 1
            for call in _calls(row):
                callers[call["name"]].append((name, n))
    emptied = [name for name, count in sound.items() if not count]
    for empty in emptied:
        for name, n in callers[empty]:
            if "\0" not in lists[name][n]:
                lists[name][n] = not_run(f"[{empty}]")
                sound[name] -= 1
                emptied += [] if sound[name] else [name]
