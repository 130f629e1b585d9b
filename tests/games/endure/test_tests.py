import pytest

from inglenook.games import endure
from tests.support.endure import Table
from tests.support.moves import Screen
from tests.support.rules import refused


def test_above_the_target_the_player_narrates_and_otherwise_the_gm(table, mara):
    passed = table.roll(table.call(mara, 6), 4, spend={"Endurance": 3})
    assert (passed.result, passed.success, passed.narrator) == (7, True, "Ann")
    level = table.roll(table.call(mara, 6), 3, spend={"Endurance": 3})
    assert (level.result, level.success, level.narrator) == (6, False, "The GM")
    assert table.pools(mara)["Endurance"] == (29, 35)


def test_a_table_may_let_an_equal_result_succeed():
    table = Table(equal_succeeds=True)
    assert table.roll(table.call(table.survivor("Ann", "Mara"), 6), 6).success


def test_positive_dice_keep_the_highest(table, mara):
    outcome = table.roll(table.call(mara), 2, 5, 1, using=["a surgeon", "a torch"])
    assert (outcome.faces, outcome.kept) == ((5, 2, 1), 5)


def test_wounds_obstacles_and_the_fault_keep_the_lowest(table, mara):
    table.play("Gwen", endure.GiveWound(survivor=mara, name="a cut"))
    test = table.call(mara, obstacles=["mud"])
    outcome = table.roll(test, 6, 5, 2, 4, using=["a cut", "afraid of the dark"])
    assert (outcome.faces, outcome.kept) == ((6, 5, 4, 2), 2)


def test_positive_and_negative_dice_cancel_down_to_the_neutral_one(table, mara):
    test = table.call(mara, obstacles=["mud", "rain"])
    assert table.roll(test, 3, using=["slender", "stubborn", "stubborn"]).faces == (3,)


def test_anything_but_a_wound_may_be_flipped_for_one_test(table, mara):
    table.play("Gwen", endure.GiveWound(survivor=mara, name="a cut"))
    test = table.call(mara, obstacles=["fog"])
    with refused("wound_flipped"):
        table.roll(test, flipped=["a cut"])
    outcome = table.roll(test, flipped=["fog", "afraid of the dark", "a torch"])
    assert (outcome.helping, outcome.hindering) == (("afraid of the dark", "fog"), ("a torch",))
    assert table.roll(table.call(mara), using=["a torch"]).helping == ("a torch",)


def test_help_and_circumstance_add_one_off_dice(table, mara):
    assert table.roll(table.call(mara), 1, 6, help=2, hindrance=1).kept == 6
    assert table.roll(table.call(mara), 1, 6, hindrance=1).kept == 1


def test_a_spend_may_come_from_several_pools_and_is_gone_on_failure(table, mara):
    outcome = table.roll(table.call(mara, 20), 1, spend={"Endurance": 2, "running": 4})
    assert (outcome.result, outcome.success) == (7, False)
    assert table.pools(mara) == {"Endurance": (33, 35), "running": (6, 10)}


def test_overspending_is_refused_and_no_point_is_lost(table, mara):
    test = table.call(mara)
    with refused("overspent", "10 running left, not 11"):
        table.roll(test, spend={"Endurance": 1, "running": 11})
    assert table.pools(mara) == {"Endurance": (35, 35), "running": (10, 10)}


def test_at_no_endurance_a_survivor_still_rolls(table, mara):
    table.drain(mara, Endurance=0)
    assert table.roll(table.call(mara, 4), 5).success


@pytest.mark.parametrize(
    "change",
    [
        lambda test, mara: endure.SetStakes(test=test, target=8),
        lambda test, mara: endure.SetStakes(test=test, obstacles=["mud"]),
        lambda test, mara: endure.SetStakes(test=test, secret=True),
        lambda test, mara: endure.GiveWound(survivor=mara, name="a cut"),
        lambda test, mara: endure.ChangeSettings(equal_succeeds=True),
    ],
)
def test_a_spend_against_changed_stakes_is_refused(table, mara, change):
    test = table.call(mara, 6)
    stakes = table.seen(test, "Ann").stakes
    table.play("Gwen", change(test, mara))
    with refused("stakes_changed"):
        table.roll(test, stakes=stakes, spend={"Endurance": 3})
    assert table.pools(mara)["Endurance"] == (35, 35)


def test_a_player_does_not_overwrite_stakes_that_the_gm_has_just_set(table, mara):
    test = table.play("Ann", endure.AskForTest(survivor=mara))
    stakes = table.seen(test, "Ann").stakes
    table.play("Gwen", endure.SetStakes(test=test, target=8, stakes=stakes))
    with refused("stakes_changed"):
        table.play("Ann", endure.SetStakes(test=test, target=6, stakes=stakes))


def test_an_item_handed_over_no_longer_helps(table, mara, teo):
    test, torch = table.call(mara), table.id_of(mara, "a torch")
    table.play("Ann", endure.MoveItem(item=torch, to=teo))
    with refused("no_such_trait"):
        table.roll(test, using=[torch])


def test_a_test_for_everybody_present_is_rolled_in_any_order(table, mara, teo):
    table.play("Gwen", endure.CallTest(everybody=True, target=4))
    hers, his = table.view("Gwen").tests
    assert table.view("Ann").prompt.text == "Waiting for Mara and Teo to roll."
    assert table.roll(his.id, 5).success
    assert not table.roll(hers.id, 2, stakes=hers.stakes).success

    table.end_session()
    table.start_session(["Gwen", "Ben"])
    table.play("Gwen", endure.CallTest(everybody=True))
    assert [test.name for test in table.view("Gwen").tests] == ["Teo"]


