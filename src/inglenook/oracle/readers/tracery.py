"""Tracery grammars: each rule is a table, and `origin` is where a result starts."""

from typing import Any

from inglenook.oracle.readers.documents import text_in
from inglenook.oracle.readers.findings import Findings, unreadable


def read(document: Any, findings: Findings) -> None:
    if isinstance(document, list):
        document = {findings.pack: document}
    if not isinstance(document, dict):
        raise unreadable("The file", "it holds neither a list nor an object of rules.")
    if "origin" not in document and len(document) > 1:
        findings.assumed.append("There is no `origin` rule, so every rule is drawn from.")
    for rule, options in document.items():
        place = f"Rule {str(rule)[:60]!r}"
        listed = options if isinstance(options, list) else [options]
        if any(isinstance(option, dict | list) for option in listed):
            cause = "it is not a list of texts, so the file is not Tracery, Foundry or Datasworn."
            raise unreadable(place, cause)
        findings.add(
            str(rule),
            [text_in(option, place) for option in listed],
            leads=rule == "origin" or "origin" not in document,
            references="tracery",
        )
