import pytest

from inglenook.campaign.sessions import MarkPresent
from tests.support.rules import refused


@pytest.fixture
def shared(table):
    table.listed("Ila/Cho", "Moh/Ann", "Ila/Ben", "Ila/Cho")
    return table


def test_a_respite_needs_an_entry_and_every_owners_consent(shared):
    with refused("not_listed"):
        shared.take_respite("Tam", by="Cho")
    shared.give_consent("Ila", to="respite", by="Cho")
    shared.give_consent("Ila", to="respite", given=False, by="Cho")
    with refused("needs_consent", "still takes Cho"):
        shared.take_respite("Ila", by="Ben")


def test_entries_go_now_and_one_for_each_owner_returns_by_highest_former_entry(shared):
    shared.give_consent("Ila", to="respite", by="Cho")
    shared.take_respite("Ila", by="Ben")
    assert shared.the_list == ["Moh/Ann"]
    shared.listed("Tam/Cho")
    shared.end_session()
    assert shared.the_list == ["Moh/Ann", "Tam/Cho", "Ila/Cho", "Ila/Ben"]


def test_owners_may_agree_on_another_order(shared):
    shared.give_consent("Ila", to="respite", by="Cho")
    shared.take_respite("Ila", order=[shared.seat("Ben")], by="Ben")
    shared.end_session()
    assert shared.the_list == ["Moh/Ann", "Ila/Ben", "Ila/Cho"]


def test_a_resting_character_is_out_of_play_owned_and_protected(shared):
    shared.take_respite("Moh")
    assert shared.sheet("Moh").owners == (shared.seat("Ann"),)
    with refused("character_resting"):
        shared.conflict("Moh", "Tam")
    with refused("protected_by_list"):
        shared.mark_out("Moh", for_good=True)


def test_it_is_declared_in_a_session_and_outside_a_conflict(shared):
    shared.conflict("Ila", "Tam")
    with refused("in_conflict"):
        shared.take_respite("Moh")
    shared.let_go()
    shared.end_session()
    with refused("no_session"):
        shared.take_respite("Moh")


def test_recording_an_absent_owners_consent_is_a_ruling(shared):
    shared.play("Cho", MarkPresent(present=False))
    with refused("not_yours"):
        shared.give_consent("Ila", to="respite", owner="Cho", by="Ben")
    shared.give_consent("Ila", to="respite", owner="Cho", reason="She phoned")
    shared.take_respite("Ila", by="Ben")
    assert "A table ruling: She phoned." in shared.story
