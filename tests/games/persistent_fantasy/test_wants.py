"""What characters want tonight: asked once, shown on the stage, and told in the recap."""

from tests.support.chronicle import recap_of
from tests.support.fantasy import moh_beats_ila, three_heroes
from tests.support.rules import refused


def wants(table):
    return {name: want for _, name, want in table.seen.wants}


def test_a_want_is_asked_for_but_never_awaited_and_lasts_the_night():
    table = three_heroes()
    assert table.move("Ann", "Say what Moh wants")
    assert not table.seen.prompt.waiting_for
    table.set_want("Moh", want="the water back.")
    table.set_want("Tam", want="to be paid", by="Cho")
    assert not table.move("Ann", "Say what")
    assert wants(table) == {"Moh": "the water back", "Tam": "to be paid"}
    with refused("not_yours"):
        table.set_want("Moh", want="to give up", by="Ben")
    moh_beats_ila(table)
    assert wants(table) == {"Moh": "the water back"}
    table.make_offer("Moh")
    table.accept_offer("Ila")
    assert not table.move("Ben", "Say what")
    table.next_session()
    table.confirm_cast()
    assert table.move("Ben", "Say what Ila wants")
    with refused("not_in_play"):
        table.set_want("Moh", want="a rest")
    table.take_character("Moh")
    assert wants(table) == {}


def test_the_recap_tells_the_want_that_finally_stood_and_a_ruling_small():
    table = three_heroes()
    table.set_want("Moh", want="the wter")
    table.set_want("Moh", want="the water back")
    table.conflict("Moh", "Ila")
    table.adjust_dice("Moh", dice=1, reason="The high ground")
    table.invoke("Ila", "quick")
    table.throw("6 1")
    recap = recap_of(table)
    assert recap.startswith("Enter Moh (Ann), who wants the water back; Ila (Ben)")
    assert "↳ Moh won, by 1 · Moh gained 1 die: The high ground" in recap
