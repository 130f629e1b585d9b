"""What everyone sees of a conflict: its rows, its fiction and its result."""

from inglenook.core.board import Fact
from tests.support.fantasy import moh_beats_ila, three_heroes
from tests.support.rules import refused


def fiction(table):
    return [(each.name, each.source, each.text) for each in table.board.words]


def duel(**settings):
    table = three_heroes(**settings)
    table.listed("Moh/Ann")
    table.conflict("Moh", "Ila")
    return table


def test_everyone_sees_who_used_which_trait_and_what_they_said():
    table = duel()
    table.invoke("Moh", "shaman", how="I ask the sand.")
    assert table.board.facts == (Fact("", "Next to add a detail: Ila."),)
    table.invoke("Ila", "desert", half=True, by="Ben")
    table.spend_entry("Moh", how="The wind turns.")
    table.invoke("Moh", "fisher")
    table.withdraw("Moh", "fisher")
    table.invoke("Moh", "shaman", half=True)
    assert fiction(table) == [
        ("Moh", "half of shaman 3", "I ask the sand."),
        ("Ila", "half of Moh's desert 4", ""),
        ("Moh", "a stroke of luck", "The wind turns."),
    ]
    assert [(row.name, row.pool) for row in table.board.rows] == [("Moh", 4), ("Ila", 2)]


def test_words_written_after_the_tap_stay_with_their_trait():
    table = duel()
    table.invoke("Moh", "shaman")
    table.invoke("Moh", "desert")
    table.describe("Moh", "shaman", how="I ask the sand.")
    table.describe("Moh", how="I know this dune.")
    table.describe("Moh", how="It knows me.", adding=True)
    table.adjust("Moh", "shaman", +1)
    assert fiction(table) == [
        ("Moh", "shaman 4", "I ask the sand."),
        ("Moh", "desert 4", "I know this dune. It knows me."),
    ]
    with refused("not_yours"):
        table.describe("Moh", how="I give up.", by="Ben")
    with refused("not_invoked"):
        table.describe("Moh", "fisher", how="With a net.")


def test_words_outlast_a_tie_and_can_be_mended_until_the_session_ends():
    table = duel()
    table.invoke("Moh", "fisher", how="A nett.")
    table.invoke("Ila", "quick")
    table.throw("3 3")
    assert fiction(table) == [("Moh", "fisher 1", "A nett.")]
    first = table.board.id
    table.let_go()
    table.conflict("Moh", "Tam")
    table.describe("Moh", "fisher", how="A net.")
    assert {line.part_of for line in table._log[-1].lines} == {first}
    assert fiction(table) == []
    table.let_go()
    table.next_session()
    with refused("not_invoked"):
        table.describe("Moh", "fisher", how="Too late.")


def test_a_closed_conflict_keeps_its_dice_and_its_result():
    table = moh_beats_ila(three_heroes())
    table.offer("Moh", ("Ila", "Sworn"), text="She kneels")
    assert table.board.facts == (Fact("Moh offered", "She kneels\nSworn 2 for Ila."),)
    table.veto("Ila")
    closed = table.board
    assert (closed.open, closed.verdict) == (False, "Moh won with 2 successes")
    assert [(die.face, die.fate) for die in closed.rows[1].dice] == [(2, ""), (1, "cancelled")]
    assert closed.facts == (Fact("Unresolved", "Vetoed: 2 harm to Ila."),)


def test_two_winners_each_have_their_successes_shown():
    table = three_heroes()
    table.conflict(["Moh", "Tam"], "Ila")
    for name, trait in (("Moh", "shaman"), ("Tam", "luck"), ("Ila", "quick")):
        table.invoke(name, trait)
    table.throw("654 61 2")
    assert table.board.verdict == "Moh won with 3 successes and Tam with 1"


def test_each_loser_of_a_pairwise_roll_is_shown_their_own_result():
    table = three_heroes(pairwise=True)
    table.conflict("Moh", "Ila", "Tam")
    for name, trait in (("Moh", "shaman"), ("Ila", "proud"), ("Tam", "luck")):
        table.invoke(name, trait)
    table.throw("621 55 32")
    assert {row.name: row.detail for row in table.board.rows} == {
        "Moh": "",
        "Ila": "lost to Moh, by 1",
        "Tam": "lost to Ila, by 2",
    }
