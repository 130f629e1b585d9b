"""Setting a passphrase, and coming back by it."""

from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import Field

from inglenook.campaign.seats.passphrases import SetPassphrase, must_know_passphrase, passphrase_of
from inglenook.core import limits
from inglenook.core.fields import Id, Model
from inglenook.web.addresses import network_of
from inglenook.web.identity import Guest, Member
from inglenook.web.routes.joining import Entrance
from inglenook.web.seating import TheSeating
from inglenook.web.site import TheSite

router = APIRouter(prefix="/api/campaigns/{campaign}", include_in_schema=False)


class NewPassphrase(Model):
    passphrase: Annotated[str, Field(max_length=limits.NAME_LENGTH)]


class Return(NewPassphrase):
    seat: Id


@router.post("/passphrase")
def set_passphrase(new: NewPassphrase, visit: Member, request: Request, site: TheSite) -> Entrance:
    """Set this seat's passphrase."""
    seat = visit.viewer.must_have_seat().id
    site.count(site.rates.guesses, request, f"{visit.table.id} {seat}")
    visit.act(SetPassphrase(passphrase=passphrase_of(seat, new.passphrase)))
    return Entrance.to(visit.table, "devices")


@router.post("/returns")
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
