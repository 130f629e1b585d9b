"""JSON or YAML in a shape of its author's own: whatever in it lists results."""

import re
from collections.abc import Sequence
from typing import Any

from inglenook.core import limits
from inglenook.oracle.questions import quoted
from inglenook.oracle.readers.columns import BOOKKEEPING, has_header, use_named, weight_in
from inglenook.oracle.readers.dice import formula_under
from inglenook.oracle.readers.documents import text_in
from inglenook.oracle.readers.findings import Draft, Entry, Findings, check_width, unreadable
from inglenook.oracle.readers.grid import SAMPLE, Grid, unfold
from inglenook.oracle.readers.keys import key_in
from inglenook.oracle.readers.markup import without_html

_TITLES = ("name", "title", "caption", "label", "table", "tablename")
_META = ("meta", "_meta", "metadata")
_HEADERS = re.compile(r"(?i)col(?:umn)?_?(?:s|labels|names)|headers?")
_ROWS = re.compile(r"(?i)tables?|rows|entries|results?|items|options|values?|data|list|contents?")
_TAGGED = re.compile(r"\{@\w+ ([^{}|]*+)[^{}]*\}")
"""5etools' `{@creature wolf|MM}`."""


def read(node: Any, findings: Findings, titles: Sequence[str] = (), formula: str = "") -> None:
    if len(titles) > limits.ORACLE_FILE_NESTING:
        raise unreadable("The file", "lists and objects are nested too deeply.")
    name = [*filter(None, titles)][-1:]
    place = quoted(name) or "The file"
    if _all(dict, node) and len(merged := {k: v for i in node for k, v in i.items()}) == len(node):
        node = merged if {*map(len, node)} == {1} else node  # YAML's `- 1-3: Fog`.
    if cells := _cells(node, findings):
        check_width(place, width := max(map(len, cells)))
        cells = [row + [""] * (width - len(row)) for row in cells]
        header = not _all(list, node) or bool(has_header([*zip(*cells[:SAMPLE], strict=True)]))
        rows = [(f"{place}, item {n}", row) for n, row in enumerate(cells, not header)]
        unfold(
            Grid([*rows], titles, header, formula, apart=None if _all(list, node) else False),
            findings,
        )
    elif isinstance(node, dict):
        _read_fields({text_in(k, place): v for k, v in node.items()}, findings, titles, formula)
    elif _all(dict | list, node):
        for item in node:
            read(item, findings, [*titles, ""], formula)
    else:
        nests = [item for item in node if isinstance(item, dict | list)]
        if nests and findings.ask.whether("nested", name, _cell(nests[0]), likely=False):
            read(nests, findings, [*titles, ""], formula)
            node = [item for item in node if not isinstance(item, dict | list)]
        if "" in (texts := [*map(_cell, node)]):
            findings.warn(place, f"item {texts.index('') + 1} is empty, and is left out.")
        findings.add(Draft(titles, [Entry(text) for text in texts if text], formula))


def _all(kind: Any, node: object) -> bool:
    return isinstance(node, list) and bool(node) and all(isinstance(item, kind) for item in node)


def _read_fields(
    fields: dict[str, Any], findings: Findings, titles: Sequence[str], formula: str
) -> None:
    """In `{"name": "Goods", "results": ["Rope"]}`, the name is a title and no table."""
    inner = {k: v for k, v in fields.items() if isinstance(v, dict | list) and k not in _META}
    about = {key.casefold(): _cell(fields[key]) for key in fields if key not in inner}
    title = next(filter(None, map(about.get, _TITLES)), "")
    dice = [text for key, text in about.items() if use_named(key) == "roll" or key == "formula"]
    if passed := [key for key, text in about.items() if text not in (title, *dice)]:
        findings.notes.append(f"These fields are not tables: {quoted(passed)}.")
    header = next((inner.pop(key) for key in list(inner) if _HEADERS.fullmatch(key)), None)
    for key, value in inner.items():
        name = "" if _ROWS.fullmatch(key) or (title and len(inner) == 1) else key
        value = [header, *value] if isinstance(header, list) and _all(list, value) else value
        before = len(findings.drafts)
        read(value, findings, [*titles, title, name], formula_under([formula, title, *dice]))
        if not name and len(findings.drafts) == before + 1:  # The file calls these its rows.
            findings.drafts[-1] = findings.drafts[-1]._replace(is_sure=True)


def _cells(node: Any, findings: Findings) -> list[list[str]]:
    """As in `[["1-3", "Fog"]]`, `[{"roll": 1, "text": "Fog"}]`, `{"1": "Fog"}` or `{"Fog": 3}`."""
    if _all(list, node):
        return [[*map(_cell, row)] for row in node if row]
    if _all(dict, node):
        check_width("The file", len(names := [*{name: 0 for record in node for name in record}]))
        cells = [[*map(_cell, names)], *([_cell(row.get(name)) for name in names] for row in node)]
        return [] if not names or _hold_tables(node, findings) else cells
    if not isinstance(node, dict) or not node:
        return []
    rolled = [{"Roll": key, "Result": value} for key, value in node.items() if key_in(str(key))]
    odd = [f"{key}: {_cell(value)}" for key, value in node.items() if not key_in(str(key))]
    if len(rolled) > len(odd) and (not odd or findings.ask.whether("note", odd)):
        return _cells(rolled, findings)
    values = list(node.values())
    if _all(dict, values) and len({*map(tuple, values)}) < len(values) and _is_flat(values[0]):
        return _cells([{"name": key, **fields} for key, fields in node.items()], findings)
    if any(isinstance(value, dict | list) for value in values):
        return []
    cells = [[_cell(key), _cell(value)] for key, value in node.items()]
    weighs = all(weight_in(value) is not None for _, value in cells)
    likelier = "weight" if weighs else "settings" if node.keys() & _TITLES else "details"
    pairs, but = [*map(": ".join, cells[:4])], () if weighs else ("weight",)
    answer = findings.ask.which("pairs", pairs, likelier=likelier, like=likelier, but=but)
    return [] if answer == "settings" else [["Result", answer], *cells]


def _is_flat(record: dict[Any, Any]) -> bool:
    """Fields such as `effect` and `cost`, and no rolls, weights or lists."""
    plain = not any(isinstance(v, dict | list) or key_in(str(k)) for k, v in record.items())
    return plain and any(weight_in(str(value)) is None for value in record.values())


def _hold_tables(records: list[dict[Any, Any]], findings: Findings) -> bool:
    """Whether these are tables themselves. A list inside a row may be a table or a detail."""
    fields = [(str(k), v) for r in records for k, v in r.items() if not BOOKKEEPING.match(str(k))]
    nests = {k: v for k, v in fields if isinstance(v, dict | list) and not key_in(_cell(v) or "1")}
    rolled = any(use_named(k) in ("roll", "weight") and key_in(_cell(v)) for k, v in fields)
    if not nests or (not rolled and any(map(_ROWS.fullmatch, nests))):
        return bool(nests)
    name, value = next(iter(nests.items()))
    return findings.ask.whether("nested", name, _cell(value), likely=False)


def _cell(value: object, depth: int = 0) -> str:
    if not isinstance(value, dict | list) or depth > limits.ORACLE_FILE_NESTING:
        return without_html(_TAGGED.sub(r"\1", text_in(value, "The file")))
    inner = value.values() if isinstance(value, dict) else value
    parts = [_cell(part, depth + 1) for part in inner]
    is_range = len(parts) == 2 and "".join(parts).isdecimal()
    return ("-" if is_range else ", ").join(filter(None, parts))
