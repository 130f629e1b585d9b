"""A game's own questions at creation are optional, and a wrong answer makes nothing."""

import pytest

from inglenook.campaign.founding import founding
from inglenook.plugins import game_named
from inglenook.store.memory import MemoryStore
from inglenook.table.table import DiceAndClock, Table


@pytest.mark.parametrize(
    ("answers", "cause"),
    [({"genre": "western"}, "deep-space or winter-wilderness"), ({"gm": "me"}, "asks about genre")],
)
def test_a_wrong_answer_is_refused_with_the_choices(server, answers, cause):
    owner = server.client().enter(server.owner_link)
    wanted = {"name": "Ours", "game": "endure", "host": "Ann", "answers": answers}
    assert cause in owner.post("/api/campaigns", json=wanted).json()["message"]
    assert owner.get("/api/campaigns").json() == []


@pytest.mark.parametrize(
    ("game", "preset", "house_rules"),
    [
        ("endure", "campaign", {}),
        ("endure", "one_shot", {"starting_endurance": "20", "disaster": "on"}),
        ("endure", "solo", {"solo": "on", "and_but": "on", "disaster": "on"}),
        ("persistent_fantasy", "campaign", {}),
        (
            "persistent_fantasy",
            "one_shot",
            {"death": "may die", "together": "on", "veto_harm": "half, rounded up"},
        ),
        ("persistent_fantasy", "solo", {"solo": "on", "casting_quota": "half, rounded up"}),
    ],
)
def test_a_preset_is_a_few_house_rules(game, preset, house_rules):
    answers = {"preset": preset} | ({"gm": "me"} if game != "endure" else {})
    state, commands = founding(game_named(game), "Ours", "Ann", "ann", answers)
    store = MemoryStore()
    store.create("ours", state, ())
    table = Table(store, "ours", DiceAndClock())
    for command in commands:
        table.act("ann", command)
    view = table.view("ann")
    assert {rule.name: rule.now for rule in view.part("settings").house_rules} == house_rules
    assert (view.session.running, view.me.gm) == (preset == "solo", preset != "solo")


@pytest.mark.parametrize(
    ("given", "names"),
    [("Tonight’s disaster", ["Closing day", "Spring tide"]), ("Ours", ["Ours", "Ours"])],
)
def test_a_disaster_takes_its_scenarios_name_unless_somebody_chose_one(server, given, names):
    host = server.client().enter(server.owner_link)
    new = {"name": given, "game": "endure", "host": "Ann", "answers": {"preset": "disaster"}}
    host.campaign = host.post("/api/campaigns", json=new).json()["campaign"]
    for scenario, name in zip(("closing-day", "spring-tide"), names, strict=True):
        host.play("begin_scenario", scenario=scenario)
        assert host.view()["campaign"]["name"] == name
        assert [each["name"] for each in host.get("/api/campaigns").json()] == [name]
        host.play("undo")
    host.play("rename_campaign", name="Mine")
    host.play("begin_scenario")
    assert host.view()["campaign"]["name"] == "Mine"
