"""Undoing an action and amending a post: the two commands that must read the stored log."""

from inglenook.campaign.live import RECENT_ENTRIES
from inglenook.campaign.story.amending import Amendment
from inglenook.campaign.story.journal import LogEntry
from inglenook.campaign.undo import Undo
from inglenook.core.context import Context
from inglenook.store.protocol import CampaignReader, CampaignStore, Commit, Receipt, Stale
from inglenook.table.replica import Replica, rebuild

Correction = Undo | Amendment


def after_correction(
    known: Replica,
    command: Correction,
    context: Context,
    entry_id: str,
    receipt: Receipt,
    store: CampaignStore,
) -> tuple[Replica, Commit]:
    """The campaign once the correction is saved, and what to save."""
    with store.reading(known.live.id) as stored:
        if stored.version != known.version:
            raise Stale
        if isinstance(command, Amendment):
            return _after_amendment(known, command, context, receipt, stored)
        retraction = command.retract(known.live.latest, context, entry_id)
        return _after_undo(known, retraction, receipt, stored)


def _after_undo(
    known: Replica, retraction: LogEntry, receipt: Receipt, stored: CampaignReader
) -> tuple[Replica, Commit]:
    """The game is replayed without its latest action. Records stay."""
    (struck, _), *earlier = stored.log.last_actions(2)
    replay = rebuild(stored, known.live.state, before=struck)
    place, entries = known.length + 1, (*known.live.recent, retraction)[-RECENT_ENTRIES:]
    recent = tuple(
        entry._replace(undone=True) if at == struck else entry
        for at, entry in enumerate(entries, place - len(entries) + 1)
    )
    latest = earlier[0][1] if earlier else None
    live = known.live._replace(state=replay.state, recent=recent, latest=latest)
    return (
        Replica(live, known.version.next(), place, replay.since_snapshot),
        Commit(known.version, receipt, (), retraction, place, struck, replay.snapshot),
    )


def _after_amendment(
    known: Replica, command: Amendment, context: Context, receipt: Receipt, stored: CampaignReader
) -> tuple[Replica, Commit]:
    """The log keeps its length, and one post in it is written over."""
    live = known.live
    place, old = stored.log.find_post(command.post) or (0, None)
    entry, records = command.amend(old, live.state, context)
    live = live._replace(
        state=live.state.with_records(records),
        recent=tuple(entry if each.id == entry.id else each for each in live.recent),
        posts={at: author for at, author in live.posts.items() if at != place or entry.is_post},
    )
    return (
        known._replace(live=live, version=known.version.next()),
        Commit(known.version, receipt, records, None, known.length + 1, rewrites=(place, entry)),
    )
