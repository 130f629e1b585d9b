"""Finding one's way around Persistent Fantasy's screens."""

from tests.support.browser import live


def sit_down(server, devices, table, *players, **options):
    """Store a library campaign, and open it for these players; by default, just for Ann."""
    campaign = server.adopt(table)
    links = [server.link(campaign, table.seat(player)) for player in players or ["Ann"]]
    pages = [live(devices.open(link, **options)) for link in links]
    return pages if pages[1:] else pages[0]


def visit(page, screen):
    page.goto(f"{page.url.rpartition('/')[0]}/{screen}")
    return live(page)


def conflict(page):
    return page.locator("section.conflict")


def fighter(page, name):
    return page.get_by_role("region", name=name, exact=True)
