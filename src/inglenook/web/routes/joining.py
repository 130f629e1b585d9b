"""Getting in, and back in. A key comes in a URL's fragment and is swapped here for a cookie."""

from hmac import compare_digest
from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from inglenook.campaign.seats.devices import DISPLAY, INVITE
from inglenook.campaign.seats.passphrases import (
    Passphrase,
    SetPassphrase,
    must_know_passphrase,
    passphrase_of,
)
from inglenook.campaign.seats.roles import maker_of, namesakes, standing_players
from inglenook.campaign.view.table_view import boundaries_of
from inglenook.core import limits
from inglenook.core.fields import Id, Model, Name
from inglenook.core.refusal import Refusal
from inglenook.table.table import Table
from inglenook.web.addresses import network_of
from inglenook.web.identity import Caller, Guest, Seated, Stranger, Visit, caller_at
from inglenook.web.rendering import render_page
from inglenook.web.seating import TheSeating, is_guest
from inglenook.web.site import TheSite

router = APIRouter()


class Key(Model):
    key: Annotated[str, Field(max_length=300)]
    """What follows the `#` in an owner, invite, personal or display link."""
    keep_seat: SkipJsonSchema[bool] = False
    """Be refused with `other_seat`, if the key would move this device out of a seat."""


class Newcomer(Model):
    name: Name
    """If a seat has it already, yours is numbered: "Ann 2"."""
    if_taken: SkipJsonSchema[Literal["number", "ask", "refuse"]] = "number"
    """With `ask` no seat is taken, and `page` asks whether the other is yours."""


class WantedSeat(Model):
    seat: Id


class NewPassphrase(Model):
    passphrase: Annotated[str, Field(max_length=limits.NAME_LENGTH)]


class Return(NewPassphrase):
    seat: Id


class Entrance(Model):
    campaign: str | None
    page: str
    """Where a browser goes next."""

    @classmethod
    def to(cls, table: Table, screen: str = "table") -> "Entrance":
        return cls(campaign=table.id, page=f"/c/{table.id}/{screen}")


@router.get("/join", include_in_schema=False)
async def join_page(request: Request, site: TheSite) -> Response:
    """A chat app's preview is of this page, which is never sent the key."""
    scheme = "https" if site.is_secure(request) else "http"
    return render_page("pages/join.html", origin=f"{scheme}://{request.url.netloc}")


@router.post("/api/keys")
def show_key(shown: Key, request: Request, site: TheSite, seating: TheSeating) -> Entrance:
    """Exchange a link's key for a cookie."""
    if compare_digest(shown.key.encode(), site.owner_key.encode()):
        seating.admit_owner()
        return Entrance(campaign=None, page="/")
    table, link = site.opened_by(shown.key)
    if link == INVITE:
        seating.admit_guest(table)
        return Entrance.to(table, "invitation")
    visit = caller_at(table.id, request, site)
    if link == DISPLAY:
        # A host who opens the display link for a screen share keeps their own seat.
        if not visit.is_member:
            seating.admit(table)
        return Entrance.to(table, "display")
    if shown.keep_seat and visit.has_seat and visit.seat != link:
        mine, other = visit.viewer.seated(visit.seat), visit.viewer.seated(link)
        message = f"This link opens {other.name}’s seat, and this device is in {mine.name}’s."
        raise Refusal("other_seat", message)
    if not (visit.is_member and visit.seat == link):
        seating.admit(table, link, "link")
        if boundaries_of(table.live):
            return Entrance.to(table, "safety?subject=welcome")
    return Entrance.to(table)


@router.get("/c/{campaign}", include_in_schema=False)
def campaign_page(visit: Caller, request: Request, site: TheSite) -> Response:
    """The best page that this device can open."""
    if visit.may_choose and not visit.has_seat:
        screen = "seat"
    elif visit.is_member:
        screen = "table"
    elif is_guest(request, site, visit.table):
        screen = "invitation"
    else:
        raise Stranger(shut_out=True)
    return RedirectResponse(Entrance.to(visit.table, screen).page, 303)


