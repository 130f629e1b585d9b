"""Datasworn 0.0.10 and 0.1: tables nested in collections under `oracles`."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from inglenook.core import limits
from inglenook.oracle.readers.documents import objects_in, span_in, text_in
from inglenook.oracle.readers.findings import Findings, unreadable
from inglenook.oracle.readers.markup import with_details, without_markdown
from inglenook.oracle.readers.rolls import weigh


def is_package(document: object) -> bool:
    return isinstance(document, dict) and (
        isinstance(document.get("oracles"), dict) or "datasworn_version" in document
    )


def read(document: Any, findings: Findings) -> None:
    tables = list(_tables(document.get("oracles") if isinstance(document, dict) else None, ()))
    uses = Counter(path[-1] for path, _ in tables)
    for path, table in tables:
        # Each planet has its own "Feature", so a repeated name takes its collection's too.
        name = ": ".join(path[-2:]) if uses[path[-1]] > 1 else path[-1]
        texts, spans, places = [], [], []
        for place, row in objects_in(table["rows"], name):
            roll = row.get("roll", row)
            ends = [roll.get("min"), roll.get("max")] if isinstance(roll, dict) else roll
            if ends not in (None, [None, None]):
                spans.append(span_in(ends, place))
                places.append(place)
                parts = (text_in(row.get(key), place) for key in ("text", "text2", "text3"))
                texts.append(with_details(*map(without_markdown, parts)))
        dice = text_in(table.get("dice"), name) or "1d100"
        findings.add(name, texts, weigh(spans, places, dice, findings))


def _tables(
    members: object, path: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], dict[str, Any]]]:
    if len(path) > limits.ORACLE_FILE_NESTING:
        raise unreadable(f"Collection “{path[0][:60]}”", "its collections are nested too deeply.")
    for key, member in members.items() if isinstance(members, dict) else ():
        if isinstance(member, dict):
            here = (*path, text_in(member.get("name") or key, "A table's name"))
            if isinstance(member.get("rows"), list):
                yield here, member
            yield from _tables(member.get("contents"), here)
            yield from _tables(member.get("collections"), here)
