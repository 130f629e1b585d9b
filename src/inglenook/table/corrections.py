"""Undoing, amending a post and undeleting: the commands that must read what is stored."""

from inglenook.campaign.bin import Undelete
from inglenook.campaign.deciding import Decision
from inglenook.campaign.invariants import check_records
from inglenook.campaign.live import RECENT_ENTRIES, RECENT_POSTS, LiveCampaign
from inglenook.campaign.records import Record, Removal
from inglenook.campaign.story.amending import Amendment, amended_again
from inglenook.campaign.story.journal import LogEntry
from inglenook.campaign.undo import Undo
from inglenook.campaign.world.notes import Note, must_be_free
from inglenook.campaign.world.oracle_tables import OracleTable, written_over
from inglenook.core.context import Context
from inglenook.core.events import Line
from inglenook.store.formats import record_from
from inglenook.store.protocol import CampaignReader, CampaignStore, Commit, Receipt, Stale
from inglenook.table.replica import Replica, after_decision, rebuild

Correction = Undo | Amendment | Undelete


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
        if isinstance(command, Undelete):
            return _after_undelete(known, command, context, entry_id, receipt, stored)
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
    live = _with_post(live, place, entry)._replace(state=live.state.with_records(records))
    return (
        known._replace(live=live, version=known.version.next()),
        Commit(known.version, receipt, records, None, known.length + 1, rewrites=(place, entry)),
    )


def _after_undelete(
    known: Replica,
    command: Undelete,
    context: Context,
    entry_id: str,
    receipt: Receipt,
    stored: CampaignReader,
) -> tuple[Replica, Commit]:
    """Records and a post are put back as they were, if the campaign still has room for them."""
    state = known.live.state
    deleted = command.wanted(state, context)
    records: list[Record | Removal] = [Removal.of(deleted)]
    for record in map(record_from, deleted.records):
        if isinstance(record, Note):
            must_be_free(record.now.title, state, context)
        if isinstance(record, OracleTable):
            records += (c for c in written_over(record, state, context) if isinstance(c, Record))
        records.append(record)
    rewrites = None
    if found := deleted.post and stored.log.find_post(deleted.post):
        rewrites = found[0], found[1]._replace(lines=deleted.lines)
        records.append(amended_again(state, found[1].session))
        known = known._replace(live=_with_post(known.live, *rewrites))
    check_records(state := state.with_records(records))
    line = Line(text=f"{context.players[context.actor].name} brought back {deleted.what}.")
    entry = LogEntry(entry_id, context.now, context.actor, context.session, (line,))
    after, commit = after_decision(known, Decision(state, entry, tuple(records)), receipt)
    return after, commit._replace(rewrites=rewrites)


def _with_post(live: LiveCampaign, place: int, entry: LogEntry) -> LiveCampaign:
    posts = sorted({**live.posts, place: entry.actor}.items())
    return live._replace(
        recent=tuple(entry if each.id == entry.id else each for each in live.recent),
        posts=dict([post for post in posts if post[0] != place or entry.is_post][-RECENT_POSTS:]),
    )
