"""Roll20's table export: an `!import-table-item --table --text --weight --picture` on each line."""

import re
from collections import defaultdict

from inglenook.oracle.questions import quoted
from inglenook.oracle.readers.columns import weight_in
from inglenook.oracle.readers.findings import Draft, Entry, Findings, unreadable
from inglenook.oracle.readers.lines import lines_of
from inglenook.oracle.readers.links import not_run, roll_on
from inglenook.oracle.readers.markup import without_html

OPENING = re.compile(r"^[ \t]*!import-table", re.IGNORECASE | re.MULTILINE)
_ESCAPE = re.compile(r"<%%(3[2-9]|[4-9]\d|1\d\d)%%>")
_TABLE_ROLL = re.compile(r"\[\[ ?(\d?)t\[([^\[\]]+)\] ?\]\]")
_DICE_ROLL = re.compile(r"\[\[([^\[\]]*)\]\]")
_MACRO = re.compile(r"[@?%&]\{[^{}]*\}")


def read(text: str, findings: Findings) -> None:
    tables: dict[str, list[Entry]] = defaultdict(list)
    spellings = dict[str, str]()
    for line in lines_of(text):
        command, *fields = (field.strip() for field in re.split(r"\s--", line.text))
        if command.lower() == "!import-table-item":
            name, row, written, *_ = (*fields, "", "", "")
            if (weight := weight_in(written or "1")) is None:
                raise unreadable(line.number, f"“{written[:40]}” is not a weight, such as 3.")
            name = spellings.setdefault(name.casefold(), name)
            tables[name].append(Entry(_words(row), weight=weight))
        elif command.lower() != "!import-table":
            findings.note(line.number, f"{quoted(line.text)} is no part of a table.")
    for name, entries in tables.items():
        findings.add(Draft([name], entries, ids=[name.casefold()]))


def _words(row: str) -> str:
    row = without_html(_ESCAPE.sub(lambda escape: chr(int(escape[1])), row))
    row = _TABLE_ROLL.sub(
        lambda t: ", ".join([roll_on(t[2].casefold(), t[2])] * int(t[1] or 1)), row
    )
    return _MACRO.sub(lambda macro: not_run(macro[0]), _DICE_ROLL.sub(r"\1", row))
