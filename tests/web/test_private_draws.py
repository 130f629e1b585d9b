import re

import pytest

from inglenook.plugins import all_games
from tests.support.chronicle import Book
from tests.web.test_chronicle import api, everything, seated


@pytest.mark.parametrize("game", all_games())
def test_a_private_draw_reaches_nobody_else_until_it_is_shown(server, game):
    book = Book(game)
    book.start_session()
    gwen, *others = seated(server, book, "Gwen", "Gus", "Hana", "Ann")
    display = server.client().enter(server.link(gwen.campaign, "display"))
    gwen.play("draw_privately", count=1)
    [result] = gwen.view()["private_draws"]
    secret = max(re.split("['\"]", result["text"]), key=len)

    def seen_by(client):
        pages = {**everything(client), **{s: client.screen(s).text for s in ("table", "oracle")}}
        return {page for page, text in pages.items() if secret in text or result["id"] in text}

    def is_on_the_tv():
        return any(secret in str(each) for each in (display.view(), display.screen("display").text))

    assert seen_by(gwen) == {"view", "oracle"}
    assert [seen_by(other) for other in others] == [set(), set(), set()]
    assert not is_on_the_tv()
    assert secret not in gwen.screen("display").text
    gwen.play("show_results", results=[result["id"]])
    assert is_on_the_tv()
    assert all({"table", "oracle"} <= seen_by(other) for other in others)


@pytest.mark.parametrize("change", ["draw_again", "strike_result"])
def test_a_recap_leaves_out_a_result_that_did_not_stand(server, change):
    book = Book("persistent_fantasy")
    book.start_session()
    [ann] = seated(server, book, "Ann")
    ann.play("write_table", table="places", name="Places", text="A crooked tower")
    ann.play("draw", table="places")
    ann.play("post", text="We find the crooked tower.")
    assert "A crooked tower" in api(ann, "/sessions/1/recap").text
    [result] = ann.view()["omens"]
    ann.play("write_table", table="places", name="Places", text="Fog")
    ann.play(change, result=result["id"])
    assert "A crooked tower" not in api(ann, "/sessions/1/recap").text
