"""The together reading at the table, in cases worked out on paper."""

import re

import pytest

from inglenook import Refusal
from inglenook.games.persistent_fantasy.odds.at_table import chances_in_words, pools_being_built
from inglenook.table.library import contents
from tests.support.fantasy import three_heroes
from tests.support.moves import Screen
from tests.support.rules import refused


def two_against_ila(**settings):
    """Moh's 3 dice and Tam's 2 against Ila's 5."""
    table = three_heroes(together=True, **settings)
    table.conflict(["Moh", "Tam"], "Ila")
    table.invoke("Moh", "shaman")
    table.invoke("Tam", "luck")
    table.invoke("Ila", "duellist")
    return table


def winners(table):
    [exchange] = table.seen.conflict.exchanges
    return {table.state.label(id): count for id, count in exchange.winners.items()}


def fates(table):
    [reading] = table.seen.conflict.readings
    marks = {"cancelled": "x", "scored": "!", "": ""}
    return {h.name: " ".join(f"{d.face}{marks[d.fate]}" for d in h.dice) for h in reading.hands}


def test_one_opposing_die_cancels_only_one_of_the_allies_dice():
    """By the core rule Ila's 6 would cancel both, and her 5 would win."""
    table = two_against_ila()
    table.throw("621 63 65221")
    assert winners(table) == {"Moh": 1, "Tam": 1}
    assert fates(table) == {"Moh": "6! 2x 1x", "Tam": "6x 3", "Ila": "6x 5 2x 2 1x"}
    assert table.the_list == ["Ila/Ben"]
    assert "Moh and Tam won together with 1 success." in table.story
    [reading] = table.seen.conflict.readings
    assert reading.headline == "Moh and Tam won with 1 success"
    assert reading.matches[0].text == "Moh's side and Ila each dropped 1 die."
    assert reading.why.startswith("Moh and Tam rolled as one pool. The highest die left is a 6.")


def test_either_winner_may_offer_and_a_veto_costs_the_sides_successes():
    table = two_against_ila()
    table.throw("651 54 33221")
    assert winners(table) == {"Moh": 4, "Tam": 4}
    table.offer("Tam", ("Ila", "humbled"))
    assert table.seen.conflict.exchanges[0].offer.grants == "humbled 4 for Ila"
    table.veto("Ila")
    assert table.sheet("Ila").harm == 4


def test_both_allies_lose_and_only_the_one_who_vetoes_is_harmed():
    table = two_against_ila()
    table.throw("541 32 66541")
    assert winners(table) == {"Ila": 2}
    assert table.the_list == ["Moh/Ann", "Tam/Cho"]
    table.offer("Ila")
    table.accept_offer("Moh")
    table.veto("Tam")
    assert [table.sheet(name).harm for name in ("Moh", "Tam")] == [0, 2]


def test_the_side_that_fared_worst_is_listed_first():
    table = three_heroes(together=True)
    table.npc("Wolf", teeth=2)
    table.conflict("Wolf", ["Moh", "Tam"], "Ila")
    table.dice.script(5, 4, 6)
    table.roll(anyway=True)
    assert table.the_list == ["Moh/Ann", "Tam/Cho", "Wolf/Ann"]


@pytest.mark.parametrize(
    ("invoked", "rolls"),
    [
        ({"Moh": "shaman", "Ila": "proud"}, [3, 0, 2]),
        ({"Tam": "luck"}, [0, 4, 1]),
        ({"Ila": "proud"}, [1, 0, 4]),
        ({}, [1, 0, 1]),
    ],
)
def test_the_empty_pool_rule_looks_at_a_sides_pool(invoked, rolls):
    table = three_heroes(together=True)
    table.conflict(["Moh", "Tam"], "Ila")
    for character, trait in invoked.items():
        table.invoke(character, trait)
    table.roll(anyway=True)
    throw = table.state.fight.throw
    assert [len(hand) for hand in throw.hands.values()] == rolls
    assert throw.doubled == (rolls != [3, 0, 2])
    assert not throw.real


def test_alliances_that_form_no_sides_are_refused_by_name():
    table = three_heroes(together=True)
    table.npc("Wolf", teeth=2)
    with pytest.raises(Refusal, match="Tam would be allied with both Moh and Ila, who are opposed"):
        table.conflict(["Moh", "Tam"], ["Tam", "Ila"], "Wolf")
    table.conflict(["Moh", "Tam"], ["Ila", "Wolf"])
    with refused("no_sides"):
        table.set_stance("Tam", other="Ila", allied=True)


