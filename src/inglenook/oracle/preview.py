"""What an import's preview shows of each table: its rows to edit, and some draws."""

from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple

from inglenook.core import limits
from inglenook.core.refusal import Refusal
from inglenook.oracle.as_text import as_text
from inglenook.oracle.corrections import Corrections, corrected, edition_of, still_meant
from inglenook.oracle.drawing import Oracle
from inglenook.oracle.readers.findings import Findings
from inglenook.oracle.tables import RandomTable

_TABLES_SHOWN = 500
_SAMPLES = 3
_CHARACTERS_TO_EDIT = 8 * limits.ORACLE_EDITABLE_CHARACTERS


class Shown(NamedTuple):
    read_as: str
    """The name that corrections know it by."""
    table: RandomTable
    keep: bool
    samples: list[str]
    text: str | None
    """Its rows to edit, unless they would make the page too large."""
    edition: str


def preview_of(findings: Findings, corrections: Corrections) -> list[Shown]:
    """A table that fails to draw adds a warning."""
    oracle, shown, room = Oracle(findings.tables, Random()), [], _CHARACTERS_TO_EDIT
    corrections = still_meant(corrections, replace(findings, warnings=[]))
    tables = zip(findings.as_read, corrected(findings.as_read, corrections), strict=True)
    for read, table in islice(tables, _TABLES_SHOWN):
        try:
            samples = [drawn.text for drawn in islice(oracle.results([table]), _SAMPLES)]
        except Refusal as refusal:
            samples = []
            findings.warnings.insert(0, refusal.message)
        size, text = sum(map(len, table.rows)), None
        if size <= min(room, limits.ORACLE_EDITABLE_CHARACTERS):
            room, text = room - size, as_text(table)
        keep, edition = corrections.of(read).keep, edition_of(read)
        shown.append(Shown(read.name, table, keep, samples, text, edition))
    return shown
