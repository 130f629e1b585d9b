"""Foundry VTT's RollTables, of any version. A row's `range` is trusted, not its `weight`."""

import re
from typing import Any

from inglenook.oracle.readers.documents import key_between, objects_in, text_in
from inglenook.oracle.readers.findings import Draft, Entry, Findings, unreadable
from inglenook.oracle.readers.links import LINK, link
from inglenook.oracle.readers.markup import with_details, without_html

_LABELLED = re.compile(r"(?:[@&]\w+\[[^\[\]]*\]|\[\[[^\[\]]*\]\])\{([^{}]*)\}")
_UNLABELLED = re.compile(r"[@&]\w+\[(?:[^\[\]]*\.)?([^\[\].]*)\]|\[\[(?:/\w+ )?([^\[\]]*)\]\]")
_TARGETS = ("documentUuid", "documentId", "resultId")
_KINDS = ("documentUuid", "documentCollection", "collection")


def is_table(document: object) -> bool:
    return (
        isinstance(document, dict)
        and isinstance(results := document.get("results"), list)
        and (any(isinstance(row, dict) for row in results) or "formula" in document)
    )


def read(document: Any, findings: Findings) -> None:
    tables = _current(document if isinstance(document, list) else [document])
    ids = {text_in(table.get(key), "A table") for table in tables for key in ("_id", "name")} - {""}
    for table in tables:
        name = text_in(table.get("name"), "A table's name")
        entries = [
            Entry(_text(row, place, ids, name), key_between(row.get("range"), place), place=place)
            for place, row in objects_in(table["results"], name or findings.pack)
        ]
        dice, id = (text_in(table.get(field), name) for field in ("formula", "_id"))
        findings.add(Draft([name], _together(entries), dice, ids=[name, id]))


def _current(items: list[Any]) -> list[dict[str, Any]]:
    """A file of one table to a line is a log: a later line replaces or deletes an earlier one."""
    tables: dict[object, dict[str, Any]] = {}
    for number, item in enumerate(items, 1):
        id = isinstance(item, dict) and text_in(item.get("_id"), f"Item {number}")
        if is_table(item):
            tables[id or number] = item
        elif id and item.get("$$deleted"):
            tables.pop(id, None)
        else:
            raise unreadable(f"Item {number}", "it has no `results`, so it is no Foundry table.")
    return list(tables.values())


def _together(entries: list[Entry]) -> list[Entry]:
    """Links that share a range are the parts of one result, which Foundry draws all at once."""
    linked = {entry.key for entry in entries if LINK.search(entry.text)}
    results: dict[object, list[Entry]] = {}
    for entry in entries:
        results.setdefault(entry.key if entry.key in linked else entry.place, []).append(entry)
    return [parts[0]._replace(text="; ".join(p.text for p in parts)) for parts in results.values()]


def _text(row: dict[str, Any], place: str, ids: set[str], table: str) -> str:
    parts = [text_in(row.get(key), place) for key in ("text", "name", "description")]
    words = list(dict.fromkeys(filter(None, map(_words, parts)))) or [""]
    targets = [text_in(row.get(key), place).rpartition(".")[2] for key in _TARGETS]
    if any(targets) and words[0] != table:  # A table gets a new id when it is copied to a pack.
        targets.append(words[0])
    id = next(filter(ids.__contains__, targets), None)
    if id or any("RollTable" in str(row.get(key)) for key in _KINDS):
        words[0] = link(id or words[0], words[0])
    return with_details(*words)


def _words(html: str) -> str:
    return html and _UNLABELLED.sub(r"\1\2", _LABELLED.sub(r"\1", without_html(html)))
