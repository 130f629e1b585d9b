"""The conditions inside the rules of casting, roles and traits."""

from inglenook import MarkPresent
from inglenook.games.persistent_fantasy import GAME
from inglenook.table.library import contents
from tests.support.fantasy import Table
from tests.support.rules import refused


def with_group(table):
    table.gain_trait("Moh", name="Trusts Ila", value=2)
    table.group("Moh/Ann", "Ila/Ben", name="The Reeds")
    return table


def test_casting_skips_a_character_in_play_and_a_player_who_has_one(table):
    table.listed("Moh/Ben", "Ila/Ann", "Tam/Cho", "Moh/Ann")
    table.next_session()
    table.take_character("Moh")
    assert table.cast == ["Tam/Cho"]


def test_a_cast_is_confirmed_as_seen_and_a_pass_can_be_taken_back(table):
    table.listed("Ila/Ben", "Tam/Cho")
    table.next_session()
    table.pass_casting(by="Ben")
    table.pass_casting(by="Ben", passing=False)
    table.confirm_cast(entries=[table.seen.the_list[0].id])
    assert table.the_list == ["Tam/Cho"]


def test_a_cast_player_who_leaves_makes_room_for_a_latecomer(table):
    table.listed("Ila/Ben", "Tam/Cho")
    table.next_session("Ann", "Ben")
    table.confirm_cast()
    table.play("Ben", MarkPresent(present=False))
    table.play("Cho", MarkPresent())
    assert table.cast == ["Tam/Cho"]


def test_a_group_is_not_cast_around_a_member_who_is_already_in_play(table):
    with_group(table).listed("Moh/Ann", "Tam/Cho")
    table.next_session()
    table.change_cast("Ila")
    assert table.cast == ["Tam/Cho"]


def test_a_group_loses_only_the_topmost_entry_of_each_member(table):
    with_group(table).listed("Moh/Cho", "Moh/Ann")
    table.next_session()
    table.confirm_cast()
    assert table.the_list == ["Moh/Ann"]


def test_the_oracle_offers_no_group_with_a_listed_member(table):
    with_group(table).listed("Ila/Ben")
    table.next_session()
    assert table.oracle_offers() == ["Tam"]


def test_two_linked_pairs_are_not_one_group(table):
    table.npc("Vey", **{"Trusts Tam": 1})
    table.gain_trait("Moh", name="Trusts Ila", value=2)
    with refused("group_not_linked"):
        table.group("Moh/Ann", "Ila/Ben", "Tam/Cho", "Vey/Cho")


def test_a_new_main_character_turns_only_that_players_old_one_into_support(table):
    table.npc("Vey", grit=2)
    table.take_character("Vey", main=True)
    assert [table.sheet(name).main for name in ("Moh", "Ila", "Vey")] == [False, True, True]
    table.mark_out("Vey")
    assert table.seen.without_character == (table.seat("Ann"),)


def test_the_unlisted_character_of_someone_who_has_left_is_anyones(table):
    table.play("Ben", MarkPresent(present=False))
    table.take_character("Ila", by="Cho")
    assert table.player("Ila") == "Cho"


def test_to_lend_or_rest_for_an_absent_owner_is_a_ruling(table):
    table.listed("Ila/Ben")
    table.play("Ben", MarkPresent(present=False))
    table.lend("Ila", to="Cho", owner="Ben")
    table.take_respite("Ila", owner="Ben")
    assert table.story.count("A table ruling") == 3


def test_a_resting_group_is_brought_back_whole_and_unharmed(table):
    with_group(table).listed("Moh/Ann")
    table.take_respite("Moh")
    table.bring_back("Moh")
    assert [(table.sheet(n).status, table.sheet(n).harm) for n in ("Moh", "Ila")] == [
        ("in play", 0)
    ] * 2


def test_only_a_listed_character_is_asked_how_it_returns(table):
    table.mark_out("Moh")
    table.next_session()
    table.take_character("Moh")
    assert table.loose_ends() == []


def test_the_end_of_a_session_raises_dooms_alone_and_a_doom_above_all_does_not_transform():
    table = Table()
    table.hero("Ann", "Moh", curse=(2, "doom"), blade=(1, "corruption"), vow=(1, "goal"))
    table.next_session()
    assert table.traits("Moh") == {"curse": 3, "blade": 1, "vow": 1}
    assert table.loose_ends() == []


def test_each_trait_keeps_its_own_count_of_consequences(table):
    table.define_kind(name="Debt", trigger="use", reminder="Pay.")
    for name in ("favours", "loans"):
        table.gain_trait("Moh", name=name, value=1, kind="Debt")
        table.use_trait("Moh", name)
    table.tell_consequence("Moh", table.sheet("Moh").traits[-1].id)
    assert list(table.questions) == ["Moh's favours: Pay."]


def test_a_name_means_the_namesake_who_is_in_play(table):
    table.next_session()
    table.hero("Ben", "Moh", young=3, rash=2, kind=1)
    table.adjust("Moh", "rash", 1)
    assert table.story.endswith("Moh's rash rose to 3.")


def test_a_portrait_says_where_a_named_character_stands(table):
    with_group(table).listed("Moh/Ann", "Tam/Cho", "Tam/Ben")
    table.take_respite("Moh")
    table.change_trait("Tam", "luck", note="Borrowed.")
    table.npc("a mob")
    portraits = GAME.portraits(table.state, contents(table)[0].context(""))
    assert {p.name: (p.facts[0], *p.facts[2:]) for p in portraits} == {
        "Moh": ("Resting", "Of the group The Reeds"),
        "Ila": ("Resting", "Of the group The Reeds"),
        "Tam": ("On the list: 2 entries, under Cho and Ben", "luck: Borrowed."),
    }


def test_a_group_member_already_in_play_is_taken_alone(table):
    with_group(table).hand_over("Ila")
    table.take_character("Ila", by="Cho")
    assert table.player("Ila") == "Cho"


def test_a_second_respite_needs_consent_anew(table):
    table.listed("Moh/Ann", "Moh/Ben")
    table.give_consent("Moh", to="respite", by="Ben")
    table.listed("Tam/Cho", "Tam/Ben")
    table.give_consent("Tam", to="respite", by="Ben")
    table.take_respite("Moh")
    table.take_respite("Tam", by="Cho")
    table.bring_back("Moh")
    with refused("needs_consent", "Ben"):
        table.take_respite("Moh")
