"""What each cache saves a tap: `python benchmarks/caches.py [TAPS]`. Exits with 1 if one is idle.

The same taps are drawn for a table of six, with every cache and then with each switched off in
turn. The figure is CPU time, from the saved action to the HTML for all six table screens.
"""

import sys
import tempfile
import time
from contextlib import ExitStack, nullcontext
from pathlib import Path
from random import Random
from statistics import mean
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).parents[1]))

from inglenook.campaign.seats.admission import Arrival
from inglenook.campaign.seats.devices import Device
from inglenook.plugins import all_games
from inglenook.web import panels
from inglenook.web.identity import Visit
from inglenook.web.rendering import render_screen
from tests.support.chance import seeded
from tests.support.everyday_play import everyday_move, well_under_way
from tests.support.hardware import hardware
from tests.support.panels import panels_on
from tests.support.tables import opened

TAPS, WARM_UP, PLAYERS, WORTH_KEEPING = int(sys.argv[1]) if sys.argv[1:] else 100, 30, 6, 1.1
WITHOUT = {
    "nothing": nullcontext,
    "one rendering for equal panels": lambda: patch.object(panels, "_VERSIONS_OF_A_PANEL", 0),
    "skipping unchanged panels": lambda: patch.object(panels, "is_", lambda new, old: False),
}


class Screens:
    """As in live_table.py, the host is on a laptop and the rest are on phones."""

    def __init__(self, table, store):
        self.table, self.milliseconds = table, []
        host, *_ = seats = table.live.state.players()
        for seat in seats:
            table.act("", Arrival(device=Device(id=seat, seat=seat, label="Phone")))
        page = render_screen(Visit(table, host, True, store), "game/screens/table.html").body
        wanted = {seat: panels_on(page, wide=seat == host) for seat in seats}
        self._open = {seat: panels.LiveScreen(table, wanted[seat]) for seat in seats}

    def tap(self, move):
        self.table.act(*move)
        start = time.process_time()
        for seat, screen in self._open.items():
            screen.changes(self.table.view(seat))
        self.milliseconds.append((time.process_time() - start) * 1000)


def measure(game, folder):
    """Mean milliseconds without each. The tables take turns, so that noise falls on all alike."""
    random = Random(1)
    contents = well_under_way(game, PLAYERS, 300, random)
    with ExitStack() as stack:
        screens = {}
        for number, name in enumerate(WITHOUT):
            alike = seeded()
            tables = stack.enter_context(opened(Path(folder, f"{game.id}-{number}.db"), alike))
            screens[name] = Screens(tables.create(*contents), tables.store)
        for _ in range(WARM_UP + TAPS):
            move = everyday_move(screens["nothing"].table.live.state, random)
            # Whichever goes first finds the processor's own caches cold.
            for name in random.sample([*WITHOUT], len(WITHOUT)):
                with WITHOUT[name]():
                    screens[name].tap(move)
    return {name: mean(each.milliseconds[WARM_UP:]) for name, each in screens.items()}


def main():
    print(hardware())
    with tempfile.TemporaryDirectory() as folder:
        found = {game.name: measure(game, folder) for game in all_games().values()}
    idle = []
    for name in WITHOUT:
        print(f"Without {name}:", ", ".join(f"{g} {ms[name]:.1f} ms" for g, ms in found.items()))
        if name != "nothing" and all(
            ms[name] < WORTH_KEEPING * ms["nothing"] for ms in found.values()
        ):
            idle.append(name)
    print(f"Saves under a tenth in every game: {', '.join(idle)}." if idle else "Each is needed.")
    return bool(idle)


if __name__ == "__main__":
    sys.exit(main())
