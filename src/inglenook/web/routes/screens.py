"""Any screen that needs nothing but the view: a template in a `screens` folder."""

from dataclasses import replace

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from inglenook.campaign.world.oracle_tables import in_use
from inglenook.core.fields import Id
from inglenook.core.refusal import Missing
from inglenook.oracle.keying import keyed_tables
from inglenook.web.identity import Member
from inglenook.web.rendering import render_screen
from inglenook.web.templating import catalogue

router = APIRouter(include_in_schema=False)


@router.get("/c/{campaign}/{screen}")
def show_screen(visit: Member, screen: str, subject: Id | None = None) -> Response:
    if not visit.seat and screen != "display":
        return RedirectResponse(f"/c/{visit.table.id}/display", 303)
    template = catalogue(visit.table.live.state.game.id, "screens").get(screen)
    if template is None:
        raise Missing("no_such_screen", "This table has no such screen.")
    visit = replace(visit, as_display=screen == "display")
    # Both are generators, so only the kit to print pays for them.
    keyed = keyed_tables(in_use(visit.table.live.state))
    return render_screen(visit, template, subject or "", may_export=visit.may_export, keyed=keyed)
