"""Answers that a browser saves as a file."""

from collections.abc import Callable, Iterator
from tempfile import TemporaryFile
from typing import IO
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import StreamingResponse

from inglenook.core.file_names import file_name

_CHUNK = 1 << 16


def download(
    name: str, extension: str, media_type: str, write: Callable[[IO[bytes]], object]
) -> Response:
    """Written whole before any is sent, so that a failure is a refusal and never half a file."""

    def chunks() -> Iterator[bytes]:
        with TemporaryFile() as file:
            write(file)
            file.seek(0)
            yield b""
            yield from iter(lambda: file.read(_CHUNK), b"")

    written = chunks()
    next(written)
    disposition = f"attachment; filename*=UTF-8''{quote(file_name(name), safe='')}.{extension}"
    return StreamingResponse(written, 200, {"content-disposition": disposition}, media_type)
