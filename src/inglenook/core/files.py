"""Writing files on a disk that may be full, in a process that may be killed."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from inglenook.core.refusal import Unavailable

UNFINISHED = ".unfinished-"
# A thread that reads a few kB at a time keeps dropping and retaking the interpreter's lock. Python
# then never makes it hand over, and every table waits.
_BUFFER_BYTES = 1 << 20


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
