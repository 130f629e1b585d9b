"""Events and records as plain data, for the database and for exports."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json, to_json, to_jsonable_python

from inglenook.campaign.catalogue import RECORDS, events_of
from inglenook.campaign.records import Record, record_data
from inglenook.core.events import Event, Stored
from inglenook.core.game import Game
from inglenook.core.refusal import Refusal

T = TypeVar("T", bound=Stored)


def event_data(event: Event[Any]) -> dict[str, Any]:
    return {**_named(event), "v": event.version}


def _named(value: Any) -> Any:
    """As JSON data. Pydantic would write a named tuple as a bare array."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, BaseModel):
        return _named(vars(value))
    if isinstance(value, Mapping):
        return {key: _named(item) for key, item in value.items()}
    if hasattr(value, "_asdict"):
        return _named(value._asdict())
    if isinstance(value, tuple | list):
        return [_named(item) for item in value]
    return to_jsonable_python(value)


def read_event(game: Game[Any, Any], data: dict[str, Any]) -> Event[Any]:
    return _read("event", events_of(game), data)


def record_json(record: Record) -> str:
    return to_json(record_data(record)).decode()


def record_from(data: dict[str, Any]) -> Record:
    """One without a version was stored before records had them."""
    return _read("record", RECORDS, {"v": 1, **data})


def read_record(name: str, stored: str) -> Record:
    try:
        return record_from({**from_json(stored), "type": name})
    except ValidationError as error:
        raise _from_the_future(f"fields of a record {name!r}") from error


def _read(what: str, kinds: Mapping[str, type[T]], data: dict[str, Any]) -> T:
    """Data of an older version is upgraded, one version at a time."""
    fields = dict(data)
    version = fields.pop("v")
    kind = kinds.get(fields["type"])
    if kind is None or version not in range(1, kind.version + 1):
        raise _from_the_future(f"{what} {fields['type']!r} (version {version!r:.20})")
    for older in range(version, kind.version):
        fields = kind.upgrade(fields, older)
    return kind.model_validate(fields)


def _from_the_future(what: str) -> Refusal:
    message = f"This Inglenook does not know the {what}. A newer one may have written it."
    return Refusal("newer_version", message)
