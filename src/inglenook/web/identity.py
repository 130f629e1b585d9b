"""Who is asking: cookies in, and a seat, a display, an invited guest or a stranger out."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import tzinfo
from typing import Annotated

from fastapi import Depends, HTTPException
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection

from inglenook.campaign.catalogue import AnyCommand
from inglenook.campaign.chronicle.reading import Chronicle
from inglenook.campaign.seats.devices import Device, NoteUse, is_let_in, waiting_knocks
from inglenook.campaign.seats.roles import maker_of, standing_players
from inglenook.campaign.view.table_view import TableView
from inglenook.core.context import Context
from inglenook.core.fields import Id
from inglenook.core.refusal import Forbidden, Missing, Refusal
from inglenook.store.campaigns import Store
from inglenook.table.chronicles import chronicle_of
from inglenook.table.table import Table
from inglenook.web.cookies import DEVICE_COOKIE, give_cookie, hashed
from inglenook.web.seating import Seating, is_guest, is_owner, owner_id, today, token_of
from inglenook.web.site import Site, TheSite, site_of
from inglenook.web.zones import zone_of


class Stranger(Forbidden):
    def __init__(self, *, shut_out: bool = False) -> None:
        """A device that is `shut_out` of a campaign which still stands forgets its drafts."""
        message = "This device has no seat at that table. Ask its host for an invite link."
        super().__init__("stranger", message)
        self.shut_out = shut_out


@dataclass(frozen=True)
class Visit:
    """A device at a table. Its seat is looked up afresh each time, since a host may remove it."""

    table: Table
    device_id: str
    owner: bool
    store: Store
    zone: tzinfo | None = None
    as_display: bool = False
    """It may be on a TV or a screen share, so it is shown only what everyone may see."""

    @property
    def device(self) -> Device | None:
        return self.table.live.state.records.of(Device).get(self.device_id)

    @property
    def is_member(self) -> bool:
        device = self.device
        return bool(device and not self.table.deleted and is_let_in(device, self.table.live.state))

    @property
    def seat(self) -> str:
        """Its seat's id, or "" for a display."""
        device = self.device
        if device is None or not self.is_member:
            raise Stranger(shut_out=not self.table.deleted)
        return device.seat

    @property
    def has_seat(self) -> bool:
        return self.is_member and bool(self.seat)

    @property
    def knock(self) -> Device | None:
        """This device, while its knock is waiting."""
        return waiting_knocks(self.table.live.state, self.table.viewer("").now).get(self.device_id)

    @property
    def is_importing(self) -> bool:
        return self.device is not None and self.device.is_choosing

    @property
    def may_choose(self) -> bool:
        """The server's owner and a campaign's importer hold all its secrets already."""
        return self.owner or self.is_importing

    @property
    def may_export(self) -> bool:
        """Or see others' personal links. Both open secrets, which being a host does not."""
        return self.owner or (self.has_seat and self.seat == maker_of(self.table.live.state))

    @property
    def viewer(self) -> Context:
        """Whatever is built for this device is built from this, and never from its seat alone."""
        return self.table.viewer(self.seat, self.device_id)

    def view(self) -> TableView:
        seat = self.seat
        return self.table.view("") if self.as_display else self.table.view(seat, self.device_id)

    def chronicle(self, public: bool = False) -> Chronicle:
        """A display has none of its own, and only the panels meant for it name the public one."""
        viewer = self.viewer
        if not public:
            viewer.must_have_seat()
        seat = "" if public or self.as_display else viewer.actor
        return chronicle_of(self.store, self.table, seat, self.device_id, self.zone)

    def act(self, command: AnyCommand, command_id: str | None = None) -> str:
        return self.table.act(lambda: self.seat, command, command_id, self.device_id)


def _creator(connection: HTTPConnection, site: TheSite) -> Site:
    if not is_owner(connection, site):
        if not site.anyone_creates:
            raise Forbidden("not_owner", "Only this server's owner can add a campaign.")
        site.count(site.rates.new_campaigns, connection)
    return site


