"""The manual, as the server shows it."""

import pytest
from bs4 import BeautifulSoup

from inglenook.plugins import all_games
from inglenook.web.manual import page_names, pages_of_game


def read(client, address):
    return BeautifulSoup(client.get(address).raise_for_status().text, "html.parser").main


@pytest.mark.sweep
def test_a_stranger_can_read_every_page_and_follow_every_link(server):
    stranger = server.client()
    pages = {name: read(stranger, f"/manual?page={name}") for name in page_names()}
    pages[""] = read(stranger, "/manual")
    pictures = set()
    for name, page in pages.items():
        assert not page.select("[style]"), name
        pictures |= {picture["src"] for picture in page.select("img[alt]")}
        for link in page.select("a:not([href^=http])"):
            address, _, anchor = link["href"].partition("#")
            target = pages[address.removeprefix("?").removeprefix("page=")] if address else page
            assert not anchor or target.find(id=anchor), (name, link)
    assert pictures
    for picture in pictures:
        assert stranger.get(picture).headers["content-type"].startswith("image/"), picture


@pytest.mark.parametrize("game", all_games())
def test_a_table_offers_its_own_games_pages_and_no_other_games(server, game):
    host = server.host(game)
    contents = read(host, f"/c/{host.campaign}/manual")
    offered = {link["href"].removeprefix("?page=") for link in contents.select("a")}
    assert pages_of_game(game)[0].endswith("-first-session")
    assert {each for each in all_games() if offered & set(pages_of_game(each))} == {game}


def test_a_game_that_the_manual_does_not_know_has_no_pages():
    assert pages_of_game("low_tide") == []


@pytest.mark.parametrize("page", ["nothing", "../README", "glossary.md"])
def test_a_page_that_is_not_in_the_manual_is_missing(server, page):
    answer = server.client().get("/manual", params={"page": page})
    assert answer.status_code == 404
    assert "The manual has no such page." in answer.text
