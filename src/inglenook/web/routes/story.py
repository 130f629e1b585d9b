"""The Story tab. Its pages are panels, so they follow the table as the stage does."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from inglenook.campaign.chronicle.search import search
from inglenook.campaign.story.bookmarks import last_read
from inglenook.campaign.story.pages import pages_around
from inglenook.web.identity import Member
from inglenook.web.rendering import render_screen
from inglenook.web.routes.chronicle import Own, Words
from inglenook.web.site import TheSite

router = APIRouter(prefix="/c/{campaign}/story", include_in_schema=False)


@router.get("")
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


@router.get("/search")
def sessions_and_search(visit: Member, chronicle: Own, q: Words = "") -> Response:
    return render_screen(visit, "story/search.html", query=q, found=search(chronicle, q))


@router.get("/since")
def since(visit: Member, chronicle: Own) -> Response:
    return render_screen(visit, "story/since.html", recap=chronicle.since())


@router.get("/sessions/{number}")
def session(number: int, visit: Member, chronicle: Own) -> Response:
    """One session's recap, to sum up and to send round."""
    chapter = chronicle.chapter(number)
    return render_screen(visit, "story/session.html", str(number), chapter=chapter)