def test_only_its_player_or_whoever_runs_the_table_rolls_a_test_and_only_once(table, mara, teo):
    test = table.call(mara)
    roll = endure.Roll(test=test, stakes=table.seen(test).stakes)
    assert table.view("Ben").cards == {}
    with refused("not_yours"):
        table.play("Ben", roll)
    table.play("Gwen", roll)
    with refused("no_such_test"):
        table.play("Ann", roll)
    with refused("roll_stands"):
        table.undo("Ann")


def test_a_test_asked_for_waits_for_its_target(table, mara):
    test = table.play("Ann", endure.AskForTest(survivor=mara, about="dodge the knife"))
    assert table.view("Ann").prompt.waiting_for == (table.seat("Gwen"),)
    with refused("no_target"):
        table.roll(test)
    table.play("Gwen", endure.SetStakes(test=test, target=4))
    assert table.roll(test, 5).success
    assert table.journal("Ben")[-2:] == ["Dodge the knife: Mara succeeds.", "Ann narrates."]


def test_a_player_enters_what_the_gm_said_aloud_and_the_gm_can_undo_it(table, mara, teo):
    test = table.play("Ann", endure.CallTest(survivors=[mara], target=8))
    table.play("Ann", endure.SetStakes(test=test, obstacles=["mud"]))
    assert (table.seen(test).target, table.seen(test).obstacles) == (8, ("mud",))
    table.undo("Gwen")
    assert table.seen(test).obstacles == ()
    with refused("not_yours"):
        table.play("Ben", endure.SetStakes(test=test, target=99))
    with refused("not_yours"):
        table.play("Ann", endure.CallTest(everybody=True))


def test_equipment_that_suffices_skips_the_test_for_nothing(table, mara):
    skip = endure.SkipTest(test=table.call(mara, 8), item=table.id_of(mara, "a torch"))
    with refused("not_running_table"):
        table.play("Ann", skip)
    table.play("Gwen", skip)
    outcome = table.view("Ann").outcomes[0]
    assert (outcome.narrator, outcome.faces, table.view("Ann").tests) == ("Ann", (), ())
    assert table.pools(mara)["Endurance"] == (35, 35)
    assert table.sheet(mara).items


def test_withdrawing_a_test_is_a_ruling_unless_it_was_only_asked_for(table, mara):
    table.play("Ann", endure.WithdrawTest(test=table.play("Ann", endure.AskForTest(survivor=mara))))
    withdraw = endure.WithdrawTest(test=table.call(mara))
    with refused("not_running_table"):
        table.play("Ann", withdraw)
    table.play("Gwen", withdraw)
    assert table.journal("Ann")[-1] == "Ruling: Mara’s test is withdrawn."
    assert table.view("Ann").tests == ()


def test_real_dice_are_counted_and_marked(table, mara):
    test = table.call(mara)
    with refused("wrong_number_of_dice", "2 dice"):
        table.roll(test, using=["slender"], real="6", spend={"Endurance": 1})
    outcome = table.roll(test, using=["slender"], real="2 6", spend={"Endurance": 1})
    assert (outcome.result, outcome.real_dice) == (7, True)
    assert "on real dice" in table.journal("Ben")[-3]


def test_a_static_target_is_always_the_same_and_needs_no_gm():
    table = Table(targets="static", static_target=5)
    mara = table.survivor("Ann", "Mara")
    with refused("static_target", "always 5"):
        table.call(mara, 8)
    assert table.seen(table.call(mara, obstacles=["mud"])).target == 5
    assert table.roll(table.play("Ann", endure.AskForTest(survivor=mara)), 6).success


def test_difficult_may_mean_nine():
    table = Table(difficult=9)
    table.survivor("Ann", "Mara")
    assert Screen(table, "Gwen").main_move.field("target").choices[-1].label == "Difficult: 9"


@pytest.mark.parametrize("target", [0, 20])
def test_and_but_follows_the_kept_die_on_success_and_failure_alike(target):
    table = Table(and_but=True)
    mara = table.survivor("Ann", "Mara")
    twists = [table.roll(table.call(mara, target), face).twist for face in range(1, 7)]
    assert twists == ["but", "but", None, None, "and", "and"]
    table.play("Gwen", endure.ChangeSettings(and_but=False))
    assert table.roll(table.call(mara, target), 6).twist is None


@pytest.mark.parametrize("equal_succeeds", [False, True])
def test_the_chances_shown_are_those_of_the_roll(equal_succeeds):
    table = Table(equal_succeeds=equal_succeeds, starting_endurance=500)
    mara = table.survivor("Ann", "Mara")
    odds = table.card(table.call(mara, 8), "Ann").odds
    for spend in range(10):
        rolls = [
            table.roll(table.call(mara, 8), f, spend={"Endurance": spend}) for f in range(1, 7)
        ]
        assert odds.chance(0, spend) == sum(outcome.success for outcome in rolls) / 6


def test_kept_obstacles_offer_a_die_for_each_trait(table, mara):
    dogs = table.play("Ann", endure.KeepObstacle(name="Dogs", traits=["hungry", "fast"]))
    [kept] = table.view("Gwen").obstacles
    assert table.roll(table.call(mara, obstacles=kept.dice)).hindering == (
        "Dogs: hungry",
        "Dogs: fast",
    )
    table.play("Gwen", endure.KeepObstacle(obstacle=dogs, name="One dog"))
    assert [kept.dice for kept in table.view("Gwen").obstacles] == [("One dog",)]
    table.play("Gwen", endure.DropObstacle(obstacle=dogs))
    assert table.view("Gwen").obstacles == ()
