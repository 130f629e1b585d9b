"""Persistent Fantasy alone, with the oracle as the opposition."""

import pytest

from inglenook.campaign.catalogue import read_command
from inglenook.games.persistent_fantasy import GAME
from inglenook.games.persistent_fantasy.rules.solo import next_turn, played_by_oracle
from tests.support.fantasy import NEGOTIATIONS, Table
from tests.support.moves import Screen
from tests.support.rules import refused


def alone(**settings):
    table = Table(["Ann"], solo=True, **settings)
    table.hero("Ann", "Moh", shaman=3, desert=4, fisher=1)
    return table


def duel(hands, teeth=2):
    """Moh's three dice against the wolves'."""
    table = alone()
    table.npc("wolves", teeth=teeth)
    table.face_opponent(opponent="Wolves")
    table.invoke("Moh", "shaman")
    table.throw(hands)
    return table


def test_an_opponent_is_drawn_from_the_story_first_with_its_dice_ready():
    table, among = alone(), [{"role": "gate captain", "traits": ["Holds the wall"]}]
    table.face_opponent(among=among)
    assert 3 <= table.traits("gate captain")["Holds the wall"] <= table.fighter("gate captain").pool
    table.let_go()
    table.face_opponent(among=among)
    assert table.sheet("gate captain").id not in table.seen.conflict.fighters
    assert len(played_by_oracle(table.state)) == 1


@pytest.mark.parametrize(("face", "dice"), [(2, 5), (3, 7), (4, 7), (5, 9)])
def test_its_best_trait_counts_in_full_and_a_die_judges_each_other(face, dice):
    table = alone()
    table.npc("Senn", sly=4, sword=5)
    table.dice.script(face)
    table.face_opponent(opponent="Senn")
    assert table.fighter("Senn").pool == dice


@pytest.mark.parametrize(
    ("hands", "teeth", "face", "ending"),
    [
        ("611 52", 2, 5, "unresolved"),
        ("611 52", 2, 4, "settled"),
        ("661 532", 3, 6, "unresolved"),
        ("661 532", 3, 5, "settled"),
        ("661 52", 2, 6, "settled"),
    ],
)
def test_it_vetoes_only_cheaply_and_never_puts_itself_out(hands, teeth, face, ending):
    table = duel(hands, teeth)
    table.offer("Moh", text="They scatter.")
    table.dice.script(face)
    table.oracle_turn()
    assert table.state.previous.ending == ending


def test_it_offers_other_terms_when_asked_and_leaves_the_answer_to_the_player():
    table = duel("321 66")
    table.oracle_turn()
    first = table.seen.conflict.exchanges[0].offer.text
    with refused("not_oracles_turn"):
        table.oracle_turn()
    table.ask_for_other("Moh")
    table.oracle_turn()
    assert "Moh" in table.seen.conflict.exchanges[0].offer.text != first


def test_after_a_tie_it_builds_its_pool_again():
    table = duel("321 321", teeth=3)
    assert Screen(table, "Ann").main_move.label == "Draw the oracle’s dice"
    table.oracle_turn()
    assert table.fighter("wolves").pool == 3


def test_whoever_staked_a_life_chooses_its_fate_even_after_changing_sides():
    table = alone(death="may_die")
    table.listed("Senn/Ann", "Senn/Ann")
    table.npc("wolves", teeth=2)
    table.conflict(["Moh", "Senn"], "wolves")
    table.spend_entry("Senn")
    table.stake_life("Senn")
    table.take_side("Senn", beside="wolves")
    table.throw("6 1111 2")
    table.offer("Moh")
    table.accept_offer("Senn")
    table.accept_offer("wolves")
    table.play("Ann", read_command(GAME, Screen(table, "Ann").main_move.filled({})))
    assert "Senn lived." in table.story


def test_it_needs_solo_play_and_a_character():
    with refused("variant_off"):
        Table().face_opponent()
    with refused("no_character"):
        Table(solo=True).face_opponent()


@pytest.mark.parametrize(
    "variant", [*NEGOTIATIONS, {"together": True}, {"written_descriptions": True}], ids=str
)
def test_the_main_move_alone_ends_conflicts_and_none_speaks_for_the_oracle(variant):
    table, opened = alone(**variant), 0
    for _ in range(12):
        screen, theirs = Screen(table, "Ann"), played_by_oracle(table.state)
        assert not any(move.command.get("character") in theirs for move in screen.moves)
        if screen.main_move.command["type"] == "create_character":
            table.hero("Ann", "Ila", duellist=5, proud=2, quick=1)
            continue
        opened += not table.seen.conflict
        table.play("Ann", read_command(GAME, screen.main_move.filled({})))
    assert opened >= 2


def test_the_board_still_says_who_played_the_foe_once_the_conflict_is_over():
    table = duel("211 65")
    table.oracle_turn()
    table.accept_offer("Moh")
    assert [row.player for row in table.board.rows] == ["Ann", "The oracle"]


def test_the_oracle_takes_no_turn_at_a_pool_that_rulings_have_filled():
    table = alone()
    table.npc("wolves", teeth=2)
    table.conflict("Moh", "wolves")
    for _ in range(5):
        table.adjust_dice("wolves", dice=100, reason="A pack")
    assert not next_turn(table.state)


def test_the_oracle_answers_for_all_its_characters_whoever_added_them():
    table = Table(["Ann", "Ben", "Cho"], solo=True)
    table.hero("Ann", "Moh", shaman=3, desert=4, fisher=1)
    table.open_conflict(sides=["Moh"], opponent={"value": 1, "description": "wolves"}, by="Ben")
    table.join_conflict(opponent={"value": 1, "description": "crows"}, beside="wolves", by="Cho")
    table.invoke("Moh", "fisher")
    table.throw("6 1 2")
    table.offer("Moh")
    table.dice.script(1, 1)
    table.oracle_turn(by="Ben")
    assert table.state.previous.ending == "settled"
