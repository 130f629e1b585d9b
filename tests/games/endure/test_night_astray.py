"""A night that leaves the straight path: people come and go, and the GM changes course."""

from inglenook.campaign.catalogue import read_command
from inglenook.campaign.seats.roles import SetRoles
from inglenook.campaign.sessions import MarkPresent
from inglenook.games import endure
from tests.support.chronicle import recap_of
from tests.support.endure import Table
from tests.support.moves import Screen
from tests.support.night import SALT_MINE, Night
from tests.support.rules import refused


def tap_main(table, player):
    move = Screen(table, player).main_move
    table.play(player, read_command(endure.GAME, move.filled({})))
    return move.label


def out_of_time(night):
    """The last test is open, with a target of 21."""
    for _ in range(3):
        night.play("Gwen", endure.MoveClock())
    night.go_on(by="Ann" if night.view("Ann").solo else "Gwen")
    return night


def test_a_second_call_of_the_last_test_takes_nobodys_epilogue():
    night = out_of_time(Night())
    mara, teo = night.view("Gwen").tests
    night.roll(mara.id)
    night.play("Gwen", endure.WithdrawTest(test=teo.id))
    night.go_on()
    night.settle()
    assert [tap_main(night, each) for each in ("Ann", "Ben")] == ["Give your epilogue"] * 2


def test_the_lost_can_end_the_night_when_the_last_to_face_it_has_gone_home():
    night = out_of_time(Night(solo=True))
    mara, teo = night.view("Gwen").tests
    night.roll(mara.id)
    night.play("Gwen", endure.WithdrawTest(test=teo.id))
    night.play("Ben", MarkPresent(present=False))
    assert tap_main(night, "Ann") == "Face the end"
    assert "Nobody got out. Teo never faced the last test." in recap_of(night)
    assert night.view("Ann").night.verdict == "Nobody got out. Teo never faced the last test."


def test_a_goal_broken_at_the_last_test_puts_the_refill_into_the_roll():
    night = Night()
    night.drain(night.teo, Endurance=3)
    out_of_time(night)
    night.play("Ann", endure.PlanRoll(test=night.view("Ann").tests[0].id, points=19))
    night.play("Ben", endure.BreakGoal(survivor=night.teo, goal=night.sheet(night.teo).goals[0].id))
    spends = [Screen(night, each).main_move.filled({})["spend"] for each in ("Ann", "Ben")]
    assert spends == [{"endurance": 19}, {"endurance": 20}]


def test_a_rest_does_not_escape_a_failures_cost():
    night = Night()
    night.go_on(2)
    night.settle(passing=False)
    with refused("not_yet"):
        night.play("Ann", endure.TakeRest())
    tap_main(night, "Gwen")
    night.play("Ann", endure.TakeRest())


def test_with_no_gm_here_the_host_says_what_a_failure_costs():
    night = Night()
    night.play("Gwen", SetRoles(seat=night.seat("Gwen"), gm=False))
    night.go_on(2)
    night.settle(passing=False)
    assert tap_main(night, "Gwen") == "Mara’s cost: a wound"


def test_with_no_gm_here_the_host_is_asked_for_a_scenario():
    assert tap_main(Table(gms=(), disaster=True), "Gwen") == "Choose a scenario"


def a_choice_in_hand():
    night = Night()
    night.go_on(to="The shaft")
    night.play("Gwen", endure.DrawCard(kind="choice"))
    return night


def test_a_draw_that_becomes_something_else_leaves_a_choice_waiting():
    night = a_choice_in_hand()
    night.play("Gwen", endure.PlayCard(survivor=night.mara))
    night.play("Gwen", endure.DrawCard(kind="stranger"))
    night.play("Gwen", endure.PlayCard(becomes="obstacle"))
    assert night.night.choice == "Wake the sleeper, or creep past?"


def test_a_choice_played_after_the_end_can_be_answered():
    night = out_of_time(a_choice_in_hand())
    night.settle()
    night.play("Gwen", endure.PlayCard(survivor=night.mara))
    assert tap_main(night, "Ann") == "Wake the sleeper"


def test_the_hard_way_promises_no_goal_that_is_broken():
    night = a_choice_in_hand()
    goal = night.id_of(night.mara, "Shepherd")
    night.play("Ann", endure.BreakGoal(survivor=night.mara, goal=goal))
    night.play("Gwen", endure.PlayCard(survivor=night.mara))
    assert Screen(night, "Ann").main_move.hint == "A test"


def test_a_scenario_left_for_another_takes_its_tests_with_it():
    night = out_of_time(Night())
    own = night.call(night.mara)
    night.play("Gwen", endure.BeginScenario(scenario="closing-day"))
    assert [test.id for test in night.view("Gwen").tests] == [own]


def test_a_nights_cost_is_only_what_it_took():
    night = Night()
    night.play("Gwen", endure.GiveWound(survivor=night.mara, name="an old limp"))
    goal = night.id_of(night.mara, "Shepherd")
    night.play("Ann", endure.BreakGoal(survivor=night.mara, goal=goal))
    night.play("Gwen", endure.BeginScenario(text=SALT_MINE))
    night.play("Gwen", endure.GiveWound(survivor=night.mara, name="a cut hand"))
    out_of_time(night).settle()
    assert night.night.endings[0].price == "The cost: a cut hand."


def test_an_absent_players_survivor_is_not_written_into_the_night():
    night = Night()
    night.end_session()
    night.start_session(["Gwen", "Ann"])
    night.play("Gwen", endure.BeginScenario(scenario="closing-day"))
    assert (night.items(night.teo), night.night.ties) == (["a bag of toffees"], {})


def test_the_recap_says_so_if_one_who_did_not_get_out_is_brought_back():
    night = out_of_time(Night())
    night.settle(passing=False)
    night.play("Gwen", endure.SeatSurvivor(survivor=night.teo, seat=night.seat("Ben")))
    assert "Teo is back." in recap_of(night).partition("Nobody got out.")[2]


def test_a_target_of_nothing_is_not_called_unknown(table, mara):
    table.call(mara, 0)
    assert Screen(table, "Ann").main_move.field("spend").hint == "Target 0."


def test_a_rest_promises_what_it_gives_after_starting_endurance_is_changed():
    night = Night()
    night.go_on()
    night.drain(night.mara, Endurance=0)
    night.play("Gwen", endure.ChangeSettings(starting_endurance=40))
    rests = [m.label for m in Screen(night, "Ann").moves if m.command["type"] == "take_rest"]
    assert rests == ["Rest +2: the chapel", "Share +6: a bag of toffees"]
