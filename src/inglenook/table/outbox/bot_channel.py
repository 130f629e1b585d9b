"""Which of the bot's messages a command touches. Those with buttons are drawn as they are sent."""

from collections.abc import Iterator

from inglenook.campaign.by_post.bot_channel import bot_channel_of
from inglenook.campaign.by_post.pace import pace_of, waits_of
from inglenook.campaign.records import Seat
from inglenook.campaign.seats.devices import Device
from inglenook.campaign.state import CampaignState
from inglenook.campaign.story.journal import LogEntry
from inglenook.plugins import briefing_of
from inglenook.store.protocol import Message
from inglenook.table.outbox.change import TableChange
from inglenook.table.outbox.channel import recap_messages, story_messages


def bot_messages(change: TableChange) -> Iterator[Message]:
    before, after, entry = change.before, change.after, change.entry
    channel = bot_channel_of(after)
    assert channel
    recipient = f"bot:{channel.id}"
    knocking = _knocking(after)
    if knocking != _knocking(before):
        yield Message(recipient, "knocks", {"knocks": True})
    reseated = after.records.of(Seat) != before.records.of(Seat)
    if not (entry or change.undone or change.rewritten or reseated or after.info != before.info):
        yield from recap_messages(recipient, change)
        return
    # What belongs to a conflict or a test is told in that one's message.
    outside = change._replace(entry=None) if _steps_in(entry) else change
    yield from story_messages(recipient, outside)
    touched = _open_steps(before) | _steps_in(entry) | _steps_in(change.undone) | _open_steps(after)
    for id, session in touched.items():
        yield Message(recipient, f"step {id}", {"step": id, "session": session})
    yield from recap_messages(recipient, change)
    for seat in change.called if pace_of(after).slow else ():
        yield Message(recipient, f"call {seat}", {"call": seat})
    for seat in waits_of(before).seats:
        if seat not in waits_of(after).seats:
            yield Message(recipient, f"call {seat}", {"text": ""}, corrects=True)
    yield Message(recipient, "table", {"table": True})


def _knocking(state: CampaignState) -> set[str]:
    return {device.id for device in state.records.of(Device).values() if device.is_knocking}


def _steps_in(entry: LogEntry | None) -> dict[str, int]:
    """Each with its session."""
    return {line.part_of: entry.session for line in entry.lines if line.part_of} if entry else {}


def _open_steps(state: CampaignState) -> dict[str, int]:
    briefing = briefing_of(state.game.id)(state, state.context(""))
    return dict.fromkeys(briefing.steps(), state.session_state.session)
