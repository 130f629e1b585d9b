"""The conditions inside the rules of a conflict, each of which could be lost unnoticed."""

from inglenook import MarkPresent
from tests.support.fantasy import moh_beats_ila, three_heroes
from tests.support.rules import refused


def hand(table, name):
    return table.state.conflict.throw.hands[table.sheet(name).id]


def running(**settings):
    table = three_heroes(negotiation="running_offers", **settings)
    table.listed("Ila/Ben", "Ila/Ben")
    return moh_beats_ila(table)


def test_nobody_walks_away_from_a_roll(table):
    moh_beats_ila(table)
    with refused("committed"):
        table.let_go(by="Ben")


def test_nobody_leaves_after_spending_or_to_escape_going_out(table):
    table.listed("Moh/Ann")
    table.conflict("Moh", "Ila", "Tam")
    table.spend_entry("Moh")
    table.set_harm("Ila", harm=5)
    for name in ("Moh", "Ila"):
        with refused("committed"):
            table.leave_conflict(name)


def test_only_an_entry_of_that_character_and_that_player_is_spent(table):
    table.listed("Moh/Ben", "Ila/Ann", "Moh/Ann")
    table.conflict("Moh", "Ila")
    for entry in table.seen.the_list[:2]:
        with refused("no_entry_to_spend"):
            table.spend_entry("Moh", entry=entry.id)


def test_harm_that_comes_before_the_roll_takes_a_blocked_trait_out_of_the_pool(table):
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "shaman")
    table.invoke("Moh", "desert")
    table.set_harm("Moh", harm=3)
    assert table.fighter("Moh").pool == 4


def test_after_the_roll_a_pool_no_longer_follows_its_traits(table):
    moh_beats_ila(table).adjust("Moh", "shaman", 2)
    assert table.fighter("Moh").pool == 3


def test_a_player_who_needs_a_moment_or_has_left_neither_rolls_nor_is_awaited(table):
    table.conflict("Moh", "Ila", "Tam")
    table.ready(by="Ann")
    table.ready(by="Ann", ready=False)
    table.ready(by="Ben")
    table.play("Cho", MarkPresent(present=False))
    assert table.seen.conflict.not_ready == (table.seat("Ann"),)
    table.dice.script(6, 5, 4)
    table.roll(by="Ann")
    assert table.seen.conflict.phase == "outcome"


def test_real_dice_are_asked_for_again_when_their_pool_doubles_or_stops_doubling(table):
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "fisher")
    table.ready(faces={"Moh": "65"})
    table.invoke("Ila", "quick")
    table.ready(by="Ben")
    assert table.seen.conflict.not_ready == (table.seat("Ann"),)


def test_real_dice_are_not_used_again_after_a_tie(table):
    table.conflict("Moh", "Ila")
    table.ready(faces={"Moh": "6"})
    table.ready(faces={"Ila": "6"}, by="Ben")
    table.throw("1 2")
    assert table.the_list == ["Moh/Ann"]


def test_a_roll_sets_off_only_the_traits_invoked_and_spreads_only_the_contagious(table):
    table.gain_trait("Moh", name="blade", value=1, kind="corruption")
    table.gain_trait("Ila", name="rot", value=1, kind="corruption")
    table.gain_trait("Ila", name="fisher", value=1, contagious=True)
    table.conflict("Moh", "Ila")
    for trait in ("shaman", "rot", table.sheet("Ila").traits[-1].id):
        table.invoke("Moh", trait)
    table.throw("6666666666 1")
    assert (table.traits("Moh")["blade"], table.loose_ends()) == (1, [])


def test_naming_lists_neither_a_winner_nor_a_loser_twice(table):
    table.npc("a cook", ladle=1)
    table.conflict("a cook", "Moh")
    table.throw("6 1")
    table.name_character("a cook", name="Nell")
    table.name_character("Moh", name="Moh the Unlucky")
    assert table.the_list == ["Moh the Unlucky/Ann"]


def test_an_unowned_loser_stays_with_the_player_under_whom_it_is_listed(table):
    table.npc("Vey", grit=1)
    table.conflict("Moh", "Vey", by="Cho")
    table.throw("6 1")
    table.drop_conflict()
    assert (table.the_list, table.player("Vey")) == (["Vey/Cho"], "Cho")


def test_a_character_whose_player_has_gone_fights_for_an_owner_who_is_here(table):
    table.listed("Ila/Ben", "Ila/Cho")
    table.play("Ben", MarkPresent(present=False))
    table.conflict("Moh", "Ila", "Tam")
    assert (table.player("Ila"), table.player("Tam")) == ("Cho", "Cho")


