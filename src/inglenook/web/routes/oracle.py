"""Importing random tables and other text, and editing a table. The rest is commands."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import JSONResponse
from pydantic import ValidationError

from inglenook.campaign.practice import is_practice
from inglenook.campaign.world.oracle_tables import (
    AddTables,
    OracleTable,
    edition_of,
    shipped_with,
    table_of,
)
from inglenook.core import limits
from inglenook.core.fields import Id, bad_field
from inglenook.core.files import text_of
from inglenook.core.refusal import Forbidden, Refusal
from inglenook.oracle.as_text import as_text
from inglenook.oracle.corrections import Corrections
from inglenook.oracle.readers.findings import MEANINGS, BadGrid, Format, Use
from inglenook.oracle.reading_process import Upload, read_in_process
from inglenook.web.bodies import upload
from inglenook.web.identity import Seated, Visit
from inglenook.web.refusals import Refused
from inglenook.web.rendering import render_screen
from inglenook.web.templating import templates

router = APIRouter(include_in_schema=False)

# One file at a time, which bounds the memory that reading takes.
_reading = ThreadPoolExecutor(1, "oracle")


async def _editor(visit: Seated) -> Visit:
    if is_practice(visit.table.id):
        raise Forbidden("only_practice", "A practice table takes no tables of your own.")
    return visit


Editor = Annotated[Visit, Depends(_editor)]


async def _uploaded(
    _: Editor,
    request: Request,
    column: Annotated[list[Use], Query(default_factory=list)],
    filename: str = "",
    format: Format | None = None,
    header: bool | None = None,
    corrections: Annotated[int, Query(ge=0, le=limits.ORACLE_BYTES)] = 0,
) -> Upload:
    """The body is the file itself, after so many bytes of `corrections` in JSON."""
    body = b"".join([chunk async for chunk in upload(request, limits.ORACLE_BYTES + corrections)])
    try:
        changes = Corrections.model_validate_json(body[:corrections] or "{}")
    except ValidationError as error:
        raise bad_field(error.errors()) from None
    return Upload(body[corrections:], filename, format, column, header, changes)


Uploaded = Annotated[Upload, Depends(_uploaded)]


@router.post("/api/campaigns/{campaign}/oracle/preview")
async def preview_tables(file: Uploaded) -> Response:
    try:
        findings, shown = await asyncio.wrap_future(_reading.submit(read_in_process, file, True))
    except BadGrid as bad:
        html = await _rendered("oracle/refused.html", refusal=bad)
        refused = Refused(code=bad.code, message=bad.message, field=bad.field)
        return JSONResponse({**refused.model_dump(), "html": html}, 422)
    return JSONResponse(
        {"html": await _rendered("oracle/preview.html", found=findings, shown=shown)}
    )


async def _rendered(template: str, **values: object) -> str:
    render = templates().get_template(template).render
    return await asyncio.to_thread(render, meanings=MEANINGS, **values)


@router.post("/api/campaigns/{campaign}/oracle/import")
async def import_tables(
    visit: Editor, file: Uploaded, on: bool = True, id: Id | None = None
) -> dict[str, int]:
    findings, _ = await asyncio.wrap_future(_reading.submit(read_in_process, file))
    if findings.ask.open:
        raise Refusal(
            "open_question", f"Answer first: {next(iter(findings.ask.open.values())).text}"
        )
    tables = tuple(t.model_copy(update={"leads": on and t.leads}) for t in findings.tables)
    await asyncio.to_thread(lambda: visit.act(AddTables(tables=tables), id))
    return {"tables": len(tables)}


@router.post("/api/campaigns/{campaign}/text")
async def text_of_file(_: Seated, request: Request) -> dict[str, str]:
    """A chosen file's text, for a form whose command takes text."""
    return {"text": await asyncio.to_thread(text_of, await request.body())}


@router.get("/c/{campaign}/oracle-table")
def edit_table(visit: Editor, subject: Id | None = None) -> Response:
    state = visit.table.live.state
    table = table_of(state, subject) if subject else None
    too_long = table is not None and sum(map(len, table.rows)) > limits.ORACLE_EDITABLE_CHARACTERS
    return render_screen(
        visit,
        "oracle/table.html",
        subject or "",
        table=table,
        too_long=too_long,
        text=as_text(table) if table and not too_long else "",
        edition=edition_of(table) if table and not too_long else None,
        is_own=subject in state.records.of(OracleTable),
        is_shipped=subject in shipped_with(state),
    )
