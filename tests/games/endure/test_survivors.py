import pytest

from inglenook.games import endure
from inglenook.games.endure.rules.packs import SHIPPED, suggestions
from inglenook.table.library import contents
from tests.support.endure import SHEPHERD, Table
from tests.support.rules import refused


def test_the_four_traits_read_as_one_sentence(table, mara):
    assert table.sheet(mara).sentence == (
        "I used to be a surgeon. I am slender and stubborn, but afraid of the dark."
    )


def test_one_endurance_buys_two_skill_points_at_creation(table, mara):
    assert table.pools(mara) == {"Endurance": (35, 35), "running": (10, 10)}


def test_starting_endurance_is_a_setting_and_old_sheets_keep_theirs(table, teo):
    table.play("Gwen", endure.ChangeSettings(starting_endurance=20))
    assert table.pools(table.survivor("Ann", "Mara")) == {"Endurance": (20, 20)}
    assert table.pools(teo) == {"Endurance": (40, 40)}


def test_nobody_trades_more_endurance_than_they_start_with(table):
    with refused("not_enough_endurance", "41"):
        table.survivor("Ann", "Mara", running=21, hiding=20)
    assert table.pools(table.survivor("Ann", "Mara", running=40))["Endurance"] == (0, 0)


def test_a_skill_or_goal_is_listed_once_and_endurance_is_no_skill(table):
    with refused("named_twice", "running"):
        table.survivor("Ann", "Mara", running=1, Running=2)
    with refused("named_twice", "shepherd"):
        table.survivor("Ann", "Mara", goals=[SHEPHERD, SHEPHERD])
    with refused("not_a_skill"):
        table.survivor("Ann", "Mara", Endurance=20)


@pytest.mark.parametrize("pack", SHIPPED)
@pytest.mark.parametrize("start", [1, 20, 40, 1000])
def test_surprise_me_makes_a_legal_survivor(pack, start):
    table = Table(starting_endurance=start, pack=pack, and_but=True, seed=start)
    sheet = table.sheet(table.play("Ann", endure.SurpriseMe()))
    assert sheet.endurance.maximum + sum(skill.maximum for skill in sheet.skills) / 2 == start
    assert sheet.background in suggestions(contents(table)[0].game_state).backgrounds
    assert len(set(sheet.traits)) == len(sheet.goals) == 2


def test_a_player_has_one_survivor_and_makes_none_for_others(table, mara):
    with refused("has_survivor", "Mara"):
        table.play("Ann", endure.SurpriseMe())
    with refused("not_yours"):
        table.play("Ann", endure.SurpriseMe(seat=table.seat("Ben")))
    assert (
        table.sheet(table.play("Gwen", endure.SurpriseMe(seat=table.seat("Ben")))).player == "Ben"
    )


def test_a_death_closes_tests_fills_the_stash_and_frees_the_player(table, mara):
    table.call(mara)
    with refused("not_yours"):
        table.play("Ben", endure.LoseSurvivor(survivor=mara))
    table.play("Ann", endure.LoseSurvivor(survivor=mara, how="The tide came in"))
    view = table.view("Ann")
    assert (view.tests, view.survivors, view.lost[0].fate) == ((), (), "died")
    assert [item.name for item in view.stash] == ["a torch"]
    assert "Mara dies: The tide came in." in table.journal("Ben")
    with refused("survivor_gone", "Mara has died"):
        table.call(mara)
    assert table.sheet(table.survivor("Ann", "Ilya")).endurance.points == 40


def test_one_who_left_may_take_their_things_and_come_back(table, mara):
    table.play("Gwen", endure.LoseSurvivor(survivor=mara, fate="left", equipment="lost"))
    state = contents(table)[0]
    assert [who.text for who in endure.GAME.returning(state.game_state, state.context(""))] == [
        "Mara"
    ]
    table.play("Gwen", endure.SeatSurvivor(survivor=mara, seat=table.seat("Ben")))
    assert [item.name for item in table.view("Ben").survivors[0].items] == ["a torch"]


def test_nothing_resets_between_sessions(table, mara):
    table.roll(table.call(mara), spend={"Endurance": 5})
    table.play("Gwen", endure.GiveWound(survivor=mara, name="a cut"))
    cliffhanger = table.call(mara)
    before = table.sheet(mara)
    table.end_session()
    with refused("no_session"):
        table.roll(cliffhanger)
    table.start_session()
    after = table.sheet(mara)
    assert (after.endurance, after.wounds) == (before.endurance, before.wounds)
    assert table.roll(cliffhanger, 3).result == 3


def test_the_state_stays_small_however_long_the_session(table, teo):
    for _ in range(15):
        table.roll(table.call(teo), spend={"Endurance": 2})
        table.play("Gwen", endure.Rest(everybody=True, kind="water"))
    assert len(table.view("Ben").outcomes) == 12


def test_skills_are_bought_only_in_an_advancement(table, mara):
    with refused("no_advancement"):
        table.play("Ann", endure.BuySkill(survivor=mara, name="hiding"))
    with refused("not_running_table"):
        table.play("Ann", endure.SetAdvancement())
    table.drain(mara, Endurance=9, running=1)
    table.play("Gwen", endure.SetAdvancement())
    assert table.pools(mara) == {"Endurance": (9, 35), "running": (1, 10)}

    table.play("Ann", endure.BuySkill(survivor=mara, name="hiding", endurance=3))
    table.play("Ann", endure.BuySkill(survivor=mara, name="Running", endurance=2))
    assert table.pools(mara) == {"Endurance": (4, 30), "running": (5, 14), "hiding": (6, 6)}
    with refused("not_enough_endurance", "only 4"):
        table.play("Ann", endure.BuySkill(survivor=mara, name="hiding", endurance=5))
    with refused("not_yours"):
        table.play("Ben", endure.BuySkill(survivor=mara, name="hiding"))

    table.play("Gwen", endure.SetAdvancement(open=False))
    with refused("no_advancement"):
        table.play("Ann", endure.BuySkill(survivor=mara, name="hiding"))


def test_there_is_no_selling_a_skill_back(mara):
    with pytest.raises(ValueError, match="greater than or equal to 1"):
        endure.BuySkill(survivor=mara, name="running", endurance=-1)
