import pytest

from inglenook.campaign.sessions import MarkPresent
from tests.support.fantasy import Table
from tests.support.rules import refused

FIVE = ("Ann", "Ben", "Cho", "Dev", "Eli")


def next_week(*entries, present=FIVE, **options):
    table = Table(FIVE, **options)
    table.listed(*entries)
    table.next_session(*present)
    return table


def test_half_the_table_is_cast_from_the_top_and_each_skip_is_explained():
    entries = ["Oss/Eli", "Moh/Ann", "Ila/Ann", "Moh/Ben", "Tam/Cho", "Wren/Dev"]
    table = next_week(*entries, present=FIVE[:4])
    assert [step.why for step in table.seen.casting.steps if not step.cast] == [
        "Eli is not here.",
        "Ann is already cast.",
        "The story already has Moh in it.",
    ]
    table.confirm_cast(by="Dev")
    assert (table.player("Moh"), table.player("Tam")) == ("Ann", "Cho")
    assert table.the_list == ["Oss/Eli", "Ila/Ann", "Moh/Ben", "Wren/Dev"]


def test_the_quota_rounds_down_and_counts_gms():
    assert next_week("Moh/Ann").seen.casting.quota == 2
    assert next_week("Moh/Ann", present=FIVE[:3]).seen.casting.quota == 1
    assert next_week("Moh/Ann", present=FIVE[:4], gms=["Dev"]).seen.casting.quota == 2


def test_a_player_who_passes_keeps_the_entry_and_casting_goes_on():
    table = next_week("Moh/Ann", "Ila/Ben", "Tam/Cho")
    shown = [step.entry for step in table.seen.casting.steps]
    table.pass_casting(by="Ben")
    with refused("cast_changed"):
        table.confirm_cast(entries=shown)
    table.confirm_cast()
    assert (table.the_list, table.player("Tam")) == (["Ila/Ben"], "Cho")


def test_a_setting_leaves_cast_entries_on_the_list():
    table = next_week("Moh/Ann", cast_removes_entry=False)
    table.confirm_cast()
    assert (table.the_list, table.player("Moh")) == (["Moh/Ann"], "Ann")


@pytest.mark.parametrize(("skip", "cast"), [(False, "Lich/Cho"), (True, "Moh/Ann")])
def test_a_setting_passes_over_gms_entries(skip, cast):
    table = next_week("Lich/Cho", "Moh/Ann", present=FIVE[:3], gms=["Cho"], skip_gm_entries=skip)
    assert table.cast == [cast]


def test_a_latecomer_is_cast_if_the_quota_has_room_and_nobody_is_recast():
    table = next_week("Moh/Ann", "Ila/Ben", "Oss/Dev", "Wren/Eli", present=FIVE[:3])
    table.confirm_cast()
    table.play("Dev", MarkPresent())
    assert table.cast == ["Oss/Dev"]
    table.confirm_cast()
    table.play("Eli", MarkPresent())
    assert table.seen.casting is None
    with refused("casting_over"):
        table.confirm_cast()


def test_the_forecast_casts_for_any_attendance_and_changes_nothing():
    table = next_week("Moh/Ann", "Ila/Ben")
    forecast = table.seen.forecast([table.seat("Ben"), table.seat("Eli")])
    assert [part.name for step in forecast.steps for part in step.cast] == ["Ila"]
    assert table.cast == ["Moh/Ann", "Ila/Ben"]


def band(*entries, **settings):
    """Moh trusts Ila, and a hound of Ann's follows Ila too."""
    table = Table(FIVE, **settings)
    table.npc("Moh the Shaman", **{"Trusts Ila": 2})
    table.npc("Ila", sword=3)
    table.npc("Hound", **{"Follows Ila": 1})
    table.group("Moh the Shaman/Ann", "Ila/Ben", "Hound/Ann", name="Band")
    table.listed(*entries)
    return table


def test_traits_must_link_every_member(table):
    table.gain_trait("Moh", name="Trusts Ila", value=2)
    table.gain_trait("Moh", name="Tambourine", value=2)
    assert table.seen.groups == ()
    with refused("group_not_linked", "Give Tam one such as “Trusts Moh”"):
        table.group("Moh/Ann", "Ila/Ben", "Tam/Cho")
    table.gain_trait("Tam", name="Ila's debtor", value=1)
    table.group("Moh/Ann", "Ila/Ben", "Tam/Cho")
    with refused("already_grouped"):
        table.group("Moh/Ann", "Ila/Ben")


