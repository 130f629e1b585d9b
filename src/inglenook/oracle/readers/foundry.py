"""Foundry VTT's RollTables, of any version. A row's `range` is trusted, not its `weight`."""

import re
from typing import Any

from inglenook.oracle.readers.documents import objects_in, span_in, text_in
from inglenook.oracle.readers.findings import Findings, unreadable
from inglenook.oracle.readers.markup import with_details, without_html
from inglenook.oracle.readers.rolls import weigh

_LABELLED = re.compile(r"(?:[@&]\w+\[[^\[\]]*\]|\[\[[^\[\]]*\]\])\{([^{}]*)\}")
_UNLABELLED = re.compile(r"[@&]\w+\[(?:[^\[\]]*\.)?([^\[\].]*)\]|\[\[(?:/\w+ )?([^\[\]]*)\]\]")


def is_table(document: object) -> bool:
    return (
        isinstance(document, dict)
        and isinstance(results := document.get("results"), list)
        and (any(isinstance(row, dict) for row in results) or "formula" in document)
    )


def read(document: Any, findings: Findings) -> None:
    tables = document if isinstance(document, list) else [document]
    for number, table in enumerate(tables, 1):
        if not is_table(table):
            raise unreadable(f"Item {number}", "it has no `results`, so it is no Foundry table.")
    names = [text_in(table.get("name"), "A table's name") or findings.pack for table in tables]
    for name, table in zip(names, tables, strict=True):
        rows = objects_in(table["results"], name)
        spans = [span_in(row.get("range"), place) for place, row in rows]
        formula = text_in(table.get("formula"), name)
        weights = weigh(spans, [place for place, _ in rows], formula, findings)
        findings.add(name, [_text(row, place, names, findings) for place, row in rows], weights)


def _text(row: dict[str, Any], place: str, tables: list[str], findings: Findings) -> str:
    parts = [text_in(row.get(key), place) for key in ("text", "name", "description")]
    text = with_details(*dict.fromkeys(_words(part) for part in parts if part))
    links = (row.get(key) for key in ("collection", "documentCollection", "documentUuid"))
    if any(isinstance(link, str) and "RollTable" in link for link in links):
        if text in tables:
            return f"[{text}]"
        findings.warn(place, f"it links to the table “{text[:60]}”, which is not in this file.")
    return text


def _words(html: str) -> str:
    return _UNLABELLED.sub(r"\1\2", _LABELLED.sub(r"\1", without_html(html)))
