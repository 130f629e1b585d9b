"""A long campaign beside a short one: `python benchmarks/long_campaign.py`. 1 if a goal is missed.

Each game is played to 1,000 events and on to 100,000, and both are stored in SQLite. They then take
turns at everyday moves and undos, timed by the clock, disk included, with one screen rendered
after each. A cold open is the first in a new process, after imports, with its first view.
Playing the two long campaigns takes about ten minutes.
"""

import gc
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from inglenook.campaign.seats.admission import Arrival
from inglenook.campaign.seats.devices import Device
from inglenook.campaign.undo import Undo
from inglenook.plugins import all_games
from inglenook.store import schema
from inglenook.web.identity import Visit
from inglenook.web.rendering import render_screen
from tests.support.everyday_play import everyday_move, well_under_way
from tests.support.hardware import hardware
from tests.support.tables import host_of, opened

SHORT, LONG = 1_000, 100_000
TURNS, MOST_RATIO, COLD_SECONDS = 400, 1.5, 1


def timed(tables, table, seat, command):
    start = time.perf_counter()
    table.act(seat, command)
    render_screen(Visit(table, "phone", False, tables.store), "game/screens/table.html")
    return (time.perf_counter() - start) * 1000


def open_cold(file, campaign):
    all_games()  # A server has imported them before it listens.
    start = time.perf_counter()
    with opened(file) as tables:
        table = tables.open(campaign)
        table.view(host_of(table.live.state)).part("prompt")
        print(time.perf_counter() - start)


def cold_seconds(file, table):
    return float(subprocess.check_output([sys.executable, __file__, file, table.id]))


def measure(game, file):
    random, times = Random(1), defaultdict(list)
    with opened(file) as tables:
        pair = [tables.create(*well_under_way(game, 5, n, Random(1))) for n in (SHORT, LONG)]
        for table in pair:
            phone = Device(id="phone", seat=host_of(table.live.state), label="Phone")
            table.act("", Arrival(device=phone))
        gc.collect()
        for turn in range(TURNS):
            for table in pair:
                state = table.live.state
                times["An action, ms", table].append(
                    timed(tables, table, *everyday_move(state, random))
                )
                if turn % 4 == 3:
                    times["An undo, ms", table].append(timed(tables, table, host_of(state), Undo()))
        for table in pair:
            times["A cold open, s", table] = [cold_seconds(file, table) for _ in range(3)]
            with tables.store.database.writing() as connection:
                connection.execute(schema.snapshots.delete().filter_by(campaign=table.id))
            times["The first after an upgrade, s", table] = [cold_seconds(file, table)]

    print(f"\n{game.name + ', medians':34}{SHORT:9,}{LONG:9,}    ratio")
    rows = {what: [statistics.median(times[what, table]) for table in pair] for what, _ in times}
    for what, (short, long) in rows.items():
        print(f"{what:34}{short:9.2f}{long:9.2f}{long / short:9.2f}")
    action, undo, cold, _ = rows.values()
    return cold[1] < COLD_SECONDS and all(b / a <= MOST_RATIO for a, b in (action, undo))


def main():
    print(hardware())
    with tempfile.TemporaryDirectory() as folder:
        met = [measure(game, Path(folder, f"{id}.db")) for id, game in all_games().items()]
    print(f"\nGoals: actions and undos within {MOST_RATIO} times, a cold open in {COLD_SECONDS} s.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(open_cold(*sys.argv[1:]) if sys.argv[1:] else main())
