"""The moves that most of an evening is made of, for benchmarks of the live table."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import takewhile

from inglenook import Campaign
from inglenook.campaign.sessions import EndSession, StartSession
from inglenook.core.view import barred
from inglenook.table.library import contents
from tests.support.tables import host_of

NAMES = ("Gwen", "Ann", "Ben", "Cho", "Dev", "Eli")
_WEIGHTS = {
    "persistent_fantasy": {
        "confirm_cast": 99,
        "create_character": 99,
        "open_conflict": 2,
        "invoke": 4,
        "spend_entry": 4,
        "ready": 2,
        "roll": 1,
        "make_offer": 1,
        "accept_offer": 3,
        "veto": 1,
        "let_go": 0.01,
    },
    "endure": {"surprise_me": 99, "call_test": 2, "roll": 8, "rest": 1},
}
_OPENS_A_SCENE = ("open_conflict", "call_test")
_SCENES_IN_SESSION = 8


@cache
def _with_usual_moves(game):
    """Listing the rare ones too would make a long campaign take half an hour to play."""
    return replace(game, moves=lambda *at: takewhile(lambda m: m.rank != "rare", game.moves(*at)))


def everyday_move(state, random):
    """A seat and a legal command."""
    host, seats, weights = host_of(state), tuple(state.players()), _WEIGHTS[state.game.id]
    if not state.session_state.in_session:
        return host, StartSession(present=seats)
    moves = defaultdict(list)
    for seat in dict.fromkeys((host, random.choice(seats))):
        context = state.context(seat)
        for command in _with_usual_moves(state.game).worth_trying(state.game_state, context):
            moves[command.type].append((context, command))
    if "roll" in moves:
        moves.pop("call_test", None)
    # A player who needs a character takes up an old one if they can, so the troupe stays small.
    for context, command in moves.get("create_character", ()):
        if not barred(command, state.game_state, context):
            for _, taking in moves.get("take_character", ()):
                if taking.player == command.player and not barred(
                    taking, state.game_state, context
                ):
                    return context.actor, taking
    for kind in sorted(moves, key=lambda kind: random.expovariate(weights.get(kind, 1e-9))):
        for context, command in random.sample(moves[kind], len(moves[kind])):
            if not barred(command, state.game_state, context):
                ending = kind in _OPENS_A_SCENE and random.random() < 1 / _SCENES_IN_SESSION
                return (host, EndSession()) if ending else (context.actor, command)
    raise AssertionError("Nobody can do anything.")


def well_under_way(game, players, events, random):
    """The state and log of a campaign with at least so many events."""
    campaign = Campaign(game, NAMES[:players], gms=NAMES[: game.needs_gm], seed=1)
    while events > 0:
        state = campaign._state
        seat, command = everyday_move(state, random)
        campaign.play(state.players()[seat].name, command)
        events -= len(campaign._log[-1].events)
    return contents(campaign)