def wants_page(connection: HTTPConnection) -> bool:
    return "text/html" in connection.headers.get("accept", "")


def first_host(table: Table) -> str:
    return next(player.id for player in standing_players(table.live.state) if player.host)


def caller_at(campaign: Id, connection: HTTPConnection, site: TheSite) -> Visit:
    """Not yet checked: asking for its `seat` does that."""
    try:
        return _visit(site.tables.open(campaign), connection, site, is_owner(connection, site))
    except Missing:
        raise Stranger from None


def _visit(table: Table, connection: HTTPConnection, site: Site, owner: bool) -> Visit:
    device = hashed(token_of(connection, table.id))
    return Visit(table, device, owner, site.tables.store, zone_of(connection))


def visit_of(campaign: Id, connection: HTTPConnection, site: TheSite) -> Visit:
    """A seat or a display, come to use the table."""
    visit = caller_at(campaign, connection, site)
    table, token = visit.table, token_of(connection, campaign)
    page = wants_page(connection)
    first_time = visit.device is None and DEVICE_COOKIE + campaign not in connection.cookies
    # A program cannot be asked whose seat it wants, and one seat leaves nothing to ask.
    if visit.owner and first_time and (not page or len(standing_players(table.live.state)) == 1):
        Seating(connection, site).admit(table, first_host(table), "owner", token=token)
    if page and visit.may_choose and not visit.is_member:
        raise HTTPException(303, "Choose a seat", {"location": f"/c/{campaign}/seat"})
    if page and visit.knock:
        raise HTTPException(303, "Wait to be let in", {"location": f"/c/{campaign}/invitation"})
    _ = visit.seat
    used = _used_today(visit, connection, site)
    if not used:
        # A table that cannot be written to can still be read.
        with suppress(Refusal):
            day, owner = today(connection, site), owner_id(connection, site)
            table.act("", NoteUse(device=visit.device_id, day=day, owner=owner))
    if page or not used:
        give_cookie(connection, DEVICE_COOKIE + campaign, token)
        if visit.owner:
            Seating(connection, site).admit_owner()
    return visit


def _used_today(visit: Visit, connection: HTTPConnection, site: Site) -> bool:
    device = visit.device
    return device is not None and device.last_used == today(connection, site)


async def _actor(campaign: Id, connection: HTTPConnection) -> Visit:
    site = await site_of(connection)
    if table := site.tables.held(campaign):
        # No command turns on owning the server, which takes the database to tell.
        visit = _visit(table, connection, site, owner=False)
        if visit.is_member and _used_today(visit, connection, site):
            return visit
    return await run_in_threadpool(visit_of, campaign, connection, site)


async def _seated(visit: Annotated[Visit, Depends(visit_of)], connection: HTTPConnection) -> Visit:
    if not visit.seat and wants_page(connection):
        raise HTTPException(303, "Watch", {"location": f"/c/{visit.table.id}/display"})
    visit.viewer.must_have_seat()
    return visit


async def _host(visit: Annotated[Visit, Depends(visit_of)]) -> Visit:
    visit.viewer.must_host()
    return visit


async def _guest(
    visit: Annotated[Visit, Depends(caller_at)], connection: HTTPConnection, site: TheSite
) -> Visit:
    if not is_guest(connection, site, visit.table):
        raise Stranger
    return visit


Creator = Annotated[Site, Depends(_creator)]
"""The site, for someone who may add campaigns to it."""
Caller = Annotated[Visit, Depends(caller_at)]
"""Anyone at all. The route checks who."""
Member = Annotated[Visit, Depends(visit_of)]
"""A seat or a display of the campaign in the path."""
Actor = Annotated[Visit, Depends(_actor)]
"""A member whose table may lag behind the database. `Table.act` notices if it does."""
Seated = Annotated[Visit, Depends(_seated)]
Host = Annotated[Visit, Depends(_host)]
Guest = Annotated[Visit, Depends(_guest)]
"""Someone who has shown the campaign's current invite link."""
