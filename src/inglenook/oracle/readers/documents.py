"""JSON and YAML as lists, dicts and scalars, within limits."""

import json
import re
from itertools import takewhile
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from inglenook.core import limits
from inglenook.core.refusal import Refusal
from inglenook.oracle.readers.findings import Place, unreadable
from inglenook.oracle.readers.keys import Key, key_of

_TOO_DEEP = "lists and objects are nested too deeply."
_NOT_SPACE = re.compile(r"\S")
_MARKS = re.compile("[\0-\2]")
_AFTER_INDENT = re.compile(r"\S.*")
_NULLS = ("", "~", "null", "Null", "NULL")


def from_json(text: str) -> Any:
    """Several documents in a row, as in Foundry's files of one table to a line, make a list."""
    decoder, documents, end = json.JSONDecoder(strict=False), [], 0
    try:
        while start := _NOT_SPACE.search(text, end):
            document, end = decoder.raw_decode(text, start.start())
            documents.append(document)
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON at column {error.colno}: {error.msg.removesuffix(' at')}."
        raise unreadable(error.lineno, cause) from None
    except RecursionError:
        raise unreadable("The file", _TOO_DEEP) from None
    except ValueError:
        raise unreadable("The file", "a number in it is too long.") from None
    return documents[0] if len(documents) == 1 else documents


def from_yaml(text: str) -> Any:
    if len(text.encode()) > limits.ORACLE_YAML_BYTES:
        most = limits.ORACLE_YAML_BYTES // limits.MEGABYTE
        raise Refusal("file_too_large", f"A YAML file may be at most {most} MB.")
    try:
        # The parser refuses a tab after a line's text has begun, though YAML allows one.
        documents = _build(_AFTER_INDENT.sub(lambda line: line[0].replace("\t", " "), text))
    except MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise unreadable(line, f"this is not valid YAML: {error.problem}.") from None
    except YAMLError:
        raise unreadable("The file", "it holds a control character, which YAML forbids.") from None
    except (AssertionError, ValueError, OverflowError):  # As for `%YAML 1.9` or "\\U99999999".
        raise unreadable("The file", "it holds a directive or escape that YAML lacks.") from None
    return documents[0] if len(documents) == 1 else documents


def _build(text: str) -> list[Any]:
    """Built from the parser's events, because the library's own builder bounds neither nesting nor
    what aliases expand to. Every scalar but null stays text, so a row may say `No`."""
    stream, anchors, size = YAML(typ="safe", pure=True).parse(text), dict[str, Any](), 0

    def built(event: Any, depth: int) -> Any:
        nonlocal size
        line, before = event.start_mark.line + 1, size
        if isinstance(event, events.AliasEvent):
            if event.anchor not in anchors:
                raise unreadable(line, f"the alias *{event.anchor} has no finished anchor.")
            if (size := size + anchors[event.anchor][1]) > limits.ORACLE_BYTES:
                most = limits.ORACLE_BYTES // limits.MEGABYTE
                raise unreadable(line, f"its aliases expand to more than {most} MB.")
            return anchors[event.anchor][0]
        if depth > limits.ORACLE_FILE_NESTING:
            raise unreadable(line, _TOO_DEEP)
        size += 4 + len(value := getattr(event, "value", ""))
        if isinstance(event, events.CollectionStartEvent):
            inner = takewhile(lambda each: not isinstance(each, events.CollectionEndEvent), stream)
            value = [built(each, depth + 1) for each in inner]
            value = _mapping(value, line) if isinstance(event, events.MappingStartEvent) else value
        elif not event.style and value in _NULLS:
            value = None
        anchors[event.anchor] = value, size - before
        return value

    return [built(event, 0) for event in stream if isinstance(event, events.NodeEvent)]


def _mapping(items: list[Any], line: int) -> dict[str, Any]:
    try:
        mapping = dict(zip(items[::2], items[1::2], strict=True))
        if (merged := mapping.pop("<<", None)) is not None:
            for other in merged if isinstance(merged, list) else [merged]:
                mapping = {**other, **mapping}
    except TypeError:
        cause = "in the mapping that starts here, a key is not text, or `<<` merges no mapping."
        raise unreadable(line, cause) from None
    return mapping


def text_in(value: object, place: Place) -> str:
    if isinstance(value, dict | list):
        raise unreadable(place, "there is a list or an object where text belongs.")
    return "" if value is None else _MARKS.sub(" ", str(value))


def key_between(ends: object, place: Place) -> Key:
    """From a pair of whole numbers: the lowest roll and the highest."""
    if isinstance(ends, list) and len(ends) == 2:
        numbers = [re.fullmatch(r"(-?\d{1,9})(?:\.0)?", text_in(end, place)) for end in ends]
        if numbers[0] and numbers[1]:
            return key_of(int(numbers[0][1]), int(numbers[1][1]))
    raise unreadable(place, "its range must be two whole numbers, the lowest roll and the highest.")


def objects_in(rows: list[Any], table: str) -> list[tuple[str, dict[str, Any]]]:
    """A table's rows, each with its place."""
    placed = [(f"Row {number} of “{table[:60]}”", row) for number, row in enumerate(rows, 1)]
    for place, row in placed:
        if not isinstance(row, dict):
            raise unreadable(place, "it must be an object, with a text and a range.")
    return placed
