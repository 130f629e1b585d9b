"""Notices for a phone: which are due after a command, and what each says when its time comes."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from inglenook.campaign.by_post.pace import waits_of
from inglenook.campaign.by_post.subscriptions import subscribers
from inglenook.campaign.seats.devices import Device, Occasion
from inglenook.campaign.sessions import SessionStarted
from inglenook.campaign.story.formats import as_text
from inglenook.campaign.story.journal import JournalEntry
from inglenook.campaign.view.table_view import TableView
from inglenook.core.words import in_a_row
from inglenook.store.protocol import Message
from inglenook.table.outbox.change import TableChange
from inglenook.table.outbox.discord_text import unlinked

GATHER_SECONDS: dict[Occasion, float] = {"move": 10, "mention": 10, "session": 10, "knock": 3}
"""How long a notice waits, so that those close together become one."""


class Notice(NamedTuple):
    title: str
    text: str
    screen: str = "table"
    silent: bool = False


def notices(change: TableChange) -> Iterator[Message]:
    """They hold no words yet, so one that has been overtaken is never sent."""
    for device in subscribers(change.after):
        assert device.push
        for occasion, body in _occasions(change, device.seat):
            if occasion in device.push.occasions:
                corrects, delay = "undone" in body, GATHER_SECONDS[occasion]
                yield Message(f"push:{device.id}", occasion, body, corrects, delay)


def _occasions(change: TableChange, seat: str) -> Iterator[tuple[Occasion, dict[str, Any]]]:
    before, after, entry = change.before, change.after, change.entry
    if entry and entry.actor != seat:
        if entry.holds(SessionStarted):
            yield "session", {}
        if any(seat in line.mentions for line in entry.lines):
            yield "mention", {"post": entry.id}
    if change.undone and change.undone.holds(SessionStarted):
        yield "session", {"undone": True}
    if seat in change.called:
        yield "move", {}
    elif change.undone and seat in waits_of(before).seats.keys() - waits_of(after).seats.keys():
        yield "move", {"undone": True}
    known = before.records.of(Device)
    if any(d.is_knocking and d.id not in known for d in after.records.of(Device).values()):
        yield "knock", {}


def move_notice(view: TableView) -> Notice | None:
    prompt = view.part("prompt")
    if not view.session.running or view.me.id not in prompt.waiting_for:
        return None
    move = view.main_move
    boards = [board for board in view.boards if board.open]
    mine = (b for b in boards if move and any(row.character == move.subject for row in b.rows))
    board = next(chain(mine, boards), None)
    if board is None:
        return Notice("Your move", prompt.text)
    words = [f"{each.name}: {each.text or each.source}" for each in board.words]
    words += (f"{each.heading.rstrip('.')}: {each.text}" for each in board.facts if all(each))
    lines = filter(None, (prompt.text, board.verdict, *words[-1:]))
    return Notice(unlinked(f"Your move: {board.title}"), unlinked("\n".join(lines)))


def session_notice(view: TableView) -> Notice | None:
    if not view.session.running:
        return None
    present = in_a_row(seat.name for seat in view.seats.values() if seat.present)
    return Notice(f"Session {view.session.number} has begun", f"With {present}.")


def knock_notice(view: TableView) -> Notice | None:
    names = dict.fromkeys(view.seats[knock.seat].name for knock in view.knocks)
    return Notice("A knock at the door", f"Let {in_a_row(names)} in?") if names else None


def mention_notice(post: JournalEntry) -> Notice:
    return Notice(f"{post.by} mentioned you", as_text(post.sentences[0].text), "story")


def undone_notice(view: TableView) -> Notice:
    """A push must show something, so it takes the earlier notice's place without a sound."""
    return Notice("That was undone", view.part("prompt").text, silent=True)
