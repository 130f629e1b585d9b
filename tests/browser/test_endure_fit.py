"""Endure fits a small phone after every action of seeded random sessions."""

from random import Random

import pytest

from inglenook.games import endure
from tests.support.endure import Table
from tests.support.fit import fits_throughout

FIVE = {"Ann": "Mara", "Ben": "Teo", "Cho": "Keiko Oyelaran", "Dev": "Bartholomew", "Eli": "Wren"}
WEIGHTS = {"roll": 4, "plan_roll": 2, "call_test": 2, "give_wound": 0.5, "gain_item": 0.3}
WEIGHTS |= {"go_on": 4, "break_goal": 0.15}
WEIGHTS |= {"change_settings": 0, "load_pack": 0, "end_session": 0.01}


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("seed", "phones", "gms", "settings"),
    [
        (1, 6, ["Gwen"], {}),
        (2, 4, ["Gwen"], {"targets": "secret", "and_but": True}),
        (3, 1, ["Gwen"], {"targets": "static"}),
        (4, 3, [], {"solo": True}),
        (5, 2, ["Gwen"], {"disaster": True}),
        (6, 3, [], {"disaster": True, "solo": True}),
    ],
)
def test_a_gm_and_five_players_never_scroll(server, devices, seed, phones, gms, settings):
    table = Table(("Gwen", *FIVE), gms, seed, **settings)
    for player, name in FIVE.items():
        table.survivor(player, name, ["a coil of washing line", "a torch"], climbing=3, hiding=2)
    table.play("Gwen", endure.BeginScenario() if "disaster" in settings else endure.SetScene())
    players = ["Gwen", *FIVE][:phones]
    played = fits_throughout(server, devices, table, players, Random(seed), 60, WEIGHTS, watched=2)
    assert {"roll", "go_on" if "disaster" in settings else "rest"} <= played
