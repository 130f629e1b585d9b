"""From a file or a paste to tables: which format it is, and the checks that all formats share."""

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from inglenook.core import limits
from inglenook.core.files import text_of
from inglenook.core.refusal import Refusal
from inglenook.oracle import leftovers
from inglenook.oracle.corrections import Corrections, corrected, still_meant
from inglenook.oracle.readers import (
    abulafia,
    datasworn,
    documents,
    foundry,
    markdown,
    pages,
    perchance,
    roll20,
    sheets,
    tracery,
    workbook,
)
from inglenook.oracle.readers.findings import Findings, Format, Layout, Use
from inglenook.oracle.readers.finishing import finish
from inglenook.oracle.soundness import loose_ends, refuse_endless

_LINE_READERS = {
    "plain": markdown.read,
    "markdown": markdown.read,
    "html": markdown.read,
    "csv": sheets.read_csv,
    "abulafia": abulafia.read,
    "perchance": perchance.read,
    "roll20": roll20.read,
}
_DOCUMENT_READERS = {"foundry": foundry.read, "datasworn": datasworn.read, "tracery": tracery.read}
_ENDINGS = {
    ".yaml": "yaml",
    ".yml": "yaml",
    ".csv": "csv",
    ".tsv": "csv",
    ".perchance": "perchance",
}
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:\{|"|\[\s*[\["{]))')
_YAML = re.compile(r"^(?:results|oracles|datasworn_version|origin):(?: *$| +[\"\[\d&])", re.M)
_SPACES = str.maketrans("\1\2\3\4\5\xa0\u2009\u202f", " " * 8, "\ufeff\u200b")
_REMARKS_SHOWN = 200


def read_tables(
    data: bytes,
    filename: str,
    format: Format | None = None,
    columns: Sequence[Use] = (),
    header: bool | None = None,
    corrections: Corrections | None = None,
) -> Findings:
    """All of a file's tables, or a `Refusal` with the place and the cause.

    `columns` and `header` are for its first grid. Read a stranger's workbook through
    `reading_process`, because a small one can ask for any amount of memory.
    """
    if len(data) > limits.ORACLE_BYTES:
        most = limits.ORACLE_BYTES // limits.MEGABYTE
        raise Refusal("file_too_large", f"A file of tables may be at most {most} MB.")
    corrections = corrections or Corrections()
    path = PurePath(filename.encode(errors="replace").decode())
    name = " ".join((corrections.name or path.stem).split())[: limits.NAME_LENGTH - 10].strip()
    first = {0: Layout(uses=tuple(columns), header=header)} if columns or header is not None else {}
    findings = Findings(name or "Pasted tables", {**first, **corrections.layouts})
    findings.ask.answers = corrections.answers
    if workbook.is_workbook(data):
        findings.format = "workbook"
        workbook.read(data, findings)
    else:
        text = _cleaned(text_of(data))
        kind = format or _kind(text, path.suffix.lower())
        if format or kind not in ("plain", "csv") or not leftovers.in_source(text, findings):
            _read_text(text, "csv" if first and not format and kind == "plain" else kind, findings)
    leftovers.settle(findings)
    finish(findings, has_name=bool(name))
    return _checked(findings, corrections)


def _cleaned(text: str) -> str:
    if "\0" in text or text.startswith(("{\\rtf", "%PDF-")):
        cause = "The file is not text or a workbook. Save it as text, or paste its tables."
        raise Refusal("not_utf8", cause)
    text = re.sub(r"\r\r?\n|\r", "\n", text).translate(_SPACES)
    # A paste from a chat comes inside a code fence. Lines keep their numbers.
    fenced = re.fullmatch(r"(\s*+)```\w*(\n.*\n)```\s*", text, re.DOTALL)
    text = fenced[1] + fenced[2] if fenced and "\n```" not in fenced[2] else text
    if not text.strip():
        raise Refusal("no_rows", "There is nothing to read: the file is empty.")
    return text


def _kind(text: str, suffix: str) -> str:
    if suffix == ".json" or _JSON.match(text):
        return "json"
    if suffix in _ENDINGS:
        return _ENDINGS[suffix]
    if roll20.OPENING.search(text):
        return "roll20"
    if abulafia.OPENING.search(text):
        return "abulafia"
    if pages.is_page(text):
        return "html"
    if markdown.DIVIDER.search(text):
        return "markdown"
    if perchance.is_generator(text):
        return "perchance"
    if suffix == ".md":
        return "plain"
    if _YAML.search(text):
        return "yaml"
    return "csv" if sheets.looks_like_csv(text) else "plain"


def _read_text(text: str, kind: str, findings: Findings) -> None:
    findings.format = kind
    if kind in _LINE_READERS:
        if text.count("\n") > limits.ORACLE_ROWS:
            raise Refusal(
                "file_too_large", f"A file may have at most {limits.ORACLE_ROWS:,} lines."
            )
        return _LINE_READERS[kind](text, findings)
    is_json = kind == "json" or (kind != "yaml" and _JSON.match(text))
    document = documents.from_json(text) if is_json else documents.from_yaml(text)
    if kind not in _DOCUMENT_READERS:
        findings.format = _document_kind(document)
    return _DOCUMENT_READERS[findings.format](document, findings)


def _document_kind(document: Any) -> Format:
    if any(map(foundry.is_table, document if isinstance(document, list) else [document])):
        return "foundry"
    return "datasworn" if datasworn.is_package(document) else "tracery"


def _checked(findings: Findings, corrections: Corrections) -> Findings:
    if not findings.as_read:
        why = f" {findings.warnings[0]}" if findings.warnings else ""
        raise Refusal("no_rows", f"There is no table here with a row to draw.{why}")
    corrections = still_meant(corrections, findings)
    tables = zip(findings.as_read, corrected(findings.as_read, corrections), strict=True)
    findings.tables = [table for read, table in tables if corrections.of(read).keep]
    if not findings.tables:
        raise Refusal("no_rows", "Every table is left out. Keep at least one.")
    refuse_endless(findings.tables)
    # Elsewhere, brackets may be just brackets.
    if findings.format in ("abulafia", "tracery") or len(findings.tables) < len(findings.as_read):
        findings.warnings += loose_ends(findings.tables)
    if not any(table.leads for table in findings.tables):
        findings.tables[0] = findings.tables[0].model_copy(update={"leads": True})
    findings.notes = list(dict.fromkeys(findings.notes))
    for remarks, kind in ((findings.warnings, "warnings"), (findings.notes, "notes")):
        if (more := len(remarks) - _REMARKS_SHOWN) > 1:
            remarks[_REMARKS_SHOWN:] = [f"There are {more:,} more {kind}."]
    return findings
