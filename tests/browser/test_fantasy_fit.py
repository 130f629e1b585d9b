"""Persistent Fantasy fits a small phone after every action of seeded random sessions."""

from random import Random

import pytest

from inglenook import Draw
from tests.support.fantasy import Table
from tests.support.fit import fits_throughout

FIVE = {"Ann": "Moh", "Ben": "Ila Vey", "Cho": "Tamsin", "Dev": "Margrave Senn", "Eli": "Wren"}
WEIGHTS = {"invoke": 5, "ready": 3, "open_conflict": 3, "join_conflict": 0.6, "spend_entry": 2}
WEIGHTS |= {"adjust_dice": 0.2, "roll": 1, "accept_offer": 6, "hand_over": 0.05, "describe": 0.3}
WEIGHTS |= {"change_settings": 0, "end_session": 0.01, "let_go": 0.01, "drop_conflict": 0}


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("seed", "phones", "settings"),
    [
        (1, 5, {}),
        (2, 3, {"negotiation": "running_offers", "death": "may_die"}),
        (3, 5, {"negotiation": "brainstorm", "pairwise": True}),
        (4, 1, {"together": True, "death": "must_die", "sides": 10}),
    ],
)
def test_five_players_never_scroll(server, devices, seed, phones, settings):
    table = Table(list(FIVE), seed=seed, **settings)
    for player, name in FIVE.items():
        traits = {"Born in the desert": 4, "Hears the dead mutter": (3, "corruption"), "Sly": 2}
        table.hero(player, name, **traits)
        table.listed(*[f"{name}/{player}"] * 2)
        if seed % 2:
            table.set_want(name, want="the key to the cistern of Qaresh, and to be thanked")
    table.play("Ann", Draw())
    table.conflict(["Moh", "Ila Vey"], ["Tamsin", "Margrave Senn"], "Wren")
    if seed % 2:
        table.let_go()
    players = list(FIVE)[:phones]
    played = fits_throughout(server, devices, table, players, Random(seed), 60, WEIGHTS, watched=2)
    assert {"make_offer", "open_conflict" if seed % 2 else "accept_offer"} <= played
