"""The frame round every screen at a table: the dock, a nudge, and the way to the odds."""

import pytest
from bs4 import BeautifulSoup


def soup(client, screen):
    return BeautifulSoup(client.screen(screen).raise_for_status().text, "html.parser")


@pytest.mark.parametrize(
    ("game", "heading"), [("persistent_fantasy", "conflict-heading"), ("endure", "test-heading")]
)
def test_the_odds_page_is_reached_from_the_table_has_its_game_and_leads_back(server, game, heading):
    ann = server.host(game)
    assert soup(ann, "more").select(f'a[href="/c/{ann.campaign}/odds"]')
    page = soup(ann, "odds")
    assert [each["id"] for each in page.select(".odds-calculator h2")] == [heading]
    assert page.select(f'main a[href="/c/{ann.campaign}/table"]')


def test_a_page_for_reading_has_no_last_action_beneath_it(server):
    ann = server.host()
    shown = [
        s for s in ("table", "list", "more", "manual", "print") if soup(ann, s).find(id="latest")
    ]
    assert shown == ["table", "list"]


def test_a_nudge_shows_to_the_one_nudged(server):
    ann = server.host()
    ben = server.join(ann, "Ben")
    ann.play("set_pace", slow=True)
    ann.play("start_session", present=list(ann.view()["seats"]))
    ann.play("nudge", seat=ben.view()["me"]["id"])
    told = "You have been nudged. The table is waiting for you to make or take a character."
    assert soup(ben, "table").select_one("#awaited p").text == told
    assert "nudged" not in soup(ann, "table").select_one("#awaited").text
