"""Endure alone, with the oracle in the GM's chair."""

import pytest

from inglenook.campaign.catalogue import read_command
from inglenook.games import endure
from tests.support.endure import Table
from tests.support.moves import Screen


class Alone(Table):
    def __init__(self, gms=(), **settings):
        super().__init__(("Gwen",), gms, solo=True, **settings)

    def tries(self, about, *faces):
        """The faces are for the target, and then for the number of obstacles."""
        survivor = self.view("Gwen").my_sheet or self.survivor("Gwen", "Mara")
        self.dice.script(*faces)
        return self.seen(self.play("Gwen", endure.AskForTest(survivor=survivor, about=about)))


@pytest.mark.parametrize(
    ("face", "target", "obstacles"),
    [(1, 4, 0), (2, 4, 1), (3, 6, 1), (4, 6, 1), (5, 6, 2), (6, 8, 2)],
)
def test_two_dice_set_the_stakes_at_once(face, target, obstacles):
    test = Alone().tries("light a fire", face, face)
    assert (test.target, len(test.obstacles)) == (target, obstacles)


def test_an_obstacle_that_is_named_brings_its_own_traits():
    table = Alone()
    swim = table.tries("swim the Reef", 1, 6)
    assert sorted(swim.obstacles) == ["The reef: heavy surge", "The reef: razor coral"]
    assert not any(die.startswith("Noon") for die in table.tries("all afternoon", 1, 6).obstacles)
    assert sorted(Alone().tries("游过reef", 1, 6).obstacles) == sorted(swim.obstacles)


def test_a_test_about_nothing_is_about_some_trouble():
    test = Alone().tries("", 1, 2)
    assert test.obstacles[0].startswith(f"{test.about}: ")


def test_a_static_target_holds_and_a_secret_one_is_kept_from_the_player():
    assert Alone(targets="static", static_target=7).tries("run", 1, 1).target == 7
    table = Alone(targets="secret")
    test = table.tries("run", 6, 1)
    assert (test.ready, test.target) == (True, None)
    assert "8" not in table.journal("Gwen")[-1]


def what_is_so(table):
    view = table.view("Gwen")
    [mine] = view.survivors
    return {thing.name for thing in (*mine.items, *mine.wounds, *view.obstacles)}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("face", "and_but"), [(4, False), (2, True), (5, True)])
def test_what_the_oracle_says_of_a_failure_or_a_twist_is_applied(seed, face, and_but):
    table = Alone(seed=seed, and_but=and_but)
    test = table.tries("run", 1, 1)
    outcome = table.roll(test.id, face, spend={"Endurance": 3 * and_but})
    [new] = what_is_so(table)
    assert new in outcome.setback
    assert table.journal("Gwen")[-1] == outcome.setback


def test_a_plain_success_brings_nothing():
    table = Alone()
    assert table.roll(table.tries("run", 1, 1).id, 5).setback == ""
    assert not what_is_so(table)


@pytest.mark.parametrize("gms", [(), ("Gwen",)])
def test_the_main_move_alone_plays_on_and_never_waits_for_a_gm(gms):
    table = Alone(gms, pack="deep-space")
    assert Screen(table, "Gwen").main_move.label == "Make a survivor"
    table.survivor("Gwen", "Mara")
    for _ in range(6):
        screen = Screen(table, "Gwen")
        assert not any("GM" in move.label or "Ask" in move.label for move in screen.moves)
        table.play("Gwen", read_command(endure.GAME, screen.main_move.filled({})))
    assert len(table.view("Gwen").outcomes) == 3
