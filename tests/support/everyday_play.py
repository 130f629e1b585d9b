"""The moves that most of an evening is made of, for benchmarks of the live table."""

from inglenook import Campaign
from inglenook.campaign.in_memory import contents
from inglenook.campaign.sessions import EndSession, StartSession
from tests.support.tables import host_of

NAMES = ("Gwen", "Ann", "Ben", "Cho", "Dev", "Eli")
_WEIGHTS = {
    "persistent_fantasy": {
        "confirm_cast": 99,
        "create_character": 99,
        "open_conflict": 2,
        "invoke": 4,
        "spend_entry": 1,
        "ready": 2,
        "roll": 1,
        "make_offer": 1,
        "accept_offer": 3,
        "veto": 1,
        "let_go": 0.01,
        "create_npc": 0.01,
    },
    "endure": {"surprise_me": 99, "call_test": 2, "roll": 8, "rest": 1, "fulfil_goal": 0.5},
}
_SCENES_IN_SESSION = 8


def everyday_move(state, random):
    """A seat and a legal command."""
    host, seats, weights = host_of(state), tuple(state.players()), _WEIGHTS[state.game.id]
    if not state.evening.in_session:
        return host, StartSession(present=seats)
    legal = {}
    for seat in {host: None, random.choice(seats): None}:
        for command in state.game.legal_actions(state.play, state.context(seat)):
            legal.setdefault(command.type, []).append((seat, command))
    kinds = [kind for kind in weights if kind in legal] or sorted(legal)
    if "roll" in kinds and "call_test" in kinds:
        kinds.remove("call_test")
    calm = "open_conflict" in kinds or "call_test" in kinds
    if calm and random.random() < 1 / _SCENES_IN_SESSION:
        return host, EndSession()
    [kind] = random.choices(kinds, [weights.get(kind, 1) for kind in kinds])
    return random.choice(legal[kind])


def well_under_way(game, players, events, random):
    """The state and log of a campaign with at least so many events."""
    campaign = Campaign(game, NAMES[:players], gms=NAMES[: game.needs_gm], seed=1)
    while events > 0:
        state = campaign._state
        seat, command = everyday_move(state, random)
        campaign.play(state.players()[seat].name, command)
        events -= len(campaign._log[-1].events)
    return contents(campaign)
