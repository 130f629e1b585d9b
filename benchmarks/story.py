"""The Story tab at 1,000 and 100,000 lines: `python benchmarks/story.py [LINES]`. 1 on a miss.

Both campaigns end in 1,000 lines of play, with a post after every fourth action. The long one's
earlier lines are mostly posts, with an action after every 99. Both are served from SQLite on
loopback, and take turns, timed by the clock. A post is in character and has a link, and its time
includes drawing the tab's last pages again. The turns go once through a whole page.
"""

import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from inglenook import Campaign, Post
from inglenook.campaign.story.bookmarks import ENTRIES_IN_PAGE
from inglenook.plugins import all_games
from inglenook.table.library import contents
from tests.support.everyday_play import NAMES, everyday_move
from tests.support.hardware import hardware
from tests.support.server import serving
from tests.support.tables import host_of

SHORT, LONG, MOST_RATIO = 1_000, 100_000, 1.5
WORDS = "The rope runs out before the well does. *Something* below takes up the slack, [[{}]]."


def written(game, lines):
    campaign, random = Campaign(game, NAMES[:5], gms=NAMES[: game.needs_gm], seed=1), Random(1)
    while lines > 0:
        state = campaign._state
        entries = len(campaign._log)
        if entries % 100 if lines > SHORT else entries % 5 == 4:
            campaign.play(random.choice(NAMES[:5]), Post(text=WORDS.format("The well")))
        else:
            seat, command = everyday_move(state, random)
            campaign.play(state.players()[seat].name, command)
        lines -= len(campaign._log[-1].lines)
    return contents(campaign)


class Writer:
    def __init__(self, server, state, log):
        table = server.site.tables.create(state, log)
        self.client = server.client().enter(server.link(table.id, host_of(state)))
        self.length = len(log) + 1
        self.voice = self.client.view()["voices"][-1]

    def open_the_tab(self):
        self.client.screen("story").raise_for_status()

    def post(self):
        self.client.play("post", text=WORDS.format(self.voice["name"]), character=self.voice["id"])
        self.length += 1
        self.client.screen("story?latest=true").raise_for_status()


def measure(game, long):
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, serving(f"{folder}/served.db") as server:
        pair = [Writer(server, *written(game, lines)) for lines in (SHORT, long)]
        for _ in range(ENTRIES_IN_PAGE):
            for writer in pair:
                writer.client.play("mark_read", place=writer.length - 10)
                for label, work in (("Open the tab", writer.open_the_tab), ("Post", writer.post)):
                    start = time.perf_counter()
                    work()
                    times[label, writer].append((time.perf_counter() - start) * 1000)
    for label in ("Open the tab", "Post"):
        brief, slow = (statistics.median(times[label, writer]) for writer in pair)
        print(f"| {game.name} | {label} | {brief:.1f} ms | {slow:.1f} ms | {slow / brief:.2f} |")
        yield slow / brief


if __name__ == "__main__":
    long = int(sys.argv[1]) if sys.argv[1:] else LONG
    print(f"{hardware()}\n\n| Game | Medians | {SHORT:,} lines | {long:,} lines | Ratio |")
    print("|---|---|---|---|---|")
    worst = max(ratio for game in all_games().values() for ratio in measure(game, long))
    verdict = "within" if worst <= MOST_RATIO else "PAST"
    print(f"\nThe worst ratio is {worst:.2f}, {verdict} the goal of {MOST_RATIO}")
    sys.exit(worst > MOST_RATIO)
