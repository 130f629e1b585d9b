"""What a tap sends: `python benchmarks/tap_bytes.py`. Exits with 1 if a goal is missed.

A conflict is played through: each side invokes, and then each player follows their main button.
Then the same for a test in Endure. Every player has the table screen open on a laptop, which is
sent more than a phone. The figures are the largest page and the largest message, uncompressed.
"""

import sys
import tempfile
from pathlib import Path

from pydantic_core import to_json

sys.path.insert(0, str(Path(__file__).parents[1]))

from inglenook.campaign.catalogue import read_command
from inglenook.campaign.seats.admission import Arrival
from inglenook.campaign.seats.devices import Device
from inglenook.table.library import contents
from inglenook.web.identity import Visit
from inglenook.web.panels import LiveScreen
from inglenook.web.rendering import render_screen
from tests.support import endure, fantasy
from tests.support.everyday_play import NAMES
from tests.support.panels import panels_on
from tests.support.tables import opened

ENDINGS = ("accept_offer", "veto")


class Weighing:
    def __init__(self, tables, campaign):
        self.table, self.largest_page, self.largest_tap = tables.create(*contents(campaign)), 0, 0
        self.seats = list(self.table.live.state.players())
        self._screens, self._store = {}, tables.store
        for seat in self.seats:
            self.table.act("", Arrival(device=Device(id=seat, seat=seat, label="Laptop")))
            self._screens[seat] = LiveScreen(self.table, panels_on(self._page(seat)), "")
        self._news()

    def _page(self, seat):
        visit = Visit(self.table, seat, owner=True, store=self._store)
        page = render_screen(visit, "game/screens/table.html").body
        self.largest_page = max(self.largest_page, len(page))
        return page

    def _news(self):
        """The size of each screen's message."""
        changes = (each.changes(self.table.view(seat)) for seat, each in self._screens.items())
        return [len(to_json(changed)) for changed in changes]

    def tap(self, seat, command):
        self.table.act(seat, read_command(self.table.live.state.game, command))
        self.largest_tap = max(self.largest_tap, *self._news())
        self._page(self.seats[0])

    def follow_main_buttons(self):
        while waiting := self.table.view(self.seats[0]).part("prompt").waiting_for:
            move = self.table.view(waiting[0]).main_move
            examples = {f.name: f.example for f in move.fields if f.required and f.default is None}
            self.tap(waiting[0], move.filled(examples))
            if self.table.live.state.game.id == "endure" or move.command["type"] in ENDINGS:
                return


def a_conflict(tables, players, characters, traits):
    campaign = fantasy.Table(NAMES[:players])
    names = [f"Fighter {number}" for number in range(characters)]
    sheet = {f"Trait number {number}": 1 + number % 4 for number in range(traits)}
    for name in names:
        campaign.npc(name, **sheet)
    for name, player in zip(names, NAMES[:players], strict=False):
        campaign.take_character(name, by=player)
    weighing = Weighing(tables, campaign)
    host = weighing.seats[0]
    weighing.tap(host, {"type": "open_conflict", "sides": [names[::2], names[1::2]]})
    for number, name in enumerate(names):
        trait = f"Trait number {1 + number % 3}"
        weighing.tap(host, {"type": "invoke", "character": name, "trait": trait})
    weighing.follow_main_buttons()
    return weighing


def a_test(tables):
    campaign = endure.Table()
    survivors = [campaign.survivor(player, f"{player}’s") for player in ("Ann", "Ben")]
    weighing = Weighing(tables, campaign)
    weighing.tap(weighing.seats[0], {"type": "call_test", "survivors": survivors[:1], "target": 6})
    weighing.follow_main_buttons()
    return weighing


def main(tables):
    met = []
    for name, weighing, page_goal, tap_goal in (
        ("A duel", a_conflict(tables, 2, 2, 4), 400, 10),
        ("A test", a_test(tables), 400, 10),
        ("20 characters of 8 traits", a_conflict(tables, 6, 20, 8), 400, 100),
    ):
        page, tap = weighing.largest_page / 1000, weighing.largest_tap / 1000
        print(f"{name}: page {page:.0f} kB (goal {page_goal}), tap {tap:.1f} kB (goal {tap_goal})")
        met.append(page < page_goal and tap <= tap_goal)
    return 0 if all(met) else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, opened(Path(scratch) / "club.db") as club:
        sys.exit(main(club))
