import pytest

from inglenook import Refusal
from tests.support.fantasy import Table, moh_beats_ila
from tests.support.rules import refused


@pytest.mark.parametrize(
    ("traits", "code"),
    [
        ({"a": 1, "b": 2}, "three_traits"),
        ({"a": 1, "b": 2, "c": 3, "d": 4}, "three_traits"),
        ({"a": 7, "b": 2, "c": 3}, "trait_too_high"),
        ({"a": 6, "b": 6, "c": 3}, "one_legendary"),
        ({"a": 1, "A": 2, "c": 3}, "trait_repeated"),
    ],
)
def test_a_new_character_has_three_traits_up_to_one_six(traits, code):
    with refused(code):
        Table().hero("Ben", "Ila", **traits)


def test_a_repeated_trait_is_the_field_at_fault():
    with pytest.raises(Refusal) as caught:
        Table().hero("Ben", "Ila", a=1, b=2, A=3)
    assert caught.value.field == "traits.2.name"


def test_the_limits_hold_only_at_creation(table):
    table.change_trait("Moh", "desert", value=9)
    table.gain_trait("Moh", name="vigilante", value=5, by="Ben")
    ranks = [trait.rank for trait in table.sheet("Moh").traits]
    assert ranks == ["significant", "legendary", "minor", "major"]
    with refused("trait_too_high"):
        table.adjust("Moh", "desert", 92)


def test_a_trait_lowered_to_nothing_is_gone(table):
    table.adjust("Moh", "fisher", -1)
    assert table.traits("Moh") == {"shaman": 3, "desert": 4}


def test_an_npc_keeps_its_traits_when_a_player_takes_it_up():
    table = Table()
    table.npc("Dragon", fire=12)
    table.take_character("Dragon", by="Ben")
    assert (table.traits("Dragon"), table.sheet("Dragon").main) == ({"fire": 12}, True)


def test_the_unnamed_last_a_session_unless_someone_names_them(table):
    table.npc("peasant mob", torches=5)
    table.npc("a storm")
    table.name_character("peasant mob", name="The Reapers", by="Cho")
    table.end_session()
    assert [sheet.name for sheet in table.seen.everyone.values()][3:] == ["The Reapers"]


def test_a_player_takes_another_character_only_when_theirs_is_out(table):
    with refused("already_playing"):
        table.hero("Ben", "Bo", a=1, b=1, c=1)
    table.mark_out("Ila", by="Ben")
    assert table.seen.prompt.waiting_for == (table.seat("Ben"),)
    table.hero("Ben", "Bo", a=1, b=1, c=1)
    with refused("character_out"):
        table.conflict("Ila", "Moh")


def test_a_gm_needs_no_character():
    table = Table(gms=["Cho"])
    assert table.seen.without_character == (table.seat("Ann"), table.seat("Ben"))


def test_anyone_may_take_an_unlisted_character_that_nobody_is_playing(table):
    with refused("character_taken"):
        table.take_character("Ila", by="Cho")
    table.next_session()
    table.take_character("Ila", by="Cho")
    assert table.player("Ila") == "Cho"


def test_an_owner_brings_a_listed_character_without_losing_the_entry(table):
    table.listed("Oss/Ben")
    table.take_character("Oss", by="Ben")
    assert not table.sheet("Oss").main
    table.take_character("Oss", main=True, by="Ben")
    assert (table.sheet("Oss").main, table.sheet("Ila").main) == (True, False)
    assert table.the_list == ["Oss/Ben"]


def test_an_owners_permission_lasts_the_session(table):
    table.listed("Oss/Ben")
    with refused("needs_permission", "once Ben lends them"):
        table.take_character("Oss", by="Cho")
    with refused("not_owner"):
        table.lend("Oss", to="Cho", by="Cho")
    table.lend("Oss", to="Cho", by="Ben")
    table.take_character("Oss", by="Cho")
    table.next_session()
    with refused("needs_permission"):
        table.take_character("Oss", by="Cho")


def test_a_borrower_who_loses_becomes_a_co_owner(table):
    table.listed("Ila/Ben")
    table.hand_over("Ila", to="Cho", by="Ben")
    assert moh_beats_ila(table).the_list == ["Ila/Ben", "Ila/Cho"]


def test_only_the_unlisted_die_for_good(table):
    table.listed("Ila/Ben", "Moh/Ann", "Ila/Cho", "Ila/Ben")
    table.renounce("Ila", by="Ben")
    assert table.the_list == ["Moh/Ann", "Ila/Cho"]
    with refused("protected_by_list"):
        table.mark_out("Ila", for_good=True)
    table.renounce("Ila", by="Cho")
    assert table.player("Ila") == "Ben"
    table.mark_out("Ila", for_good=True)
    table.next_session()
    with refused("character_dead"):
        table.take_character("Ila")


def test_a_listed_character_who_was_killed_comes_back_and_is_asked_how(table):
    table.listed("Ila/Ben")
    table.mark_out("Ila", how="beheaded", by="Ben")
    table.next_session()
    table.confirm_cast()
    assert "beheaded" in table.move("Ben", "Tell how Ila came back").hint
    assert table.move("Cho", "Tell how") is None
    table.tell_return("Ila", how="It was her twin.", by="Ben")
    assert table.loose_ends() == []


def test_the_oracle_offers_only_the_named_living_and_unlisted(table):
    table.npc("Oss")
    table.npc("Wren")
    table.npc("a crowd")
    table.listed("Ila/Ben", "Moh/Ann")
    table.mark_out("Tam", for_good=True)
    table.next_session()
    table.take_respite("Moh")
    table.take_character("Wren")
    assert table.oracle_offers() == ["Oss"]


def test_names_may_repeat_but_then_need_an_id(table):
    first = table.create_npc(name="Twin")
    table.create_npc(name="Twin")
    with refused("ambiguous_name"):
        table.take_character("Twin")
    table.take_character(first)


def test_the_situation_is_tonights(table):
    table.note_situation(text="The well is dry.", by="Cho")
    assert table.seen.situation == "The well is dry."
    table.next_session()
    assert table.seen.situation == ""
