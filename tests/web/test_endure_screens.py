"""Endure through the server: every screen draws, and no secret target reaches a player."""

import re

import pytest

from inglenook.demos.endure import play
from inglenook.games import endure
from inglenook.web.templating import catalogue
from tests.support.endure import Table
from tests.support.server import serving

SCREENS = sorted(catalogue("endure", "screens"))
PANELS = ",".join(catalogue("endure", "panels"))
CLOCK = r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.+Z]*|127\.0\.0\.1:\d+"


def seated(server, table, *players):
    campaign = server.adopt(table)
    links = ("display" if player is None else table.seat(player) for player in players)
    return [server.client().enter(server.link(campaign, link)) for link in links]


def with_markup_everywhere():
    table, text = Table(), "<i>\"x'</i>"
    pack = "\n".join(f"{heading}\n{text}" for heading in ("Skills", "Items", "Wounds", "Obstacles"))
    table.play("Gwen", endure.LoadPack(text=f"{text}\n{pack}\nGoals\n{text}|{text}|{text}"))
    words = dict.fromkeys(("traits", "skills", "goals"), text)
    table.play("Gwen", endure.ChangeSettings(words=words, rests=[{"name": text, "percent": 5}]))
    survivor = table.survivor("Ann", text, items=[text], **{text: 2})
    table.play("Gwen", endure.KeepObstacle(name=text, traits=[text]))
    table.play("Gwen", endure.SetScene(text=text))
    table.play("Gwen", endure.SetAdvancement())
    table.play("Ann", endure.AskForRest(survivor=survivor, kind=text))
    table.roll(table.call(survivor, about=text, obstacles=[text]))
    table.call(survivor, about=text, obstacles=[text])
    return table


def between_sessions():
    table = play()
    table.play("Ann", endure.LoseSurvivor(survivor=table.view("Ann").my_id))
    table.end_session()
    return table


@pytest.mark.parametrize("campaign", [Table, play, between_sessions, with_markup_everywhere])
def test_every_screen_draws_for_everyone_and_text_stays_text(server, campaign):
    gm, *players, display = seated(server, campaign(), "Gwen", "Ann", "Ben", None)
    pages = [client.screen(screen) for client in (gm, *players) for screen in SCREENS]
    for page in (*pages, display.screen("display")):
        assert page.status_code == 200, page.url
        assert "<i>\"x'" not in page.text, page.url


def overheard(database, listener, first, second):
    """All that one listener is sent while the GM sets two secret targets and Ann fails."""
    table = Table(("Hal", "Gwen", "Ann"))
    mara = table.survivor("Ann", "Mara")
    heard = []
    with serving(database) as server:
        gm, ann, client = seated(server, table, "Gwen", "Ann", listener)
        with client.socket() as views, client.socket(f"panels={PANELS}") as panels:

            def look(*refused):
                for socket in (views, panels):
                    heard.append(socket.recv(timeout=10))
                heard.extend(client.screen(screen).text for screen in SCREENS)
                for answer in ("view", "actions"):
                    heard.append(client.get(f"/api/campaigns/{client.campaign}/{answer}").text)
                for kind, fields in refused:
                    answer = client.attempt(kind, test=test, **fields)
                    assert answer.is_client_error
                    heard.append(answer.text)

            look()
            test = gm.play("call_test", id="call", survivors=[mara], target=first, secret=True)
            stakes = ann.view()["tests"][0]["stakes"]
            probes = [("roll", {"stakes": stakes, "spend": {"endurance": 41}})]
            if listener != "Gwen":
                probes += [("reveal_target", {}), *(("set_stakes", {"target": n}) for n in (5, 7))]
            look(*probes)
            gm.play("set_stakes", id="raise", test=test, target=second)
            look(*probes)
            server.dice.script(2)
            roll = ann.attempt("roll", "roll", test=test, stakes=stakes, spend={"endurance": 3})
            heard.append(roll.raise_for_status().text)
            look(*probes)
            gm.play("undo", id="undo")
            look()
        # Clocks, ports and device ids differ between any two campaigns.
        noise = re.compile("|".join([CLOCK, *(d["id"] for d in client.view()["devices"])]))
    return [noise.sub("", text) for text in heard]


@pytest.mark.parametrize("listener", ["Ann", "Hal", None], ids=["player", "host", "display"])
def test_campaigns_that_differ_only_in_a_secret_target_look_the_same(tmp_path, listener):
    one = overheard(tmp_path / "one.db", listener, 5, 6)
    assert any("against a secret target" in text for text in one)
    assert one == overheard(tmp_path / "other.db", listener, 7, 19)


def test_the_gm_does_see_the_difference(tmp_path):
    one = overheard(tmp_path / "one.db", "Gwen", 5, 6)
    assert one != overheard(tmp_path / "other.db", "Gwen", 7, 19)
