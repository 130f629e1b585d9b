"""Tracery grammars, where each rule is a table."""

import re
from typing import Any

from inglenook.oracle.readers import records
from inglenook.oracle.readers.documents import text_in
from inglenook.oracle.readers.findings import Draft, Entry, Findings, unreadable

_CALL = re.compile(r"#(\w+)[\w.]*#")


def read(document: Any, findings: Findings) -> None:
    if not isinstance(document, dict | list):
        raise unreadable("The file", "it holds neither a list nor an object of rules.")
    rules = document if isinstance(document, dict) else {}
    start = next((rule for rule in rules if str(rule).casefold() == "origin"), None)
    if not start and not any(call[1] in rules for call in _CALL.finditer(str(rules))):
        findings.format = "data"
        records.read(document, findings)
        return
    if not start and len(rules) > 1:
        findings.notes.append("There is no `origin` rule, so every rule is drawn from.")
    for rule, options in rules.items():
        name = text_in(rule, "A rule's name")
        place = f"Rule {name[:60]!r}"
        listed = options if isinstance(options, list) else [options]
        if any(isinstance(option, dict | list) for option in listed):
            cause = "it is not a list of texts, so the file is not Tracery, Foundry or Datasworn."
            raise unreadable(place, cause)
        entries = [Entry(text_in(option, place)) for option in listed]
        findings.add(Draft([name], entries, leads=start in (rule, None), references="tracery"))
