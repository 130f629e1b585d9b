"""Which of the bot's messages a command touches. Those with buttons are drawn as they are sent."""

from collections.abc import Iterator

from inglenook.campaign.by_post.bot_channel import bot_channel_of
from inglenook.campaign.by_post.pace import pace_of, waits_of
from inglenook.campaign.records import Seat
from inglenook.campaign.seats.devices import Device
from inglenook.campaign.state import CampaignState
from inglenook.core.board import Board
from inglenook.core.events import Line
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
    yield from _story_and_boards(recipient, change)
    yield from recap_messages(recipient, change)
    for seat in change.called if pace_of(after).slow else ():
        yield Message(recipient, f"call {seat}", {"call": seat})
    for seat in waits_of(before).seats:
        if seat not in waits_of(after).seats:
            yield Message(recipient, f"call {seat}", {"text": ""}, corrects=True)
    yield Message(recipient, "table", {"table": True})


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
    yield from (*steps.values(), *story_messages(recipient, change), *below)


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
