"""A night's disaster, with a GM and without."""

import pytest

from inglenook.campaign.catalogue import read_command
from inglenook.campaign.story.recap_text import recap_text
from inglenook.core.view import parts_of
from inglenook.games import endure
from inglenook.games.endure.rules.scenario.format import shelf
from inglenook.table.library import contents
from tests.support.chronicle import chronicle_of
from tests.support.endure import Table
from tests.support.moves import Screen
from tests.support.night import OTHER_FUTURE, SALT_MINE, Night
from tests.support.rules import refused


@pytest.fixture
def night():
    """In the gallery."""
    night = Night()
    night.go_on()
    return night


def tap(table, player, label):
    screen = Screen(table, player)
    [move] = [move for move in (*screen.moves, *screen.rare_moves) if move.label == label]
    table.play(player, read_command(endure.GAME, move.filled({})))


def costs(table):
    return [move.short for move in Screen(table, "Gwen").moves if move.group == "cost"]


def test_with_the_rules_off_there_is_nothing_new(table, mara):
    table.roll(table.call(mara), 1, 1, using=["a torch"])
    new = {name for name, kind in endure.GAME.commands.items() if ".scenario." in kind.__module__}
    assert not new & {
        move.type for player in ("Gwen", "Ann") for move in table.legal_actions(player)
    }
    with refused("rules_off"):
        table.play("Ann", endure.HarmItem(item=table.id_of(mara, "a torch")))


def test_each_survivor_has_something_in_their_pockets_and_a_tie():
    night = Night()
    assert night.items(night.mara) == ["a torch", "a bag of toffees"]
    assert night.night.ties[night.teo] == "About Mara: What did they say to you?"
    night.play("Ann", endure.AnswerQuestion(survivor=night.mara, text="That I snore."))
    assert night.journal("Ben")[-2:] == ["About Teo: What did they say to you?", "That I snore."]


@pytest.mark.parametrize("scenario", [None, "closing-day"])
def test_a_table_of_ten_repeats_no_name_or_background(scenario):
    table = Table([f"Player {n}" for n in range(10)], gms=())
    table.play("Player 0", endure.LoadPack(text="Tiny\n## Names\nAl\n## Backgrounds\na monk"))
    if scenario:
        table.play("Player 0", endure.BeginScenario(scenario=scenario))
    for n in range(10):
        view = table.view(f"Player {n}")
        assert not {s.background for s in view.survivors} & {*view.suggestions.backgrounds}
        table.play(f"Player {n}", endure.SurpriseMe())
    survivors = table.view("Player 0").survivors
    assert len({s.name for s in survivors}) == len({s.background for s in survivors}) == 10
    if scenario:
        people = {(person.name, person.item) for person in shelf()[scenario].all("person")}
        assert {(s.background, s.items[0].name) for s in survivors} == people


def test_a_failure_costs_one_tap_and_is_paid_once(night):
    night.go_on()
    [test] = night.view("Gwen").tests
    assert (test.about, test.name, test.obstacles) == ("Stop the tub", "Mara", ("its weight",))
    night.settle(passing=False, using=["a torch"])
    assert costs(night) == ["A crushed foot", "Harm a torch", "The clock", "Nothing"]
    with refused("not_running_table"):
        night.play("Ann", endure.PayCost(test=test.id, cost="nothing"))
    tap(night, "Gwen", "Mara’s cost: a crushed foot")
    assert [wound.name for wound in night.sheet(night.mara).wounds] == ["a crushed foot"]
    assert not costs(night)


def test_tests_called_together_move_the_clock_once_and_its_obstacle_stands(night):
    night.go_on(skip=True)
    night.go_on()
    night.settle(passing=False)
    tap(night, "Gwen", "Mara’s cost: the clock")
    assert (night.night.clock, night.night.steps) == (("Water runs down the walls.",), 3)
    assert costs(night) == ["A cut hand", "Nothing"]
    night.go_on()
    night.go_on(2, skip=True)
    night.go_on()
    [climb] = night.view("Gwen").tests
    assert climb.obstacles == ("rust", "wet salt")


