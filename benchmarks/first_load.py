"""Starting out: `python benchmarks/first_load.py`. Exits with 1 if a goal is missed.

Chromium opens each demo's table with an empty cache, and counts what came over the wire, headers
included. Then `inglenook resolve` takes turns with an empty Typer command, bytecode cached.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.support.browser import Devices, chromium, live
from tests.support.hardware import hardware
from tests.support.server import serving
from tests.support.tables import demos, host_of

KILOBYTES, RUNS = 150, 30
WEIGH = """["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
    .map((file) => [file.transferSize, file.decodedBodySize])"""
COMMANDS = {
    "An empty Typer command": ["-c", "import typer; typer.run(lambda: None)"],
    "inglenook resolve": ["-m", "inglenook", "resolve", "A=6,5,5,2", "B=6,4,2,1"],
}


def first_loads(folder):
    with serving(folder / "club.db") as server, chromium() as browser:
        for state, entries in demos().values():
            campaign = server.site.tables.create(state, entries).id
            cookies = server.client().enter(server.link(campaign, host_of(state))).cookies
            jar = [{"name": k, "value": v, "url": server.url} for k, v in cookies.items()]
            address = f"{server.url}/c/{campaign}/table"
            page = live(Devices(browser).open(address, storage_state={"cookies": jar}))
            files = page.evaluate(WEIGH)
            sent, plain = (sum(sizes) / 1000 for sizes in zip(*files, strict=True))
            figures = f"{sent:.0f} kB (goal {KILOBYTES}) in {len(files)} files"
            print(f"{state.game.name}: {figures}, {plain:.0f} kB uncompressed")
            yield sent < KILOBYTES


def start_up(folder):
    cached = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder)}
    times = {name: [] for name in COMMANDS}
    for _ in range(RUNS):
        for name, command in COMMANDS.items():
            start = time.perf_counter()
            subprocess.check_output([sys.executable, *command], env=cached)
            times[name].append((time.perf_counter() - start) * 1000)
    empty, ours = map(statistics.median, times.values())
    print(f"\ninglenook resolve: {ours:.0f} ms. An empty Typer command: {empty:.0f} ms")
    print(f"That is {ours / empty:.2f} times as long")


if __name__ == "__main__":
    print(f"{hardware()}\n")
    with tempfile.TemporaryDirectory() as scratch:
        met = [*first_loads(Path(scratch))]
        start_up(Path(scratch))
    sys.exit(not all(met))
