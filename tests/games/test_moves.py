"""What holds of any game's moves, checked at every turn of random play under every variant."""

from contextlib import contextmanager
from itertools import product
from random import Random

import pytest

from inglenook import Campaign, Refusal
from inglenook.campaign.catalogue import read_command
from inglenook.campaign.sessions import MarkPresent
from inglenook.core.moves import FIELDS_IN_FORM
from inglenook.games import endure, persistent_fantasy
from inglenook.table.library import contents
from tests.support import fantasy
from tests.support.moves import Screen, answers_to
from tests.support.rules import refused

PLAYERS = ("Ann", "Ben", "Cho")
ENDURE_VARIANTS = [
    {"targets": targets, "and_but": lenient, "equal_succeeds": lenient, "gms": gms}
    for targets, lenient, gms in product(("open", "secret", "static"), (False, True), (1, 0))
]
OFTEN = dict.fromkeys(["open_conflict", "spend_entry", "stake_life", "ask_for_test"], 5)
OFTEN |= {"give_consent": 5, "veto": 3, "ask_for_other": 3, "propose": 3, "invoke": 3}
SELDOM = ("end_session", "change_settings", "lose_survivor", "let_go", "mark_out", "renounce")


def named(variant):
    return "-".join(map(str, variant.values()))


@contextmanager
def unless_it_says_nothing():
    """Random answers may leave a thing as it was, clash, or be no group and no paper sheet."""
    try:
        yield
    except Refusal as refusal:
        empty = refusal.code in ("nothing_changed", "kind_does_nothing") and refusal.field
        if not (
            empty
            or refusal.code == "settings_clash"
            or refusal.field in ("members", "characters", "the_list")
        ):
            raise


def check(screen, moves, random):
    """Every move that is offered is accepted, however its fields are filled."""
    assert len({move.id for move in moves}) == len(moves)
    assert screen.main_move is None or screen.main_move.id in {move.id for move in screen.moves}
    for move in moves:
        assert not any(field.required for field in move.fields[FIELDS_IN_FORM:]), move
        assert not move.command.keys() & {field.name.split(".")[0] for field in move.fields}, move
        if not move.barred:
            with unless_it_says_nothing():
                screen.try_out(move.filled(answers_to(move, random)))


def play_by_moves(table, random, turns):
    for turn in range(turns):
        state = contents(table)[0]
        screens = {name: Screen(table, name) for name in PLAYERS}
        awaited = table.view("Ann").prompt.waiting_for
        for name, screen in screens.items():
            own = [move for move in screen.moves if move.awaited and not move.barred]
            if table.seat(name) in state.session_state.present:
                assert bool(own) == (table.seat(name) in awaited), table.view(name).prompt
                assert not own or screen.main_move == own[0]
        for seat in set(awaited) - state.session_state.present:
            runners = [name for name in PLAYERS if state.context(table.seat(name)).runs_table]
            stand_ins = (Screen(table, name, also=[seat]) for name in runners)
            assert any(m.awaited and not m.barred for each in stand_ins for m in each.moves)

        name = random.choice(PLAYERS)
        screen = Screen(table, name, also=[table.seat("Cho")] * (name == "Ann"))
        rare = () if turn % 4 else screen.rare_moves
        assert all(move.rank == "rare" for move in rare)
        check(screen, screen.moves + rare, random)
        if turn % 4 == 2 and (subjects := list(state.game.characters(state.game_state))):
            check(screen, screen.about(random.choice(subjects)), random)
        if random.random() < 0.04 and table.seat(name) in state.session_state.present != {
            table.seat(name)
        }:
            table.play(name, MarkPresent(present=False))
        elif move := pick(screen.main_move, screen.moves + rare, random):
            with unless_it_says_nothing():
                table.play(name, read_command(state.game, move.filled(answers_to(move, random))))


def pick(main, moves, random):
    if main and random.random() < 0.3:
        return main
    by_type = {}
    for move in moves:
        if not move.barred:
            by_type.setdefault(move.command["type"], []).append(move)
    weights = [0.1 if type in SELDOM else OFTEN.get(type, 0.5) for type in by_type]
    return by_type and random.choice(random.choices(list(by_type.values()), weights)[0])


@pytest.mark.sampled
@pytest.mark.parametrize("variant", fantasy.VARIANTS, ids=named)
def test_in_persistent_fantasy_offered_moves_are_accepted_and_the_awaited_have_one(variant):
    seed = fantasy.VARIANTS.index(variant)
    table = fantasy.three_heroes(seed=seed, sides=3, written_descriptions=seed % 4 == 0, **variant)
    table.listed(*["Moh/Ann", "Ila/Ben", "Tam/Cho"] * 3, "Ila/Cho")
    play_by_moves(table, Random(seed), 70)


