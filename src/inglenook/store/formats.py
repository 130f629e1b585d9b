"""Events and records as plain data, for the database and for exports."""

from typing import Any

from pydantic import ValidationError

from inglenook.campaign.catalogue import RECORDS, events_of
from inglenook.campaign.records import Record
from inglenook.core.events import Event
from inglenook.core.game import Game
from inglenook.core.refusal import Refusal


def event_data(event: Event[Any]) -> dict[str, Any]:
    return {**event.model_dump(mode="json"), "v": event.version}


def read_event(game: Game[Any, Any], data: dict[str, Any]) -> Event[Any]:
    """An event of an older version is upgraded, one version at a time."""
    fields = dict(data)
    version = fields.pop("v")
    kind = events_of(game).get(fields["type"])
    if kind is None or not 1 <= version <= kind.version:
        raise _from_the_future(f"event {fields['type']!r} (version {version})")
    for older in range(version, kind.version):
        fields = kind.upgrade(fields, older)
    return kind.model_validate(fields)


def record_type(name: str) -> type[Record]:
    if name not in RECORDS:
        raise _from_the_future(f"record {name!r}")
    return RECORDS[name]


def read_record(name: str, stored: str) -> Record:
    try:
        return record_type(name).model_validate_json(stored)
    except ValidationError as error:
        raise _from_the_future(f"fields of a record {name!r}") from error


def _from_the_future(what: str) -> Refusal:
    message = f"This Inglenook does not know the {what}. A newer one may have written it."
    return Refusal("newer_version", message)