def test_a_group_is_cast_whole_may_overshoot_and_always_loses_its_topmost_entries():
    entries = ["Tam/Cho", "Ila/Ben", "Oss/Dev", "Hound/Eli", "Ila/Ben", "Hound/Ann"]
    table = band(*entries, cast_removes_entry=False)
    table.next_session()
    assert table.cast == ["Tam/Cho", "Ila/Ben", "Moh the Shaman/Ann", "Hound/Ann"]
    table.confirm_cast()
    assert table.the_list == ["Tam/Cho", "Oss/Dev", "Ila/Ben", "Hound/Ann"]
    assert (table.sheet("Moh the Shaman").main, table.sheet("Hound").main) == (True, False)


def test_a_player_with_two_members_counts_once():
    table = Table(FIVE)
    table.npc("Moh")
    table.npc("Hound", **{"Loves Moh": 1})
    table.group("Moh/Ann", "Hound/Ann")
    table.listed("Moh/Ann", "Ila/Ben")
    table.next_session()
    assert table.cast == ["Moh/Ann", "Hound/Ann", "Ila/Ben"]


@pytest.mark.parametrize(
    ("entries", "present", "why"),
    [
        (["Ila/Ben"], FIVE[1:], "needs Ann"),
        (["Tam/Ann", "Ila/Ben"], FIVE, "Ann is already cast"),
        (["Ila/Cho"], FIVE, "this character is Ben's"),
    ],
)
def test_otherwise_a_members_entry_is_skipped(entries, present, why):
    table = band(*entries, "Oss/Dev")
    table.next_session(*present)
    [skipped] = [step for step in table.seen.casting.steps if not step.cast]
    assert (skipped.name, why in skipped.why) == ("Ila", True)


def test_members_never_enter_play_without_the_others():
    table = band()
    table.next_session("Ben", "Cho")
    assert table.oracle_offers() == []
    with refused("group_waits", "needs Ann"):
        table.take_character("Ila", by="Ben")
    with refused("group_waits"):
        table.open_conflict(sides=["Ila"], opponent={"value": 2}, by="Ben")
    table.play("Ann", MarkPresent())
    assert table.oracle_offers() == ["Band: Moh the Shaman, Ila and Hound"]
    table.take_character("Ila", by="Ben")
    assert table.player("Hound") == "Ann"


def test_a_lost_link_breaks_the_group_until_it_is_mended():
    table = band()
    table.name_character("Ila", name="The Red Queen")
    assert table.loose_ends() == []
    table.adjust("Hound", "Follows Ila", -1)
    assert "The group Band is broken" in table.story
    table.next_session()
    with refused("group_waits", "Give Hound one such as"):
        table.take_character("Hound")
    table.gain_trait("Hound", name="Bit Moh", value=1)
    assert table.loose_ends() == []


def test_a_death_breaks_the_group_until_it_is_declared_again_or_dissolved():
    table = band()
    table.mark_out("Hound", for_good=True)
    assert table.loose_ends() == ["declare_group"]
    table.group("Moh the Shaman/Ann", "Ila/Ben", replaces="Band")
    assert table.loose_ends() == []
    table.dissolve_group(group="Band")
    assert table.seen.groups == ()


def test_a_group_rests_together():
    table = band("Ila/Ben", "Hound/Ann")
    with refused("needs_consent", "Ann"):
        table.take_respite("Ila", by="Ben")
    table.give_consent("Hound", to="respite")
    table.take_respite("Ila", by="Ben")
    assert table.sheet("Moh the Shaman").status == "resting"
    table.end_session()
    assert table.the_list == ["Ila/Ben", "Hound/Ann"]


def test_everyone_present_is_awaited_while_the_list_casts_and_so_is_told_by_post():
    table = next_week("Moh/Ann", present=FIVE[:3])
    assert table.seen.prompt.text == "Waiting for Ann, Ben or Cho to confirm the cast."
    assert table.seen.prompt.waiting_for == tuple(map(table.seat, FIVE[:3]))
