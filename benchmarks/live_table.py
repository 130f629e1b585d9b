"""From a tap to every screen: `python benchmarks/live_table.py`. Exits with 1 if a goal is missed.

A real `inglenook serve` on SQLite takes everyday moves over HTTP. Each player's socket asks for the
panels that their page would, the host's on a laptop and the rest on phones, and pings as it does.
A tap is timed until all of them show it. A table of six takes turns with bare_table.py, tap by tap,
in five runs for each game. A run is 120 taps, or as many as fit in its seconds. Moves are chosen
off the clock.
"""

import asyncio
import json
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from types import SimpleNamespace

import psutil
from websockets.asyncio.client import connect

sys.path.insert(0, str(Path(__file__).parents[1]))

from inglenook.campaign.seats.admission import Arrival
from inglenook.campaign.seats.devices import Device
from inglenook.plugins import all_games
from inglenook.web.cookies import hashed
from tests.support.everyday_play import everyday_move, well_under_way
from tests.support.hardware import hardware
from tests.support.panels import panels_on
from tests.support.server import ProcessServer
from tests.support.tables import opened

RUNS, TAPS, RUN_SECONDS, WARM_UP, P95_MS, TIMES_BARE = 5, 120, 6, 40, 50, 4
PING_SECONDS = 10

random, ids = Random(1), (f"tap-{number}-" for number in count())
asked_for = {}


class Screens:
    """One table's sockets, and a light HTTP client, so that little of the time is our own."""

    def __init__(self, port, path):
        self._port, self._path, self._sockets, self._tasks = port, path, [], []
        self._awaited, self._behind, self._shown = "nothing", set(), asyncio.Event()

    async def open(self, queries):
        for cookie, query in queries:
            address = f"ws://127.0.0.1:{self._port}{self._path}/socket?{query}"
            options = {"additional_headers": {"cookie": cookie}, "proxy": None}
            socket = await connect(address, ping_interval=None, **options)
            await socket.recv()
            self._sockets.append(socket)
            self._tasks += map(asyncio.create_task, (self._read(socket), self._ping(socket)))
        return self

    async def close(self):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*(socket.close() for socket in self._sockets))

    async def _read(self, socket):
        async for message in socket:
            if self._awaited in message:
                self._behind.discard(socket)
                if not self._behind:
                    self._shown.set()

    async def _ping(self, socket):
        await asyncio.sleep(Random().uniform(0, PING_SECONDS))
        while True:
            await socket.send("?")
            await asyncio.sleep(PING_SECONDS)

    async def tap(self, cookie, command, after=0.0):
        """Milliseconds from when it was due. A browser would have its connection open already."""
        self._awaited, self._behind = next(ids), set(self._sockets)
        self._shown.clear()
        body = json.dumps({"id": self._awaited, "command": command})
        head = f"POST {self._path}/commands HTTP/1.1\r\nhost: localhost\r\ncookie: {cookie}\r\n"
        head += f"content-type: application/json\r\ncontent-length: {len(body)}\r\n\r\n"
        due = time.perf_counter() + after
        await asyncio.sleep(after - 0.5)
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        await asyncio.sleep(max(0.002, due - time.perf_counter()))
        start = due if after > 0.01 else time.perf_counter()
        writer.write((head + body).encode())
        await asyncio.wait_for(self._shown.wait(), 60)
        milliseconds = (time.perf_counter() - start) * 1000
        assert b" 200 " in await reader.readline()
        writer.close()
        return milliseconds


