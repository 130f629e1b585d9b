"""Files: their names and text, and writing them on a full disk or in a process that is killed."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from unicodedata import normalize

from inglenook.core.refusal import Refusal, Unavailable

UNFINISHED = ".unfinished-"
# A thread that reads a few kB at a time keeps dropping and retaking the interpreter's lock. Python
# then never makes it hand over, and every table waits.
_BUFFER_BYTES = 1 << 20
_UNSAFE = frozenset('<>:"/\\|?*#^[]%')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³])(?= *(\.|$))", re.I)
_LONGEST_IN_BYTES = 100


@contextmanager
def trying_to(what: str, code: str, kind: type[Refusal] = Refusal) -> Iterator[None]:
    """What the system will not do with a file is refused, in the system's own words."""
    try:
        yield
    except OSError as error:
        raise kind(code, f"Cannot {what}: {error.strerror or error}.") from error


@contextmanager
def whole_file(file: Path) -> Iterator[Path]:
    """A draft, which only its owner may read. It is `file`, and on disk, once the block ends."""
    with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=file.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(0o600)
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(file)
    # The new name must outlast a power cut too. Windows can neither open nor sync a folder.
    with suppress(OSError):
        parent = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(parent)
        finally:
            os.close(parent)


@contextmanager
def scratch_file() -> Iterator[IO[bytes]]:
    try:
        with tempfile.TemporaryFile(buffering=_BUFFER_BYTES) as file:
            yield file
    except OSError as error:
        # Having found no folder that takes a file, Python lists them all: not for players.
        cause = "it is full or missing" if isinstance(error, FileNotFoundError) else error.strerror
        message = f"The server's temporary folder failed: {cause}. Make room there, and try again."
        raise Unavailable("no_room", message) from error


def file_name(name: str) -> str:
    """Without an extension. Safe on Windows, macOS and Linux, and in Obsidian's links."""
    letters = (c if c.isprintable() and c not in _UNSAFE else " " for c in normalize("NFC", name))
    safe = " ".join("".join(letters).split()).lstrip(". ")
    safe = safe.encode()[:_LONGEST_IN_BYTES].decode(errors="ignore").rstrip(". ")
    return (f"_{safe}" if _DEVICE.match(safe) else safe) or "Untitled"


def text_of(data: bytes) -> str:
    """UTF-8, UTF-16 (Excel's "Unicode text") or Windows-1252 (Excel's plain CSV)."""
    from bs4 import UnicodeDammit  # Slow to import, and only an upload needs it.

    if not data:  # The library would log that it cannot decode this.
        return ""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
