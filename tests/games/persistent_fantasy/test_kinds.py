import pytest

from tests.support.fantasy import Table, three_heroes
from tests.support.rules import refused


def bearer_of(kind, value=2, **settings):
    table = three_heroes(**settings)
    table.gain_trait("Moh", name="gift", value=value, kind=kind, contagious=True)
    return table


def test_a_goal_moves_by_hand_and_is_renamed_plain_when_achieved():
    table = bearer_of("goal")
    table.use_trait("Moh", "gift", by="Ben")
    table.transform_trait("Moh", "gift", name="King")
    assert [(t.name, t.value, t.kind) for t in table.sheet("Moh").traits][3] == ("King", 3, "plain")


def test_corruption_gives_dice_before_it_rises_once_at_the_roll():
    table = bearer_of("corruption")
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "gift")
    table.invoke("Moh", "gift", half=True)
    table.invoke("Ila", "quick")
    assert table.traits("Moh")["gift"] == 2
    table.throw("3 3")
    assert table.traits("Moh")["gift"] == 3
    table.invoke("Moh", "gift")
    table.throw("654321 1")
    assert table.traits("Moh")["gift"] == 4


def test_corruption_rises_when_its_owner_uses_it_outside_a_conflict():
    table = bearer_of("corruption")
    with refused("not_yours"):
        table.use_trait("Moh", "gift", by="Ben")
    table.use_trait("Moh", "gift")
    assert table.traits("Moh")["gift"] == 3


@pytest.mark.parametrize("spreads", [True, False])
def test_exploiting_corruption_does_not_raise_it_but_it_may_spread(spreads):
    table = bearer_of("corruption")
    table.conflict("Moh", "Ila")
    table.invoke("Ila", "gift")
    table.throw("1 6543")
    assert (table.traits("Moh")["gift"], table.loose_ends()) == (2, ["settle_contagion"])
    table.settle_contagion("Ila", "gift", spreads=spreads)
    assert table.traits("Ila").get("gift") == (1 if spreads else None)


def test_corruption_above_all_else_transforms_once_the_conflict_is_over():
    table = bearer_of("corruption", 3)
    table.use_trait("Moh", "gift")
    assert table.loose_ends() == []
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "gift", half=True)
    table.throw("6654 1")
    with refused("in_conflict"):
        table.transform_trait("Moh", "gift", name="Lich")
    table.offer("Moh")
    table.accept_offer("Ila")
    assert table.loose_ends() == ["transform_trait"]
    table.transform_trait("Moh", "gift", name="Lich")
    assert (table.traits("Moh")["Lich"], table.loose_ends()) == (5, [])


def test_lowering_the_other_traits_ripens_corruption_too():
    table = bearer_of("corruption", 4)
    table.adjust("Moh", "desert", -1)
    assert table.loose_ends() == ["transform_trait"]


def test_one_created_already_overcome_is_warned_and_transforms_at_the_first_rise():
    table = Table()
    table.hero("Ann", "Moh", blade=(5, "corruption"), a=1, b=1)
    table.adjust("Moh", "a", 1)
    assert ("one rise" in table.sheet("Moh").warning, table.loose_ends()) == (True, [])
    table.use_trait("Moh", "blade")
    assert table.loose_ends() == ["transform_trait"]


@pytest.mark.parametrize(("only_if_seen", "value"), [(False, 4), (True, 3)])
def test_a_doom_rises_after_every_session_or_only_those_its_bearer_saw(only_if_seen, value):
    table = bearer_of("doom", doom_needs_appearance=only_if_seen)
    table.next_session()
    table.end_session()
    assert table.traits("Moh")["gift"] == value


def test_the_dead_have_no_doom():
    table = bearer_of("doom")
    table.mark_out("Moh", for_good=True)
    table.end_session()
    assert table.traits("Moh")["gift"] == 2


def test_automatic_rises_stop_at_the_limit_and_the_journal_says_so():
    table = bearer_of("doom", 100)
    table.end_session()
    assert (table.traits("Moh")["gift"], "stopped at 100" in table.story) == (100, True)


def test_each_use_of_lycanthropy_owes_a_consequence_until_it_is_told():
    table = bearer_of("lycanthropy")
    table.use_trait("Moh", "gift")
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "gift")
    table.throw("6543 1")
    table.tell_consequence("Moh", "gift", by="Cho")
    assert (table.traits("Moh")["gift"], table.loose_ends()) == (2, ["tell_consequence"])
    table.tell_consequence("Moh", "gift")
    assert table.loose_ends() == []


def test_a_table_defines_a_kind_of_its_own(table):
    table.define_kind(name="Charm", trigger="use", change=-1, reminder="A thread snaps.")
    table.gain_trait("Moh", name="knot", value=1, kind="charm", note="From his aunt.")
    assert table.sheet("Moh").traits[3].note == "From his aunt."
    table.use_trait("Moh", "knot")
    assert "knot" not in table.traits("Moh")
    assert "A thread snaps." in next(iter(table.questions))
    with refused("kind_built_in"):
        table.define_kind(name="corruption", trigger="hand", change=1)
