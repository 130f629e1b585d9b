"""Abulafia's wiki pages: `;name` opens a table, and each row is `weight,text`."""

import re

from inglenook.oracle.readers.findings import Draft, Entry, Findings, unreadable
from inglenook.oracle.readers.markup import without_html

OPENING = re.compile(r"<sgtable>|^[ \t]*;[^\n;]++\s++[\d.]+ *,", re.IGNORECASE | re.MULTILINE)
_OUTSIDE = re.compile(r"(?:\A|</sgtable>).*?(?:<sgtable>|\Z)", re.IGNORECASE | re.DOTALL)
_ROW = re.compile(r"(\d{1,9}(?:\.\d+)?)\s*(?:,(.*))?")


def read(text: str, findings: Findings) -> None:
    tables: list[tuple[str, list[Entry]]] = []
    if "<sgtable>" in text.casefold():  # What is outside leaves only its lines, to be counted.
        text = _OUTSIDE.sub(lambda outside: "\n" * outside[0].count("\n"), text)
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith(";"):
            tables.append((line[1:].strip(), []))
        elif line and tables:
            if not (row := _ROW.fullmatch(line)):
                cause = f"a row is a weight, a comma and a text, as in “1,{line[:40]}”."
                raise unreadable(number, cause)
            tables[-1][1].append(Entry(without_html(row[2] or ""), weight=float(row[1])))
        elif line:
            findings.warn(number, "it comes before the first `;name` line, and is left out.")
    names = [name.casefold() for name, _ in tables]
    main = names.index("main") if "main" in names else 0
    for place, (name, entries) in enumerate(tables):
        findings.add(Draft([name], entries, leads=place == main))
