"""The Story tab, and the full journal behind it."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from inglenook.campaign.chronicle.reading import Chronicle
from inglenook.campaign.sessions import Summary
from inglenook.campaign.story.bookmarks import last_read
from inglenook.campaign.story.journal import read_entry
from inglenook.campaign.story.marks import story_mark
from inglenook.campaign.story.thread import page_of, pages_around, places_on, thread
from inglenook.core.context import Context
from inglenook.store.log import Log
from inglenook.web.identity import Member, Visit
from inglenook.web.markdown import for_pages
from inglenook.web.rendering import render_screen
from inglenook.web.routes.chronicle import Own
from inglenook.web.site import TheSite

router = APIRouter(prefix="/c/{campaign}", include_in_schema=False)

PageNumber = Annotated[int, Query(ge=1, le=10_000_000)]
_PAGES_AT_ONCE = 5


@router.get("/story")
def story(visit: Member, chronicle: Own, site: TheSite, latest: bool = False) -> Response:
    """Opens at the bookmark. A seat without one starts at the latest session."""
    live = visit.table.live
    bookmark = last_read(live.state, visit.seat)
    with site.tables.store.reading(live.id) as stored:
        log, length = stored.log, stored.log.length()
        read = length if latest else bookmark or log.start_of(chronicle.viewer.session) - 1
        facts = _thread(visit, chronicle, log, pages_around(read, length))
    facts |= {"read": read, "bookmark": bookmark, "as_of": story_mark(live)}
    return render_screen(visit, "story/tab.html", **facts)


@router.get("/story/pages")
def story_pages(
    visit: Member, chronicle: Own, site: TheSite, first: PageNumber, last: PageNumber
) -> Response:
    with site.tables.store.reading(visit.table.id) as stored:
        stop = min(max(first, last), page_of(stored.log.length()), first + _PAGES_AT_ONCE - 1) + 1
        facts = _thread(visit, chronicle, stored.log, range(first, stop))
    return render_screen(visit, "story/pages.html", **facts)


@router.get("/journal")
def journal(
    visit: Member, chronicle: Own, site: TheSite, page: PageNumber | None = None
) -> Response:
    """Every line, with the bookkeeping and what was undone."""
    with site.tables.store.reading(visit.table.id) as stored:
        last = page_of(stored.log.length())
        number = min(page or last, last)
        entries = stored.log.stretch(places_on(range(number - (page is None), number + 1)))
    viewer = _knowing_everyone(visit, chronicle)
    read = [read_entry(entry, viewer) for _, entry in entries if not entry.retracts]
    earlier = number - 1 - (page is None)
    return render_screen(
        visit,
        "story/journal.html",
        chronicle=chronicle,
        entries=read,
        earlier=max(earlier, 0),
        later=number + 1 if number < last else 0,
        markdown=for_pages(chronicle, visit.table.id),
    )


def _thread(visit: Visit, chronicle: Chronicle, log: Log, pages: range) -> dict[str, Any]:
    return {
        "pages": thread(pages, log.stretch, chronicle.viewer),
        "last_page": page_of(log.length()),
        "players": _knowing_everyone(visit, chronicle).players,
        "summaries": visit.table.live.state.records.of(Summary),
        "zone": chronicle.zone,
        "markdown": for_pages(chronicle, visit.table.id),
    }


def _knowing_everyone(visit: Visit, chronicle: Chronicle) -> Context:
    """Someone may have taken a seat, and written, since the chronicle's moment."""
    visit.table.refresh()
    return chronicle.viewer._replace(players=visit.table.live.state.players())
