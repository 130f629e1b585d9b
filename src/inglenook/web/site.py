"""What every route can reach: the tables, the keys and how this server was started."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from inglenook.table.tables import Tables
from inglenook.web.keys import Keys


@dataclass(frozen=True)
class Site:
    tables: Tables
    keys: Keys
    shared: bool = False
    """It listens on every address of this machine, not on loopback alone."""
    public_url: str | None = None
    anyone_creates: bool = False

    @property
    def owner_key(self) -> str:
        return self.keys.sign("owner")


async def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


TheSite = Annotated[Site, Depends(site_of)]
