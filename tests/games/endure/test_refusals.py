"""What the rules forbid, and to whom. Mara is Ann's; Gwen is the GM."""

import pytest

from inglenook import MarkPresent
from inglenook.campaign.seats.roles import SetRoles
from inglenook.games import endure
from inglenook.games.endure import limits
from tests.support.endure import SHEPHERD, Table
from tests.support.rules import refused

HERMIT = {"name": "Hermit", "fulfilled_by": "go alone", "broken_by": "join in"}


def each_refused(table, code, player, *commands):
    for command in commands:
        with refused(code):
            table.play(player, command)


@pytest.fixture
def goal(table, mara):
    return {"survivor": mara, "goal": table.id_of(mara, SHEPHERD.name)}


def test_between_sessions_nobody_is_tested_and_no_points_come_back(table, mara, goal):
    test = table.call(mara)
    table.end_session()
    each_refused(
        table,
        "no_session",
        "Gwen",
        endure.AskForTest(survivor=mara),
        endure.CallTest(survivors=[mara]),
        endure.SkipTest(test=test, item=table.id_of(mara, "a torch")),
        endure.AskForRest(survivor=mara, kind="Water"),
        endure.Rest(survivors=[mara], kind="Water"),
        endure.BreakGoal(**goal),
    )


def test_no_player_decides_for_another(table, mara, goal):
    test = table.play("Ann", endure.AskForTest(survivor=mara))
    table.play("Ann", endure.AskForRest(survivor=mara, kind="Water"))
    each_refused(
        table,
        "not_yours",
        "Ben",
        endure.AskForTest(survivor=mara),
        endure.WithdrawTest(test=test),
        endure.AskForRest(survivor=mara, kind="Water"),
        endure.DeclineRest(survivor=mara),
        endure.SetRestOrder(survivor=mara, first=[table.id_of(mara, "running")]),
        endure.AddGoal(survivor=mara, **HERMIT),
        endure.ClaimGoal(**goal),
        endure.DeclineGoal(**goal),
    )


def test_rulings_packs_and_the_scene_are_for_whoever_runs_the_table(table, mara, goal):
    pack = table.play("Gwen", endure.LoadPack(text="# Mine\n## Items\na lamp"))
    obstacle = table.play("Ann", endure.KeepObstacle(name="The shaft"))
    each_refused(
        table,
        "not_running_table",
        "Ann",
        endure.RemoveGoal(**goal),
        endure.SeatSurvivor(survivor=mara, seat=table.seat("Ben")),
        endure.DropObstacle(obstacle=obstacle),
        endure.RemovePack(pack=pack),
        endure.SetScene(text="Dawn."),
    )


def test_a_player_neither_changes_nor_reveals_a_hidden_test(table, mara):
    test = table.call(mara, 7, secret=True, obstacles=["mud"])
    each_refused(
        table, "gm_decides", "Ann", endure.SetStakes(test=test), endure.RevealTarget(test=test)
    )


def test_with_secret_targets_a_player_cannot_clear_the_obstacles_of_a_revealed_test():
    table = Table(targets="secret")
    test = table.call(table.survivor("Ann", "Mara"), 7, obstacles=["mud"])
    table.play("Gwen", endure.RevealTarget(test=test))
    each_refused(table, "gm_decides", "Ann", endure.SetStakes(test=test))


def test_a_survivor_goes_only_to_a_free_seat(table, mara, teo):
    to_ben = endure.SeatSurvivor(survivor=mara, seat=table.seat("Ben"))
    each_refused(table, "has_survivor", "Gwen", to_ben)
    table.play("Ben", endure.LoseSurvivor(survivor=teo))
    table.play("Ben", MarkPresent(present=False))
    table.play("Gwen", SetRoles(seat=table.seat("Ben"), retired=True))
    each_refused(table, "seat_retired", "Gwen", to_ben)


def test_an_answer_needs_a_request_and_a_test_needs_a_survivor(table, mara, goal):
    answers = (
        endure.ApproveGoal(**goal),
        endure.DeclineGoal(**goal),
        endure.DeclineRest(survivor=mara),
    )
    each_refused(table, "nothing_asked", "Gwen", *answers)
    each_refused(table, "nobody_chosen", "Gwen", endure.CallTest())


def test_a_ruling_gives_a_new_skill_a_maximum_and_a_name_of_its_own(table, mara):
    each_refused(table, "bad_field", "Gwen", endure.SetPool(survivor=mara, name="swimming"))
    twin = endure.SetPool(survivor=mara, name="Running", maximum=4)
    each_refused(table, "named_twice", "Gwen", twin)


def test_a_move_that_would_change_nothing_leaves_no_line_in_the_journal(table, mara, goal):
    table.play("Ann", endure.ClaimGoal(**goal))
    each_refused(
        table,
        "nothing_changed",
        "Gwen",
        endure.ClaimGoal(**goal),
        endure.RevealTarget(test=table.call(mara)),
        endure.MoveItem(item=table.id_of(mara, "a torch"), to=mara),
        endure.SetRestOrder(survivor=mara, first=["endurance"]),
        endure.SetPool(survivor=mara, pool="endurance", points=35),
        endure.EditSheet(survivor=mara, name="Mara"),
        endure.SetAdvancement(open=False),
    )


def test_settings_saved_as_they_stand_change_nothing(table):
    before = table.journal("Gwen")
    table.play("Gwen", endure.ChangeSettings(difficult=8))
    assert table.journal("Gwen") == before


def test_no_skill_is_bought_past_a_thousand_points():
    table = Table(starting_endurance=1000)
    mara = table.survivor("Ann", "Mara", running=500)
    table.play("Gwen", endure.SetAdvancement())
    each_refused(table, "too_many", "Ann", endure.BuySkill(survivor=mara, name="running"))


def test_nothing_is_added_to_what_is_full(table, mara, monkeypatch):
    table.call(mara)
    table.play("Gwen", endure.SetAdvancement())
    table.play("Gwen", endure.GiveWound(survivor=mara, name="a cut"))
    table.play("Gwen", endure.KeepObstacle(name="The shaft"))
    table.play("Gwen", endure.LoadPack(text="# Mine\n## Items\na lamp"))
    rope = table.play("Gwen", endure.GainItem(name="a rope"))
    for limit in ("OPEN_TESTS", "SHEET_ROWS", "STASH", "CHARACTERS", "PACKS"):
        monkeypatch.setattr(limits, limit, 1)
    each_refused(
        table,
        "too_many",
        "Gwen",
        endure.AskForTest(survivor=mara),
        endure.CallTest(survivors=[mara]),
        endure.GiveWound(survivor=mara, name="a burn"),
        endure.AddGoal(survivor=mara, **HERMIT),
        endure.BuySkill(survivor=mara, name="swimming"),
        endure.SetPool(survivor=mara, name="swimming", maximum=2),
        endure.MoveItem(item=rope, to=mara),
        endure.GainItem(name="a knife"),
        endure.LoseSurvivor(survivor=mara),
        endure.SurpriseMe(seat=table.seat("Ben")),
        endure.KeepObstacle(name="The lift"),
        endure.LoadPack(text="# Moor\n## Items\na map"),
    )
