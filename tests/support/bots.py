"""A campaign played by bots at a table that keeps its log, as people's does."""

from inglenook.campaign.records import CampaignInfo
from inglenook.campaign.state import CampaignState
from inglenook.core.dice import Dice
from inglenook.core.ids import id_source
from inglenook.games.endure.lab import bots as endure
from inglenook.games.persistent_fantasy.lab import bots as fantasy
from inglenook.lab.bot_table import BotTable
from inglenook.lab.planning import bench_named
from inglenook.lab.tally import Tally
from inglenook.store.memory import MemoryStore
from inglenook.table.table import DiceAndClock, Table


def played_by_bots(game, sessions, seed=1, **changes):
    """Its state and log, ready for a store's `create`. Its GM's seat is "gm"."""
    bench = bench_named(game)
    settings, assumed = bench.set_up(changes)
    bots = BotTable(bench.game, getattr(assumed, "players", 3), seed)
    records = [CampaignInfo(name="Clockwork"), *bots._table.live.state.records.all()]
    store = MemoryStore()
    store.create("kept", CampaignState.new(bench.game, records), ())
    bots._table = Table(store, "kept", DiceAndClock(Dice(seed), id_source(seed)), worded=False)
    bots.change_settings({name: changes[name] for name in changes if hasattr(settings, name)})
    (endure if game == "endure" else fantasy).play_at(bots, assumed, sessions, Tally())
    return bots._table.live.state, store.campaigns["kept"].log.entries
