import pytest

from inglenook import Campaign
from inglenook.campaign.seats.roles import AddSeat, SetRoles
from inglenook.campaign.seats.safety import AddBoundary, Pause
from inglenook.campaign.sessions import EndSession, MarkAway, MarkPresent
from inglenook.campaign.story.journal import read_entry
from inglenook.campaign.story.posts import Say
from inglenook.core import limits
from inglenook.plugins import all_games
from inglenook.table.library import contents
from tests.support.rules import refused


@pytest.fixture(params=all_games())
def campaign(request):
    return Campaign(all_games()[request.param], ["Ann", "Ben", "Cho"], seed=1)


def player(campaign, name):
    return contents(campaign)[0].players()[campaign.seat(name)]


def test_a_player_does_not_run_the_table_while_a_host_is_present(campaign):
    campaign.start_session()
    with refused("not_running_table"):
        campaign.play("Ben", EndSession())


def test_with_no_host_or_gm_present_everyone_present_runs_the_table(campaign):
    campaign.start_session(["Ben"])
    with refused("not_running_table"):
        campaign.play("Cho", EndSession())
    with refused("not_host"):
        campaign.play("Ben", SetRoles(seat=campaign.seat("Ben"), gm=True))
    campaign.play("Ben", EndSession())


def test_acting_for_another_is_logged_under_both_names(campaign):
    campaign.start_session(["Ann", "Cho"])
    with refused("not_yours"):
        campaign.play("Cho", MarkPresent(seat=campaign.seat("Ben")))
    campaign.play("Ann", MarkPresent(seat=campaign.seat("Ben")))
    state, log = contents(campaign)
    assert read_entry(log[-1], state.context("")).by == "Ben, by Ann"


def test_a_gm_stays_gm_between_sessions_and_through_undo(campaign):
    campaign.start_session()
    campaign.play("Ann", SetRoles(seat=campaign.seat("Ben"), gm=True))
    campaign.undo()
    campaign.start_session()
    campaign.end_session()
    assert player(campaign, "Ben").gm


def test_a_campaign_keeps_a_host(campaign):
    with refused("last_host"):
        campaign.play("Ann", SetRoles(seat=campaign.seat("Ann"), host=False))


def test_playing_again_clears_the_away_mark(campaign):
    campaign.play("Ben", MarkAway())
    assert player(campaign, "Ben").away
    campaign.start_session()
    assert not player(campaign, "Ben").away


def test_a_player_undoes_only_their_own_action(campaign):
    campaign.start_session(["Ann", "Cho"])
    campaign.play("Ben", MarkPresent())
    with refused("not_yours", "Ben"):
        campaign.undo("Cho")
    campaign.undo("Ben")
    assert not player(campaign, "Ben").present


def test_talk_and_safety_never_block_an_undo_and_survive_it(campaign):
    campaign.start_session()
    campaign.play("Ben", Say(text="Back in a minute"))
    campaign.play("Ben", Pause())
    campaign.undo()
    assert campaign.journal("Ann") == ["Back in a minute"]
    assert contents(campaign)[0].info.paused
    with refused("nothing_to_undo"):
        campaign.undo()


def test_nothing_records_who_paused_or_drew_a_line(campaign):
    campaign.play("Ben", Pause())
    campaign.play("Ben", AddBoundary(kind="veil", text="Torture"))
    state, log = contents(campaign)
    mentions = [r.type for r in state.records.all() if campaign.seat("Ben") in r.model_dump_json()]
    assert (log, mentions) == ([], ["seat"])


def test_seats_stop_at_the_limit(campaign):
    for number in range(limits.SEATS - 3):
        campaign.play("Ann", AddSeat(name=f"Guest {number}"))
    with refused("too_many_seats", "200"):
        campaign.play("Ann", AddSeat(name="One more"))
