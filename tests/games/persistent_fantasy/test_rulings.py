import pytest

from tests.support.fantasy import moh_beats_ila
from tests.support.rules import refused


def test_rulings_and_settings_are_for_whoever_runs_the_table(table):
    with refused("not_running_table"):
        table.add_entry("Ila", player="Ben", by="Ben")
    with refused("not_running_table"):
        table.change_settings(sides=8, by="Ben")


def test_entries_are_added_moved_reassigned_and_struck_with_a_reason(table):
    table.listed("Moh/Ann", "Ila/Ben")
    tam = table.add_entry("Tam", player="Cho", place=1, reason="Forgotten last week")
    table.change_entry(entry=tam, place=2, player="Ben")
    assert table.the_list == ["Moh/Ann", "Tam/Ben", "Ila/Ben"]
    table.remove_entry(entry=tam)
    assert table.the_list == ["Moh/Ann", "Ila/Ben"]
    assert "A table ruling: Forgotten last week." in table.story


def test_not_even_a_ruling_lists_the_unnamed(table):
    table.npc("a mob")
    with refused("needs_name"):
        table.add_entry("a mob", player="Ann")


def test_the_cast_can_be_changed_whoever_owns_whom(table):
    table.listed("Oss/Ben")
    table.change_cast("Oss", player="Cho")
    assert (table.player("Oss"), table.sheet("Tam").main) == ("Cho", False)


def test_the_out_the_dead_and_the_resting_can_be_brought_back(table):
    table.listed("Tam/Cho")
    table.set_harm("Moh", harm=9)
    table.mark_out("Ila", for_good=True)
    table.take_respite("Tam", by="Cho")
    for name in ("Moh", "Ila", "Tam"):
        table.bring_back(name)
        assert table.sheet(name).status == "in play"
    assert (table.sheet("Moh").harm, table.the_list) == (3, ["Tam/Cho"])


@pytest.mark.parametrize(("restore", "the_list"), [(False, ["Ila/Ben"]), (True, [])])
def test_a_conflict_is_dropped_with_or_without_its_entries(table, restore, the_list):
    moh_beats_ila(table).offer("Moh", ("Ila", "Shamed"))
    table.drop_conflict(restore_list=restore)
    assert (table.seen.conflict, table.the_list) == (None, the_list)
    assert "Shamed" not in table.traits("Ila")


def test_whoever_runs_the_table_adds_or_takes_away_dice_with_a_reason(table):
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "fisher")
    table.invoke("Ila", "duellist")
    table.ready(by="Ben")
    with refused("not_running_table"):
        table.adjust_dice("Ila", dice=2, reason="I say so", by="Ben")
    with refused("nothing_changed"):
        table.adjust_dice("Ila", dice=0, reason="None")
    table.adjust_dice("Moh", dice=2, reason="The high ground")
    table.adjust_dice("Ila", dice=-2, reason="Sun in her eyes.")
    assert table.seat("Ben") in table.seen.conflict.not_ready
    assert [fact.text for fact in table.board.facts[:2]] == [
        "By a ruling, Moh gained 2 dice: The high ground.",
        "By a ruling, Ila lost 2 dice: Sun in her eyes.",
    ]
    table.throw("321 321")
    assert [row.pool for row in table.board.rows] == [2, 0]
    table.invoke("Ila", "duellist")
    table.throw("66 321")
    with refused("already_rolled"):
        table.adjust_dice("Moh", dice=1, reason="Too late")


def test_under_running_offers_a_ruling_adds_dice_that_fall_at_once(table):
    table.change_settings(negotiation="running_offers")
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "shaman")
    table.invoke("Ila", "proud")
    table.throw("521 43")
    with refused("already_rolled"):
        table.adjust_dice("Moh", dice=-1, reason="Mud")
    table.adjust_dice("Ila", dice=2, reason="The high ground", faces=[6, 6])
    assert table.board.verdict == "Ila took the lead with 2 successes"
    table.adjust_dice("Moh", dice=1, reason="A second wind")
    assert [len(row.dice) for row in table.board.rows] == [4, 4]
