"""Killing a server while players talk, and counting what it kept."""

import re
import shutil
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import httpx

from inglenook.table.replica import load
from tests.support.server import ProcessServer
from tests.support.services import WEBHOOK, Answer, sending_to, stand_in
from tests.support.tables import logged, opened
from tests.support.waiting import eventually


class Tally(NamedTuple):
    acknowledged: int
    saved_unanswered: int
    """Commands that were saved, but whose answer died with the server."""
    lost: int
    doubled: int
    messages: int
    """Those that the channel should hold at the end."""
    messages_lost: int
    """Missing, out of order, or not struck through although undone."""
    messages_repeated: int


class _Player:
    """Sends commands that leave a count: a line of talk, a move, and a move that is undone."""

    def __init__(self, client):
        self.client, self.done, self.pending = client, [], None
        client.play("connect_webhook", id="connect", address=WEBHOOK)
        self.done.append("connect")

    def _next(self):
        id, step = f"command-{len(self.done)}", len(self.done) % 5
        text = f"{self.client.campaign}-{id}"
        if step == 0:
            return {"id": id, "type": "say", "text": text, "narration": True}
        if step == 3:
            return {"id": id, "type": "undo"}
        return {"id": id, "type": "set_scene", "text": text}

    def send_one(self):
        """One that got no answer is sent again under its id, as the page does."""
        self.pending = self.pending or self._next()
        answer = self.client.attempt(**self.pending)
        if answer.status_code == 503 and answer.json()["code"] == "stopping":
            raise httpx.TransportError("The server stopped before it was done with this one.")
        assert answer.status_code == 200, answer.text
        self.done.append(self.pending["id"])
        self.pending = None

    def play_until_cut_off(self):
        try:
            while True:
                self.send_one()
        except httpx.TransportError:
            pass


def _saved(tables, player):
    live = load(tables.store, player.client.campaign).live
    entries = logged(tables.store, live)
    standing = [event for entry in entries if not entry.undone for event in entry.events]
    state = live.state
    assert state.game.evolve(state.game.initial_state, standing) == state.game_state
    assert {e.retracts for e in entries if e.retracts} == {e.id for e in entries if e.undone}
    return Counter(entry.id for entry in entries)


def _lost_by_a_copy(file, everyone):
    """What a host who copies the database's one file, and nothing beside it, would lack."""
    copy = Path(file).with_name("copy.db")
    shutil.copy(file, copy)
    with opened(copy) as tables:
        held = {listing.id for listing in tables.store.listings()}
        lost = sum(
            (Counter(player.done) - _saved(tables, player)).total()
            if player.client.campaign in held
            else len(player.done)
            for player in everyone
        )
    copy.unlink()
    return lost


def _failing_at_random(random):
    """A tenth of requests fail, a tenth are told to wait, and a few are served but unanswered."""

    def fault(request, serve):
        luck = random.random()
        if luck < 0.1:
            return Answer(503)
        if luck < 0.2:
            return Answer(429, {"retry_after": 0.01}, {"retry-after": "0.01"})
        answer = serve(request)
        return Answer(504) if luck < 0.22 else answer

    return fault


def _delivered(tables, player, channel):
    """How many messages were due, how many of them were lost, and how many came again."""
    campaign = player.client.campaign
    entries = logged(tables.store, load(tables.store, campaign).live)
    due = [(e.id, e.undone) for e in entries if e.is_told]
    told = (text for text in channel if not text.startswith("↩️"))
    found = [(m[1], "~~" in t) for t in told if (m := re.search(rf"{campaign}-(command-\d+)", t))]
    rest = iter(found)
    in_order = sum(message in rest for message in due)
    return len(due), len(due) - in_order, len(found) - len({id for id, _ in found})


def kill_under_load(location, rounds, players=4, signals=(signal.SIGKILL,)):
    """The signals take turns. After any but SIGKILL, an SQLite database is one whole file."""
    random, saved_unanswered, lost, doubled = Random(1), 0, 0, 0
    with (
        stand_in() as outside,
        # The server goes first, since the players stop only when it does.
        ThreadPoolExecutor(players) as pool,
        ProcessServer(location, program=sending_to(outside, hurried=True)) as server,
    ):
        outside.fault = _failing_at_random(Random(2))
        everyone = [_Player(server.host("endure")) for _ in range(players)]
        for stop in islice(cycle(signals), rounds):
            playing = [pool.submit(player.play_until_cut_off) for player in everyone]
            time.sleep(random.uniform(0.05, 0.4))
            server.process.send_signal(stop)
            server.process.wait(30)
            server.kill()
            for player in playing:
                player.result()
            if stop != signal.SIGKILL and "://" not in str(location):
                lost += _lost_by_a_copy(location, everyone)
            # The server, not this process, must be the first to open what the kill left.
            server.start()
            for player in everyone:
                recent = {entry["id"] for entry in player.client.view()["journal"]}
                saved_unanswered += player.pending["id"] in recent
                player.send_one()
        with opened(location) as tables:
            eventually(lambda: not tables.store.outbox.heads(), seconds=300)
    with opened(location) as tables:
        delivered = [_delivered(tables, player, outside.texts) for player in everyone]
        for player in everyone:
            saved = _saved(tables, player)
            lost += (Counter(player.done) - saved).total()
            doubled += (saved - Counter(player.done)).total()
    acknowledged = sum(len(player.done) for player in everyone)
    messages = map(sum, zip(*delivered, strict=True))
    return Tally(acknowledged, saved_unanswered, lost, doubled, *messages)
