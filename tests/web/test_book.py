import re
from base64 import b64encode

import pytest
from bs4 import BeautifulSoup

from inglenook.oracle.shipped import MOODS
from inglenook.plugins import all_games, all_plugins
from tests.support.pictures import BLUE, fetch, flag, saved, upload
from tests.web.test_chronicle import MARKUP, SECRETS, api, seated, with_secrets


@pytest.mark.parametrize("game", all_games())
def test_the_book_holds_no_secret_even_when_their_keeper_saves_it(server, game):
    [gwen] = seated(server, with_secrets(game), "Gwen")
    shown = upload(gwen).json()["id"]
    hidden = upload(gwen, saved(flag().point(lambda _: BLUE[2]), "WEBP")).json()["id"]
    pictures = {"body": f"![](picture:{shown})", "private": f"![](picture:{hidden})"}
    gwen.play("add_note", kind="place", title="Tarn", **pictures)
    gwen.play("add_note", kind="place", title="Unpublished Lair", private="Under the Mill")
    gwen.play("post", text="We pass the Mill and the [[Unpublished Lair|cave]], and [[Nowhere]].")
    book = api(gwen, "/book").raise_for_status().text
    assert [
        secret for secret in (*SECRETS, "Unpublished Lair", "[[", MARKUP) if secret in book
    ] == []
    assert book.count("data:image/webp") == 1
    assert b64encode(fetch(gwen, shown).content).decode() in book


@pytest.mark.parametrize("game", all_games())
def test_the_book_has_every_session_and_page_and_needs_nothing_from_anywhere(server, game):
    demo = all_plugins()[game].demo()
    host = server.client().enter(server.link(server.adopt(demo), demo.seat(demo._host)))
    host.play("add_note", kind="thread", title="The Debt", body="Still owed.")
    host.play("post", text="The Debt falls due.")
    text, contents = api(host, "/book").text, api(host).json()
    book = BeautifulSoup(text, "html.parser")
    ids = {f"#{each['id']}" for each in book.select("[id]")}
    assert {f"#sessions-{each['number']}" for each in contents["sessions"] if each["number"]} <= ids
    assert {f"#characters-{each['id']}" for each in contents["characters"]} <= ids
    assert book.select_one("#map svg text").text
    assert book.select_one(book.find("a", string="The Debt")["href"]).p.text == "Still owed."
    assert {link["href"] for link in book.select("[href]")} <= ids
    assert not re.search(r'<script|<link|src="(?!data:)|url\(|@import', text)


@pytest.mark.parametrize("game", all_games())
def test_a_campaign_has_a_book_and_a_kit_before_it_is_played(server, game):
    host = server.host(game)
    assert "No session has been played yet." in api(host, "/book").text
    host.play("add_note", kind="house_rule", title="Weather", body="Roll 2d6 at dawn.")
    host.play("write_table", name="Skies", text=f"Fog ^3\n{MARKUP}")
    kit = BeautifulSoup(host.screen("print").text, "html.parser")
    assert kit.select(".kit-blanks .boxes")
    assert "Roll 2d6 at dawn." in kit.select_one(".kit-rules").text
    assert f"Skies Roll a d4. 1–3Fog 4{MARKUP}" in " ".join(
        kit.select_one(".kit-oracle").text.split()
    )


def test_the_book_has_the_notes_under_each_name_that_a_character_has_had(server):
    host = server.host("persistent_fantasy")
    host.play("start_session", present=[host.view()["me"]["id"]])
    vess = host.play("create_npc", name="Vess", traits=[{"name": "Grit", "value": 2}])
    host.play("add_note", kind="person", title="Vess", body="She owes us.")
    host.play("add_note", kind="person", title="The Widow", body="She buys bones.")
    host.play("name_character", character=vess, name="The Widow")
    entry = BeautifulSoup(api(host, "/book").text, "html.parser").find(id=f"characters-{vess}")
    assert {each.text for each in entry.select(".written")} == {"She owes us.", "She buys bones."}


def test_the_mood_chosen_with_the_campaign_is_the_one_in_its_kit(server):
    owner = server.client().enter(server.owner_link)
    new = {"name": "Ash", "game": "persistent_fantasy", "host": "Ann", "answers": {"mood": "grim"}}
    owner.campaign = owner.post("/api/campaigns", json=new).json()["campaign"]
    kit = owner.screen("print").text
    assert [mood for mood, row in MOODS.items() if row in kit] == ["grim"]
