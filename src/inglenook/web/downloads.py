"""Answers that a browser saves as a file."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import IO
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from inglenook.core import limits
from inglenook.core.files import file_name, scratch_file

_CHUNK = 1 << 16
_writers = ThreadPoolExecutor(limits.DOWNLOADS_AT_ONCE, "download")

Write = Callable[[IO[bytes]], object]


def download(name: str, extension: str, media_type: str, write: Write) -> Response:
    """Written whole before any is sent, so that a failure is a refusal and never half a file."""
    disposition = f"attachment; filename*=UTF-8''{quote(file_name(name), safe='')}.{extension}"
    return _Download(write, {"content-disposition": disposition, "content-type": media_type})


class _Download(Response):
    def __init__(self, write: Write, headers: dict[str, str]) -> None:
        super().__init__()
        self._write = write
        self._file_headers = headers

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Once the file is closed, a writer that is still at work fails at its next write.
        with scratch_file() as file:
            writing: asyncio.Future[object] = asyncio.wrap_future(
                _writers.submit(self._write, file)
            )
            leaving: asyncio.Future[object] = asyncio.create_task(_until_gone(receive))
            try:
                done, _ = await asyncio.wait([writing, leaving], return_when="FIRST_COMPLETED")
            finally:
                writing.cancel()
                leaving.cancel()
            if writing not in done:
                # Nobody will read it, but whatever wraps this answer expects one.
                return await Response(status_code=204)(scope, receive, send)
            writing.result()
            file.seek(0)
            chunks = iter(partial(file.read, _CHUNK), b"")
            return await StreamingResponse(chunks, 200, self._file_headers)(scope, receive, send)


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