def test_it_and_the_pairwise_reading_are_one_choice():
    table = three_heroes(pairwise=True)
    with refused("settings_clash"):
        table.change_settings(together=True, pairwise=True)
    for name in ("together", "pairwise", "pairwise"):
        table.change_settings(**{name: True})
        assert table.state.settings.reading.name == name


def test_a_character_changes_sides_whole_by_the_move_that_is_offered():
    table = three_heroes(together=True)
    table.npc("Wolf", teeth=2)
    table.conflict(["Moh", "Tam"], ["Ila", "Wolf"])
    moves = {move.label: move for move in Screen(table, "Cho").rare_moves}
    assert moves["Have Tam side with Ila"].command["type"] == "take_side"
    table.take_side("Tam", beside="Ila")
    assert table.seen.conflict.title == "Moh against Tam, Ila and Wolf"
    with refused("no_opponent"):
        table.take_side("Moh", beside="Ila")
    table.take_side("Wolf")
    assert table.seen.conflict.title == "Moh against Tam and Ila against Wolf"


def test_real_dice_are_typed_by_each_ally_who_has_any():
    table = three_heroes(together=True)
    table.conflict(["Moh", "Tam"], "Ila")
    table.invoke("Moh", "shaman")
    table.invoke("Ila", "proud")
    ready = Screen(table, "Cho").main_move
    assert (ready.fields, ready.confirm) == ((), "")
    table.ready(by="Cho")
    table.ready(faces={"Moh": [6, 5, 1]})
    table.ready(faces={"Ila": [5, 4]}, by="Ben")
    assert winners(table) == {"Moh": 1, "Tam": 1}
    assert fates(table) == {"Moh": "6! 5x 1", "Tam": "", "Ila": "5x 4"}
    assert "Tam rolled" not in table.story


def test_all_of_a_side_without_dice_are_warned():
    table = three_heroes(together=True)
    table.conflict(["Moh", "Tam"], "Ila")
    assert "No dice for Tam: an empty pool gets one" in Screen(table, "Cho").main_move.confirm


@pytest.mark.parametrize("negotiation", ["loser_proposes", "brainstorm"])
def test_either_winner_may_refuse_a_losers_offer(negotiation):
    table = two_against_ila(negotiation=negotiation)
    table.throw("321 65 43321")
    table.offer("Ila")
    table.veto("Moh")
    assert table.sheet("Ila").harm == 2


def test_under_running_offers_an_allys_new_dice_join_the_sides():
    table = three_heroes(together=True, negotiation="running_offers")
    table.conflict(["Moh", "Tam"], "Ila")
    table.invoke("Moh", "fisher")
    table.invoke("Ila", "proud")
    table.roll(anyway=True, faces={"Moh": [5], "Ila": [6, 2]})
    assert winners(table) == {"Ila": 1}
    table.invoke("Tam", "luck", faces=[6, 3])
    assert winners(table) == {"Moh": 2, "Tam": 2}
    table.offer("Tam")
    table.accept_offer("Moh")
    table.accept_offer("Ila")
    assert table.the_list == ["Ila/Ben"]


def test_a_chat_is_told_one_chance_for_a_side():
    table = two_against_ila()
    chances = list(chances_in_words(pools_being_built(table.state, contents(table)[0].players())))
    assert chances[0] == "Too close to call."
    assert re.fullmatch(r"Moh's side (\d+)% · Ila \1% · a tie \d+%", chances[1])


def dice_of(table):
    return {row.name: [die.face for die in row.dice] for row in table.board.rows}


def test_the_board_shows_each_allys_own_dice():
    table = three_heroes(together=True)
    table.conflict(["Moh", "Tam"], "Ila")
    table.roll(anyway=True, faces={"Moh": [6], "Ila": [2]})
    assert dice_of(table) == {"Moh": [6], "Tam": [], "Ila": [2]}
    assert table.board.verdict == "Moh and Tam won with 1 success"


def test_the_board_shows_no_dice_for_an_ally_who_joined_after_a_tie_that_was_let_go():
    table = three_heroes(together=True, death="may_die")
    table.listed("Moh/Ann", "Moh/Ann")
    table.conflict("Moh", "Ila")
    table.spend_entry("Moh", entry=table.state.the_list[1].id)
    table.stake_life("Moh")
    table.invoke("Ila", "proud")
    table.throw("21 21")
    table.join_conflict("Tam", beside="Moh")
    table.let_go()
    assert dice_of(table)["Tam"] == []
