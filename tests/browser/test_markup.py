"""Markup typed into every text field of every command stays text, on every screen."""

from collections import Counter
from html.parser import HTMLParser
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from inglenook.plugins import all_games
from inglenook.web.panels import parts_at, render_panel
from inglenook.web.templating import catalogue, names_in
from tests.support.browser import LAPTOP, live
from tests.support.every_command import full_table

pytestmark = pytest.mark.sweep

MARKUP = "<i injected>\" injected ' injected </textarea></title><i injected>&amp"
ADDRESSES = "links => links.map(link => new URL(link.getAttribute('href'), location).href)"
WATCH = """new MutationObserver(() => {
  const found = document.querySelector("[injected]");
  if (found) reportError(new Error(found.parentElement.outerHTML.slice(0, 300)));
}).observe(document, { subtree: true, childList: true, attributes: true })"""


class NoMarkup(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert "injected" not in dict(attributes), self.get_starttag_text()


def watched_page(devices, link):
    page = devices.open(link, LAPTOP)
    page.add_init_script(WATCH)
    page.reload()
    return page


def every_linked_page(page, campaign):
    """Follows links, and opens up to two pages of each kind."""
    waiting, seen, kinds = [page.url], set(), Counter()
    while waiting:
        address = urlsplit(waiting.pop())._replace(fragment="")
        kind = address.path, *sorted(parse_qs(address.query))
        if address not in seen and kinds[kind] < 2:
            seen.add(address)
            kinds[kind] += 1
            if "text/html" in page.request.get(address.geturl()).headers["content-type"]:
                page.goto(address.geturl())
                yield address.path.rpartition("/")[2]
                links = page.locator(f"a[href^='/c/{campaign}/'], a[href^='?'], a[href='/']")
                waiting += links.evaluate_all(ADDRESSES)


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_markup_stays_text(server, devices, game):
    table, _, play = full_table(server, game, text=MARKUP)
    host, player, *_ = table.live.state.players()
    page = live(watched_page(devices, server.link(table.id, host)))
    # The chronicle's panels are read below, on their pages.
    stored, parsed = {"chronicle", "public_chronicle"}, set()
    panels = [
        n for n, t in catalogue(game.id, "panels").items() if not stored & names_in(game.id, t)
    ]
    for seat, command in play.moves(table):
        table.act(seat, command)
        # A socket skips a moment that passes quickly, so each is also read here.
        for view in map(table.view, (host, player)):
            for name in panels:
                if (html := render_panel(parts_at(table, view), name)) not in parsed:
                    parsed.add(html)
                    NoMarkup().feed(html)
    assert play.unplayed == set()
    expect(page.locator("[data-panel=masthead]")).to_contain_text(MARKUP)

    visited = set(every_linked_page(page, table.id))
    for screen in catalogue(game.id, "screens").keys() - visited:
        page.goto(f"{server.url}/c/{table.id}/{screen}")
    door = watched_page(devices, server.link(table.id, "invite"))
    expect(door.locator("h1")).to_contain_text(MARKUP)
    assert {"", "table", "invite"} <= visited
    assert devices.errors == []
