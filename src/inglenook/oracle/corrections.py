"""What a user changes in an import's preview, before anything is saved."""

from collections.abc import Mapping, Sequence
from zlib import crc32

from pydantic import Field

from inglenook.core.fields import Model, Name, Phrase
from inglenook.core.refusal import Refusal
from inglenook.oracle.as_text import from_text
from inglenook.oracle.readers.findings import Findings, Layout
from inglenook.oracle.references import renamed
from inglenook.oracle.tables import RandomTable


class Correction(Model):
    name: Phrase = ""
    text: str | None = None
    """The rows, as `from_text` reads them."""
    edition: Phrase = ""
    """How the table read when `text` was typed."""
    keep: bool = True


class Corrections(Model):
    name: Phrase = ""
    """For a lone table, or else for the file."""
    layouts: Mapping[int, Layout] = Field(default_factory=dict)
    answers: Mapping[Name, Name] = Field(default_factory=dict)
    """By each question's id."""
    tables: Mapping[Name, Correction] = Field(default_factory=dict)
    """By the name that the table was read with."""

    def of(self, table: RandomTable) -> Correction:
        return self.tables.get(table.name, Correction())


def edition_of(table: RandomTable) -> str:
    return f"{crc32(repr((table.rows, table.weights)).encode()):08x}"


def still_meant(corrections: Corrections, findings: Findings) -> Corrections:
    """Rows that were mended, in a table that has since been read another way, are asked about."""
    read, tables = {table.name: table for table in findings.as_read}, dict(corrections.tables)
    for name, change in corrections.tables.items():
        if name not in read:
            cause = "the file has no such table now. Undo your last change to get them back"
            findings.warnings.insert(0, f"Your changes to “{name}” are set aside: {cause}.")
        elif change.text and change.edition not in ("", edition_of(read[name])):
            facts = name, change.text.splitlines(), read[name].rows
            if not findings.ask.whether("mended", *facts, like=(name, edition_of(read[name]))):
                tables[name] = change.model_copy(update={"text": None})
    return corrections.model_copy(update={"tables": tables})


def corrected(tables: Sequence[RandomTable], corrections: Corrections) -> list[RandomTable]:
    """Every table in order, kept or not. A renamed table is still found by the rows that use it."""
    typed = corrections.name if len(tables) == 1 else ""
    names = {table.name: corrections.of(table).name or typed or table.name for table in tables}
    if len(set(names.values())) < len(names):
        twice = next(name for name in names.values() if [*names.values()].count(name) > 1)
        raise Refusal("same_name", f"Two tables are called “{twice}”. Rename one of them.")
    return renamed([_rewritten(table, corrections.of(table).text) for table in tables], names)


def _rewritten(table: RandomTable, text: str | None) -> RandomTable:
    try:
        return table if text is None else from_text(text, table, name=table.name)
    except Refusal as refusal:
        raise Refusal(refusal.code, f"Table “{table.name}”. {refusal.message}") from None
