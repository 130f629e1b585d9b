import pytest

from inglenook import Campaign
from inglenook.campaign.story.plain_dice import RollDice
from inglenook.games import endure, persistent_fantasy
from tests.support.rules import refused


@pytest.fixture(params=[endure.GAME, persistent_fantasy.GAME], ids=lambda game: game.id)
def table(request):
    table = Campaign(request.param, ["Ann", "Ben"], gms=["Ann"], seed=3)
    table.start_session()
    return table


@pytest.mark.parametrize(
    ("dice", "reason", "faces", "told"),
    [
        ("d20", "", [17], "Ben rolled 17 on a d20."),
        (" 2D6 ", "The weather", [3, 4], "The weather: Ben rolled 7 on 2d6 (4, 3)."),
        ("3 d 8 + 1", "Safe?", [1, 8, 2], "Safe? Ben rolled 12 on 3d8+1 (8, 2, 1)."),
        ("1d4−3", "", [1], "Ben rolled -2 on a d4-3 (1)."),
        ("d%", "", [100], "Ben rolled 100 on a d100."),
    ],
)
def test_anyone_rolls_plain_dice_into_the_story(table, dice, reason, faces, told):
    table.dice.script(*faces)
    table.play("Ben", RollDice(dice=dice, reason=reason))
    assert table.journal("Ann")[-1] == told


@pytest.mark.parametrize("dice", ["six", "0d6", "d1", "101d6", "d1001", "2d6+d4", "9" * 99 + "d6"])
def test_dice_that_cannot_be_rolled_are_refused(table, dice):
    with refused("no_such_dice"):
        table.play("Ben", RollDice(dice=dice))


def test_a_player_cannot_take_a_plain_roll_back(table):
    table.play("Ben", RollDice(dice="d20"))
    with refused("roll_stands"):
        table.undo("Ben")
