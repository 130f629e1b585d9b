import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from inglenook.core import limits
from inglenook.web.odds.abacus import Abacus
from inglenook.web.odds.columns import columns_of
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


def test_slow_odds_leave_the_loop_free_and_a_full_queue_refuses():
    async def scene():
        abacus, done = Abacus(), Event()
        asked = [abacus.work_out(lambda: done.wait(10)) for _ in range(limits.ODDS_WAITING)]
        waiting = asyncio.gather(*asked)
        await asyncio.sleep(0)
        with refused("odds_busy"):
            await abacus.work_out(int)
        done.set()
        return all(await waiting), await abacus.work_out(int)

    # Playwright may be running a loop on this thread.
    with ThreadPoolExecutor() as thread:
        assert thread.submit(asyncio.run, scene()).result() == (True, 0)
