import pytest

from inglenook.games import endure
from inglenook.games.endure.rules.state import Pool
from inglenook.table.library import contents
from tests.support.moves import Screen
from tests.support.rules import refused


def test_equipment_is_handed_over_stashed_taken_and_lost(table, mara, teo):
    rope = table.play("Ben", endure.GainItem(name="a rope", to=mara))
    with refused("not_yours"):
        table.play("Ben", endure.MoveItem(item=rope, to=teo))
    table.play("Ann", endure.MoveItem(item=rope, to=teo))
    table.play("Ben", endure.MoveItem(item=rope))
    assert [item.name for item in table.view("Ann").stash] == ["a rope"]
    table.play("Ann", endure.MoveItem(item=rope, to=mara))
    table.play("Ann", endure.LoseItem(item=rope))
    assert table.journal("Ben")[-5:] == [
        "Mara gains a rope.",
        "Mara hands a rope to Teo.",
        "Teo leaves a rope in the stash.",
        "Mara takes a rope from the stash.",
        "Mara loses a rope.",
    ]
    with refused("no_such_item"):
        table.play("Ben", endure.MoveItem(item=rope, to=teo))


def test_a_sheet_has_room_for_only_so_much(table, teo):
    for number in range(50):
        table.play("Ben", endure.GainItem(name=f"tin {number}", to=teo))
    with refused("too_many", "50 items"):
        table.play("Ben", endure.GainItem(name="one more", to=teo))


def test_wounds_cost_no_points_and_heal_only_by_hand(table, mara):
    wound = table.play("Gwen", endure.GiveWound(survivor=mara, name="guilt", emotional=True))
    assert table.pools(mara)["Endurance"] == (35, 35)
    table.play("Gwen", endure.Rest(everybody=True, kind="A night’s sleep"))
    assert [(w.name, w.emotional) for w in table.sheet(mara).wounds] == [("guilt", True)]
    table.play("Ann", endure.HealWound(survivor=mara, wound=wound))
    assert table.sheet(mara).wounds == ()


def test_whoever_runs_the_table_sets_any_pool_as_a_ruling(table, mara):
    with refused("not_running_table"):
        table.play("Ann", endure.SetPool(survivor=mara, pool="endurance", maximum=99))
    with refused("past_maximum"):
        table.play("Gwen", endure.SetPool(survivor=mara, pool="endurance", points=36))
    table.play("Gwen", endure.SetPool(survivor=mara, pool="endurance", maximum=30))
    assert table.journal("Ann")[-1] == "Ruling: Mara has 30 of 30 Endurance (before, 35 of 35)."
    table.play("Gwen", endure.SetPool(survivor=mara, name="hiding", maximum=4))
    table.play("Gwen", endure.SetPool(survivor=mara, pool=table.id_of(mara, "running"), maximum=0))
    assert table.pools(mara) == {"Endurance": (30, 30), "hiding": (4, 4)}
    [order] = Screen(table, "Ann").about(f"order.{mara}")
    assert [choice.label for choice in order.fields[0].choices] == ["hiding"]


def test_a_sheet_is_edited_as_a_ruling(table, mara):
    with refused("not_yours"):
        table.play("Ben", endure.EditSheet(survivor=mara, fault="vain"))
    table.play("Gwen", endure.EditSheet(survivor=mara, fault="vain"))
    assert table.sheet(mara).sentence.endswith("slender and stubborn, but vain.")
    table.play("Gwen", endure.RemoveGoal(survivor=mara, goal=table.id_of(mara, "Shepherd")))
    assert table.sheet(mara).goals == ()
    assert all(line.startswith("Ruling: ") for line in table.journal("Ben")[-2:])


def test_the_table_has_its_own_words(table, mara, teo):
    with refused("not_running_table"):
        table.play("Ann", endure.ChangeSettings(and_but=True))
    table.play("Gwen", endure.ChangeSettings(words={"skills": "ways of coping", "goals": "ties"}))
    table.play("Gwen", endure.SetAdvancement())
    assert "ways of coping" in table.view("Ann").prompt.text
    state = contents(table)[0]
    portrait, _ = endure.GAME.portraits(state.game_state, state.context(""))
    assert "Ties: Shepherd" in portrait.facts


@pytest.mark.parametrize(
    ("tamper", "cause"),
    [
        (lambda s, id: s.with_survivor(s.survivors[id].with_points({"endurance": 1})), "36 of 35"),
        (lambda s, id: s.with_survivor(s.survivors[id].with_points({"endurance": -36})), "-1 of"),
        (lambda s, id: s.changing(id, pools={"x": Pool("x", 1, 1)}), "no Endurance"),
        (lambda s, id: s.changing(id, seat="nobody"), "no seat"),
        (lambda s, id: s.changing(id, rest_order=("endurance",)), "rest order"),
        (lambda s, id: s.changing(id, fate="died"), "open for nobody"),
        (lambda s, id: s.with_survivor(s.survivors[id]._replace(id="twin")), "two survivors"),
        (lambda s, id: s._replace(stash=s.survivors[id].items), "two places"),
        (lambda s, id: s._replace(settings=s.settings.model_copy(update={"pack": "x"})), "pack"),
    ],
)
def test_an_impossible_campaign_is_caught(table, mara, tamper, cause):
    table.call(mara)
    state = contents(table)[0]
    with refused("broken_invariant", cause):
        endure.GAME.check(tamper(state.game_state, mara), state.context(""))


def test_kept_npcs_and_no_other_obstacles_reach_the_chronicle_and_the_oracle(table):
    table.play("Ann", endure.KeepObstacle(name="The shaft"))
    foreman = table.play("Ann", endure.KeepObstacle(name="A foreman", npc=True))
    table.play("Ann", endure.KeepObstacle(obstacle=foreman, name="Oskar", npc=True))
    state = contents(table)[0]
    assert [p.name for p in endure.GAME.portraits(state.game_state, state.context(""))] == ["Oskar"]
    assert [r.text for r in endure.GAME.returning(state.game_state, state.context(""))] == ["Oskar"]
