"""Stored campaigns, played without the web."""

from contextlib import closing, contextmanager
from functools import cache

from inglenook.campaign.records import CampaignInfo, Seat
from inglenook.campaign.state import CampaignState
from inglenook.campaign.story.posts import Say
from inglenook.plugins import game_named
from inglenook.store.campaigns import Store
from inglenook.table.demos import played_demos
from inglenook.table.tables import Tables

HOST = "ann"


@contextmanager
def opened(location, chance=None):
    """The database as one process sees it."""
    with closing(Store(str(location), "upgrade")) as store:
        yield Tables(store, chance)


def new_table(tables, name="The Last Carriage"):
    host = Seat(id=HOST, name="Ann", host=True, gm=True)
    return tables.create(CampaignState.new(game_named("endure"), [CampaignInfo(name=name), host]))


def logged(store, live):
    with store.reading(live.id) as stored:
        return list(stored.log.entries())


def say(table, *texts):
    for text in texts:
        table.act(HOST, Say(text=text))


def said(table):
    """The lines at the end of its log."""
    return [line.text for entry in table.live.recent for line in entry.lines]


@cache
def demos():
    """Each game's demo as a state and a log, by the game's id."""
    return {state.game.id: (state, entries) for state, entries in played_demos()}


def host_of(state):
    return next(player.id for player in state.players().values() if player.host)


def random_move(state, random):
    """A seat and a legal command. Each kind of command is as likely as another."""
    seats = [player.id for player in state.players().values() if player.present]
    for seat in random.sample(seats, len(seats)):
        if legal := state.game.legal_actions(state.game_state, state.context(seat)):
            kind = random.choice(sorted({command.type for command in legal}))
            return seat, random.choice([command for command in legal if command.type == kind])
    raise AssertionError("Nobody can do anything.")


def whole(live):
    """All that a moment holds, in a form that can be compared."""
    state = live.state
    records = sorted(state.records.all(), key=lambda record: record.type)
    return state.session_state, state.game_state, records, live.recent, live.latest
