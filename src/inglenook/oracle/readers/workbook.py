"""Workbooks: xlsx, xls and ods, a sheet at a time."""

from io import BytesIO
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from inglenook.core import limits
from inglenook.core.refusal import Refusal
from inglenook.oracle.readers import sheets
from inglenook.oracle.readers.findings import Findings, unreadable

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGED = (
    "it is not a workbook that can be opened. It may be damaged, locked by a password, or "
    "another kind of document. Save it as xlsx, ods or CSV, or paste its tables."
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS))


def too_large() -> Refusal:
    most = limits.ORACLE_UNPACKED_BYTES // limits.MEGABYTE
    cause = f"The workbook unpacks to more than {most} MB. Copy its tables to a new one."
    return Refusal("file_too_large", cause)


def read(data: bytes, findings: Findings) -> None:
    try:
        if data.startswith(_ZIP):
            unpacked = sum(part.file_size for part in ZipFile(BytesIO(data)).infolist())
            if unpacked > limits.ORACLE_UNPACKED_BYTES:
                raise too_large()
        _read_sheets(CalamineWorkbook.from_filelike(BytesIO(data)), findings)
    except (BadZipFile, NotImplementedError, UnicodeError, CalamineError) as error:
        if "limit exceeded" in str(error):  # Cells that lie far apart span a vast sheet.
            raise too_large() from None
        raise unreadable("The file", _DAMAGED) from None


def _read_sheets(book: CalamineWorkbook, findings: Findings) -> None:
    room = limits.ORACLE_UNPACKED_BYTES
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        if about.visible != SheetVisibleEnum.Visible:
            findings.notes.append(f"The sheet “{about.name}” is hidden, and is left out.")
            continue
        sheet, rows = book.get_sheet_by_name(about.name), []
        first = sheet.start[0] + 1 if sheet.start else 1
        for number, values in enumerate(sheet.to_python(), first):
            cells = [_text(value) for value in values]
            if (room := room - len(cells) - sum(map(len, cells))) < 0:
                raise too_large()
            if any(cells):
                rows.append((number, cells))
        sheets.read(rows, findings, about.name)


def _text(value: object) -> str:
    return f"{value:.12g}" if isinstance(value, float) else " ".join(str(value).split())
