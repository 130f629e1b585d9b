"""Persistent Fantasy fits a small phone after every action of seeded random sessions."""

from random import Random

import pytest

from inglenook import Draw
from tests.support.browser import PHONE
from tests.support.fantasy import Table, moh_beats_ila, three_heroes
from tests.support.fantasy_screens import sit_down
from tests.support.fit import boxes_that_scroll, faults_of_fit, fits_throughout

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


@pytest.mark.sweep
@pytest.mark.parametrize("words", ["", "The water follows Moh out of the gate, and away. " * 5])
def test_four_omens_give_way_to_how_a_conflict_ended(server, devices, words):
    table = three_heroes()
    table.npc("Margrave Senn", cold=2)
    table.play("Ann", Draw())
    moh_beats_ila(table).offer("Moh", ("Ila", "Owes Moh a verse"), text=words)
    table.accept_offer(by="Ben")
    for page in sit_down(server, devices, table, "Ann", "Ben", "Cho", size=PHONE):
        assert page.locator(".omens-tonight li").count() == 4
        assert page.locator(".aftermath").is_visible()
        assert "arena" not in boxes_that_scroll(page)
        assert faults_of_fit(page) == []
