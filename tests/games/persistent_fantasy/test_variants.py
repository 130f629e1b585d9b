import pytest

from tests.support.fantasy import Table, moh_beats_ila, three_heroes
from tests.support.rules import refused


def staked(death):
    """Ila has spent her top entry, and staked the other two."""
    table = three_heroes(death=death)
    table.listed("Ila/Ben", "Ila/Ben", "Ila/Cho")
    table.conflict("Moh", "Ila")
    with refused("spend_first"):
        table.stake_life("Ila")
    table.spend_entry("Ila", entry=table.seen.the_list[0].id)
    with refused("needs_consent", "Cho"):
        table.stake_life("Ila")
    table.give_consent("Ila", to="stake", by="Cho")
    table.stake_life("Ila", by="Ben")
    table.invoke("Moh", "fisher")
    return table


def test_a_life_can_be_staked_only_under_a_death_variant(table):
    table.listed("Ila/Ben", "Ila/Ben")
    table.conflict("Moh", "Ila")
    table.spend_entry("Ila")
    with refused("variant_off"):
        table.stake_life("Ila")


@pytest.mark.parametrize("dies", [True, False])
def test_may_die_gives_a_die_an_entry_and_the_choice_and_the_listing_wait_for_the_close(dies):
    table = staked("may_die")
    table.throw("6 11111")
    with refused("no_fate_to_choose"):
        table.choose_fate("Ila", dies=dies)
    table.offer("Moh")
    table.veto("Ila")
    assert (table.seen.conflict.phase, table.the_list) == ("fates", [])
    table.choose_fate("Ila", dies=dies, by="Ben")
    assert table.sheet("Ila").status == ("dead" if dies else "in play")
    assert table.the_list == ([] if dies else ["Ila/Ben"])


def test_must_die_gives_two_dice_an_entry_and_kills_even_a_winner():
    table = staked("must_die")
    table.throw("1 6666666")
    table.offer("Ila")
    table.accept_offer("Moh")
    assert table.sheet("Ila").status == "dead"


def test_the_stake_and_its_dice_carry_over_a_tie_even_one_that_is_let_go():
    table = staked("must_die")
    table.invoke("Moh", "desert")
    table.invoke("Moh", "proud")
    table.throw("6543211 6543211")
    assert table.fighter("Ila").pool == 4
    with refused("committed"):
        table.leave_conflict("Ila")
    table.let_go()
    assert table.sheet("Ila").status == "dead"


def test_a_ruling_cancels_a_stake():
    table = staked("must_die")
    table.drop_conflict(restore_list=True)
    assert table.sheet("Ila").status == "in play"
    assert table.the_list == ["Ila/Ben", "Ila/Ben", "Ila/Cho"]


def test_the_loser_proposes_and_a_winner_accepts():
    table = moh_beats_ila(three_heroes(negotiation="loser_proposes"))
    with refused("not_your_turn"):
        table.offer("Moh")
    table.offer("Ila", ("Ila", "Limp"))
    table.accept_offer("Moh")
    assert table.traits("Ila")["Limp"] == 2


def test_or_the_winner_deals_the_proposer_harm():
    table = moh_beats_ila(three_heroes(negotiation="loser_proposes"))
    with refused("variant_off"):
        table.propose(text="She flees.")
    table.offer("Ila")
    table.veto("Moh")
    assert (table.sheet("Ila").harm, table.sheet("Moh").harm) == (2, 0)
    assert table.state.previous.ending == "unresolved"


def test_in_a_brainstorm_anyone_posts_and_a_loser_puts_one_forward():
    table = moh_beats_ila(three_heroes(negotiation="brainstorm"))
    idea = table.propose(
        text="She kneels.", grants=[{"character": "Ila", "name": "Sworn"}], by="Cho"
    )
    table.make_offer(proposal=idea, by="Ben")
    table.accept_offer()
    assert table.board.facts == (("Settled", "She kneels.\nSworn 2 for Ila."),)


def running(hands="6 1", **settings):
    table = three_heroes(negotiation="running_offers", **settings)
    table.conflict("Moh", "Ila")
    table.throw(hands)
    return table


def test_later_dice_fall_as_they_are_added_and_void_the_offer():
    table = running()
    offer = table.offer("Moh")
    with refused("still_running"):
        table.veto("Ila")
    table.invoke("Ila", "proud", faces="6 5")
    assert table.seen.conflict.readings[0].verdict == "Ila leads with 2 successes"
    assert table.the_list == []
    with refused("offer_changed"):
        table.accept_offer("Ila", offer=offer)
    with refused("already_invoked"):
        table.invoke("Ila", "proud", half=True)


