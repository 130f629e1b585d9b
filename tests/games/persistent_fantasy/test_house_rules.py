"""The settings for harm, for what entries give, and for how many the list casts."""

from itertools import product

import pytest
from pydantic import ValidationError

from inglenook.core.moves import placed
from inglenook.games.persistent_fantasy import ChangeSettings
from tests.support.fantasy import Table, three_heroes
from tests.support.moves import Screen

SEVEN = ("Ann", "Ben", "Cho", "Dev", "Eli", "Fay", "Gus")


def moh_wins_with(successes, **settings):
    table = three_heroes(**settings)
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "shaman")
    table.invoke("Moh", "desert")
    table.invoke("Ila", "quick")
    table.throw(f"{'6' * successes:1<7} 2")
    return table


@pytest.mark.parametrize(("successes", "half"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
@pytest.mark.parametrize(
    ("settings", "offerer", "vetoer"),
    [
        ({}, "Moh", "Ila"),
        ({"pairwise": True}, "Moh", "Ila"),
        ({"negotiation": "loser_proposes"}, "Ila", "Moh"),
    ],
)
def test_half_harm_is_rounded_up_and_is_what_the_button_says(
    successes, half, settings, offerer, vetoer
):
    table = moh_wins_with(successes, veto_harm="half", **settings)
    table.offer(offerer)
    moves = Screen(table, "Ann", also=[table.seat("Ben")]).moves
    assert [each.field("grants.0.value").default for each in placed(moves, "terms")] == [successes]
    [veto] = placed(moves, "beside")
    assert (veto.label.endswith(f" {half} harm"), veto.confirm) == (True, "")
    table.veto(vetoer)
    assert table.sheet("Ila").harm == half


def test_an_open_conflict_keeps_the_harm_and_the_worth_that_it_began_with():
    table = three_heroes()
    table.listed("Moh/Ann")
    table.conflict("Moh", "Ila")
    table.change_settings(veto_harm="half", top_entry_dice=6, together=True)
    table.spend_entry("Moh", worth=table.seen.the_list[0].dice)
    table.invoke("Ila", "quick")
    table.throw("666 1")
    table.offer("Moh")
    table.veto("Ila")
    assert table.sheet("Ila").harm == 3
    assert [entry.dice for entry in table.seen.the_list] == [6]


def test_every_place_on_the_list_is_worth_what_its_setting_says():
    table = three_heroes()
    for length in range(1, 5):
        table.listed("Moh/Ann")
        for top, middle, bottom in product((1, 6), (2, 5), (1, 4)):
            table.change_settings(
                top_entry_dice=top, middle_entry_dice=middle, bottom_entry_dice=bottom
            )
            expected = [top, *[middle] * (length - 2), bottom][:length]
            assert [entry.dice for entry in table.seen.the_list] == expected


@pytest.mark.parametrize(("bottom", "left"), [(6, [0, 1, 3]), (4, [0, 1, 2])])
def test_the_default_spend_is_the_lowest_entry_worth_a_middle_one(bottom, left):
    table = three_heroes(top_entry_dice=5, middle_entry_dice=4, bottom_entry_dice=bottom)
    table.listed(*["Moh/Ann"] * 4)
    before = table.state.the_list
    table.conflict("Moh", "Ila")
    table.spend_entry("Moh", worth=4)
    assert table.fighter("Moh").pool == 4
    assert [before.index(entry) for entry in table.state.the_list] == left


@pytest.mark.parametrize(
    ("quota", "cast_of_one_to_seven"),
    [("third", "0011122"), ("half", "0112233"), ("half_up", "1122334"), ("all", "1234567")],
)
def test_the_quota_casts_its_share_of_those_present(quota, cast_of_one_to_seven):
    table = Table(SEVEN, casting_quota=quota)
    table.listed(*(f"{player}'s hero/{player}" for player in SEVEN))
    seats = [table.seat(player) for player in SEVEN]
    for here, cast in enumerate(map(int, cast_of_one_to_seven), 1):
        forecast = table.seen.forecast(seats[:here])
        assert [step.player for step in forecast.steps if step.cast] == seats[:cast]
    table.next_session()
    table.confirm_cast()
    assert len(table.the_list) == 7 - cast


@pytest.mark.parametrize(
    "setting",
    [{"top_entry_dice": 0}, {"bottom_entry_dice": 7}, {"veto_harm": "none"}, {"casting_quota": 2}],
)
def test_a_value_that_is_not_offered_is_refused(setting):
    with pytest.raises(ValidationError, match=next(iter(setting))):
        ChangeSettings(**setting)
