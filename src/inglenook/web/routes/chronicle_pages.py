"""The Chronicle tab."""

from typing import Any

from fastapi import APIRouter, Response

from inglenook.campaign.chronicle.chat_recap import chat_recap
from inglenook.campaign.chronicle.pages import KINDS
from inglenook.campaign.chronicle.reading import Chronicle
from inglenook.campaign.chronicle.search import search
from inglenook.campaign.world.notes import NoteKind
from inglenook.core.fields import Id
from inglenook.web.identity import Member, Visit
from inglenook.web.markdown import for_pages
from inglenook.web.rendering import render_screen
from inglenook.web.routes.chronicle import Own, Public, Words

router = APIRouter(prefix="/c/{campaign}/chronicle", include_in_schema=False)


def _page(visit: Visit, chronicle: Chronicle, template: str, **facts: Any) -> Response:
    return render_screen(
        visit,
        f"chronicle/{template}.html",
        chronicle=chronicle,
        book=f"/c/{visit.table.id}/chronicle",
        files=f"/api/campaigns/{visit.table.id}/chronicle",
        note_kinds=KINDS,
        markdown=for_pages(chronicle, visit.table.id),
        **facts,
    )


@router.get("")
def sessions(visit: Member, chronicle: Own) -> Response:
    return _page(visit, chronicle, "sessions")


@router.get("/sessions/{number}")
def session(number: int, visit: Member, chronicle: Own, public: Public) -> Response:
    for_chat = chat_recap(public.name, public.session(number))
    return _page(visit, chronicle, "session", recap=chronicle.session(number), for_chat=for_chat)


@router.get("/since")
def since(visit: Member, chronicle: Own) -> Response:
    return _page(visit, chronicle, "since", recap=chronicle.since())


@router.get("/send-round")
def send_round(visit: Member, chronicle: Own, public: Public) -> Response:
    number = public.viewer.session
    latest = public.recap(range(number, number + 1))
    chapter, for_chat = next(iter(latest.chapters), None), chat_recap(public.name, latest)
    return _page(visit, chronicle, "send_round", chapter=chapter, for_chat=for_chat)


@router.get("/characters")
def characters(visit: Member, chronicle: Own) -> Response:
    return _page(visit, chronicle, "characters")


@router.get("/characters/{character}")
def character(character: Id, visit: Member, chronicle: Own) -> Response:
    return _page(visit, chronicle, "character", page=chronicle.character(character))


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


@router.get("/search")
def search_page(visit: Member, chronicle: Own, q: Words = "") -> Response:
    return _page(visit, chronicle, "search", query=q, found=search(chronicle, q))
