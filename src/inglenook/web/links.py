"""A campaign's links: the key of each, and what a key opens."""

import re
from contextlib import suppress

from inglenook.campaign.seats.devices import generation_of
from inglenook.core.refusal import Forbidden, Missing
from inglenook.store.links import came_along
from inglenook.table.table import Table
from inglenook.web.site import Site

_LINK_KEY = re.compile(r"([\w-]{1,64})\.([\w-]{1,64})\.[\w-]+", re.ASCII)


def key_of(link: str, table: Table, site: Site) -> str:
    """`link` is a seat's id, or names the invite or the display."""
    return site.keys.sign(table.id, link, generation=generation_of(link, table.live.state))


def opened_by(key: str, site: Site) -> tuple[Table, str]:
    if found := _LINK_KEY.fullmatch(key):
        with suppress(Missing):
            table, link = site.tables.open(found[1]), found[2]
            generation = generation_of(link, table.live.state)
            ours = site.keys.proves(key, table.id, link, generation=generation)
            if ours or came_along(key, generation, table.id, site.tables.store.database):
                return table, link
    message = "This link opens nothing. It may be cut short, or replaced: ask the host for another."
    raise Forbidden("bad_key", message)
