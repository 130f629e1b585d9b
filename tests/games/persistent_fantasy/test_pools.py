import pytest

from inglenook.campaign.sessions import MarkAway, MarkPresent
from tests.support.fantasy import three_heroes
from tests.support.rules import refused


@pytest.fixture
def duel(table):
    table.conflict("Moh", "Ila")
    return table


def test_a_trait_gives_its_value_or_half_rounded_down_for_each(duel):
    duel.invoke("Moh", "desert")
    duel.invoke("Moh", "shaman", half=True)
    duel.invoke("Moh", "fisher", half=True)
    assert duel.fighter("Moh").pool == 5


def test_a_character_invokes_a_trait_once_but_several_may_invoke_it(duel):
    duel.invoke("Moh", "proud")
    duel.invoke("Ila", "proud")
    with refused("already_invoked"):
        duel.invoke("Moh", "proud")
    assert "Moh exploited Ila's proud 2" in duel.story


def test_until_the_roll_an_invocation_can_be_switched_or_withdrawn(duel):
    duel.invoke("Moh", "desert")
    duel.invoke("Moh", "desert", half=True)
    duel.invoke("Ila", "quick")
    duel.invoke("Ila", "proud")
    duel.withdraw("Ila", "proud")
    duel.throw("65 1")
    with refused("already_rolled"):
        duel.withdraw("Moh", "desert")
    with refused("already_rolled"):
        duel.join_conflict("Tam")


def test_pools_follow_traits_that_change_mid_conflict(duel):
    duel.invoke("Moh", "desert")
    duel.invoke("Moh", "fisher")
    duel.adjust("Moh", "desert", 2)
    duel.adjust("Moh", "fisher", -1)
    assert duel.fighter("Moh").pool == 6


def test_ones_own_harm_blocks_any_trait_at_or_below_it_judged_at_full_value(duel):
    duel.set_harm("Moh", harm=3)
    for trait in ("shaman", "proud"):
        with refused("trait_blocked_by_harm", "Harm 3 blocks"):
            duel.invoke("Moh", trait)
    duel.invoke("Moh", "desert", half=True)
    duel.invoke("Ila", "shaman")
    assert (duel.fighter("Moh").pool, duel.fighter("Ila").pool) == (2, 3)


def test_a_characters_decisions_are_its_players(duel):
    with refused("not_yours", "Ann"):
        duel.invoke("Moh", "shaman", by="Ben")


def test_a_setting_demands_written_descriptions():
    table = three_heroes(written_descriptions=True)
    table.conflict("Moh", "Ila")
    with refused("needs_description"):
        table.invoke("Moh", "shaman")
    table.invoke("Moh", "shaman", how="He asks the sand.")
    assert "He asks the sand." in table.story


def test_the_suggested_turn_goes_to_whoever_has_said_least(duel):
    duel.invoke("Moh", "shaman")
    assert duel.board.facts[0].text == "Next to add a detail: Ila."


@pytest.mark.parametrize(
    ("entries", "dice", "left"),
    [
        ("Moh/Ann", 3, ""),
        ("Moh/Ann Tam/Cho", 3, "Tam/Cho"),
        ("Tam/Cho Moh/Ann", 1, "Tam/Cho"),
        ("Moh/Ann Moh/Ann Tam/Cho Moh/Ann Moh/Ann", 2, "Moh/Ann Moh/Ann Tam/Cho Moh/Ann"),
        ("Tam/Cho Moh/Ann Ila/Ben Moh/Ann", 2, "Tam/Cho Ila/Ben Moh/Ann"),
    ],
)
def test_an_entry_gives_three_one_or_two_and_the_lowest_two_is_the_default(
    duel, entries, dice, left
):
    duel.listed(*entries.split())
    duel.spend_entry("Moh")
    assert (duel.fighter("Moh").pool, duel.the_list) == (dice, left.split())


def test_one_entry_is_spent_once_and_only_by_its_own_player(duel):
    duel.listed("Moh/Ann", "Ila/Cho", "Moh/Ann", "Tam/Cho")
    with refused("no_entry_to_spend", "under Ben"):
        duel.spend_entry("Ila")
    duel.spend_entry("Moh", entry=duel.seen.the_list[0].id)
    assert duel.fighter("Moh").pool == 3
    with refused("already_spent"):
        duel.spend_entry("Moh")


def test_worth_is_judged_at_the_moment_of_spending(duel):
    duel.listed("Moh/Ann", "Ila/Ben")
    duel.spend_entry("Moh")
    with refused("worth_changed", "now worth 3 dice"):
        duel.spend_entry("Ila", worth=1)


def test_an_away_seats_entries_are_neither_top_nor_bottom(table):
    table.listed("Tam/Cho", "Moh/Ann", "Ila/Ben", "Tam/Cho")
    table.play("Cho", MarkPresent(present=False))
    table.play("Ann", MarkAway(seat=table.seat("Cho")))
    assert [entry.dice for entry in table.seen.the_list] == [2, 3, 1, 2]


def test_an_empty_pool_rolls_one_die_and_even_allies_double(table):
    table.conflict(["Moh", "Tam"], "Ila")
    table.invoke("Tam", "luck")
    table.invoke("Ila", "quick")
    table.throw("6 5432 11")
    assert "the others doubled" in table.seen.conflict.readings[0].why


def test_no_pool_passes_the_limit(table):
    table.npc("Titan", **dict.fromkeys("abcdef", 100))
    table.conflict("Titan", "Ila")
    for trait in "abcde":
        table.invoke("Titan", trait)
    with refused("pool_too_big"):
        table.invoke("Titan", "f")


def test_the_last_to_be_ready_rolls_and_changing_a_pool_takes_the_word_back(duel):
    duel.ready(by="Ben")
    duel.invoke("Ila", "quick", by="Ben")
    duel.invoke("Moh", "shaman")
    duel.ready()
    assert duel.seen.prompt.waiting_for == (duel.seat("Ben"),)
    duel.ready(by="Ben")
    assert duel.seen.conflict.readings


def test_anyone_may_roll_sooner_after_a_warning(duel):
    duel.ready()
    with refused("not_ready", "Ben"):
        duel.roll(by="Cho")
    duel.roll(anyway=True, by="Cho")
    assert duel.seen.conflict.readings


def test_real_dice_mix_with_rolled_ones_and_are_marked(duel):
    duel.invoke("Moh", "fisher")
    duel.invoke("Ila", "proud")
    with refused("wrong_number_of_dice", "Ila: This roll needs 2 dice"):
        duel.ready(faces={"Ila": "6"}, by="Ben")
    with refused("not_yours"):
        duel.roll(faces={"Moh": "1"}, by="Ben")
    duel.ready(faces={"Ila": "65"}, by="Ben")
    duel.dice.script(3)
    duel.ready()
    assert "Moh rolled 3.\nIla rolled 6 and 5, on real dice." in duel.story


def test_real_dice_that_no_longer_fit_are_asked_for_again(duel):
    duel.invoke("Ila", "quick")
    duel.ready(faces={"Ila": "6 5"}, by="Ben")
    duel.invoke("Moh", "fisher")
    duel.ready()
    assert duel.seen.prompt.waiting_for == (duel.seat("Ben"),)


def test_a_change_of_die_applies_from_the_next_conflict(duel):
    duel.change_settings(sides=20)
    with refused("no_such_face"):
        duel.roll(anyway=True, faces={"Moh": "9"})
    duel.let_go()
    duel.conflict("Moh", "Ila")
    duel.roll(anyway=True, faces={"Moh": "19"})
    assert "Moh rolled 19" in duel.story
