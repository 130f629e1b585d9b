"""From a file or a paste to tables: which format it is, and the checks that all formats share."""

import gc
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePath
from typing import Any, Literal

from inglenook.core import limits
from inglenook.core.refusal import Refusal
from inglenook.oracle.readers import (
    abulafia,
    datasworn,
    documents,
    foundry,
    markdown,
    plain,
    spreadsheet,
    tracery,
)
from inglenook.oracle.readers.findings import Findings, Use
from inglenook.oracle.soundness import loose_ends, refuse_endless

Format = Literal["plain", "markdown", "csv", "foundry", "datasworn", "abulafia", "tracery"]

_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:\{|"|\[\s*[\["{]))')
_YAML = re.compile(r"^(?:results|oracles|datasworn_version|origin):(?: *$| +[\"\[\d&])", re.M)
_WARNINGS_SHOWN = 200
_NOT_TEXT = (
    "The file is not UTF-8 text. Save it again with the encoding UTF-8 "
    "(from a spreadsheet, as “CSV UTF-8”), or copy its contents and paste them."
)


@contextmanager
def _uncollected() -> Iterator[None]:
    """Reading makes no cycles, and searching a huge table for them can double its time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_uncollected()
def read_tables(
    data: bytes,
    filename: str,
    format: Format | None = None,
    columns: Sequence[Use] = (),
    header: bool | None = None,
) -> Findings:
    """All of a file's tables, or a `Refusal` with the place and the cause."""
    if len(data) > limits.ORACLE_BYTES:
        most = limits.ORACLE_BYTES // limits.MEGABYTE
        raise Refusal("file_too_large", f"A file of tables may be at most {most} MB.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal("not_utf8", f"Line {line}: {_NOT_TEXT}") from None
    if "\0" in text:
        raise Refusal("not_utf8", _NOT_TEXT)
    text = re.sub(r"\r\r?\n|\r", "\n", text).replace("\xa0", " ")
    text = _unfenced(text)

    if not text.strip():
        raise Refusal("no_rows", "There is nothing to read: the file is empty.")

    path = PurePath(filename.encode(errors="replace").decode())
    pack = path.stem.strip()[: limits.NAME_LENGTH - 10] or "Pasted tables"
    findings = Findings(pack)
    kind = format or ("csv" if columns or header is not None else _kind(text, path.suffix.lower()))
    findings.format = kind
    if kind in ("plain", "markdown", "csv", "abulafia") and text.count("\n") > limits.ORACLE_ROWS:
        raise Refusal("file_too_large", f"A file may have at most {limits.ORACLE_ROWS:,} lines.")
    if kind == "csv":
        spreadsheet.read(text, findings, columns, header)
    elif kind in ("plain", "markdown", "abulafia"):
        {"plain": plain, "markdown": markdown, "abulafia": abulafia}[kind].read(text, findings)
    else:
        is_json = kind == "json" or (kind != "yaml" and _JSON.match(text))
        document = documents.from_json(text) if is_json else documents.from_yaml(text)
        findings.format = format or _document_kind(document)
        readers = {"foundry": foundry, "datasworn": datasworn, "tracery": tracery}
        readers[findings.format].read(document, findings)
    return _checked(findings)


def _unfenced(text: str) -> str:
    """A paste from a chat comes inside a code fence. Lines keep their numbers."""
    fenced = re.fullmatch(r"(\s*)```\w*(\n.*\n)```\s*", text, re.DOTALL)
    return fenced[1] + fenced[2] if fenced and "\n```" not in fenced[2] else text


def _kind(text: str, suffix: str) -> str:
    if suffix == ".json" or _JSON.match(text):
        return "json"
    if suffix in (".yaml", ".yml"):
        return "yaml"
    if suffix in (".csv", ".tsv"):
        return "csv"
    if abulafia.OPENING.search(text):
        return "abulafia"
    if markdown.DIVIDER.search(text):
        return "markdown"
    if suffix == ".md":
        return "plain"
    if _YAML.search(text):
        return "yaml"
    return "csv" if spreadsheet.looks_like_csv(text) else "plain"


def _document_kind(document: Any) -> Format:
    if any(map(foundry.is_table, document if isinstance(document, list) else [document])):
        return "foundry"
    return "datasworn" if datasworn.is_package(document) else "tracery"


def _checked(findings: Findings) -> Findings:
    if not findings.tables:
        why = f" {findings.warnings[0]}" if findings.warnings else ""
        raise Refusal("no_rows", f"There is no table here with a row to draw.{why}")
    refuse_endless(findings.tables)
    if findings.format in ("abulafia", "tracery"):  # Elsewhere, brackets may be just brackets.
        findings.warnings += loose_ends(findings.tables)
    if not any(table.leads for table in findings.tables):
        findings.tables[0] = findings.tables[0].model_copy(update={"leads": True})
    if (more := len(findings.warnings) - _WARNINGS_SHOWN) > 1:
        findings.warnings[_WARNINGS_SHOWN:] = [f"There are {more:,} more warnings."]
    findings.assumed = list(dict.fromkeys(findings.assumed))
    return findings
