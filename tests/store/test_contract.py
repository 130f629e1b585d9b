"""What every store must do alike, in memory and on both databases, seen through its tables."""

from contextlib import closing
from random import Random

import pytest

from inglenook.campaign.records import CampaignInfo, Removal, Seat
from inglenook.campaign.seats.roles import AddSeat
from inglenook.campaign.seats.safety import AddBoundary, Boundary, Pause, RemoveBoundary
from inglenook.campaign.sessions import EndSession, StartSession
from inglenook.campaign.state import CampaignState, SessionState
from inglenook.campaign.story.posts import Say
from inglenook.campaign.undo import Undo
from inglenook.core.refusal import Missing, Refusal
from inglenook.store.campaigns import Store
from inglenook.store.memory import MemoryStore
from inglenook.store.protocol import Commit, Receipt, Snapshot, Stale
from inglenook.table import replica
from inglenook.table.table import DiceAndClock, Table
from tests.support.chance import seeded
from tests.support.tables import HOST, demos, host_of, random_move, said, whole

ID = "ours"


@pytest.fixture(params=["memory", "sqlite", "postgresql"])
def store(request, tmp_path):
    if request.param == "memory":
        yield MemoryStore()
        return
    location = str(tmp_path / "inglenook.db")
    if request.param == "postgresql":
        location = request.getfixturevalue("postgres").new_database()
    with closing(Store(location)) as store:
        yield store


@pytest.fixture(autouse=True)
def _frequent_snapshots(monkeypatch):
    monkeypatch.setattr(replica, "SNAPSHOT_EVERY", 6)


def table_of(store, state, entries=()):
    store.create(ID, state, entries)
    return Table(store, ID, seeded())


def another(store):
    """The table as another process would open it."""
    return Table(store, ID, DiceAndClock())


@pytest.fixture
def table(store):
    seats = [Seat(id=HOST, name="Ann", host=True, gm=True), Seat(id="ben", name="Ben")]
    game = demos()["endure"][0].game
    return table_of(store, CampaignState.new(game, [CampaignInfo(name="Ours"), *seats]))


@pytest.mark.sampled
@pytest.mark.parametrize("game", demos())
def test_a_replay_and_a_follower_both_equal_the_live_table(store, game):
    table, random = table_of(store, *demos()[game]), Random(1)
    host, follower = host_of(table.live.state), another(store)
    for turn in range(90):
        if turn % 7 == 6:
            table.act(host, Undo())
        elif turn % 11 == 10:
            table.act(host, AddBoundary(kind="veil", text=f"Veil {turn}"))
        else:
            table.act(*random_move(table.live.state, random))
        if turn % 4 == 0:
            follower.refresh()
            assert whole(follower.live) == whole(table.live)
    assert whole(another(store).live) == whole(table.live)

    with store.reading(ID) as stored:
        end, state = stored.log.length() + 1, CampaignState.new(stored.game, ())
        assert stored.snapshot(before=end)
        for _, events in stored.log.actions(range(1, end)):
            state = state.evolve(events)
    assert state[1:3] == table.live.state[1:3]


@pytest.mark.sampled
@pytest.mark.parametrize("game", demos())
def test_undo_walks_back_through_every_snapshot_and_beyond(store, game):
    table, random, states = table_of(store, *demos()[game]), Random(2), []
    for _ in range(80):
        states.append(table.live.state[1:3])
        table.act(*random_move(table.live.state, random))
    for before in reversed(states):
        table.act(host_of(table.live.state), Undo())
        assert table.live.state[1:3] == before
    assert whole(another(store).live) == whole(table.live)


def test_a_command_sent_again_gets_its_old_answer_from_any_process(store, table):
    behind = another(store)
    seat = table.act(HOST, AddSeat(name="Cho"), "first")
    assert behind.act(HOST, AddSeat(name="Cho"), "first") == seat
    assert list(behind.live.state.players()) == [HOST, "ben", seat]


def test_a_command_sent_again_after_its_undo_stays_undone(table):
    table.act(HOST, StartSession(present=(HOST,)), "start")
    table.act(HOST, Undo())
    table.act(HOST, StartSession(present=(HOST,)), "start")
    assert not table.live.state.session_state.in_session


@pytest.mark.parametrize("bens", ["Hello", "Good evening"])
def test_two_seats_that_use_one_id_are_each_heard_once(table, bens):
    for _ in range(2):
        table.act(HOST, Say(text="Hello"), "hello-1")
        table.act("ben", Say(text=bens), "hello-1")
    assert said(table) == ["Hello", bens]
    assert len({entry.id for entry in table.live.recent}) == 2


def test_a_pause_and_another_seats_command_may_share_an_id(table):
    table.act(HOST, Say(text="Before"), "1")
    table.act("ben", Pause(), "1")
    assert table.live.state.info.paused
    table.act("ben", Pause(paused=False), "2")
    table.act(HOST, Say(text="After"), "2")
    table.act("ben", Pause(), "1")
    assert (said(table), table.live.state.info.paused) == (["Before", "After"], False)


def test_a_writer_who_is_behind_is_judged_by_what_is_true_now(store, table):
    behind, further_behind = another(store), another(store)
    table.act(HOST, StartSession(present=(HOST,)))
    behind.act(HOST, EndSession())
    with pytest.raises(Refusal, match="No session is running"):
        table.act(HOST, EndSession())
    further_behind.refresh()
    assert whole(further_behind.live) == whole(table.live)


def test_an_undo_from_behind_takes_back_what_is_latest_now(store, table):
    table.act(HOST, StartSession(present=(HOST,)))
    behind = another(store)
    table.act(HOST, EndSession())
    behind.act(HOST, Undo())
    assert behind.live.state.session_state.in_session


def test_nothing_decided_on_an_older_version_is_kept(store, table):
    old = table.version
    table.act(HOST, Say(text="First"))
    with pytest.raises(Stale):
        store.commit(ID, Commit(old, Receipt("late", HOST, ""), [Removal("seat", "ben")], None, 2))
    store.keep_snapshot(ID, old, Snapshot(1, SessionState(session=9), table.live.state.game_state))
    assert store.receipts(ID, ["late"]) == []
    assert whole(another(store).live) == whole(table.live)


def test_a_removed_record_is_gone_for_every_process(store, table):
    line = table.act(HOST, AddBoundary(kind="line", text="Spiders"))
    follower = another(store)
    table.act(HOST, RemoveBoundary(boundary=line))
    follower.refresh()
    assert not follower.live.state.records.of(Boundary)


def test_a_changed_record_keeps_its_place_and_one_that_comes_back_goes_last(store, table):
    ann, ben = table.live.state.records.of(Seat).values()
    for number, (change, order) in enumerate(
        [(ann, [ann, ben]), (Removal.of(ann), [ben]), (ann, [ben, ann])]
    ):
        receipt = Receipt(str(number), "", "")
        store.commit(ID, Commit(another(store).version, receipt, [change], None, 1))
        assert list(another(store).live.state.records.of(Seat).values()) == order


def test_a_campaign_that_is_not_there_is_missing(store):
    with pytest.raises(Missing):
        another(store)
