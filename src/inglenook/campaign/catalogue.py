"""Every kind of command, event and record, by the name under which it is sent or stored."""

from functools import cache
from typing import Any

from pydantic import ValidationError

from inglenook.campaign import bin, records, sessions
from inglenook.campaign.by_post import channels, pace, subscriptions
from inglenook.campaign.records import Record
from inglenook.campaign.seats import admission, devices, passphrases, roles, safety
from inglenook.campaign.state import SessionEvent, SharedCommand
from inglenook.campaign.story import amending, bookmarks, narrating, plain_dice, posts
from inglenook.campaign.undo import Undo
from inglenook.campaign.world import (
    drawing,
    keeping,
    notes,
    oracle_tables,
    pictures,
    preparing,
    redrawing,
    showing,
)
from inglenook.core.events import Command, Event, declared_in
from inglenook.core.fields import bad_field
from inglenook.core.game import Game
from inglenook.core.refusal import Refusal

AnyCommand = Command[Any] | SharedCommand | Undo

_CHAPTERS = (
    admission,
    amending,
    bin,
    bookmarks,
    channels,
    devices,
    drawing,
    keeping,
    narrating,
    notes,
    oracle_tables,
    pace,
    passphrases,
    pictures,
    plain_dice,
    preparing,
    records,
    redrawing,
    safety,
    roles,
    sessions,
    showing,
    subscriptions,
    posts,
)

RECORDS = declared_in(Record, *_CHAPTERS)
SHARED_EVENTS = declared_in(SessionEvent, *_CHAPTERS)
SHARED_COMMANDS: dict[str, type[SharedCommand | Undo]] = {
    "undo": Undo,
    **{name: c for name, c in declared_in(SharedCommand, *_CHAPTERS).items() if c.needs_seat},
}


@cache
def commands_of(game: Game[Any, Any]) -> dict[str, type[AnyCommand]]:
    return {**game.commands, **SHARED_COMMANDS}


@cache
def events_of(game: Game[Any, Any]) -> dict[str, type[Event[Any]]]:
    return {**game.events, **SHARED_EVENTS}


def read_command(game: Game[Any, Any], data: object) -> AnyCommand:
    """A client's command, or a refusal that names the field at fault."""
    name = data.get("type") if isinstance(data, dict) else None
    if not isinstance(name, str) or name not in commands_of(game):
        message = f"The command needs a `type` that {game.name} knows. /openapi.json lists them."
        raise Refusal("no_such_command", message, "type")
    try:
        return commands_of(game)[name].model_validate(data)
    except ValidationError as error:
        raise bad_field(error.errors()) from None
