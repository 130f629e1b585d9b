"""A game's view as labelled words, for showing a game that has no screens of its own."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from inglenook.campaign.view.parts import SeatView
from inglenook.core.context import Player
from inglenook.core.words import label_of

Outline = str | list["Outline"] | dict[str, "Outline"]


def outline(
    parts: Mapping[str, object], seats: Mapping[str, SeatView | Player]
) -> dict[str, Outline]:
    """Field names become labels, and a seat's id its player's name. Fields named `id` go."""

    def labelled(named: Mapping[str, object]) -> dict[str, Outline]:
        return {label_of(name): of(value) for name, value in named.items() if name != "id"}

    def of(value: object) -> Outline:
        if (named := _fields_of(value)) is not None:
            return labelled(named)
        match value:
            case None:
                return ""
            case bool():
                return "Yes" if value else "No"
            case Mapping():
                return {str(of(key)): of(each) for key, each in value.items()}
            case set() | frozenset():
                return sorted(map(of, value), key=str)
            case list() | tuple():
                return [of(each) for each in value]
        text = str(to_jsonable_python(value))
        return seats[text].name if text in seats else text

    return labelled(parts)


def _fields_of(value: object) -> dict[str, object] | None:
    if is_dataclass(value):
        names = [field.name for field in fields(value)]
    elif isinstance(value, BaseModel):
        names = list(type(value).model_fields)
    elif isinstance(value, tuple) and hasattr(value, "_fields"):
        names = value._fields
    else:
        return None
    return {name: getattr(value, name) for name in names}
