"""A command's fields as a form asks for them: the one way from a schema to any door's controls."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from inspect import get_annotations
from typing import Any, Literal

import pydantic

from inglenook.core.words import label_of

FieldKind = Literal["text", "paragraph", "number", "one", "several", "faces", "rated"]
"""`one` and `several` pick from choices. `rated` is a name with a number: "Shaman 3"."""


@dataclass(frozen=True)
class Choice:
    value: Any
    label: str
    group: str = ""
    """A few words beside the label, such as its kind."""


YES_OR_NO = (Choice(True, "Yes"), Choice(False, "No"))


@dataclass(frozen=True)
class Field:
    """Something that a move has still to ask for."""

    name: str
    """Its place in the command. Dots nest, as in "traits.0"."""
    label: str
    kind: FieldKind = "text"
    required: bool = False
    default: Any = None
    example: Any = None
    """An answer that would do. A required field without a default or choices has one."""
    choices: tuple[Choice, ...] = ()
    """For text, only suggestions."""
    least: int = 0
    most: int = 0
    """The bounds of a number, a rating or a die's face."""
    dice: int = 0
    """How many faces are wanted, or 0 if that depends on the other answers."""
    rating: str = "value"
    """What the command calls a rated name's number."""
    hint: str = ""

    @property
    def row(self) -> str:
        """The item of a list that it helps to fill, such as "traits.0". Its first field leads."""
        found = re.match(r"\w+\.\d{1,3}(?![^.])", self.name)
        return found[0] if found and self.kind != "several" else ""

    @property
    def is_switch(self) -> bool:
        return self.choices == YES_OR_NO


def asks(
    label: str,
    hint: str | None = None,
    *,
    example: object = None,
    kind: FieldKind | None = None,
    labels: Mapping[Any, str] | None = None,
) -> Any:
    """Marks a field that players fill in: `name: Annotated[Name, asks("Trait")]`.

    `labels` words the values of a `Literal` or a `bool`.
    """
    extra: dict[str, Any] = {"x-kind": kind, "x-labels": labels and [*map(list, labels.items())]}
    return pydantic.Field(
        title=label,
        description=hint,
        examples=None if example is None else [example],
        json_schema_extra={key: value for key, value in extra.items() if value},
    )


class Ask(dict[str, Any]):
    """In a `draft`, a field to ask for, with whatever of its `Field` depends on the state."""

    def of(self, field: Field) -> Field:
        if "choices" in self:
            kind = "several" if field.kind == "several" else "one"
            return replace(field, **{"kind": kind, **self, "choices": tuple(self["choices"])})
        return replace(field, **self)


def menu(name: str, label: str, choices: Iterable[Choice], default: Any = None) -> Field:
    """A field that needs exactly one of its choices. With none, its move is not offered."""
    return Field(name, label, "one", required=True, default=default, choices=tuple(choices))


@cache
def labelled_fields(kind: type[pydantic.BaseModel]) -> dict[str, Field]:
    """Those marked with `asks`, which every move of the command has unless it gives them."""
    titles = {name: each.title for name, each in kind.model_fields.items() if each.title}
    return {name: replace(field_at(kind, name), label=title) for name, title in titles.items()}


@cache
def field_order(kind: type[pydantic.BaseModel]) -> tuple[str, ...]:
    """As declared, but a class's own come before those that it inherits."""
    declared = (name for each in kind.__mro__ for name in get_annotations(each))
    return tuple(name for name in dict.fromkeys(declared) if name in kind.model_fields)


def plain_fields(
    kind: type[pydantic.BaseModel], given: Mapping[str, Any], prefix: str = ""
) -> tuple[Field, ...]:
    """All that hold one plain value, the required ones first. `given` replaces their defaults."""
    plain = (
        field_at(kind, name)
        for name, about in _schema(kind)["properties"].items()
        if name != "type" and about.get("type") in ("string", "integer", "boolean")
    )
    fields = (replace(f, name=prefix + f.name, default=given.get(f.name, f.default)) for f in plain)
    return tuple(sorted(fields, key=lambda field: not field.required))


@lru_cache(maxsize=4096)
def field_at(kind: type[pydantic.BaseModel], path: str) -> Field:
    """As the command declares it. A number or an id in the path stands for any item."""
    root = about = _schema(kind)
    required, name = True, path
    for step in path.split("."):
        required = required and step in about.get("required", ())
        if "properties" in about:
            about, name = about["properties"][step], step
        else:
            item = about.get("items") or about.get("additionalProperties")
            item = item or next(iter(about["patternProperties"].values()))
            about = {key: about[key] for key in ("title", "description") if key in about} | item
        about = _resolved(about, root)
    titled = about.get("title", "").casefold() not in ("", name.replace("_", " "))
    field = Field(
        path,
        about["title"] if titled else label_of(name),
        required=required,
        default=None if about.get("default") in ("", [], {}) else about.get("default"),
        example=next(iter(about.get("examples", ())), None),
        hint=about.get("description", ""),
    )
    return _typed(field, about)


@cache
def _schema(kind: type[pydantic.BaseModel]) -> dict[str, Any]:
    return kind.model_json_schema()


def _resolved(about: dict[str, Any], root: dict[str, Any]) -> dict[str, Any]:
    """Through "or None", and through a reference to a model, whose words are not for players."""
    about = {**about.get("anyOf", [{}])[0], **about}
    if "$ref" not in about:
        return about
    model = root["$defs"][about["$ref"].rpartition("/")[2]]
    return {k: v for k, v in model.items() if k not in ("title", "description")} | about


def _typed(field: Field, about: dict[str, Any]) -> Field:
    match about:
        case {"x-labels": labels}:
            return replace(field, kind="one", choices=tuple(Choice(*each) for each in labels))
        case {"x-kind": kind}:
            return replace(field, kind=kind)
        case {"enum": values}:
            return replace(field, kind="one", choices=tuple(Choice(v, str(v)) for v in values))
        case {"type": "boolean"}:
            return replace(field, kind="one", choices=YES_OR_NO)
        case {"type": "integer"}:
            least, most = about.get("minimum", 0), about.get("maximum", 0)
            return replace(field, kind="number", least=least, most=most)
        case {"type": "array"}:
            return replace(field, kind="several")
        case {"properties": {"name": _}}:
            others = about["properties"]
            rating = next(name for name, each in others.items() if each.get("type") == "integer")
            bounds = _typed(field, others[rating])
            return replace(bounds, kind="rated", rating=rating)
    return field
