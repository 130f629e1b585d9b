"""Seating a browser or a program: a record at the table, and the cookie that proves it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from hmac import compare_digest
from typing import Annotated

from fastapi import Depends, Header
from starlette.requests import HTTPConnection

from inglenook.campaign.seats.admission import Arrival, Way
from inglenook.campaign.seats.devices import (
    INVITE,
    Device,
    NoteUse,
    generation_of,
    is_let_in,
    waiting_knocks,
)
from inglenook.core.refusal import Refusal
from inglenook.store.keys import owner_generation, revoked_in
from inglenook.table.table import Table
from inglenook.web.cookies import (
    DEVICE_COOKIE,
    GUEST_COOKIE,
    OWNER_COOKIE,
    give_cookie,
    hashed,
    new_token,
)
from inglenook.web.site import Site, TheSite
from inglenook.web.zones import day_in, zone_of

_LABELS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows PC",
    "Macintosh": "Mac",
    "CrOS": "Chromebook",
    "Linux": "Linux PC",
}
_AGAIN = "A random secret. Sent again with it, the request gives what it made, and makes no more."

Once = Annotated[str, Header(alias="idempotency-key", min_length=16, description=_AGAIN)]


def owner_id(connection: HTTPConnection, site: Site) -> str:
    """The hash of this device's owner's cookie, if it has one that still counts."""
    if not (cookie := connection.cookies.get(OWNER_COOKIE)):
        return ""
    revoked, words = revoked_in(site.tables.store.database), cookie.partition(".")[0]
    proved = site.keys.proves(cookie, words, "owner-device", generation=owner_generation(revoked))
    return hashed(cookie) if proved and hashed(cookie) not in revoked else ""


def is_owner(connection: HTTPConnection, site: Site) -> bool:
    return bool(owner_id(connection, site))


def _guest_cookie(connection: HTTPConnection, site: Site, table: Table) -> str:
    """It is for the device as it stands, so coming in spends it, and so does being shut out."""
    state, id = table.live.state, hashed(token_of(connection, table.id))
    device = state.records.of(Device).get(id)
    standing = "in" if device and is_let_in(device, state) else "out"
    return site.keys.sign(table.id, id, standing, generation=generation_of(INVITE, state))


def is_guest(connection: HTTPConnection, site: Site, table: Table) -> bool:
    """It has shown the current invite, or its knock is waiting."""
    cookie = connection.cookies.get(GUEST_COOKIE + table.id, "")
    if compare_digest(cookie.encode(), _guest_cookie(connection, site, table).encode()):
        return True
    waiting = waiting_knocks(table.live.state, site.tables.chance.now())
    return hashed(token_of(connection, table.id)) in waiting


def campaigns_known_to(connection: HTTPConnection) -> set[str]:
    named = (re.fullmatch(rf"{DEVICE_COOKIE}([\w-]+)", name) for name in connection.cookies)
    return {found[1] for found in named if found}


def token_of(connection: HTTPConnection, campaign: str) -> str:
    """An owner's program may keep only the owner's cookie, and is still one device."""
    if token := connection.cookies.get(DEVICE_COOKIE + campaign):
        return token
    owner = connection.cookies.get(OWNER_COOKIE)
    return hashed(f"{campaign} {owner}") if owner else ""


def today(connection: HTTPConnection, site: Site) -> date:
    return day_in(site.tables.chance.now(), zone_of(connection))


@dataclass(frozen=True)
class Seating:
    connection: HTTPConnection
    site: TheSite
    once: Once = ""

    def repeatable(self, what: str) -> str:
        """An id or a token that is the same whenever this request is sent, or else ""."""
        return self.once and hashed(self.site.keys.sign(self.once, self.connection.url.path, what))

    def came_before(self, table: Table) -> bool:
        """If so the answer was lost, and the cookie is given again."""
        token = self.repeatable("token")
        if came := hashed(token) in table.live.state.records.of(Device):
            give_cookie(self.connection, DEVICE_COOKIE + table.id, token)
        return came

    def admit_owner(self) -> None:
        """Its seats are marked, so that signing it out of any of them ends this too."""
        connection, site = self.connection, self.site
        if is_owner(connection, site):
            give_cookie(connection, OWNER_COOKIE, connection.cookies[OWNER_COOKIE])
            return
        generation = owner_generation(revoked_in(site.tables.store.database))
        cookie = site.keys.sign(new_token(), "owner-device", generation=generation)
        give_cookie(connection, OWNER_COOKIE, cookie)
        for campaign in campaigns_known_to(connection):
            device, day = hashed(token_of(connection, campaign)), today(connection, site)
            with suppress(Refusal):
                use = NoteUse(device=device, day=day, owner=hashed(cookie))
                site.tables.open(campaign).act("", use)

    def admit_guest(self, table: Table) -> None:
        cookie = _guest_cookie(self.connection, self.site, table)
        give_cookie(self.connection, GUEST_COOKIE + table.id, cookie, days=1)

    def admit(
        self,
        table: Table,
        seat: str = "",
        way: Way | None = None,
        *,
        new_name: str | None = None,
        unless_taken: bool = True,
        waiting: bool = False,
        token: str = "",
    ) -> None:
        """Whatever this device was at that table, it is no longer."""
        if self.came_before(table):
            return
        token = token or self.repeatable("token") or new_token()
        day = today(self.connection, self.site)
        agent = self.connection.headers.get("user-agent", "")
        device = Device(
            id=hashed(token),
            seat=seat,
            label=next((_LABELS[kind] for kind in _LABELS if kind in agent), "Unknown device"),
            admitted=not waiting,
            first_used=day,
            last_used=day,
            owner=owner_id(self.connection, self.site),
        )
        leaves = hashed(token_of(self.connection, table.id))
        arrival = Arrival(
            device=device, way=way, new_name=new_name, unless_taken=unless_taken, leaves=leaves
        )
        table.act(seat, arrival)
        give_cookie(self.connection, DEVICE_COOKIE + table.id, token)


TheSeating = Annotated[Seating, Depends()]
