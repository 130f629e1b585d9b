"""Real servers, and real things going wrong with them."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from tests.support.killing import kill_under_load
from tests.support.server import ProcessServer, serving
from tests.support.tables import opened


def heard(view):
    return [entry["sentences"][0]["text"] for entry in reversed(view["journal"])]


def shows(line, texts):
    while heard(json.loads(line.recv(15))) != texts:
        pass


@pytest.mark.sampled
def test_a_killed_server_loses_no_acknowledged_action_and_repeats_none(location):
    tally = kill_under_load(location, rounds=2)
    assert tally.acknowledged > 0
    assert tally.messages > 0
    assert (tally.lost, tally.doubled, tally.messages_lost) == (0, 0, 0)


@pytest.mark.sweep
def test_after_an_orderly_stop_the_one_file_holds_everything(tmp_path):
    tally = kill_under_load(tmp_path / "club.db", 2, signals=(signal.SIGTERM, signal.SIGHUP))
    assert tally.acknowledged > 0
    assert (tally.lost, tally.doubled) == (0, 0)


@pytest.mark.sweep
@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="Needs Linux to limit file sizes")
def test_a_full_disk_refuses_clearly_and_play_resumes_when_there_is_room(tmp_path, monkeypatch):
    # Python 3.11 would cache a module cut short at the limit, for every later test to import.
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    with ProcessServer(tmp_path / "club.db") as server:
        ann, process, saved = server.host("endure"), psutil.Process(server.process.pid), []
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        room = (tmp_path / "club.db-wal").stat().st_size + 100_000
        process.rlimit(psutil.RLIMIT_FSIZE, (room, usual[1]))
        for text in map(str, range(25)):
            if (answer := ann.attempt("say", id=text, text=text)).status_code != 200:
                break
            saved.append(text)
        assert (answer.status_code, answer.json()["code"]) == (503, "database_unavailable")
        assert "full" in answer.json()["message"]
        assert heard(ann.view()) == saved != []

        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        ann.play("say", id=text, text=text)
        assert heard(ann.view()) == [*saved, text]
    with opened(tmp_path / "club.db") as tables:
        assert [entry.id for entry in tables.open(ann.campaign).live.recent] == [*saved, text]


def test_without_postgresql_play_is_refused_clearly_and_resumes_when_it_is_back(postgres):
    with serving(postgres.new_database()) as server:
        ann = server.host("endure")
        ann.play("say", text="Before")
        with ann.socket() as line:
            shows(line, ["Before"])
            postgres.stop()
            try:
                answer, page = ann.attempt("say", id="again", text="After"), ann.screen("table")
            finally:
                postgres.start()
            assert (answer.status_code, page.status_code) == (503, 503)
            words = "database failed: it does not answer. Try again when it is back."
            assert words in answer.json()["message"]
            assert words in page.text
            ann.play("say", id="again", text="After")
            shows(line, ["Before", "After"])


def moved(client, server):
    """The same device, as a balancer sends it to another server."""
    there = server.client()
    there.cookies, there.campaign = client.cookies, client.campaign
    return there


@pytest.mark.sweep
def test_two_servers_started_together_serve_one_table_and_either_may_die(location):
    with ExitStack() as stack, ThreadPoolExecutor(4) as pool:
        east, west = pool.map(stack.enter_context, [ProcessServer(location) for _ in range(2)])
        ann = east.host("endure")
        players = [ann, *(server.join(ann, "Ben") for server in (west, east, west))]
        lines = [stack.enter_context(player.socket(max_queue=None)) for player in players]

        def talk(place):
            for number in range(5):
                players[place].play("say", id=f"{place}-{number}", text=f"{place}-{number}")

        list(pool.map(talk, range(4)))
        story = heard(ann.view())
        said = [f"{place}-{number}" for place in range(4) for number in range(5)]
        assert sorted(story) == said + [f"{n} takes a new seat." for n in ("Ben 2", "Ben 3", "Ben")]
        for line in lines:
            shows(line, story)

        ann.play("say", id="last", text="Last words")
        east.kill()
        for place in (0, 2):
            players[place] = moved(players[place], west)
            lines[place] = stack.enter_context(players[place].socket())
        players[0].play("say", id="last", text="Last words")
        players[2].play("say", text="Onwards")
        for line in lines:
            shows(line, [*story, "Last words", "Onwards"])
