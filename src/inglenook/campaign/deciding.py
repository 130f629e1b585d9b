"""From a command to everything that it changes, for any game. Nothing is saved here."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from inglenook.campaign.records import PictureFile, Record, Removal
from inglenook.campaign.state import CampaignState, Change, SessionEvent, SharedCommand
from inglenook.campaign.story.journal import LogEntry
from inglenook.core.context import Context
from inglenook.core.events import Command, Event, Line
from inglenook.core.refusal import Refusal


class Decision(NamedTuple):
    state: CampaignState
    entry: LogEntry | None = None
    """None when only records changed. Such a command leaves no trace of who gave it."""
    records: tuple[Record | Removal, ...] = ()
    made: str = ""
    pictures: tuple[PictureFile, ...] = ()


def decide(
    state: CampaignState,
    command: Command[Any] | SharedCommand,
    context: Context,
    id: str,
    at: datetime,
) -> Decision:
    events: Sequence[Event[Any]]
    records: tuple[Record | Removal, ...] = ()
    pictures: tuple[PictureFile, ...] = ()
    lines: list[Line] = []
    if state.game.commands.get(command.type) is type(command):
        events = state.game.decide(state.game_state, command, context)
    else:
        changes = shared_changes(state, command, context)
        events = [change for change in changes if isinstance(change, Event)]
        lines = [change for change in changes if isinstance(change, Line)]
        records = tuple(change for change in changes if isinstance(change, Record | Removal))
        pictures = tuple(change for change in changes if isinstance(change, PictureFile))
        state = state.with_records(records)

    players = state.players()
    own = [event for event in events if not isinstance(event, SessionEvent)]
    part_of = state.game.part_of(state.game_state, own) if own else ""
    for event in events:
        before = state.session_state if isinstance(event, SessionEvent) else state.game_state
        lines += (line.having(part_of=part_of) for line in event.tell(before, players))
        state = state.evolve([event])

    entry = None
    if events or lines:
        # A newcomer has no seat until their own command has made it.
        actor = context.actor or events[0].seat or ""
        entry = LogEntry(id, at, actor, state.session_state.session, tuple(lines), tuple(events))
    made = id if lines and entry and entry.is_post else _made(events, records)
    if own and state.info.unnamed and context.session == 1:
        title = state.game.title(state.game_state)
        if title and title != state.info.name:
            titled = state.info.model_copy(update={"name": title})
            state, records = state.with_records([titled]), (*records, titled)
    return Decision(state, entry, records, made, pictures)


def shared_changes(
    state: CampaignState, command: Command[Any] | SharedCommand, context: Context
) -> list[Change]:
    if not isinstance(command, SharedCommand):
        raise Refusal("other_game", f"{state.game.name} has no such command.", "type")
    if command.needs_seat:
        context.must_have_seat()
    return list(command.decide(state, context))


def _made(events: Sequence[Event[Any]], records: Sequence[Record | Removal]) -> str:
    for event in events:
        if made := event.made:
            return made
    for record in records:
        if isinstance(record, Record):
            return record.id
    return ""