def test_equipment_fails_and_still_helps_and_then_is_gone(night):
    torch = night.id_of(night.mara, "a torch")
    night.play("Ann", endure.HarmItem(item=torch))
    night.play("Ann", endure.MoveItem(item=torch, to=night.teo))
    outcome = night.roll(night.call(night.teo), using=["a torch (failing)"])
    assert outcome.helping == ("a torch (failing)",)
    night.play("Ben", endure.HarmItem(item=torch))
    assert night.journal("Ann")[-1] == "Teo loses a torch."
    assert night.items(night.teo) == ["a bag of toffees"]


def test_an_item_used_up_passes_a_test(night):
    night.call(night.mara, 9)
    tap(night, "Ann", "Use up a torch, to pass with no roll")
    assert night.view("Ann").outcomes[0].success
    assert night.items(night.mara) == ["a bag of toffees"]


def test_a_place_is_searched_once(night):
    tap(night, "Ben", "Search here")
    night.settle()
    assert "a miner’s lunch" in night.items(night.teo)
    with refused("searched"):
        night.play("Ann", endure.Scavenge(survivor=night.mara))


def test_a_rest_is_a_scene_and_needs_a_haven_or_a_find():
    night = Night(solo=True)
    night.go_on(by="Ben")
    night.drain(night.teo, Endurance=0)
    tap(night, "Ann", "Rest +2: the chapel")
    assert night.view("Ben").scene == "A rest. Who is waiting for you?"
    tap(night, "Ann", "Share +6: a bag of toffees")
    assert (night.pools(night.teo)["Endurance"], night.night.clock) == ((8, 20), ())
    assert night.items(night.mara) == ["a torch"]
    for again in (endure.TakeRest(), endure.Rest(everybody=True, kind="Water")):
        with refused("no_haven"):
            night.play("Gwen", again)
    with refused("no_provision"):
        night.play("Ann", endure.TakeRest(item=night.id_of(night.mara, "a torch")))


def at_a_dilemma(kind):
    night = Night()
    night.drain(night.mara, Endurance=3)
    night.go_on(to="The shaft")
    night.play("Gwen", endure.DrawCard(kind=kind))
    night.play("Gwen", endure.PlayCard(survivor=night.mara))
    return night


def test_a_hard_choice_sets_a_goal_against_safety():
    night = at_a_dilemma("choice")
    with refused("not_yet"):
        night.go_on()
    tap(night, "Ann", "Wake the sleeper")
    assert (night.pools(night.mara)["Endurance"], len(night.view("Ann").tests)) == ((5, 20), 1)
    night.undo()
    tap(night, "Ann", "Creep past, and break “Shepherd”")
    assert night.sheet(night.mara).goals[0].status == "broken"
    assert (night.pools(night.mara)["Endurance"], night.view("Ann").tests) == ((20, 20), ())


def test_a_stranger_speaks_and_is_kept_or_left():
    night = at_a_dilemma("stranger")
    assert night.journal("Ann")[-2:] == ["Mara comes upon Old Ned.", "I want to see the sky."]
    assert recap_text("", chronicle_of(night).session(1)).endswith(
        "A ladder goes up.\nMara comes upon Old Ned.\nOld Ned: I want to see the sky."
    )
    assert [(npc.name, npc.npc) for npc in night.view("Ann").obstacles] == [("Old Ned", True)]
    tap(night, "Ann", "Go on without Old Ned")
    assert not night.view("Ann").obstacles


@pytest.mark.parametrize(
    ("becomes", "told"),
    [
        ("test", "A test for Teo (“Stop the tub”)."),
        ("item", "Teo gains Stop the tub."),
        ("wound", "Teo is hurt: a crushed foot."),
        ("obstacle", "Into the story: its weight."),
        ("stranger", "Into the story: Stop the tub (its weight)."),
    ],
)
def test_what_the_gm_draws_becomes_anything(night, becomes, told):
    night.play("Gwen", endure.DrawCard(kind="trouble"))
    night.play("Gwen", endure.PlayCard(becomes=becomes, survivor=night.teo))
    assert night.journal("Ann")[-1].startswith(told)
    assert night.view("Gwen").ahead.drawn is None


