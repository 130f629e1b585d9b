"""The World tab."""

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from inglenook.campaign.world.notes import NoteKind
from inglenook.core.fields import Id
from inglenook.web.identity import Member
from inglenook.web.rendering import render_screen
from inglenook.web.routes.chronicle import Own

router = APIRouter(prefix="/c/{campaign}/chronicle", include_in_schema=False)


@router.get("")
def people(visit: Member) -> Response:
    return render_screen(visit, "chronicle/people.html")


@router.get("/map")
def the_map(visit: Member) -> Response:
    return render_screen(visit, "chronicle/whole_map.html")


@router.get("/characters/{character}")
def character(character: Id, visit: Member, chronicle: Own) -> Response:
    chronicle.portrait(character)
    return render_screen(visit, "chronicle/character.html", character)


@router.get("/notes")
def notes(visit: Member) -> Response:
    return render_screen(visit, "chronicle/notes.html")


@router.get("/new-note")
def new_note(visit: Member, title: str = "", kind: NoteKind = "person") -> Response:
    return render_screen(visit, "chronicle/new_note.html", title=title, kind=kind)


@router.get("/notes/{note}")
def note(note: Id, visit: Member, chronicle: Own) -> Response:
    """A note that bears a character's name stands on their page."""
    if character := chronicle.borne.get(note):
        return RedirectResponse(f"/c/{visit.table.id}/chronicle/characters/{character}", 303)
    return render_screen(visit, "chronicle/note.html", note)


@router.get("/notes/{note}/edit")
def edit_note(note: Id, visit: Member, chronicle: Own) -> Response:
    return render_screen(visit, "chronicle/edit_note.html", page=chronicle.note(note))


@router.get("/prepared")
def prepared(visit: Member) -> Response:
    return render_screen(visit, "chronicle/prepared.html")