class LiveTable:
    """This process reads the database too, to choose moves at no cost to the server."""

    def __init__(self, tables, contents):
        self._table, self._cookies = tables.create(*contents), {}
        self.id = self._table.id
        for seat in self._table.live.state.players():
            self._table.act("", Arrival(device=Device(id=hashed(seat), seat=seat, label="Phone")))
            self._cookies[seat] = f"inglenook_device_{self._table.id}={seat}"

    async def sit_down(self, client):
        self.screens = Screens(client.base_url.port, f"/api/campaigns/{self.id}")
        await self.screens.open(self.queries(client))

    def queries(self, client):
        """Each seat's cookie, and what its socket asks for."""
        host, *players = self._cookies.values()
        game = self._table.live.state.game.id
        if game not in asked_for:
            page = client.get(f"/c/{self.id}/table", headers={"cookie": host}).raise_for_status()
            asked_for[game] = [",".join(panels_on(page.text, wide)) for wide in (True, False)]
        laptop, phone = (f"panels={names}" for names in asked_for[game])
        return [(host, laptop), *((player, phone) for player in players)]

    def next_move(self):
        self._table.refresh()
        seat, command = everyday_move(self._table.live.state, random)
        return self._cookies[seat], command.model_dump(mode="json")


@contextmanager
def bare_server(folder):
    command = [sys.executable, Path(__file__).with_name("bare_table.py"), folder / "bare.db"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield psutil.Process(process.pid), int(process.stdout.readline())
        finally:
            process.kill()


def cpu_ms(process):
    return sum(process.cpu_times()[:2]) * 1000


def percentile(times, share):
    return sorted(times)[round(share * (len(times) - 1))]


def row(name, times, cpu=None):
    spread = "".join(f"{percentile(times, share):8.1f}" for share in (0.5, 0.95, 0.99))
    print(f"{name:34}{spread}" + (f"{cpu / len(times):12.1f}" if cpu else ""))


async def take_turns(table, bare, taps):
    """Our times, and the bare one's."""
    times, deadline = [], time.monotonic() + RUN_SECONDS
    while len(times) < taps and time.monotonic() < deadline:
        move = table.next_move()
        times.append((await table.screens.tap(*move), await bare.tap(*move)))
    return tuple(zip(*times, strict=True))


async def one_table(game, bench):
    bare, processes, runs, cpu = bench.bare, (bench.process, bench.bare_process), [], [0, 0]
    contents = well_under_way(game, 6, 300, random)
    for _ in range(RUNS):
        table = LiveTable(bench.tables, contents)
        await table.sit_down(bench.client)
        await take_turns(table, bare, 1 if runs else WARM_UP)
        cpu = [used - cpu_ms(process) for used, process in zip(cpu, processes, strict=True)]
        runs.append(await take_turns(table, bare, TAPS))
        cpu = [used + cpu_ms(process) for used, process in zip(cpu, processes, strict=True)]
        await table.screens.close()
    row(f"{game.name}, six screens", [time for ours, _ in runs for time in ours], cpu[0])
    row("  bare FastAPI", [time for _, theirs in runs for time in theirs], cpu[1])
    ratios = [percentile(ours, 0.95) / percentile(theirs, 0.95) for ours, theirs in runs]
    p95, ratio = median(percentile(ours, 0.95) for ours, _ in runs), median(ratios)
    print(f"  taps, run by run: {', '.join(str(len(ours)) for ours, _ in runs)}")
    print(f"  times bare at p95, run by run: {', '.join(f'{each:.1f}' for each in ratios)}")
    print(f"  medians: {p95:.1f} ms (goal {P95_MS}), {ratio:.1f} times (goal {TIMES_BARE})\n")
    return p95 < P95_MS and ratio <= TIMES_BARE


async def each_game(bench):
    return all([await one_table(game, bench) for game in all_games().values()])


def run(measure):
    """Gives `measure` both servers. The exit code says whether it found its goals met."""
    print(f"{hardware()}\n\n{'Milliseconds':34}     p50     p95     p99  server CPU")

    async def measured(bench, port):
        bench.bare = await Screens(port, "").open([("", "")] * 6)
        met = await measure(bench)
        await bench.bare.close()
        return met

    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessServer(Path(folder, "club.db")) as server,
        opened(Path(folder, "club.db")) as tables,
        bare_server(Path(folder)) as (bare_process, port),
    ):
        bench = SimpleNamespace(tables=tables, client=server.client(), bare_process=bare_process)
        bench.process = psutil.Process(server.process.pid)
        return 0 if asyncio.run(measured(bench, port)) else 1


if __name__ == "__main__":
    sys.exit(run(each_game))
