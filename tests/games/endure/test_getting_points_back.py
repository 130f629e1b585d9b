import pytest

from inglenook.games import endure
from tests.support.endure import Table
from tests.support.rules import refused


@pytest.mark.parametrize(
    ("start", "points"), [(40, [2, 4, 4, 4, 10]), (20, [1, 2, 2, 2, 5]), (25, [2, 3, 3, 3, 7])]
)
def test_rests_are_shares_of_starting_endurance_rounded_up(start, points):
    table = Table(starting_endurance=start, difficult=9)
    mara = table.survivor("Ann", "Mara", running=5)
    kinds = ["water", "A meal", "Company", "A comfort", "a night's sleep"]
    for kind, expected in zip(kinds, points, strict=True):
        table.drain(mara, Endurance=0)
        table.play("Gwen", endure.Rest(survivors=[mara], kind=kind))
        assert table.sheet(mara).endurance.points == expected


def test_a_rest_fills_endurance_then_skills_and_passes_no_maximum(table, mara, teo):
    table.drain(mara, Endurance=32, running=0)
    table.play("Gwen", endure.Rest(everybody=True, kind="A night’s sleep"))
    assert table.pools(mara) == {"Endurance": (35, 35), "running": (7, 10)}
    assert table.pools(teo) == {"Endurance": (40, 40)}
    assert table.journal("Ben")[-1] == (
        "A night’s sleep: Mara regains 3 Endurance and 7 of running; Teo regains nothing."
    )


def test_a_player_may_choose_another_order(table, mara):
    table.drain(mara, Endurance=0, running=7)
    table.play("Ann", endure.SetRestOrder(survivor=mara, first=[table.id_of(mara, "running")]))
    table.play("Ann", endure.Rest(survivors=[mara], kind="A meal"))
    assert table.pools(mara) == {"Endurance": (1, 35), "running": (10, 10)}


def test_presets_are_editable_and_any_amount_may_be_given(table, teo):
    table.drain(teo, Endurance=0)
    table.play("Gwen", endure.ChangeSettings(rests=[{"name": "Tequila", "percent": 15}]))
    with refused("no_such_rest", "“Tequila”"):
        table.play("Gwen", endure.Rest(everybody=True, kind="Water"))
    table.play("Gwen", endure.Rest(everybody=True, kind="Tequila"))
    table.play("Gwen", endure.Rest(everybody=True, kind="A hot bath", points=7))
    assert table.sheet(teo).endurance.points == 6 + 7


def test_starting_endurance_changes_what_rests_and_goals_give_only_to_new_survivors(table, mara):
    table.play("Gwen", endure.ChangeSettings(starting_endurance=20))
    late = table.survivor("Ben", "Teo")
    for survivor in (mara, late):
        table.drain(survivor, Endurance=0)
        goal = table.id_of(survivor, "Shepherd")
        table.play("Gwen", endure.FulfilGoal(survivor=survivor, goal=goal))
    table.play("Gwen", endure.Rest(everybody=True, kind="A night’s sleep"))
    assert [table.sheet(each).endurance.points for each in (mara, late)] == [4 + 10, 2 + 5]


def test_a_request_for_a_rest_waits_until_granted_or_declined(table, mara):
    for answer in (endure.DeclineRest(survivor=mara), endure.Rest(everybody=True, kind="Water")):
        table.play("Ann", endure.AskForRest(survivor=mara, kind="Water"))
        assert table.view("Gwen").prompt.text == "Waiting for the GM to answer Mara."
        table.play("Gwen", answer)
        assert table.sheet(mara).asks == []


@pytest.fixture
def shepherd(table, mara):
    table.drain(mara, Endurance=29, running=0)
    return {"survivor": mara, "goal": table.id_of(mara, "Shepherd")}