@pytest.mark.sampled
@pytest.mark.parametrize("variant", ENDURE_VARIANTS, ids=named)
def test_in_endure_offered_moves_are_accepted_and_the_awaited_have_one(variant):
    seed, settings = ENDURE_VARIANTS.index(variant), dict(variant)
    table = Campaign(endure.GAME, PLAYERS, gms=PLAYERS[1:][: settings.pop("gms")], seed=seed)
    table.play("Ann", endure.ChangeSettings(**settings))
    play_by_moves(table, Random(seed), 70)


def follow_main_buttons(table, players, until):
    """The labels that were tapped, each with no more than its required fields filled."""
    random, tapped = Random(0), []
    while not until():
        assert len(tapped) < 60, tapped
        screens = [Screen(table, name) for name in players]
        screen = min(screens, key=lambda each: (not (m := each.main_move), not (m and m.awaited)))
        move = screen.main_move
        command = move.filled(answers_to(move, random, chance=0))
        table.play(screen.name, read_command(contents(table)[0].game, command))
        tapped.append(move.label)
    return tapped


@pytest.mark.parametrize("variant", fantasy.NEGOTIATIONS, ids=named)
def test_following_only_each_main_button_ends_a_conflict_of_five_on_three_sides(variant):
    players = (*PLAYERS, "Dev", "Eli")
    table = Campaign(persistent_fantasy.GAME, players, seed=3)
    table.play("Ann", persistent_fantasy.ChangeSettings(**variant))
    follow_main_buttons(table, players, lambda: len(table.view("Ann").tonight) == 5)
    a, b, c, d, e = table.view("Ann").tonight
    table.play("Ann", persistent_fantasy.OpenConflict(sides=[[a, b], [c, d], e]))
    follow_main_buttons(table, players, lambda: not table.view("Ann").conflict)
    assert contents(table)[0].game_state.previous.ending == "settled"


def test_main_buttons_alone_take_endure_from_an_empty_table_to_an_outcome():
    table = Campaign(endure.GAME, ("Ann", "Gwen"), gms=["Gwen"], seed=1)
    tapped = follow_main_buttons(table, ("Ann", "Gwen"), lambda: table.view("Ann").outcomes)
    name = table.view("Ann").survivors[0].name
    assert tapped == [
        "Start session 1",
        "Make a survivor",
        "Ask for a test",
        f"Set {name}’s test",
        f"Roll for {name}",
    ]


def duel(**settings):
    table = fantasy.three_heroes(**settings)
    table.play("Ann", persistent_fantasy.OpenConflict(sides=["Moh", "Ila"]))
    return table


def test_a_barred_choice_says_why():
    table = duel()
    table.set_harm("Moh", harm=3)
    barred = {move.label: move.barred for move in Screen(table, "Ann").moves if move.barred}
    assert barred["shaman 3"] == "Harm 3 blocks shaman 3."


def test_a_screen_that_speaks_for_everyone_awaited_rolls_in_one_tap():
    table = duel()
    assert Screen(table, "Ann").main_move.label == "I’m ready"
    assert Screen(table, "Ann", also=[table.seat("Ben")]).main_move.command["type"] == "roll"


def test_real_dice_that_were_typed_go_with_the_next_ready():
    table = duel()
    table.play("Ann", persistent_fantasy.Ready(ready=False, faces={"Moh": [5]}))
    assert list(Screen(table, "Ann").main_move.filled({})["faces"].values()) == [(5,)]


def test_a_move_keeps_its_id_until_it_means_something_else():
    table = duel()
    ready = Screen(table, "Ann").main_move.id
    assert Screen(duel(), "Ann").main_move.id == ready
    table.play("Ann", persistent_fantasy.Roll(anyway=True, faces={"Moh": [5], "Ila": [5]}))
    again = Screen(table, "Ann").main_move
    assert (again.label, again.id == ready) == ("I’m ready", False)


def test_a_trait_can_be_typed_in_one_box():
    table = Campaign(persistent_fantasy.GAME, ["Ann"])
    follow_main_buttons(table, ["Ann"], lambda: table.view("Ann").prompt.waiting_for)
    move = Screen(table, "Ann").main_move
    assert move.filled({"name": "Moh", "traits.2": " Born in the desert  4"})["traits"] == [
        {"name": "Born in the desert", "value": 4}
    ]
    with refused("bad_field"):
        move.filled({"traits.0": "Shaman"})


def test_twenty_characters_of_eight_traits_give_a_player_only_their_own_choices():
    table = fantasy.three_heroes()
    traits = [{"name": f"Trait {n}", "value": 3} for n in range(8)]
    mob = [
        table.play("Cho", persistent_fantasy.CreateNpc(name=f"N{n}", traits=traits))
        for n in range(19)
    ]
    table.play("Cho", persistent_fantasy.OpenConflict(sides=["Ila", mob]))
    screen = Screen(table, "Ben")
    assert len(screen.moves) < 12
    [exploit] = [move for move in screen.moves if move.group == "exploit"]
    assert len(exploit.fields[0].choices) >= 19 * 8
