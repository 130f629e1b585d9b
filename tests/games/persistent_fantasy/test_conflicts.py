from inglenook.campaign.sessions import MarkPresent
from tests.support.fantasy import Table, moh_beats_ila
from tests.support.rules import refused


def test_one_conflict_is_open_at_a_time_and_it_holds_up_the_sessions_end(table):
    table.conflict("Moh", "Ila")
    with refused("conflict_open"):
        table.conflict("Tam", "Ila")
    with refused("conflict_open", "drop it"):
        table.end_session()


def test_everyone_needs_an_opponent(table):
    with refused("no_opponent", "Ila"):
        table.conflict(["Moh", "Ila"], ["Ila", "Tam"])
    with refused("wrong_number_of_characters"):
        table.conflict("Moh")


def test_characters_and_sides_change_until_the_roll_and_alliances_need_not_chain(table):
    table.conflict("Moh", "Ila")
    table.join_conflict("Tam", beside="Moh")
    table.join_conflict(opponent={"value": 4})
    assert table.seen.conflict.title == "Moh and Tam against Ila against Opponent"
    assert table.fighter("Opponent").pool == 4
    table.set_stance("Tam", other="Ila", allied=True)
    assert table.fighter("Tam").opponents == (table.sheet("Opponent").id,)
    assert table.sheet("Ila").id in table.fighter("Moh").opponents
    table.set_sides(sides=[["Moh", "Ila", "Tam"]])
    table.leave_conflict("Ila")
    assert table.seen.conflict.title == "Moh and Tam against Opponent"


def test_an_npc_is_listed_under_whoever_it_was_handed_to(table):
    table.npc("Senn", spears=1)
    table.conflict("Moh", "Senn", by="Ben")
    assert table.player("Senn") == "Ben"
    table.hand_over("Senn", to="Cho", by="Ben")
    table.throw("6 1")
    assert table.the_list == ["Senn/Cho"]


def test_all_but_the_winners_are_listed_at_once_worst_first(table):
    table.npc("Oss", grit=1)
    table.npc("Wren", grit=1)
    table.conflict(["Moh", "Ila", "Tam", "Oss"], "Wren")
    for name, trait in [("Moh", "fisher"), ("Ila", "proud"), ("Tam", "quick")]:
        table.invoke(name, trait)
    table.invoke("Oss", "grit")
    table.invoke("Wren", "grit")
    table.throw("6 41 4 4 3")
    assert table.the_list == ["Wren/Ann", "Tam/Cho", "Oss/Ann", "Ila/Ben"]


def test_an_unnamed_loser_is_listed_only_if_named_before_the_close(table):
    table.npc("a guard")
    table.npc("a cook")
    table.conflict("Moh", ["a guard", "a cook"])
    table.throw("6 1 2")
    assert table.the_list == []
    table.name_character("a guard", name="Hob")
    table.offer("Moh")
    table.accept_offer()
    table.name_character("a cook", name="Nell")
    assert table.the_list == ["Hob/Ann"]


def test_after_a_tie_pools_start_from_nothing_and_a_new_spend_is_allowed(table):
    table.listed("Moh/Ann", "Moh/Ann")
    table.conflict("Moh", "Ila")
    table.spend_entry("Moh")
    with refused("committed"):
        table.let_go()
    table.invoke("Ila", "quick")
    table.throw("6 6")
    assert (table.fighter("Moh").pool, table.fighter("Ila").pool) == (0, 0)
    assert table.the_list == ["Moh/Ann"]
    table.spend_entry("Moh")
    table.invoke("Ila", "duellist", half=True)
    table.invoke("Ila", "quick")
    table.throw("321 321")
    table.let_go(by="Cho")
    assert (table.seen.conflict, table.the_list) == (None, [])


def test_an_offer_takes_effect_when_all_accept_and_revising_it_clears_acceptances(table):
    table.conflict("Moh", "Ila", "Tam")
    table.invoke("Moh", "fisher")
    table.throw("65 1 2")
    with refused("not_your_turn", "Moh"):
        table.offer("Ila")
    first = table.offer("Moh")
    table.accept_offer(by="Ben")
    table.ask_for_other(text="Spare me.", by="Cho")
    assert table.seen.prompt.waiting_for == (table.seat("Ann"),)
    table.offer("Moh", ("Ila", "Trusts Moh"), ("Tam", "luck", 0), ("Tam", "ROADS", 5))
    with refused("offer_changed"):
        table.accept_offer(offer=first, by="Cho")
    table.accept_offer(by="Cho")
    assert "Trusts Moh" not in table.traits("Ila")
    table.accept_offer(by="Ben")
    assert table.traits("Ila")["Trusts Moh"] == 2
    assert table.traits("Tam") == {"haggler": 4, "roads": 5}
    assert table.seen.conflict is None


