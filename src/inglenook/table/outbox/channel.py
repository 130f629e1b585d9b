"""What a Discord channel is told. Anyone may read it, so it sees the table as a display does."""

from collections.abc import Iterator
from typing import Any

from inglenook.campaign.by_post.pace import waits_of
from inglenook.campaign.by_post.webhook import webhook_of
from inglenook.campaign.chronicle.reading import Chronicle
from inglenook.campaign.sessions import SessionEnded, Summary
from inglenook.campaign.story.recap_text import recap_text
from inglenook.core.words import in_a_row
from inglenook.store.protocol import Message
from inglenook.table.outbox.change import TableChange
from inglenook.table.outbox.discord_text import DISCORD, escaped, struck, told


def channel_messages(change: TableChange) -> Iterator[Message]:
    webhook = webhook_of(change.after)
    assert webhook
    recipient, is_new = f"webhook:{webhook.id}", webhook != webhook_of(change.before)
    if is_new:
        greeting = f"**{escaped(change.after.info.name)}** will be told here."
        yield _saying(recipient, "greeting", greeting)
    yield from story_messages(recipient, change)
    yield from recap_messages(recipient, change)
    yield from _whose_move(recipient, change, is_new)


def _saying(recipient: str, subject: str, text: str, corrects: bool = False) -> Message:
    """No text takes the message down."""
    return Message(recipient, subject, {"text": text}, corrects)


def story_messages(recipient: str, change: TableChange) -> Iterator[Message]:
    public = change.after.context("")
    if change.entry and (text := told(change.entry, public)):
        yield _saying(recipient, f"story {change.entry.id}", text)
    if post := change.rewritten:
        yield _saying(recipient, f"story {post.id}", told(post, public), corrects=True)
    if change.undone and (text := told(change.undone, public)):
        # Struck where it stands, and said again below for those who have read past it.
        yield _saying(recipient, f"story {change.undone.id}", struck(text), corrects=True)
        yield _saying(recipient, f"undo {change.undone.id}", f"↩️ Undone:\n{struck(text)}")
    if (paused := change.after.info.paused) != change.before.info.paused:
        text = "⏸️ **The table is paused.**" if paused else ""
        yield _saying(recipient, "pause", text, corrects=not paused)


def recap_messages(recipient: str, change: TableChange) -> Iterator[Message]:
    """A recap reads a whole session, so it is worded as it is delivered."""
    summaries = change.before.records.of(Summary)
    for number, summary in change.after.records.of(Summary).items():
        if summary != summaries.get(number):
            yield Message(recipient, f"recap {number}", {"recap": int(number)}, corrects=True)
    if change.entry and change.entry.holds(SessionEnded):
        yield Message(recipient, f"recap {change.entry.session}", {"recap": change.entry.session})
    if change.undone and change.undone.holds(SessionEnded):
        yield _saying(recipient, f"recap {change.undone.session}", "", corrects=True)


def recap_of(public: Chronicle, session: int) -> str:
    return "### Recap\n" + recap_text(
        public.name, public.recap(range(session, session + 1)), DISCORD
    )


def _whose_move(recipient: str, change: TableChange, is_new: bool) -> Iterator[Message]:
    """The channel holds one such message. It is posted afresh for a new call, and else edited."""
    waits, players = waits_of(change.after), change.after.players()
    afresh = bool(change.called or (is_new and waits.seats))
    if afresh or waits.prompt != waits_of(change.before).prompt:
        names = escaped(in_a_row(players[seat].name for seat in waits.seats))
        text = f"⏳ **Your move, {names}.** {escaped(waits.prompt)}" if waits.seats else ""
        called = max((wait.nudged or wait.since for wait in waits.seats.values()), default=None)
        body: dict[str, Any] = {"text": text, "call": called and called.isoformat()}
        yield Message(recipient, "move", body, corrects=not afresh)