@pytest.mark.parametrize(("hands", "listed"), [("6 1", ["Ila/Ben"]), ("3 3", [])])
def test_an_accepted_running_offer_harms_nobody_and_lists_whoever_trailed(hands, listed):
    table = running(hands)
    table.offer("Ila")
    table.accept_offer("Moh")
    assert (table.seen.conflict, table.the_list, table.sheet("Ila").harm) == (None, listed, 0)


@pytest.mark.parametrize(
    ("who", "may", "may_not"), [("leader", "Moh", "Ila"), ("trailing", "Ila", "Moh")]
)
def test_a_setting_says_who_makes_running_offers(who, may, may_not):
    table = running(running_offerer=who)
    with refused("not_your_turn"):
        table.offer(may_not)
    assert table.offer(may)


def test_when_all_have_passed_since_the_last_die_it_resolves_as_usual():
    table = running()
    table.gain_trait("Ila", name="blade", value=1, kind="corruption")
    table.ready()
    table.invoke("Ila", "blade", faces="2")
    table.ready(by="Ben")
    assert table.seen.conflict.phase == "running"
    table.ready()
    assert (table.the_list, table.traits("Ila")["blade"]) == (["Ila/Ben"], 2)
    table.offer("Moh")
    table.veto("Ila")
    assert table.sheet("Ila").harm == 1


def test_running_offers_and_the_pairwise_reading_exclude_each_other():
    with refused("settings_clash"):
        Table(pairwise=True).change_settings(negotiation="running_offers")


def dragon(hands, **settings):
    """Three heroes with two dice each, against a dragon with two."""
    table = three_heroes(pairwise=True, **settings)
    table.npc("Dragon", fire=2, scales=6)
    table.conflict(["Moh", "Ila", "Tam"], "Dragon")
    for name in ("Moh", "Ila", "Tam", "Dragon"):
        table.invoke(name, "fire")
    table.throw(hands)
    return table


def exchanges(table):
    name = {id: fighter.name for id, fighter in table.seen.conflict.fighters.items()}
    return [
        (name[winner], name[exchange.losers[0]], successes)
        for exchange in table.seen.conflict.exchanges
        for winner, successes in exchange.winners.items()
    ]


def test_pairwise_nobody_is_listed_unless_an_opponent_beat_them_and_tied_pairs_lapse():
    table = dragon("51 43 21 43")
    assert table.the_list == ["Tam/Cho", "Dragon/Ann"]
    assert exchanges(table) == [("Dragon", "Tam", 2), ("Moh", "Dragon", 1)]


@pytest.mark.parametrize(
    ("hands", "victor"), [("61 55 54 32", "Ila"), ("54 55 55 32", "Ila"), ("55 64 55 32", "Ila")]
)
def test_a_loser_faces_most_successes_then_the_stronger_hand_then_the_first_to_join(hands, victor):
    assert exchanges(dragon(hands)) == [(victor, "Dragon", 2)]


def test_if_every_pair_ties_it_is_an_ordinary_tie():
    assert dragon("43 43 43 43").seen.conflict.phase == "pools"


def test_an_exchange_touches_only_its_two_and_all_apply_together():
    table = dragon("21 31 41 65")
    with refused("which_exchange"):
        table.offer("Dragon")
    with refused("outside_exchange"):
        table.offer("Dragon", ("Tam", "Burnt"), exchange=0)
    for place, name in enumerate(["Moh", "Ila", "Tam"]):
        table.offer("Dragon", (name, "Burnt"), exchange=place)
    table.veto("Moh")
    table.accept_offer("Ila")
    assert (table.sheet("Moh").harm, "Burnt" in table.traits("Ila")) == (0, False)
    table.accept_offer("Tam")
    assert (table.sheet("Moh").harm, "Burnt" in table.traits("Moh")) == (2, False)
    assert table.traits("Ila")["Burnt"] == table.traits("Tam")["Burnt"] == 2


def test_losers_propose_within_each_exchange():
    table = dragon("21 31 65 65", negotiation="loser_proposes")
    mohs, ilas = table.offer("Moh"), table.offer("Ila")
    table.veto("Dragon", offer=ilas)
    table.accept_offer("Dragon", offer=mohs)
    assert (table.sheet("Moh").harm, table.sheet("Ila").harm) == (0, 2)
