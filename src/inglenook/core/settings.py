"""A setting is declared once, as a field. Its command, move, form and journal line follow."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import pydantic
from pydantic_core import to_jsonable_python

from inglenook.core.events import Line
from inglenook.core.fields import Model
from inglenook.core.forms import Field, field_at, labelled_fields
from inglenook.core.moves import Move
from inglenook.core.refusal import Refusal

_CHANGE = {"type": "change_settings"}


@dataclass(frozen=True)
class Heading:
    """In a setting's annotation, it starts a section of the settings page."""

    title: str


class HouseRule(NamedTuple):
    """A setting that the table has moved from its default."""

    name: str
    title: str
    now: str
    instead_of: str
    default: Any
    """As `change_settings` takes it."""


class GameSettings(Model):
    """Each field has a default. Those marked with `asks` are rules, and have a row on the page."""

    def applies(self, name: str) -> bool:
        """Whether this setting means anything beside the others."""
        return True

    def must_agree(self) -> None:
        """Raises a `Refusal` for settings that cannot be played together."""

    def changed(self, changes: dict[str, Any]) -> Self:
        """Whatever is None, or is no setting, is passed over."""
        given = {name: changes[name] for name, _ in self if changes.get(name) is not None}
        settings = self.model_copy(update=given)
        settings.must_agree()
        return settings

    def differences(self, usual: Self) -> Iterator[HouseRule]:
        for name, field in labelled_fields(type(self)).items():
            now, was = getattr(self, name), getattr(usual, name)
            if now != was:
                words = _in_words(field, now), _in_words(field, was)
                yield HouseRule(name, field.label, *words, to_jsonable_python(was))

    def told(self, before: Self) -> Iterator[Line]:
        for rule in self.differences(before):
            yield Line(text=f"Setting changed. {rule.title}: {rule.now}.")

    @property
    def house_rules(self) -> list[HouseRule]:
        """What differs from the designer's text."""
        return list(self.differences(type(self)()))

    @property
    def put_back(self) -> Move:
        """The move that undoes every house rule."""
        rules = self.house_rules
        listed = "; ".join(f"{rule.title}: {rule.instead_of}" for rule in rules)
        defaults = _CHANGE | {rule.name: rule.default for rule in rules}
        return Move("Put back every house rule", defaults, confirm=f"{listed}. Go on?")

    @property
    def sections(self) -> dict[str, list[Move]]:
        """By heading, a move for each setting that applies, filled in as it stands."""
        sections: dict[str, list[Move]] = {}
        heading = ""
        for name, field in labelled_fields(type(self)).items():
            marks = type(self).model_fields[name].metadata
            heading = next((mark.title for mark in marks if isinstance(mark, Heading)), heading)
            if self.applies(name):
                fields, title = tuple(self._asked(field)), field.label
                move = Move(f"Setting: {title}", _CHANGE, fields, short=title, hint=field.hint)
                sections.setdefault(heading, []).append(replace(move, step=name))
        return sections

    def moves(self) -> Iterator[Move]:
        """The settings page, for a door that has only moves."""
        rows = [move for section in self.sections.values() for move in section]
        for move in [self.put_back, *rows] if self.house_rules else rows:
            yield replace(move, rank="rare", short="", backward=True)

    def _asked(self, field: Field) -> Iterator[Field]:
        value = to_jsonable_python(getattr(self, field.name))
        if isinstance(value, dict):
            for key, each in value.items():
                inner = field_at(type(self), f"{field.name}.{key}")
                yield replace(inner, default=each, required=True)
        elif isinstance(value, list):
            for row, each in enumerate([*value, None]):
                inner = field_at(type(self), f"{field.name}.{row}")
                yield replace(inner, label=f"{inner.label} {row + 1}", default=each)
        else:
            choices = (c for c in field.choices if field.is_switch or self._allows(field, c.value))
            yield replace(field, default=value, required=True, choices=tuple(choices))

    def _allows(self, field: Field, value: object) -> bool:
        try:
            self.changed({field.name: value})
        except Refusal:
            return False
        return True


def _in_words(field: Field, value: object) -> str:
    """A setting's value, for the middle of a sentence."""
    if field.is_switch:
        return "on" if value else "off"
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return next((c.label.lower() for c in field.choices if c.value == value), str(value))


def changes_to(settings: type[GameSettings]) -> type[Model]:
    """The fields of a game's `change_settings`: every setting, and None to leave it as it is."""
    fields: dict[str, Any] = {}
    for name, field in settings.model_fields.items():
        kind: Any = field.rebuild_annotation()
        words = pydantic.Field(None, title=field.title, description=field.description)
        fields[name] = kind | None, words
    return pydantic.create_model("Changes", __base__=Model, **fields)
