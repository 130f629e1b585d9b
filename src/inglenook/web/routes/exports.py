"""A whole campaign out as a file, and in again as a new one."""

from functools import partial
from typing import IO, Annotated

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from inglenook.campaign.seats.roles import standing_players
from inglenook.core import limits
from inglenook.core.fields import Id
from inglenook.core.refusal import Forbidden
from inglenook.plugins import GameNotInstalled
from inglenook.table.export_format import export_campaign
from inglenook.table.importing import import_campaign
from inglenook.web.bodies import spooled
from inglenook.web.downloads import download
from inglenook.web.identity import Creator, Stranger, caller_at, first_host
from inglenook.web.routes.joining import Entrance
from inglenook.web.seating import Seating, TheSeating, is_owner, today
from inglenook.web.site import TheSite

router = APIRouter(prefix="/api")
_JSON_LINES = "application/jsonl"
_FILE = {"content": {_JSON_LINES: {"schema": {"type": "string", "format": "binary"}}}}


@router.get("/campaigns/{campaign}/export", response_class=Response, responses={200: _FILE})
def export(campaign: Id, request: Request, site: TheSite) -> Response:
    """The whole campaign as JSON Lines. It holds every secret, but no keys.

    For the server's owner and the campaign's maker. If its game is not installed, the owner alone.
    """
    try:
        allowed = caller_at(campaign, request, site).may_export
    except GameNotInstalled:
        allowed = is_owner(request, site)
    except Stranger:
        allowed = False
    if not allowed:
        message = "Only this server's owner, or whoever made the campaign, can export it."
        raise Forbidden("not_owner", message)
    names = [listing.name for listing in site.tables.store.listings({campaign})]
    name = " ".join([f"{today(request, site)}", *names])
    write = partial(export_campaign, site.tables.store, campaign)
    return download(name, "jsonl", _JSON_LINES, write)


@router.post("/imports", openapi_extra={"requestBody": {"required": True, **_FILE}})
async def import_export(
    request: Request,
    _: Creator,
    seating: TheSeating,
    choose_seat: Annotated[bool, Query(include_in_schema=False)] = False,
) -> Entrance:
    """Make a new campaign from an export, sent as the body, and sit in its first host's seat."""
    stranger = not is_owner(request, seating.site)
    most = limits.STRANGERS_CAMPAIGN_BYTES if stranger else limits.IMPORT_BYTES
    advice = "`inglenook import` takes any size."
    async with spooled(request, most, advice) as file:
        return await run_in_threadpool(_import, file, seating, choose_seat, stranger)


def _import(file: IO[bytes], seating: Seating, choose_seat: bool, stranger: bool) -> Entrance:
    table = import_campaign(seating.site.tables, file, stranger=stranger)
    if choose_seat and len(standing_players(table.live.state)) > 1:
        seating.admit(table, waiting=True)
        return Entrance.to(table, "seat")
    seating.admit(table, first_host(table), "import")
    return Entrance.to(table)
