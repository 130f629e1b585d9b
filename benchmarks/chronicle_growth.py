"""How the chronicle's pages and downloads grow with a campaign. Part of `chronicle.py`.

The campaigns have 80 and 800 NPCs, with twice as many linked notes, in 8 and 80 sessions. The
server runs in this process. Time is the least CPU time of three requests, and memory is the peak
of Python's allocations during a fourth. The reader has missed every session.
"""

import re
import tempfile
import time
import tracemalloc
from functools import partial

from fastapi.routing import iter_route_contexts

from inglenook.campaign.world.notes import Note
from inglenook.table import chronicles
from inglenook.web.app import all_routers, routes_of
from tests.support.long_chronicle import long_chronicle
from tests.support.server import serving

SESSIONS = 8
MOST_GROWTH = 15


def requests(server, routes, sessions):
    """By its label, a function that fetches each page and download of a new campaign."""
    state, log = long_chronicle(sessions)
    table = server.site.tables.create(state, log)
    host, absent = (server.client().enter(server.link(table.id, s)) for s in state.players())
    first = {"character": next(iter(state.game_state.characters)), "number": sessions}
    first |= {"campaign": table.id, "note": next(iter(state.records.of(Note)))}

    def get(route):
        reader = host if route.endswith("/export") else absent
        reader.get(route.format(**first), params={"q": "rider"}, timeout=300).raise_for_status()

    def first_look():
        chronicles._read.clear()
        chronicles._read_last.clear()
        get("/c/{campaign}/chronicle/map")

    return {"First look": first_look, **{route: partial(get, route) for route in routes}}


def cost(request):
    times = []
    for _ in range(3):
        start = time.process_time()
        request()
        times.append(time.process_time() - start)
    tracemalloc.start()
    request()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return min(times), peak


def grows_in_step():
    print("| Page or download | Time | At ten times the size | Times the time | Times the memory |")
    print("|---|---|---|---|---|")
    worst = 0
    with tempfile.TemporaryDirectory() as folder, serving(f"{folder}/served.db") as server:
        every = iter_route_contexts(routes_of(all_routers()))
        paths = [route.path for route in every if "GET" in (route.methods or ())]
        routes = [path for path in paths if re.search("/chronicle|/story|/export$", path)]
        # These campaigns hold no picture.
        routes = [route for route in routes if "{picture}" not in route]
        small, large = (requests(server, routes, size) for size in (SESSIONS, 10 * SESSIONS))
        for label in small:
            (brief, little), (long, much) = cost(small[label]), cost(large[label])
            worst = max(worst, long / brief, much / little)
            print(
                f"| {label} | {brief * 1000:.0f} ms | {long * 1000:.0f} ms "
                f"| {long / brief:.1f} | {much / little:.1f} |"
            )
    print(f"\nTen times the size costs at most {worst:.1f} times as much (goal {MOST_GROWTH})\n")
    return worst <= MOST_GROWTH