def test_only_whoever_runs_the_table_sends_an_absent_owners_character_to_fight(table):
    table.listed("Ila/Ben")
    table.play("Ben", MarkPresent(present=False))
    with refused("needs_permission"):
        table.conflict("Tam", "Ila", by="Cho")
    table.conflict("Tam", "Ila")
    assert table.player("Ila") == "Ben"


def test_a_quick_opponent_invokes_at_once_if_its_description_is_written():
    table = three_heroes(written_descriptions=True)
    table.open_conflict(sides=["Moh"], opponent={"value": 3, "how": "It lunges."})
    assert table.fighter("Opponent").pool == 3


def test_running_spends_and_stakes_fall_at_once_and_a_staked_trailer_may_still_die():
    table = running(death="must_die")
    table.dice.script(2, 2)
    table.spend_entry("Ila", entry=table.seen.the_list[1].id)
    assert hand(table, "Ila") == (2, 2, 1)
    table.stake_life("Ila", faces="22")
    assert hand(table, "Ila") == (2, 2, 2, 2, 1)
    table.make_offer("Moh")
    table.accept_offer("Ila")
    assert (table.the_list, table.sheet("Ila").status) == ([], "dead")


def test_a_staked_trailer_who_chooses_life_is_listed_once():
    table = running(death="may_die")
    table.spend_entry("Ila", faces="1")
    table.stake_life("Ila", faces="1")
    table.make_offer("Moh")
    table.accept_offer("Ila")
    with refused("no_fate_to_choose"):
        table.choose_fate("Moh", dies=True)
    table.choose_fate("Ila", dies=False)
    assert table.the_list == ["Ila/Ben"]


def test_a_running_offer_lists_nobody_until_all_accept_and_no_dice_leave_it_standing():
    table = three_heroes(negotiation="running_offers")
    table.conflict("Moh", "Ila", "Tam")
    table.throw("6 2 1")
    table.make_offer("Moh")
    table.accept_offer("Ila")
    table.invoke("Ila", "quick", half=True)
    assert table.the_list == []
    table.accept_offer("Tam")
    assert table.the_list == ["Tam/Cho", "Ila/Ben"]


def test_consent_is_to_one_thing_for_one_character_and_a_stakes_lasts_one_conflict():
    table = three_heroes(death="may_die")
    table.listed("Moh/Ann", "Moh/Ann", "Moh/Ben", "Ila/Ben")
    table.give_consent("Moh", to="respite", by="Ben")
    table.conflict("Moh", "Ila")
    table.give_consent("Moh", to="stake", by="Ben")
    table.let_go()
    table.conflict("Moh", "Ila")
    table.give_consent("Ila", to="stake", by="Ben")
    table.spend_entry("Moh")
    with refused("needs_consent", "Ben"):
        table.stake_life("Moh")
    table.drop_conflict()
    table.take_respite("Moh")


def test_an_answered_exchange_takes_no_new_offer_or_idea():
    table = three_heroes(pairwise=True, negotiation="brainstorm")
    table.conflict("Moh", ["Ila", "Tam"])
    table.throw("6 1 2")
    table.propose(text="A truce")
    chosen = table.propose(grants=[{"character": "Ila", "name": "Sworn"}])
    table.make_offer("Ila", proposal=chosen)
    table.accept_offer("Moh")
    with refused("not_your_turn"):
        table.make_offer("Ila")
    with refused("not_negotiating"):
        table.propose(text="Or not")
    table.make_offer("Tam")
    table.accept_offer("Moh")
    assert table.traits("Ila")["Sworn"] == 1


def test_the_last_word_after_a_tie_rolls_new_dice(table):
    table.conflict("Moh", "Ila")
    table.throw("6 6")
    table.dice.script(6, 1)
    table.ready()
    table.ready(by="Ben")
    assert table.the_list == ["Ila/Ben"]


def test_an_offer_accepted_on_tied_running_dice_lists_no_staked_character():
    table = running(death="may_die")
    table.spend_entry("Ila", entry=table.seen.the_list[1].id, faces="6")
    table.stake_life("Ila", faces="5")
    table.invoke("Moh", "fisher", faces="2")
    table.make_offer("Moh")
    table.accept_offer("Ila")
    table.choose_fate("Ila", dies=False)
    assert table.the_list == []


def test_rolling_again_leaves_an_npc_with_whoever_played_it(table):
    with refused("nothing_unresolved"):
        table.roll_again()
    table.open_conflict(sides=["Moh"], opponent={"value": 1}, by="Cho")
    table.throw("1 65")
    table.make_offer(by="Cho")
    table.veto()
    table.roll_again(by="Ben")
    assert table.player("Opponent") == "Cho"
