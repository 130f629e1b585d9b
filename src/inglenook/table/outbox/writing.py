"""Adding to a command's commit who is now awaited, and the messages that the command sets off."""

from datetime import datetime

from inglenook.campaign.by_post.channels import bot_channel_of, webhook_of
from inglenook.campaign.by_post.pace import NO_WAITS, newly_called, pace_of, waits_after, waits_of
from inglenook.campaign.by_post.subscriptions import subscribers
from inglenook.campaign.live import LiveCampaign
from inglenook.store.protocol import Commit
from inglenook.table.outbox.change import TableChange
from inglenook.table.outbox.channel import bot_messages, webhook_messages
from inglenook.table.outbox.notices import notices
from inglenook.table.replica import Replica


def with_messages(
    before: LiveCampaign, replica: Replica, commit: Commit, now: datetime
) -> tuple[Replica, Commit]:
    """It runs within the tap. Whatever is slow to word is left to the carrier."""
    state, entry = replica.live.state, commit.entry
    webhook, channel = webhook_of(state), bot_channel_of(state)
    has_readers = webhook or channel or subscribers(state)
    waits = NO_WAITS
    if has_readers or pace_of(state).slow:
        waits = waits_after(state, entry.actor if entry and entry.events else "", now)
    if waits is not waits_of(state) and waits != waits_of(state):
        state = state.with_records([waits])
        replica = replica._replace(live=replica.live._replace(state=state))
        commit = commit._replace(records=[*commit.records, waits])
    if not has_readers:
        return replica, commit
    change = TableChange(
        before.state,
        state,
        entry=None if commit.strikes else entry,
        undone=before.latest if commit.strikes else None,
        rewritten=commit.rewrites[1] if commit.rewrites else None,
        called=newly_called(before.state, state),
    )
    messages = [*notices(change)]
    messages += webhook_messages(change, webhook) if webhook else ()
    messages += bot_messages(change, channel) if channel else ()
    return replica, commit._replace(messages=messages)
