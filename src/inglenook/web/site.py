"""What every route can reach: the tables, the keys and who can reach this server."""

from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from inglenook.hosting.sharing import Sharing
from inglenook.store.keys import Keys
from inglenook.store.revoked import owner_generation, revoked_in
from inglenook.table.tables import Tables
from inglenook.web.addresses import is_loopback, network_of
from inglenook.web.rates import Rate, Rates


@dataclass(frozen=True)
class Site:
    tables: Tables
    keys: Keys
    sharing: Sharing = field(default_factory=Sharing)
    anyone_creates: bool = False
    rates: Rates = field(default_factory=Rates)

    @property
    def public_url(self) -> str | None:
        """The address from outside just now. A quick tunnel's changes while the server runs."""
        return self.sharing.public_url

    @property
    def owner_key(self) -> str:
        generation = owner_generation(revoked_in(self.tables.store.database))
        return self.keys.sign("owner", generation=generation)

    @property
    def push_secret(self) -> str:
        return self.keys.sign("push-key")

    def is_secure(self, connection: HTTPConnection) -> bool:
        """The browser speaks https, whatever a tunnel or a proxy speaks to us."""
        return (
            connection.scope["scheme"] in ("https", "wss")
            or connection.headers.get("origin", "").startswith("https:")
            or self.public_url == f"https://{connection.headers.get('host', '').lower()}"
        )

    def count(self, rate: Rate, connection: HTTPConnection, who: str | None = None) -> None:
        """Against `who`, by default the client's address. This machine's programs go free."""
        address = connection.client.host if connection.client else ""
        # Through a tunnel, anybody may seem to be this machine.
        if self.sharing.reach.circle == "internet" or not is_loopback(address):
            rate.spend(who or network_of(address))


async def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


TheSite = Annotated[Site, Depends(site_of)]
