import asyncio
import os
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from inglenook.core import limits
from inglenook.games.persistent_fantasy import conflict_odds
from inglenook.games.persistent_fantasy.screens import fetched
from inglenook.games.persistent_fantasy.screens.calculator import columns_of
from inglenook.web.odds_queue import OddsQueue
from tests.support.odds import moh_faces_a_mob
from tests.support.rules import refused


def test_anyone_can_ask_for_odds_as_json(server):
    stranger = server.client()
    odds = stranger.ok("/api/odds/conflict", pools={"A": 1, "B": 1})
    assert (odds["method"], odds["tie"]) == ("exact", pytest.approx(1 / 6))
    assert odds["successes"]["A"] == pytest.approx({"1": 5 / 12})
    pairs = stranger.ok(
        "/api/odds/conflict", pools={"A": 1, "B": 1, "C": 1}, allies=[["A", "B"]], pairwise=True
    )["pairs"]
    assert [pair["between"] for pair in pairs] == [["A", "C"], ["B", "C"]]
    assert stranger.ok("/api/odds/test", target=6, dice=-1, spend=3) == {"success": 0.25}


@pytest.mark.parametrize(
    ("question", "saying"),
    [
        ({"pools": {"A": 3, "B": 501}}, "500"),
        ({"pools": {"A": 3}}, "at least 2"),
        ({"pools": {"A": 3, "B": 3}, "allies": [["A", "B"]]}, "needs an opponent"),
    ],
)
def test_impossible_conflicts_are_refused(server, question, saying):
    response = server.client().post("/api/odds/conflict", json=question)
    assert response.status_code == 422
    assert saying in response.json()["message"]


def test_names_stay_text_in_charts(server):
    question = {"pools": {"<b>Moh": 3, "B": 2}}
    chart = server.client().post("/api/odds/conflict/chart", json=question).text
    assert "&lt;b&gt;Moh wins" in chart
    assert "<b>Moh" not in chart


def test_a_wide_spread_shares_columns_and_loses_no_chance():
    columns = columns_of(dict.fromkeys(range(11, 31), 0.05))
    assert [label for label, _ in columns[:2]] == ["11–13", "14–16"]
    assert len(columns) <= 8
    assert sum(chance for _, chance in columns) == pytest.approx(1)


def test_odds_are_worked_out_in_one_child_and_a_full_queue_refuses():
    async def scene():
        queue, free = OddsQueue(), Event()
        queue._thread.submit(free.wait, 60)
        waiting = asyncio.gather(*(queue.work_out(os.getpid) for _ in range(limits.ODDS_WAITING)))
        await asyncio.sleep(0)
        with refused("odds_busy"):
            await queue.work_out(os.getpid)
        free.set()
        return set(await waiting), await queue.work_out(os.getpid)

    # Playwright may be running a loop on this thread.
    with ThreadPoolExecutor() as thread:
        earlier, last = thread.submit(asyncio.run, scene()).result()
    assert earlier == {last} != {os.getpid()}


def words(response):
    return " ".join(re.sub("<[^>]*>", " ", response.text).split())


def chart(client, **query):
    return client.get(f"/api/campaigns/{client.campaign}/odds/chart", params=query)


def test_the_table_says_who_is_favoured_and_what_an_entry_would_buy(server):
    ann = moh_faces_a_mob(server)
    drawn = words(chart(ann, purchases=True))
    now, then = (conflict_odds({"Moh": dice, "mob": 6}).wins["Moh"] for dice in (4, 7))
    assert "The odds favour &lt;mob&gt;." in drawn
    assert f"an entry for 3 dice would turn {now:.1%} into {then:.1%}" in drawn
    assert "Exact." in drawn


def test_a_setting_keeps_the_numbers_from_the_page(server):
    ann = moh_faces_a_mob(server, hide_odds=True)
    assert words(chart(ann, purchases=True)) == "The odds favour &lt;mob&gt;."


def test_pairwise_the_table_gives_each_pair_its_odds(server):
    ann = moh_faces_a_mob(server, pairwise=True)
    ann.play("join_conflict", opponent={"value": 1, "description": "a rat"}, beside="<mob>")
    drawn = words(chart(ann, purchases=True))
    assert "The odds favour &lt;mob&gt; over Moh; Moh over a rat." in drawn
    now, then = (conflict_odds({"Moh": dice, "rat": 1}).wins["Moh"] for dice in (4, 7))
    assert f"Moh against a rat: an entry for 3 dice would turn {now:.1%} into {then:.1%}" in drawn


def test_together_the_table_and_the_calculator_give_a_side_the_odds_of_one_pool(server):
    ann = moh_faces_a_mob(server, together=True)
    ann.play("join_conflict", opponent={"value": 1, "description": "a dog"}, beside="Moh")
    drawn = words(chart(ann, purchases=True))
    now, then = (conflict_odds({"Moh": dice, "mob": 6}).wins["Moh"] for dice in (5, 8))
    assert f"an entry for 3 dice would turn {now:.1%} into {then:.1%}" in drawn
    assert "s side wins" in drawn
    assert "dog wins" not in drawn
    asked = {"pools": {"A": 4, "B": 1, "C": 6}, "allies": [["A", "B"]], "together": True}
    assert ann.ok("/api/odds/conflict", **asked)["wins"]["B"] == pytest.approx(now)


def test_a_brawl_too_slow_to_compute_is_sampled_and_says_so(server):
    ann = moh_faces_a_mob(server)
    for _ in range(4):
        ann.play("join_conflict", opponent={"value": 6})
    assert re.search(r"Sampled from [\d,]+ rolls: within ±0\.\d%", words(chart(ann)))


def test_there_are_no_odds_after_the_roll_in_the_other_game_or_for_strangers(server):
    ann = moh_faces_a_mob(server)
    stranger = server.client()
    stranger.campaign = ann.campaign
    assert chart(stranger).status_code == 403
    ann.play("roll")
    assert chart(ann).text == chart(server.host("endure")).text == ""


def test_play_goes_on_while_the_odds_are_stuck(server, monkeypatch):
    ann, started, finish = moh_faces_a_mob(server), Event(), Event()

    def stuck(function, *question):
        started.set()
        assert finish.wait(20)
        return function(*question)

    monkeypatch.setattr(fetched._queue._child, "call", stuck)
    with ThreadPoolExecutor() as threads, ann.socket() as socket:
        socket.recv(10)
        odds = threads.submit(chart, ann)
        assert started.wait(10)
        ann.play("spend_entry", character="Moh")
        assert socket.recv(10)
        assert not odds.done()
        finish.set()
        assert odds.result().status_code == 200
