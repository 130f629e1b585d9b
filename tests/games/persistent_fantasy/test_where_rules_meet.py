"""Moments at which two chapters of the rules both have a say."""

import pytest

from inglenook.campaign.seats.roles import SetRoles
from inglenook.campaign.sessions import MarkPresent
from tests.support.fantasy import three_heroes
from tests.support.rules import refused


def tied_after_a_spend(death):
    table = three_heroes(death=death)
    table.listed("Moh/Ann", "Moh/Ann", "Moh/Ann")
    table.conflict("Moh", "Ila")
    table.spend_entry("Moh")
    table.invoke("Ila", "proud")
    table.throw("65 65")
    return table


@pytest.mark.parametrize("commitment", ["spend_entry", "stake_life"])
def test_a_tie_cannot_be_let_go_once_someone_has_paid_for_the_next_roll(commitment):
    table = tied_after_a_spend("must_die")
    assert table.move("Ann", "Let it go")
    getattr(table, commitment)("Moh")
    with refused("committed"):
        table.let_go(by="Ben")


@pytest.mark.parametrize(("restore_list", "entries"), [(False, 1), (True, 3)])
def test_a_dropped_conflict_treats_a_staked_loser_like_any_other(restore_list, entries):
    table = three_heroes(death="must_die")
    table.listed("Moh/Ann", "Moh/Ann", "Moh/Ann")
    table.conflict("Moh", "Ila")
    table.spend_entry("Moh")
    table.stake_life("Moh")
    table.invoke("Ila", "quick")
    table.throw("111111 6")
    assert table.the_list == []
    table.drop_conflict(restore_list=restore_list)
    assert table.the_list == ["Moh/Ann"] * entries


@pytest.mark.parametrize(
    "leave",
    [
        lambda table: table.mark_out("Tam"),
        lambda table: table.mark_out("Tam", for_good=True),
        lambda table: table.set_harm("Tam", harm=4),
        lambda table: (table.set_harm("Tam", harm=3), table.adjust("Tam", "haggler", -1)),
    ],
    ids=["marked out", "dead", "harmed", "weakened"],
)
def test_a_bystander_who_goes_out_takes_their_traits_out_of_every_pool(table, leave):
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "roads")
    assert table.fighter("Moh").pool == 3
    leave(table)
    assert table.fighter("Moh").pool == 0


def test_whoever_is_handed_a_character_has_its_pool_still_to_build(table):
    table.conflict("Moh", "Ila", "Tam")
    table.ready(by="Ben")
    table.hand_over("Tam", to="Ben", by="Cho")
    table.ready(by="Ann")
    assert table.seen.conflict.not_ready == (table.seat("Ben"),)


def test_a_proposed_respite_lapses_with_the_entry_of_whoever_proposed_it(table):
    table.listed("Moh/Ann", "Moh/Ben")
    table.give_consent("Moh", to="respite", by="Ben")
    assert table.loose_ends() == ["take_respite"]
    table.renounce("Moh", by="Ben")
    assert table.loose_ends() == []


def test_nobody_proposes_a_respite_for_one_who_is_resting(table):
    table.listed("Moh/Ann")
    table.take_respite("Moh")
    with refused("character_resting"):
        table.give_consent("Moh", to="respite")


def test_consent_to_a_groups_respite_is_taken_back_through_any_member(table):
    table.gain_trait("Moh", name="Trusts Ila", value=2)
    table.listed("Moh/Ann", "Ila/Ben")
    table.group("Moh/Ann", "Ila/Ben")
    table.give_consent("Ila", to="respite", by="Ben")
    table.give_consent("Moh", to="respite", given=False, by="Ben")
    with refused("needs_consent", "Ben"):
        table.take_respite("Moh")


def test_a_group_is_never_recorded_under_a_retired_seat(table):
    table.gain_trait("Moh", name="Trusts Ila", value=2)
    table.play("Cho", MarkPresent(present=False))
    table.play("Ann", SetRoles(seat=table.seat("Cho"), retired=True))
    with refused("seat_retired"):
        table.group("Moh/Ann", "Ila/Cho")


def test_a_group_is_found_by_name_in_any_letter_case(table):
    table.gain_trait("Moh", name="Trusts Ila", value=2)
    table.group("Moh/Ann", "Ila/Ben", name="The Reeds")
    table.dissolve_group(group="the reeds")
    assert table.seen.groups == ()


def test_of_two_invoked_traits_of_one_name_withdrawing_means_ones_own(table):
    table.gain_trait("Ila", name="shaman", value=1)
    table.conflict("Moh", "Ila")
    table.invoke("Moh", table.sheet("Ila").traits[-1].id)
    table.invoke("Moh", "shaman")
    table.withdraw("Moh", "shaman")
    assert table.fighter("Moh").pool == 1
