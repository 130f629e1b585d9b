"""Seating a browser or a program: a record at the table, and the cookie that proves it."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from inglenook.campaign.seats.admission import Arrival, Way
from inglenook.campaign.seats.devices import INVITE, Device, generation_of
from inglenook.table.table import Table
from inglenook.web.cookies import DEVICE_COOKIE, GUEST_COOKIE, OWNER_COOKIE, give_cookie
from inglenook.web.keys import hashed, new_token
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


def is_owner(connection: HTTPConnection, site: Site) -> bool:
    cookie = connection.cookies.get(OWNER_COOKIE, "")
    return site.keys.proves(cookie, cookie.partition(".")[0], "owner-device")


def is_guest(connection: HTTPConnection, site: Site, table: Table) -> bool:
    cookie = connection.cookies.get(GUEST_COOKIE + table.id, "")
    generation = generation_of(INVITE, table.live.state)
    return site.keys.proves(cookie, table.id, "guest-device", generation=generation)


def token_of(connection: HTTPConnection, campaign: str) -> str:
    """An owner's program may keep only the owner's cookie, and is still one device."""
    if token := connection.cookies.get(DEVICE_COOKIE + campaign):
        return token
    owner = connection.cookies.get(OWNER_COOKIE)
    return hashed(f"{campaign} {owner}") if owner else ""


def today(connection: HTTPConnection, site: Site) -> date:
    return day_in(site.tables.chance.now(), zone_of(connection))


@dataclass(frozen=True)
class Doorkeeper:
    connection: HTTPConnection
    site: TheSite

    def admit_owner(self) -> None:
        known = is_owner(self.connection, self.site) and self.connection.cookies[OWNER_COOKIE]
        cookie = known or self.site.keys.sign(new_token(), "owner-device")
        give_cookie(self.connection, OWNER_COOKIE, cookie)

    def admit_guest(self, table: Table) -> None:
        generation = generation_of(INVITE, table.live.state)
        cookie = self.site.keys.sign(table.id, "guest-device", generation=generation)
        give_cookie(self.connection, GUEST_COOKIE + table.id, cookie, days=1)

    def admit(
        self,
        table: Table,
        seat: str = "",
        way: Way | None = None,
        *,
        new_name: str | None = None,
        waiting: bool = False,
        token: str = "",
    ) -> None:
        """Whatever this device was at that table, it is no longer."""
        token, day = token or new_token(), today(self.connection, self.site)
        agent = self.connection.headers.get("user-agent", "")
        device = Device(
            id=hashed(token),
            seat=seat,
            label=next((_LABELS[kind] for kind in _LABELS if kind in agent), "Unknown device"),
            admitted=not waiting,
            first_used=day,
            last_used=day,
        )
        leaves = hashed(token_of(self.connection, table.id))
        table.act(seat, Arrival(device=device, way=way, new_name=new_name, leaves=leaves))
        give_cookie(self.connection, DEVICE_COOKIE + table.id, token)


TheDoorkeeper = Annotated[Doorkeeper, Depends()]
