"""A process's copy of a stored campaign: replaying its log, and what a command makes of it."""

from collections import deque
from typing import NamedTuple

from inglenook.campaign.deciding import Decision
from inglenook.campaign.live import RECENT_ENTRIES, RECENT_POSTS, LiveCampaign
from inglenook.campaign.state import CampaignState, SessionState
from inglenook.store.protocol import (
    CampaignReader,
    CampaignStore,
    Commit,
    Receipt,
    Snapshot,
    Version,
)

SNAPSHOT_EVERY = 100


class Replica(NamedTuple):
    """The numbers never reach a client."""

    live: LiveCampaign
    version: Version
    length: int
    """Of the log."""
    since_snapshot: int


class Replay(NamedTuple):
    state: CampaignState
    since_snapshot: int
    snapshot: Snapshot | None
    """One worth keeping, after a long replay."""


def load(store: CampaignStore, campaign: str, known: Replica | None = None) -> Replica:
    """The campaign as it stands. Only what has changed since `known` is read."""
    with store.reading(campaign) as stored:
        version, log = stored.version, stored.log
        if known and known.version == version:
            return known
        if known and (known.version.edition != version.edition or known.version > version):
            known = None
        state = known.live.state if known else CampaignState.new(stored.game, ())
        changed = stored.records(since=known.version.revision if known else 0)
        state, length = state.with_records(changed), log.length()
        if known and not log.retracted_since(known.length):
            unseen = range(known.length + 1, length + 1)
            replay = _replay(stored, state, unseen, known.since_snapshot)
        else:
            replay = rebuild(stored, state, before=length + 1)
        latest = next((entry for _, entry in log.last_actions(1)), None)
        recent, posts = log.last(RECENT_ENTRIES), log.last_posts(RECENT_POSTS)
        live = LiveCampaign(campaign, replay.state, recent, latest, posts)
    if replay.snapshot:
        store.keep_snapshot(campaign, version, replay.snapshot)
    return Replica(live, version, length, replay.since_snapshot)


def after_decision(known: Replica, decision: Decision, receipt: Receipt) -> tuple[Replica, Commit]:
    """The campaign once the decision is saved, and what to save."""
    (campaign, _, recent, latest, posts), version, length, since_snapshot = known
    state, entry, records, _, pictures = decision
    place, snapshot = length + 1, None
    if entry:
        recent, length = (*recent[1 - RECENT_ENTRIES :], entry), place
        if entry.events:
            latest, since_snapshot = entry, since_snapshot + 1
            if since_snapshot >= SNAPSHOT_EVERY:
                snapshot, since_snapshot = Snapshot(place, state.session_state, state.game_state), 0
        elif entry.is_post:
            posts = dict([*posts.items(), (place, entry.actor)][-RECENT_POSTS:])
    live = LiveCampaign(campaign, state, recent, latest, posts)
    return (
        Replica(live, version.next(), length, since_snapshot),
        Commit(version, receipt, records, entry, place, None, snapshot, None, pictures),
    )


def rebuild(stored: CampaignReader, state: CampaignState, before: int) -> Replay:
    """`state` with the session and the game as they were before a place in the log."""
    start = stored.snapshot(before) or Snapshot(0, SessionState(), state.game.initial_state)
    state = state._replace(session_state=start.session_state, game_state=start.game_state)
    return _replay(stored, state, range(start.place + 1, before), since_snapshot=0)


def _replay(
    stored: CampaignReader, state: CampaignState, places: range, since_snapshot: int
) -> Replay:
    trail: deque[Snapshot] = deque(maxlen=SNAPSHOT_EVERY // 2)
    for place, events in stored.log.actions(places):
        state, since_snapshot = state.evolve(events), since_snapshot + 1
        trail.append(Snapshot(place, state.session_state, state.game_state))
    if trail and since_snapshot > 2 * SNAPSHOT_EVERY:
        # Some way before the end, so that it outlives a few undos.
        return Replay(state, len(trail), trail[0])
    return Replay(state, since_snapshot, None)