def test_a_fulfilled_goal_restores_endurance_alone_again_and_again(table, mara, shepherd):
    table.play("Ann", endure.ClaimGoal(**shepherd))
    with refused("not_running_table"):
        table.play("Ann", endure.FulfilGoal(**shepherd))
    table.play("Gwen", endure.FulfilGoal(**shepherd))
    assert (table.sheet(mara).endurance.points, table.sheet(mara).asks) == (33, [])
    table.play("Gwen", endure.FulfilGoal(**shepherd))
    assert table.pools(mara) == {"Endurance": (35, 35), "running": (0, 10)}


def test_what_a_goal_restores_is_a_setting_and_the_gms_word(table, mara, shepherd):
    table.play("Gwen", endure.ChangeSettings(goal_percent=5))
    table.play("Gwen", endure.FulfilGoal(**shepherd))
    table.play("Gwen", endure.FulfilGoal(**shepherd, points=1))
    assert table.sheet(mara).endurance.points == 29 + 2 + 1


def test_a_declined_claim_leaves_the_goal_as_it_was(table, mara, shepherd):
    before = table.sheet(mara)
    table.play("Ann", endure.ClaimGoal(**shepherd))
    table.play("Gwen", endure.DeclineGoal(**shepherd))
    assert table.sheet(mara) == before


def test_a_broken_goal_refills_every_pool_and_never_pays_again(table, mara, shepherd):
    with refused("not_yours"):
        table.play("Ben", endure.BreakGoal(**shepherd))
    table.play("Ann", endure.BreakGoal(**shepherd))
    assert table.pools(mara) == {"Endurance": (35, 35), "running": (10, 10)}
    for again in (endure.BreakGoal, endure.FulfilGoal, endure.ClaimGoal):
        with refused("goal_broken"):
            table.play("Gwen", again(**shepherd))
    with refused("named_twice", "already broken"):
        table.play("Ann", endure.AddGoal(survivor=mara, name="shepherd", **WORDING))


WORDING = {"fulfilled_by": "refuse a drink", "broken_by": "give in"}


def test_a_new_goal_pays_nothing_until_the_gm_approves(table, mara):
    dry = {"survivor": mara}
    dry["goal"] = table.play("Ann", endure.AddGoal(survivor=mara, name="Dry", **WORDING))
    with refused("goal_not_approved"):
        table.play("Ann", endure.BreakGoal(**dry))
    with refused("not_running_table"):
        table.play("Ann", endure.ApproveGoal(**dry))
    table.play("Gwen", endure.ApproveGoal(**dry))
    table.play("Ann", endure.BreakGoal(**dry))
    assert table.sheet(mara).goals[-1].status == "broken"


def test_a_lasting_goal_says_what_fulfils_and_what_breaks_it(table, mara):
    with refused("bad_field", "what breaks it"):
        table.play("Ann", endure.AddGoal(survivor=mara, name="Dry", fulfilled_by="refuse"))


def test_a_temporary_goal_is_the_gms_to_give_and_closes_when_met(table, mara, shepherd):
    give = endure.AddGoal(survivor=mara, name="Reach the mast", temporary=True)
    with refused("not_running_table"):
        table.play("Ann", give)
    goal = table.play("Gwen", give)
    with refused("goal_unbreakable"):
        table.play("Ann", endure.BreakGoal(survivor=mara, goal=goal))
    table.play("Gwen", endure.FulfilGoal(survivor=mara, goal=goal))
    assert [goal.name for goal in table.sheet(mara).goals] == ["Shepherd"]
    assert table.sheet(mara).endurance.points == 33


def test_a_rest_answers_only_a_request_of_its_kind(table, mara, teo):
    table.play("Ann", endure.AskForRest(survivor=mara, kind="A night’s sleep"))
    table.play("Ben", endure.AskForRest(survivor=teo, kind="Water"))
    table.play("Gwen", endure.Rest(everybody=True, kind="water"))
    assert [table.sheet(id).wants_rest for id in (mara, teo)] == ["A night’s sleep", None]
