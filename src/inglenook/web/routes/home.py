"""The front page, and whole campaigns: making, deleting, exporting and importing them."""

from contextlib import suppress
from functools import partial
from typing import IO, Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from inglenook.campaign.founding import founding
from inglenook.campaign.seats.roles import standing_players
from inglenook.core import limits
from inglenook.core.fields import Id, Model, Name
from inglenook.core.refusal import Forbidden, Missing, Refusal
from inglenook.plugins import GameNotInstalled, all_games, game_named
from inglenook.store.campaigns import Listing
from inglenook.store.deleting import back_up_and_delete
from inglenook.store.quota import STRANGERS
from inglenook.table.export_format import export_campaign
from inglenook.table.importing import import_campaign
from inglenook.table.table import Table
from inglenook.web.bodies import spooled
from inglenook.web.downloads import download
from inglenook.web.identity import Creator, Host, Stranger, caller_at, first_host
from inglenook.web.rendering import render_page
from inglenook.web.routes.joining import Entrance
from inglenook.web.seating import Seating, TheSeating, campaigns_known_to, is_owner, today
from inglenook.web.site import TheSite
from inglenook.web.zones import zone_of

router = APIRouter()
_ID_LENGTH = 16
_JSON_LINES = "application/jsonl"
_FILE = {"content": {_JSON_LINES: {"schema": {"type": "string", "format": "binary"}}}}


class NewCampaign(Model):
    name: Name
    game: Name
    """The id of an installed game. A wrong one is refused with the choices."""
    host: Name
    """Your own name. In a game that needs a GM, you start as the GM."""
    answers: dict[Name, Name] = Field(default_factory=dict, max_length=20)
    """To the game's own questions, if you wish. A wrong one is refused with the choices."""


@router.get("/healthz")
async def health() -> dict[str, str]:
    """Answers while the server runs."""
    return {"status": "ok"}


@router.get("/", include_in_schema=False)
def front_page(request: Request, site: TheSite, seating: TheSeating) -> Response:
    if owner := is_owner(request, site):
        seating.admit_owner()
    return render_page(
        "pages/home.html",
        campaigns=list_campaigns(request, site),
        games=all_games(),
        may_create=owner or site.anyone_creates,
        owner=owner,
        zone=zone_of(request),
        sharing=site.sharing,
    )


@router.get("/api/campaigns")
def list_campaigns(request: Request, site: TheSite) -> list[Listing]:
    """The campaigns that this device can open."""
    if is_owner(request, site):
        return site.tables.store.listings()
    seated = []
    for listing in site.tables.store.listings(campaigns_known_to(request)):
        with suppress(Stranger, GameNotInstalled):
            visit = caller_at(listing.id, request, site)
            if visit.is_member or visit.may_choose:
                seated.append(listing)
    return seated


@router.post("/api/campaigns")
def create_campaign(new: NewCampaign, site: Creator, seating: TheSeating) -> Entrance:
    """Start a campaign, and seat this device as its host."""
    game, host = game_named(new.game), site.tables.chance.new_id()
    state, first_commands = founding(game, new.name, new.host, host, new.answers)
    stranger = not is_owner(seating.connection, site)
    if not (table := _made_before(seating, stranger)):
        table = site.tables.create(state, stranger=stranger, id=_new_id(seating))
        for command in first_commands:
            table.act(host, command)
        seating.admit(table, host)
    return Entrance.to(table)


def _new_id(seating: Seating) -> str:
    return seating.repeatable("campaign")[:_ID_LENGTH]


def _made_before(seating: Seating, stranger: bool) -> Table | None:
    """Only the cookie is given again, so a device that has been signed out stays out."""
    with suppress(Missing):
        table = seating.site.tables.open(STRANGERS * stranger + _new_id(seating))
        seating.came_before(table)
        return table
    return None


@router.delete("/api/campaigns/{campaign}")
def delete_campaign(visit: Host, site: TheSite, name: Name) -> Entrance:
    """Back a campaign up, and delete it. `name` must repeat its name. Hosts only."""
    if name != visit.table.live.state.info.name:
        raise Refusal("wrong_name", "Type the campaign's name exactly, to delete it.", "name")
    back_up_and_delete(site.tables.store.database, visit.table.id)
    site.tables.delete(visit.table.id)
    return Entrance(campaign=None, page="/")


@router.get("/api/campaigns/{campaign}/export", response_class=Response, responses={200: _FILE})
def export(campaign: Id, request: Request, site: TheSite) -> Response:
    """The whole campaign as JSON Lines. It holds every secret, but no keys.

    For the server's owner and the campaign's maker. If its game is not installed, the owner alone.
    """
    allowed = is_owner(request, site)
    with suppress(Stranger, GameNotInstalled):
        allowed = caller_at(campaign, request, site).may_export
    if not allowed:
        message = "Only this server's owner, or whoever made the campaign, can export it."
        raise Forbidden("not_owner", message)
    names = [listing.name for listing in site.tables.store.listings({campaign})]
    name = " ".join([f"{today(request, site)}", *names])
    write = partial(export_campaign, site.tables.store, campaign)
    return download(name, "jsonl", _JSON_LINES, write)


@router.post("/api/imports", openapi_extra={"requestBody": {"required": True, **_FILE}})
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
    made = _made_before(seating, stranger)
    table = made or import_campaign(seating.site.tables, file, stranger, _new_id(seating))
    chooses = choose_seat and len(standing_players(table.live.state)) > 1
    if chooses and not made:
        seating.admit(table, waiting=True)
    elif not made:
        seating.admit(table, first_host(table), "import")
    return Entrance.to(table, "seat" if chooses else "table")