def test_the_gm_rewrites_what_is_to_come_and_what_has_come_stands(night):
    night.play("Gwen", endure.RewriteScenario(text=SALT_MINE.replace("The shaft", "The adit")))
    assert night.night.places == ("The gallery",)
    assert [stage.name for stage in night.view("Gwen").ahead.stages] == ["The adit"]


def test_two_who_go_on_at_once_move_the_story_once():
    night = Night(solo=True)
    turn = night.night.turn
    night.go_on(by="Ann", after=turn)
    with refused("moved_on"):
        night.go_on(by="Ben", after=turn)


def test_when_the_clock_runs_out_the_last_test_comes_early_and_harder(night):
    night.play("Gwen", endure.GiveWound(survivor=night.teo, name="a cut hand"))
    night.play(
        "Ann",
        endure.UseUpItem(item=night.id_of(night.mara, "a torch"), test=night.call(night.mara)),
    )
    for _ in range(3):
        night.play("Gwen", endure.MoveClock())
    night.go_on()
    mara, teo = night.view("Gwen").tests
    assert (mara.target, teo.target) == (9 + 3 * 2 + 3, 9 + 3 * 2 + 3 + 3)
    assert night.view("Ann").scene == "The roof comes in."
    night.roll(mara.id, spend={"Endurance": 20})
    night.roll(teo.id)
    assert night.journal("Ann")[-2:] == ["Teo stays below. The cost: a cut hand.", "Mara got out."]
    assert not costs(night)
    assert Screen(night, "Ann").main_move.label == "Give your epilogue"
    night.play("Ann", endure.AnswerQuestion(survivor=night.mara, text="I keep bees."))
    ending = night.night.endings[0]
    assert (ending.fate, ending.price, ending.epilogue) == (
        "lies on the grass",
        "The cost: a torch.",
        "I keep bees.",
    )
    night.end_session()
    night.start_session()
    assert (night.night, [each.name for each in night.view("Ann").survivors]) == (None, ["Mara"])


def test_the_last_test_holds_all_that_is_left_and_each_has_their_own_ending():
    night = Night(SALT_MINE.replace("stays below", "stays below / is never found"))
    night.drain(night.teo, Endurance=3)
    for _ in range(3):
        night.play("Gwen", endure.MoveClock())
    night.go_on()
    spends = [Screen(night, each).main_move.filled({})["spend"] for each in ("Ann", "Ben")]
    assert spends == [{"endurance": 20}, {"endurance": 3}]
    night.settle(passing=False)
    assert [each.fate for each in night.night.endings] == ["stays below", "is never found"]


def at_the_last_test(**settings):
    """Its target is 18. Teo has nothing left but 3 Endurance."""
    night = Night(**settings)
    night.go_on()
    night.drain(night.teo, **dict.fromkeys(night.pools(night.teo), 0) | {"Endurance": 3})
    for _ in range(3):
        night.play("Gwen", endure.MoveClock())
    night.go_on()
    return night


def test_one_who_does_not_get_out_is_gone_at_once_and_still_has_an_epilogue():
    night = at_the_last_test()
    mara, teo = night.view("Gwen").tests
    night.roll(teo.id)
    assert chronicle_of(night).portraits[night.teo].standing == "Did not get out"
    assert [(each.name, each.fate) for each in night.view("Ann").lost] == [("Teo", "lost")]
    tap(night, "Ben", "Give your epilogue")
    assert not Screen(night, "Ben").main_move
    with refused("survivor_gone", "Teo did not get out"):
        night.call(night.teo)
    with refused("the_end"):
        night.play("Ben", endure.SurpriseMe())
    night.roll(mara.id, spend={"Endurance": 20})
    with refused("the_end"):
        night.play("Ann", endure.AskForTest(survivor=night.mara))

    night.play("Gwen", endure.BeginScenario(scenario="closing-day"))
    assert [each.name for each in night.view("Ann").survivors] == ["Mara"]
    assert Screen(night, "Ben").main_move.label == "Make a survivor"
    night.end_session()
    night.start_session()
    assert "leaves the group" not in " ".join(night.journal("Ann"))
    assert not list(endure.GAME.returning(contents(night)[0].game_state, None))


