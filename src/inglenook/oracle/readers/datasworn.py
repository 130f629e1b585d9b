"""Datasworn 0.0.10 and 0.1: every table in a package, among its oracles, moves or anywhere else."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from inglenook.core import limits
from inglenook.oracle.readers.documents import key_between, objects_in, text_in
from inglenook.oracle.readers.findings import Draft, Entry, Findings, unreadable
from inglenook.oracle.readers.links import roll_on
from inglenook.oracle.readers.markup import with_details, without_markdown
from inglenook.oracle.references import NO_REPEAT

_ROWS_UNDER = ("rows", "options", "features", "dangers", "denizens")
_TEXTS = ("text", "text2", "text3")
_OTHER_TEXTS = ("summary", "description", "name", "npc", "frequency")
_NOT_IN_IDS = ("oracles", "moves", "assets", "contents", "collections")
_PLACEHOLDER = re.compile(r"\{\{(\w+)[:>]([^{}]*)\}\}")
_MOST_FURTHER_ROLLS = 20


class _Found(NamedTuple):
    titles: tuple[str, ...]
    id: str
    dice: str
    rows: list[Any]


def is_package(document: object) -> bool:
    return isinstance(document, dict) and (
        isinstance(document.get("oracles"), dict) or "datasworn_version" in document
    )


def read(document: Any, findings: Findings) -> None:
    package = text_in(document.get("_id"), "The package's id") if is_package(document) else ""
    for table in _tables(document, (), (package,)):
        entries = []
        for place, row in objects_in(table.rows, table.titles[-1]):
            roll = row.get("roll", row)
            ends = _ends(roll) if isinstance(roll, dict) else roll
            if ends not in (None, [None, None]):
                key = key_between(ends, place)
                entries.append(Entry(_text(row, place, table.id, findings), key, place=place))
        findings.add(Draft(table.titles, entries, table.dice, ids=[table.id]))


def _ends(roll: dict[str, Any]) -> list[Any]:
    """A row for one roll may leave out its `max`."""
    return [roll.get("min"), roll.get("min") if roll.get("max") is None else roll["max"]]


def _plain_id(id: str) -> str:
    """The same for both versions' ids, and for the place of a table whose source gives it none."""
    parts = re.split("[/.]", id.rpartition(":")[2])
    return "/".join(part for part in parts if part not in _NOT_IN_IDS)


def _tables(node: object, titles: tuple[str, ...], path: tuple[str, ...]) -> Iterator[_Found]:
    if len(path) > limits.ORACLE_FILE_NESTING:
        raise unreadable("The file", "its collections are nested too deeply.")
    if isinstance(node, list):
        node = dict(enumerate(node))
    if not isinstance(node, dict):
        return
    if isinstance(name := node.get("name"), str):
        titles = (*titles, text_in(name, "A name"))
    for key, member in node.items():
        if key in _ROWS_UNDER and isinstance(member, list) and (key == "rows" or _rolled(member)):
            id = text_in(node.get("_id"), "An id") or "/".join(path)
            # A site's features and dangers each hold only a part of the die.
            dice = text_in(node.get("dice"), "A table's dice") or "1d100" * (key == "rows")
            own = [key.title()] if key in _ROWS_UNDER[2:] else [] if name else [_words(path[-1])]
            yield _Found((*titles, *own), _plain_id(id), dice, member)
        if key != "rows" and isinstance(member, dict | list):
            yield from _tables(member, titles, (*path, str(key)))


def _rolled(rows: list[Any]) -> bool:
    return any(isinstance(row, dict) and ("min" in row or "roll" in row) for row in rows)


def _words(id: str) -> str:
    return re.split("[/.]", id)[-1].replace("_", " ").capitalize()


def _roll_on(id: str, suffix: str = "") -> str:
    return roll_on(_plain_id(id), _words(id), suffix)


def _text(row: dict[str, Any], place: str, table: str, findings: Findings) -> str:
    template = row["template"] if isinstance(row.get("template"), dict) else {}
    parts = [text_in(template.get(key) or row.get(key), place) for key in _TEXTS]
    if not any(parts) and (key := next(filter(row.get, _OTHER_TEXTS), None)):
        text = text_in(row[key], place)
        parts = [_words(text) if key in ("npc", "frequency") else text]
    text = with_details(*map(without_markdown, parts))
    filled = {_plain_id(id) for kind, id in _PLACEHOLDER.findall(text) if kind != "table"}
    text = _PLACEHOLDER.sub(lambda gap: "" if gap[1] == "table" else _roll_on(gap[2]), text)
    rolls = row.get("oracle_rolls")
    further = (
        link
        for roll in (rolls if isinstance(rolls, list) else [])
        if isinstance(roll, dict) and _plain_id(text_in(roll.get("oracle"), place)) not in filled
        for link in _further(roll, place, table, findings)
    )
    return with_details(text, "; ".join(further))


def _further(roll: dict[str, Any], place: str, table: str, findings: Findings) -> list[str]:
    """The draws that an item of `oracle_rolls` asks for."""
    if text_in(roll.get("auto"), place).lower() != "true":
        findings.notes.append("Further rolls that the file does not mark `auto` are left to you.")
        return []
    count = text_in(roll.get("number_of_rolls"), place) or "1"
    if count not in map(str, range(1, _MOST_FURTHER_ROLLS + 1)):
        raise unreadable(place, f"`number_of_rolls` must be from 1 to {_MOST_FURTHER_ROLLS}.")
    if roll.get("dice"):
        findings.warn(place, "its further roll names other dice, but the table's own are used.")
    id = text_in(roll.get("oracle"), place) or table
    distinct = roll.get("duplicates", "reroll") == "reroll" and (count != "1" or id == table)
    return [_roll_on(id, NO_REPEAT * distinct)] * int(count)
