"""Reading a file in a process of its own. In a thread it would hold up every live table."""

import os
import sys
from collections.abc import Sequence
from typing import NamedTuple

from inglenook.core import limits
from inglenook.core.child_process import ChildProcess
from inglenook.core.refusal import Refusal
from inglenook.oracle.corrections import Corrections
from inglenook.oracle.preview import Shown, preview_of
from inglenook.oracle.readers.findings import Findings, Format, Use


class Upload(NamedTuple):
    """The arguments of `read_tables`."""

    data: bytes
    filename: str
    format: Format | None = None
    columns: Sequence[Use] = ()
    header: bool | None = None
    corrections: Corrections = Corrections()


def read_in_process(upload: Upload, preview: bool = False) -> tuple[Findings, list[Shown]]:
    """The process ends with the reading, and its memory goes with it."""
    slow = f"Reading took over {limits.ORACLE_READING_SECONDS} seconds. Split the file."
    # The workbook's library ends the process when it is refused memory.
    crashed = Refusal(
        "file_too_large",
        "The file is damaged, or unpacks to more cells than fit in memory: one stray cell "
        "far from the rest can do that. Copy its tables to a new file.",
    )
    seconds = limits.ORACLE_READING_SECONDS
    with ChildProcess(seconds, Refusal("file_too_slow", slow), crashed) as child:
        return child.call(_read, upload, preview)


def _read(upload: Upload, preview: bool) -> tuple[Findings, list[Shown]]:
    from inglenook.oracle.files import read_tables
    from inglenook.oracle.readers import workbook

    if workbook.is_workbook(upload.data):
        # The refusal says it better than the library's last words.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        if sys.platform == "linux":
            import resource

            resource.setrlimit(resource.RLIMIT_AS, (limits.ORACLE_WORKBOOK_MEMORY,) * 2)
    findings = read_tables(*upload)
    return findings, preview_of(findings, upload.corrections) if preview else []
