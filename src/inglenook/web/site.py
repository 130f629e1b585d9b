"""What every route can reach: the tables, the keys and who can reach this server."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from inglenook.campaign.seats.devices import generation_of
from inglenook.core.refusal import Forbidden, Missing
from inglenook.hosting.sharing import Sharing
from inglenook.store.keys import Keys, owner_generation, revoked_in
from inglenook.store.links import came_along
from inglenook.table.table import Table
from inglenook.table.tables import Tables
from inglenook.web.addresses import is_loopback, network_of
from inglenook.web.rates import Rate, Rates

_LINK_KEY = re.compile(r"([\w-]{1,64})\.([\w-]{1,64})\.[\w-]+", re.ASCII)


@dataclass(frozen=True)
class Site:
    tables: Tables
    keys: Keys
    sharing: Sharing = field(default_factory=Sharing)
    anyone_creates: bool = False
    rates: Rates = field(default_factory=Rates)

    @property
    def owner_key(self) -> str:
        generation = owner_generation(revoked_in(self.tables.store.database))
        return self.keys.sign("owner", generation=generation)

    @property
    def push_secret(self) -> str:
        return self.keys.sign("push-key")

    def key_of(self, link: str, table: Table) -> str:
        """`link` is a seat's id, or names the invite or the display."""
        return self.keys.sign(table.id, link, generation=generation_of(link, table.live.state))

    def opened_by(self, key: str) -> tuple[Table, str]:
        if found := _LINK_KEY.fullmatch(key):
            with suppress(Missing):
                table, link = self.tables.open(found[1]), found[2]
                generation = generation_of(link, table.live.state)
                ours = self.keys.proves(key, table.id, link, generation=generation)
                if ours or came_along(key, generation, table.id, self.tables.store.database):
                    return table, link
        message = "This link opens nothing. It may be cut short or replaced: ask for another."
        raise Forbidden("bad_key", message)

    def is_secure(self, connection: HTTPConnection) -> bool:
        """The browser speaks https, whatever a tunnel or a proxy speaks to us."""
        return (
            connection.scope["scheme"] in ("https", "wss")
            or connection.headers.get("origin", "").startswith("https:")
            or self.sharing.public_url == f"https://{connection.headers.get('host', '').lower()}"
        )

    def count(self, rate: Rate, connection: HTTPConnection, who: str | None = None) -> None:
        """Against `who`, by default the client's address. This machine's programs go free."""
        address = connection.client.host if connection.client else ""
        # Through a tunnel, anybody may seem to be this machine.
        if self.sharing.reach.online or not is_loopback(address):
            rate.spend(who or network_of(address))


async def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


TheSite = Annotated[Site, Depends(site_of)]
