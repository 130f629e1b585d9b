"""The Story and World tabs. Their pages are panels, so they follow the table as the stage does."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse

from inglenook.campaign.chronicle.search import search
from inglenook.campaign.story.bookmarks import last_read, pages_around
from inglenook.campaign.world.notes import NoteKind
from inglenook.core.fields import Id
from inglenook.web.identity import Member
from inglenook.web.rendering import render_screen
from inglenook.web.routes.chronicle import Own, Words
from inglenook.web.site import TheSite

router = APIRouter(prefix="/c/{campaign}", include_in_schema=False)


@router.get("/story")
def story(
    visit: Member,
    chronicle: Own,
    site: TheSite,
    at: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    latest: bool = False,
    bookkeeping: bool = False,
) -> Response:
    """Opens at a place in the log, or else at the bookmark, or else at the latest session."""
    bookmark = last_read(visit.table.live.state, visit.seat)
    with site.tables.store.reading(visit.table.id) as stored:
        length, start = stored.log.length(), stored.log.start_of(chronicle.viewer.session)
    read = length if latest else at - 1 if at else bookmark or start - 1
    facts = {"read": read, "bookmark": bookmark, "sought": bool(at), "bookkeeping": bookkeeping}
    return render_screen(visit, "story/tab.html", "", pages=pages_around(read, length), **facts)


@router.get("/story/search")
def sessions_and_search(visit: Member, chronicle: Own, q: Words = "") -> Response:
    return render_screen(visit, "story/search.html", query=q, found=search(chronicle, q))


@router.get("/story/since")
def since(visit: Member, chronicle: Own) -> Response:
    bookmark = last_read(visit.table.live.state, visit.seat)
    return render_screen(visit, "story/since.html", recap=chronicle.since(), bookmark=bookmark)


@router.get("/story/sessions/{number}")
def session(number: int, visit: Member, chronicle: Own) -> Response:
    """One session's recap, to sum up and to send round."""
    chapter = chronicle.chapter(number)
    return render_screen(visit, "story/session.html", str(number), chapter=chapter)


@router.get("/chronicle")
def people(visit: Member) -> Response:
    return render_screen(visit, "chronicle/people.html")


@router.get("/chronicle/map")
def the_map(visit: Member) -> Response:
    return render_screen(visit, "chronicle/whole_map.html")


@router.get("/chronicle/characters/{character}")
def character(character: Id, visit: Member, chronicle: Own) -> Response:
    chronicle.portrait(character)
    return render_screen(visit, "chronicle/character.html", character)


@router.get("/chronicle/notes")
def notes(visit: Member) -> Response:
    return render_screen(visit, "chronicle/notes.html")


@router.get("/chronicle/new-note")
def new_note(visit: Member, title: str = "", kind: NoteKind = "person") -> Response:
    return render_screen(visit, "chronicle/new_note.html", title=title, kind=kind)


@router.get("/chronicle/notes/{note}")
def note(note: Id, visit: Member, chronicle: Own) -> Response:
    """A note that bears a character's name stands on their page."""
    if character := chronicle.borne.get(note):
        return RedirectResponse(f"/c/{visit.table.id}/chronicle/characters/{character}", 303)
    return render_screen(visit, "chronicle/note.html", note)


@router.get("/chronicle/notes/{note}/edit")
def edit_note(note: Id, visit: Member, chronicle: Own) -> Response:
    return render_screen(visit, "chronicle/edit_note.html", page=chronicle.note(note))


@router.get("/chronicle/prepared")
def prepared(visit: Member) -> Response:
    return render_screen(visit, "chronicle/prepared.html")
