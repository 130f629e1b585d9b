"""The Chronicle tab."""

from typing import Any

from fastapi import APIRouter, Response

from inglenook.campaign.chronicle.pages import KINDS
from inglenook.campaign.chronicle.reading import Chronicle
from inglenook.campaign.world.notes import NoteKind
from inglenook.core.fields import Id
from inglenook.web.identity import Member, Visit
from inglenook.web.markdown import for_pages
from inglenook.web.rendering import render_screen
from inglenook.web.routes.chronicle import Own

router = APIRouter(prefix="/c/{campaign}/chronicle", include_in_schema=False)


def _page(visit: Visit, chronicle: Chronicle, template: str, **facts: Any) -> Response:
    return render_screen(
        visit,
        f"chronicle/{template}.html",
        chronicle=chronicle,
        book=f"/c/{visit.table.id}/chronicle",
        note_kinds=KINDS,
        markdown=for_pages(chronicle, visit.table.id),
        **facts,
    )


@router.get("/characters")
def characters(visit: Member, chronicle: Own) -> Response:
    return _page(visit, chronicle, "characters")


@router.get("/characters/{character}")
def character(character: Id, visit: Member, chronicle: Own) -> Response:
    return _page(visit, chronicle, "character", page=chronicle.character(character))


@router.get("")
@router.get("/notes")
def notes(visit: Member, chronicle: Own) -> Response:
    return _page(visit, chronicle, "notes")


@router.get("/new-note")
def new_note(visit: Member, chronicle: Own, title: str = "", kind: NoteKind = "person") -> Response:
    return _page(visit, chronicle, "new_note", title=title, kind=kind, still=True)


@router.get("/notes/{note}")
def note(note: Id, visit: Member, chronicle: Own) -> Response:
    return _page(visit, chronicle, "note", page=chronicle.note(note))


@router.get("/notes/{note}/edit")
def edit_note(note: Id, visit: Member, chronicle: Own) -> Response:
    return _page(visit, chronicle, "edit_note", page=chronicle.note(note), still=True)


@router.get("/prepared")
def prepared(visit: Member, chronicle: Own) -> Response:
    return _page(visit, chronicle, "prepared")
