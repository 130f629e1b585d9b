"""A campaign played by bots at a table that keeps its log, as people's does."""

from inglenook.campaign.records import CampaignInfo
from inglenook.core.dice import Dice
from inglenook.core.ids import id_source
from inglenook.games.endure.lab import bots as endure
from inglenook.games.persistent_fantasy.lab import bots as fantasy
from inglenook.lab.bot_table import GM, BotTable
from inglenook.lab.planning import lab_named
from inglenook.lab.tally import Tally
from inglenook.store.memory import MemoryStore
from inglenook.table.table import DiceAndClock, Table


class RealTable(BotTable):
    def __init__(self, game, players, seed):
        super().__init__(game, players, seed)
        store = MemoryStore()
        store.create("kept", self._campaign.with_records([CampaignInfo(name="Clockwork")]), ())
        self.table = Table(store, "kept", DiceAndClock(Dice(seed), id_source(seed)))
        self.log = store.campaigns["kept"].log.entries

    def context(self, seat):
        return self.table.live.state.context(seat)

    def play(self, seat, command):
        made = self.table.act(seat, command)
        self.state = self.table.live.state.game_state
        return made

    def _play_shared(self, command):
        self.play(GM, command)


def play(kind_of_table, game, sessions, seed=1, **changes):
    lab, tally = lab_named(game), Tally()
    settings, assumed = lab.set_up(changes)
    bots = kind_of_table(lab.game, getattr(assumed, "players", 3), seed)
    bots.change_settings(dict(settings))
    (endure if game == "endure" else fantasy).play_at(bots, assumed, sessions, tally)
    return bots, tally


def played_by_bots(game, sessions, seed=1, **changes):
    """Its state and log, ready for a store's `create`. Its GM's seat is "gm"."""
    bots, _ = play(RealTable, game, sessions, seed, **changes)
    return bots.table.live.state, bots.log