def test_a_veto_costs_the_offering_winners_successes_and_the_listing_stands(table):
    table.conflict(["Moh", "Tam"], "Ila")
    for name, trait in [("Moh", "shaman"), ("Tam", "luck"), ("Ila", "quick")]:
        table.invoke(name, trait)
    table.throw("654 61 2")
    table.offer("Tam", ("Ila", "Shamed"))
    table.veto(by="Ben")
    assert (table.sheet("Ila").harm, table.the_list) == (1, ["Ila/Ben"])
    assert "Shamed" not in table.traits("Ila")
    table.roll_again(by="Cho")
    assert table.seen.conflict.title == "Moh and Tam against Ila"


def test_harm_stacks_puts_a_character_out_and_clears_between_sessions(table):
    table.change_trait("Ila", "duellist", value=4)
    moh_beats_ila(table).offer("Moh")
    table.veto("Ila")
    table.roll_again()
    table.invoke("Moh", "fisher")
    table.throw("66 1")
    table.offer("Moh")
    table.veto("Ila")
    assert (table.sheet("Ila").harm, table.sheet("Ila").status) == (4, "out")
    table.adjust("Ila", "duellist", 3)
    assert table.sheet("Ila").status == "out"
    assert table.move("Ann", "Roll again") is None
    table.next_session()
    assert (table.sheet("Ila").harm, table.cast) == (0, ["Ila/Ben"])


def test_lowering_a_trait_to_the_harm_puts_one_out_at_once_or_at_the_conflicts_close(table):
    table.set_harm("Tam", harm=3)
    table.adjust("Tam", "haggler", -1)
    assert table.sheet("Tam").status == "out"
    table.set_harm("Moh", harm=3)
    table.conflict("Moh", "Ila")
    table.adjust("Moh", "desert", -1)
    table.adjust("Moh", "desert", 1)
    assert table.sheet("Moh").status == "in play"
    table.let_go()
    assert table.sheet("Moh").status == "out"


def test_an_npc_without_traits_is_out_at_its_first_harm(table):
    table.npc("a door")
    table.conflict("Moh", "a door")
    table.throw("6 1")
    assert table.sheet("a door").status == "in play"
    table.offer("Moh")
    table.veto("a door")
    assert table.sheet("a door").status == "out"


def test_the_roll_is_shown_face_by_face_with_the_reason(table):
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "desert")
    table.invoke("Ila", "desert")
    table.throw("6552 6421")
    [reading] = table.seen.conflict.readings
    assert [die.fate for die in reading.hands[0].dice] == [
        "cancelled",
        "scored",
        "scored",
        "cancelled",
    ]
    assert [match.face for match in reading.matches] == [6, 2]
    assert reading.verdict == "Moh wins with 2 successes"
    assert "2 dice above the best opposing die, a 4" in reading.why


def test_a_villain_stays_with_whoever_played_it_last_tonight(table):
    table.npc("Senn", crown=3)
    table.npc("wolves", teeth=2)
    table.conflict("Ila", "Senn", by="Cho")
    table.let_go()
    table.conflict("Tam", "wolves", by="Cho")
    assert table.move("Cho", "Hand wolves to Ann")
    table.let_go()
    table.conflict("Moh", "Senn", by="Ann")
    assert table.fighter("Senn").player == table.seat("Cho")
    assert table.move("Cho", "Hand Senn") is None
    table.let_go()

    table.play("Cho", MarkPresent(present=False))
    table.conflict("Moh", "Senn", by="Ben")
    assert table.fighter("Senn").player == table.seat("Ben")


def test_a_gm_who_adds_a_villain_plays_it_whoever_did_before():
    table = Table(gms=["Cho"])
    table.hero("Ann", "Moh", shaman=3, desert=4, fisher=1)
    table.npc("Senn", crown=3)
    for adder, player in [("Ann", "Ann"), ("Cho", "Cho"), ("Ann", "Cho")]:
        table.conflict("Moh", "Senn", by=adder)
        assert table.fighter("Senn").player == table.seat(player)
        table.let_go()


def test_a_very_long_name_is_cut_short_where_it_would_crowd_out_the_others(table):
    name = "Ottoline, Thrice Drowned Margravine of the Seven Salt Marshes"
    table.npc(name, crown=3)
    table.conflict("Moh", name)
    assert table.seen.conflict.title == "Moh against Ottoline, Thrice Drowned Margravine of…Marshes"
    assert table.fighter(name).name == name


def test_an_answerer_is_told_when_a_veto_would_put_them_out(table):
    moh_beats_ila(table)
    table.offer("Moh")
    for harm, question in [(2, ""), (3, "That much harm puts Ila out for the session. Go on?")]:
        table.set_harm("Ila", harm=harm)
        assert table.move("Ben", "Veto: take 2 harm").confirm == question
