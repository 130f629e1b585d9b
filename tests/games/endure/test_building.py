"""A roll is built in the open, and the GM has a say in it."""

import pytest

from inglenook.games import endure
from tests.support.endure import Table
from tests.support.moves import Screen
from tests.support.rules import refused


@pytest.fixture
def table():
    table = Table()
    table.mara = table.survivor("Ann", "Mara", ["a rope"], climbing=2)
    table.test = table.call(table.mara, 6, obstacles=["darkness", "wind"])
    return table


def plan(table, by="Ann", **choices):
    table.play(by, endure.PlanRoll(test=table.test, **choices))
    return table.card(table.test).plan


def roll_as_planned(table, *faces):
    stakes = table.seen(table.test).stakes
    table.play("Ann", endure.Roll(test=table.test, stakes=stakes, as_planned=True, faces=faces))
    return table.view("Ann").outcomes[0]


def test_points_come_from_the_skills_that_apply_and_are_spent_only_by_the_roll(table):
    climbing = table.id_of(table.mara, "climbing")
    assert plan(table, points=5).spend == {"endurance": 5}
    assert plan(table, skills=[climbing]).spend == {climbing: 4, "endurance": 1}
    assert table.pools(table.mara) == {"Endurance": (38, 38), "climbing": (4, 4)}
    assert roll_as_planned(table, 2, 3, 4).result == 7
    assert table.pools(table.mara) == {"Endurance": (37, 38), "climbing": (0, 4)}


def test_an_exact_spend_stays_until_the_total_or_the_skills_change(table):
    climbing = table.id_of(table.mara, "climbing")
    exact = {climbing: 1, "endurance": 2}
    plan(table, spend=exact)
    assert plan(table, using=["trait-1"], skills=[climbing], points=3).spend == exact
    assert plan(table, skills=[]).spend == {"endurance": 3}


def test_a_plan_loses_what_the_survivor_loses(table):
    rope = table.id_of(table.mara, "a rope")
    plan(table, using=[rope], points=6)
    table.play("Ann", endure.LoseItem(item=rope))
    table.drain(table.mara, Endurance=2)
    outcome = roll_as_planned(table, 6, 6, 6)
    assert (outcome.helping, outcome.spent) == ((), 2)


def test_a_plan_is_its_players_and_keeps_to_the_rules(table):
    with refused("not_yours"):
        plan(table, "Ben", points=1)
    with refused("overspent"):
        plan(table, spend={"endurance": 39})
    with refused("no_such_trait"):
        plan(table, using=["wings"])
    with refused("no_such_pool"):
        plan(table, skills=["flying"])


def test_what_the_gm_marks_counts_whatever_the_player_sends(table):
    before = table.seen(table.test).stakes
    with refused("not_running_table"):
        table.play("Ann", endure.MarkDie(test=table.test, die="fault"))
    with refused("no_such_wound"):
        table.play("Gwen", endure.MarkDie(test=table.test, die="trait-1"))
    table.play("Gwen", endure.MarkDie(test=table.test, die="fault"))
    with refused("stakes_changed"):
        table.roll(table.test, stakes=before)
    assert "afraid of the dark" in table.roll(table.test, 1, 2, 3, 4).hindering


def test_an_obstacles_id_never_passes_to_another(table):
    plan(table, flipped=["obstacle-1"])
    table.play("Gwen", endure.SetStakes(test=table.test, obstacles=["wind"], more_obstacles="hail"))
    seen = table.seen(table.test)
    assert table.card(table.test).sides == ((), ("wind", "hail"))
    assert [die.id for die in seen.dice[-2:]] == ["obstacle-2", "obstacle-3"]


def test_typed_obstacles_are_split_and_listed_ones_are_not(table):
    test = table.call(table.mara, obstacles=["cold, dark"], more_obstacles=" ice,, wind ;ice\nhail")
    assert table.seen(test).obstacles == ("cold, dark", "ice", "wind", "hail")
    with refused("too_many"):
        table.call(table.mara, more_obstacles=",".join(map(str, range(21))))


def test_only_a_gm_is_told_the_chance_against_a_secret_target(table):
    test = table.call(table.mara, 3, secret=True)
    assert [table.card(test, by).odds.chance(0, 0) for by in ("Gwen", "Ann")] == [0.5, None]


def test_a_player_can_make_the_gms_stakes_harder_and_never_easier(table):
    for easier in ({"target": 4, "obstacles": ["darkness", "wind"]}, {"obstacles": ["wind"]}):
        with refused("gm_decides"):
            table.play("Ann", endure.SetStakes(test=table.test, **easier))
    table.play("Ann", endure.SetStakes(test=table.test, obstacles=["darkness", "wind", "hail"]))
    table.play("Gwen", endure.SetStakes(test=table.test, target=4))
    assert (table.seen(table.test).target, table.seen(table.test).obstacles) == (4, ())


def test_a_roll_is_one_chat_form_that_shows_the_odds_of_each_spend(table):
    roll = Screen(table, "Ann").main_move
    assert [field.name for field in roll.fields] == ["using", "spend", "faces"]
    spends = {choice.label: choice.group for choice in roll.field("spend").choices}
    assert spends["3 Endurance"].startswith("12% to succeed · 25% with +1 dice")
    assert spends["4 climbing and 2 Endurance"].startswith("100%")