def test_a_last_test_that_is_out_of_reach_says_so_beforehand_and_at_the_roll():
    night = Night()
    for points, beyond in ((4, ()), (3, (night.teo,))):
        night.drain(night.teo, **dict.fromkeys(night.pools(night.teo), 0) | {"Endurance": points})
        assert night.night.out_of_reach == beyond
    night = at_the_last_test()
    ann, ben = (Screen(night, each).main_move.field("spend").hint for each in ("Ann", "Ben"))
    assert (ann, ben) == ("Target 18.", "Target 18. Out of reach. Break a goal, to refill?")
    night.play("Ben", endure.BreakGoal(survivor=night.teo, goal=night.sheet(night.teo).goals[0].id))
    assert Screen(night, "Ben").main_move.field("spend").hint == "Target 18."
    secret = at_the_last_test(targets="secret")
    assert Screen(secret, "Ben").main_move.field("spend").hint == "Target unknown."


def test_with_no_gm_a_cost_is_applied_and_undone_with_its_roll():
    night = Night(solo=True)
    night.go_on(2, by="Ann")
    before = night.view("Ann").survivors, night.night
    night.settle(passing=False)
    assert night.sheet(night.mara).wounds or night.night.clock
    night.undo()
    assert (night.view("Ann").survivors, night.night) == before


def seen_by(player, text, solo):
    night = Night(text, solo=solo)
    night.go_on()
    if not solo:
        night.play("Gwen", endure.DrawCard(kind="trouble"))
    screen, view = Screen(night, player), night.view(player)
    parts = {part: getattr(view, part) for part in parts_of(endure.GAME.view)}
    return (
        parts,
        screen.moves,
        screen.rare_moves,
        night.legal_actions(player),
        night.journal(player),
    )


@pytest.mark.parametrize(
    ("player", "solo", "knows"),
    [("Ann", False, False), ("Gwen", True, False), ("Gwen", False, True)],
)
def test_only_a_gm_can_tell_apart_two_nights_that_differ_in_what_is_to_come(player, solo, knows):
    other = OTHER_FUTURE.replace("A tub runs away. | Stop the tub", "Gas. | Hold your breath")
    assert (seen_by(player, SALT_MINE, solo) != seen_by(player, other, solo)) == knows


@pytest.mark.sampled
@pytest.mark.parametrize("scenario", list(shelf()))
def test_the_main_button_alone_plays_a_night_to_its_epilogue(scenario):
    table = Table(("Gwen",), gms=(), solo=True, and_but=True, starting_endurance=20)
    table.play("Gwen", endure.BeginScenario(scenario=scenario))
    table.play("Gwen", endure.SurpriseMe())
    for _ in range(60):
        move = Screen(table, "Gwen").main_move
        table.play("Gwen", read_command(endure.GAME, move.filled({})))
        if move.label == "Give your epilogue":
            break
    assert table.view("Gwen").night.verdict.endswith("got out.")


def test_everyone_sees_the_last_test_grow_unless_targets_are_secret():
    night = Night()
    night.go_on()
    night.play("Gwen", endure.MoveClock())
    night.play("Gwen", endure.GiveWound(survivor=night.teo, name="a limp"))
    assert night.night.last_targets == {night.mara: 9 + 2, night.teo: 9 + 2 + 3}
    assert not Night(targets="secret").night.last_targets


def test_a_haven_is_offered_only_once_somebody_is_tired():
    night = Night(solo=True)
    night.go_on(by="Ben")
    assert "take_rest" not in [move.command["type"] for move in Screen(night, "Ann").moves]
    night.drain(night.teo, Endurance=19)
    assert "take_rest" in [move.command["type"] for move in Screen(night, "Ann").moves]


def test_a_goal_that_the_scenario_and_the_pack_both_have_is_offered_once():
    night = Night()
    night.play("Gwen", endure.BeginScenario(scenario="the-night-bus"))
    assert [goal.name for goal in night.view("Ann").suggestions.goals].count("Shepherd") == 1
