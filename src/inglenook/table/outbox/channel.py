"""What a Discord channel is told. Anyone may read it, so it sees the table as a display does."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

from inglenook.campaign.by_post.channels import BotChannel, Webhook, webhook_of
from inglenook.campaign.by_post.pace import pace_of, waits_of
from inglenook.campaign.chronicle.reading import SESSIONS_REMEMBERED, Chronicle
from inglenook.campaign.records import Dealt, Seat, withdrawn
from inglenook.campaign.seats.devices import Device
from inglenook.campaign.sessions import SessionEnded, SessionStarted, Summary
from inglenook.campaign.state import CampaignState
from inglenook.campaign.story.journal import LogEntry
from inglenook.campaign.story.recap_text import recap_text
from inglenook.campaign.world.notes import Note
from inglenook.campaign.world.returning import with_hooks
from inglenook.core.board import Board
from inglenook.core.context import Context
from inglenook.core.events import Line
from inglenook.core.words import in_a_row
from inglenook.store.protocol import Message
from inglenook.table.outbox.change import TableChange
from inglenook.table.outbox.discord_text import DISCORD, escaped, struck, told


def webhook_messages(change: TableChange, webhook: Webhook) -> Iterator[Message]:
    recipient, is_new = f"webhook:{webhook.id}", webhook != webhook_of(change.before)
    if is_new:
        greeting = f"**{escaped(change.after.info.name)}** will be told here."
        yield _saying(recipient, "greeting", greeting)
    yield from _story(recipient, change)
    yield from _recaps(recipient, change)
    yield from _whose_move(recipient, change, is_new)


def _saying(recipient: str, subject: str, text: str, corrects: bool = False) -> Message:
    """No text takes the message down."""
    return Message(recipient, subject, {"text": text}, corrects)


def _story(recipient: str, change: TableChange) -> Iterator[Message]:
    public = change.after.context("")
    for id, text in _told_apart(change.entry, public):
        yield _saying(recipient, f"story {id}", text)
    if post := change.rewritten:
        yield _saying(recipient, f"story {post.id}", told(post, public), corrects=True)
    for id, text in _told_apart(change.undone, public):
        # Struck where it stands, and said again below for those who have read past it.
        yield _saying(recipient, f"story {id}", struck(text), corrects=True)
        yield _saying(recipient, f"undo {id}", f"↩️ Undone:\n{struck(text)}")
    was, now = (each.records.derived(Dealt, withdrawn) for each in (change.before, change.after))
    for subject in (f"{kind} {id}" for id in now - was for kind in ("story", "undo")):
        yield _saying(recipient, subject, "", corrects=True)
    if (paused := change.after.info.paused) != change.before.info.paused:
        text = "⏸️ **The table is paused.**" if paused else ""
        yield _saying(recipient, "pause", text, corrects=not paused)


def _told_apart(entry: LogEntry | None, public: Context) -> Iterator[tuple[str, str]]:
    """A page that is dealt has a message of its own, which goes if the page does."""
    if entry:
        parts: dict[str, list[Line]] = {}
        for line in entry.lines:
            parts.setdefault(line.fact if line.fact in public.dealt else entry.id, []).append(line)
        texts = ((id, told(entry._replace(lines=(*part,)), public)) for id, part in parts.items())
        yield from (each for each in texts if each[1])


def _recaps(recipient: str, change: TableChange) -> Iterator[Message]:
    """A recap and Previously read a whole session, so they are worded as they are delivered."""
    before, now = change.before.records.of(Summary), change.after.session_state.session
    summaries = change.after.records.of(Summary).items()
    reworded = [int(number) for number, summary in summaries if summary != before.get(number)]
    stale = [each for n in reworded for each in (("recap", n), ("previously", n + 1))]
    if post := change.rewritten:
        quoting = range(post.session + 1, now + 1)[:SESSIONS_REMEMBERED]
        stale += [("recap", post.session), *(("previously", n) for n in quoting)]
    if _loses_a_thread(change):
        stale += product(("recap", "previously"), range(now + 1))
    yield from (Message(recipient, f"{kind} {n}", {kind: n}, corrects=True) for kind, n in stale)
    entry, undone = change.entry, change.undone
    for kind, event, first in (("recap", SessionEnded, 1), ("previously", SessionStarted, 2)):
        if entry and entry.holds(event) and entry.session >= first:
            yield Message(recipient, f"{kind} {entry.session}", {kind: entry.session})
        if undone and undone.holds(event):
            yield _saying(recipient, f"{kind} {undone.session}", "", corrects=True)


def _loses_a_thread(change: TableChange) -> bool:
    was, now = (state.records.derived(Note, _threads) for state in (change.before, change.after))
    return not was <= now


def _threads(notes: Mapping[str, Note]) -> set[str]:
    return {id for id, note in notes.items() if note.is_public and note.kind == "thread"}


def text_of(public: Chronicle, body: Mapping[str, Any]) -> str:
    """The words of a message that needs no button."""
    if "recap" in body:
        return recap_of(public, body["recap"])
    return _previously(public, body["previously"]) if "previously" in body else body["text"]


def _previously(public: Chronicle, session: int) -> str:
    past = public.previously(session)
    lines = [DISCORD.text(past.last.summary), *map(escaped, past.scenes)]
    for who, words in past.cast:
        lines.append(f"**{escaped(in_a_row(one.name for one in who))}:** {escaped(words)}")
    lines += (f"Still open: {escaped(thread.title)}" for thread in past.open_threads)
    return "\n".join(["### Previously", *filter(None, lines)]) if any(lines) else ""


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


def bot_messages(change: TableChange, channel: BotChannel) -> Iterator[Message]:
    """Those with buttons are drawn as they are sent."""
    before, after, entry = change.before, change.after, change.entry
    recipient = f"bot:{channel.id}"
    if _knocking(after) != _knocking(before):
        yield Message(recipient, "knocks", {"knocks": True})
    if not (entry or change.undone or change.rewritten or _on_cards(after) != _on_cards(before)):
        yield from (*_story(recipient, change), *_recaps(recipient, change))
        return
    yield from _story_and_boards(recipient, change)
    yield from _recaps(recipient, change)
    for seat in waits_of(before).seats:
        if seat not in waits_of(after).seats:
            yield _saying(recipient, f"call {seat}", "", corrects=True)
    story = (line for line in entry.lines if line.weight != "detail") if entry else ()
    mentioned = [seat for line in story for seat in line.mentions]
    for seat in (*mentioned, *change.called) if pace_of(after).slow else ():
        yield Message(recipient, f"call {seat}", {"call": seat, "mentioned": seat in mentioned})
    yield Message(recipient, "table", {"table": True})


def _on_cards(state: CampaignState) -> object:
    """What a card shows that can change with no entry in the log."""
    return state.info, state.records.of(Seat), with_hooks(state.session_state.omens, state)


def _knocking(state: CampaignState) -> set[str]:
    return {device.id for device in state.records.of(Device).values() if device.is_knocking}


def _story_and_boards(recipient: str, change: TableChange) -> Iterator[Message]:
    """A result stands above what comes of it, and an open board below what led to it."""
    was, now, entry = _boards(change.before), _boards(change.after), change.entry
    session = change.after.session_state.session
    touched = {id: session for id, board in (*was.items(), *now.items()) if board.open}
    for each in filter(None, (entry, change.undone)):
        touched |= {line.part_of: each.session for line in each.lines if line.part_of}
    steps = {
        id: Message(recipient, f"step {id}", {"step": id, "session": n})
        for id, n in touched.items()
    }
    below = [steps.pop(id) for id, board in now.items() if board.open]
    if entry:
        lines = (line for line in entry.lines if not _is_shown(line, was, now))
        change = change._replace(entry=entry._replace(lines=tuple(lines)))
    yield from (*steps.values(), *_story(recipient, change), *below)


def _is_shown(line: Line, was: dict[str, Board], now: dict[str, Board]) -> bool:
    """By a board. Any shows its own dice and verdict."""
    if line.part_of and (line.weight == "detail" or line.kind == "verdict"):
        return True
    board = now.get(line.part_of)
    if board is None or board == was.get(board.id):
        return False
    # An open board's facts may yet give way to others.
    return board.tells_all or (not board.open and line.text in (f.text for f in board.facts))


def _boards(state: CampaignState) -> dict[str, Board]:
    view = state.game.view(state.game_state, state.context(""))
    return {board.id: board for board in view.build_boards()}
