"""What each seat is offered: the right button, and the right number of real dice."""

from inglenook.core.moves import placed
from tests.support.fantasy import three_heroes
from tests.support.moves import Screen
from tests.support.rules import refused


def test_the_first_to_enter_dice_is_asked_for_their_own_pool_and_not_for_double():
    table = three_heroes()
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "desert")
    assert [field.dice for field in Screen(table, "Ann").main_move.fields] == [4]
    with refused("wrong_number_of_dice"):
        table.ready(faces={"Moh": "65"})
    table.ready(faces={"Moh": "6531"})
    assert table.seen.conflict.not_ready == (table.seat("Ben"),)
    table.invoke("Ila", "proud")
    table.ready(by="Ben", faces={"Ila": "42"})
    assert "Moh rolled 6, 5, 3 and 1, on real dice." in table.story


def test_real_dice_are_asked_for_again_if_the_other_pool_stays_empty():
    table = three_heroes()
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "desert")
    table.ready(faces={"Moh": "6531"})
    table.ready(by="Ben")
    [field] = Screen(table, "Ann").main_move.fields
    assert (field.dice, field.hint) == (8, "Doubled, since another pool is empty.")


def test_a_hand_is_marked_as_real_only_while_all_its_dice_are():
    table = three_heroes(negotiation="running_offers")
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "fisher")
    table.invoke("Ila", "quick")
    table.roll(anyway=True, faces={"Moh": [2]})
    table.invoke("Moh", "shaman", faces="654")
    table.invoke("Ila", "proud", faces="11")
    assert table.state.fight.throw.real == (table.sheet("Moh").id,)
    table.invoke("Moh", "desert")
    assert table.state.fight.throw.real == ()


def test_an_offer_stays_on_the_main_button_when_another_pair_wants_an_answer():
    table = three_heroes(pairwise=True)
    table.conflict(["Moh", "Tam"], "Ila")
    for name, trait in (("Moh", "fisher"), ("Tam", "luck"), ("Ila", "quick")):
        table.invoke(name, trait)
    table.throw("6 21 4")
    writing = Screen(table, "Ben").main_move
    table.offer("Moh", text="She kneels.")
    assert Screen(table, "Ben").main_move == writing
    assert (writing.short, writing.hint) == ("Offer as Ila", "Ila beat Tam with 1 success.")


def test_a_bystanders_moves_do_not_change_when_another_invokes():
    table = three_heroes()
    table.conflict("Moh", "Ila")
    before = [Screen(table, player).moves for player in ("Ben", "Cho")]
    table.invoke("Moh", "desert")
    assert [Screen(table, player).moves for player in ("Ben", "Cho")] == before
    assert before[1] == ()


def test_consent_to_a_groups_respite_names_everyone_who_leaves():
    table = three_heroes()
    table.gain_trait("Moh", name="Trusts Ila", value=2)
    table.gain_trait("Tam", name="Trusts Ila", value=2)
    table.listed("Moh/Ann", "Ila/Ben", "Tam/Cho")
    table.group("Moh/Ann", "Ila/Ben", "Tam/Cho")
    table.give_consent("Moh", to="respite")
    [consent] = placed(Screen(table, "Ben").moves, "loose end")
    assert consent.label == "Agree to a respite for Moh, Ila and Tam"
    assert "Moh, Ila and Tam would leave play" in consent.hint