@router.get("/c/{campaign}/invitation", include_in_schema=False)
def invitation_page(
    visit: Caller,
    request: Request,
    site: TheSite,
    name: Annotated[str, Query(max_length=limits.NAME_LENGTH)] = "",
) -> Response:
    if visit.has_seat:
        return RedirectResponse(Entrance.to(visit.table).page, 303)
    if not is_guest(request, site, visit.table):
        raise Stranger
    state = visit.table.live.state
    players = standing_players(state)
    return render_page(
        "pages/invitation.html",
        id=visit.table.id,
        name=state.info.name,
        game=state.game,
        players=players,
        begun=state.context("").session > 0,
        boundaries=boundaries_of(visit.table.live),
        knock=visit.knock,
        typed=name,
        namesakes=namesakes(name, players) if name else [],
        with_passphrase=set(state.records.of(Passphrase)),
        maker=maker_of(state),
        owner=visit.owner,
    )


@router.post("/api/campaigns/{campaign}/seats")
def take_seat(newcomer: Newcomer, visit: Guest, seating: TheSeating) -> Entrance:
    """Take a new seat, after showing the invite's key."""
    table = visit.table
    is_taken = namesakes(newcomer.name, standing_players(table.live.state))
    if newcomer.if_taken == "ask" and is_taken and not seating.came_before(table):
        return Entrance.to(table, f"invitation?{urlencode({'name': newcomer.name})}")
    seat, strict = seating.site.tables.chance.new_id(), newcomer.if_taken != "number"
    seating.admit(table, seat, new_name=newcomer.name, unless_taken=strict)
    return Entrance.to(table)


@router.post("/api/campaigns/{campaign}/knocks")
def knock(wanted: WantedSeat, visit: Guest, seating: TheSeating) -> Entrance:
    """Ask for your old seat, after showing the invite's key. A host, or that seat, answers."""
    seating.admit(visit.table, wanted.seat, waiting=True)
    return Entrance.to(visit.table, "invitation")


@router.get("/api/campaigns/{campaign}/knock", include_in_schema=False)
def knock_answer(visit: Caller) -> dict[str, str]:
    """What has come of this device's knock. One that was turned away is a `stranger` again."""
    if not (visit.has_seat or visit.knock):
        raise Stranger
    return {"state": "admitted" if visit.has_seat else "waiting"}


async def _chooser(visit: Caller) -> Visit:
    if not visit.may_choose:
        raise Stranger
    return visit


_Chooser = Annotated[Visit, Depends(_chooser)]


@router.get("/c/{campaign}/seat", include_in_schema=False)
def seat_page(visit: _Chooser) -> Response:
    return render_page(
        "pages/choose_seat.html",
        id=visit.table.id,
        name=visit.table.live.state.info.name,
        players=standing_players(visit.table.live.state),
        importing=visit.is_importing,
    )


@router.post("/api/campaigns/{campaign}/seat", include_in_schema=False)
def choose_seat(wanted: WantedSeat, visit: _Chooser, seating: TheSeating) -> Entrance:
    """Sit in any seat, as the server's owner or as the importer who asked to choose."""
    seating.admit(visit.table, wanted.seat, "import" if visit.is_importing else "owner")
    return Entrance.to(visit.table)


@router.post("/api/campaigns/{campaign}/passphrase", include_in_schema=False)
def set_passphrase(new: NewPassphrase, visit: Seated, request: Request, site: TheSite) -> Entrance:
    site.count(site.rates.guesses, request, f"{visit.table.id} {visit.seat}")
    visit.act(SetPassphrase(passphrase=passphrase_of(visit.seat, new.passphrase)))
    return Entrance.to(visit.table, "devices")


@router.post("/api/campaigns/{campaign}/returns", include_in_schema=False)
def come_back(shown: Return, visit: Guest, seating: TheSeating) -> Entrance:
    """Enter a seat by its passphrase, after showing the invite's key."""
    state, rates = visit.table.live.state, seating.site.rates
    seat, client = state.context("").seated(shown.seat).id, seating.connection.client
    # This machine's guesses count too. The address is first, so that one alone locks no seat.
    rates.guesses.spend(network_of(client.host if client else ""))
    rates.guesses_at_seat.spend(f"{visit.table.id} {seat}")
    must_know_passphrase(seat, shown.passphrase, state)
    seating.admit(visit.table, seat, "passphrase")
    return Entrance.to(visit.table)
