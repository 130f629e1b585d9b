"""Field types that commands, events and files share, and the refusal for a bad field."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from inglenook.core import limits
from inglenook.core.refusal import Refusal
from inglenook.core.words import capitalised

T = TypeVar("T")

if TYPE_CHECKING:
    Items = Sequence[T]
else:
    Items = tuple[T, ...]
"""A field that keeps a tuple and takes a list too, as its callers' type checkers are told."""


class Model(BaseModel):
    """Immutable, and strict about fields it does not know."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)


def _split_faces(typed: object) -> object:
    return re.findall(r"[^\s,;]+", typed) if isinstance(typed, str) else typed


Id = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_LENGTH)
]
Phrase = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.NAME_LENGTH)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.TEXT_LENGTH)]
Several = Annotated[Items[T], Field(max_length=limits.ITEMS_IN_COMMAND)]
ForScreens = Annotated[T, Field(exclude=True)]
"""A field that only our own pages need. The API does not send it, so it may change."""
Faces = Annotated[
    Items[Annotated[int, Field(ge=0)]],
    Field(max_length=limits.FACES_IN_ROLL, json_schema_extra={"x-kind": "faces"}),
    BeforeValidator(_split_faces),
]

# By pydantic's name for an error, or the start of that name. The blanks are from its context.
_CAUSES = {
    "missing": "this is needed",
    "string_too_short": "this is needed",
    "string_too_long": "should have at most {max_length} characters",
    "string_pattern_mismatch": "this is not an id of letters, digits, “-” and “_”",
    "string_": "should be text",
    "int_": "should be a whole number",
    "float_": "should be a number",
    "finite_number": "should be a number",
    "bool_": "should be true or false",
    "timezone_aware": "should name its timezone",
    "datetime_": "should be a date and time, such as 2025-03-01T19:30:00Z",
    "greater_than_equal": "should be {ge} or more",
    "greater_than": "should be more than {gt}",
    "less_than_equal": "should be {le} or less",
    "less_than": "should be less than {lt}",
    "too_short": "give at least {min_length}",
    "too_long": "give at most {max_length}",
    "literal_error": "should be {expected}",
    "enum": "should be {expected}",
    "union_tag_invalid": "its {discriminator} should be one of {expected_tags}",
    "union_tag_not_found": "its {discriminator} is needed",
    "tuple_type": "should be a list",
    "list_type": "should be a list",
    "dict_type": "should have named fields",
    "model_": "should have named fields",
    "extra_forbidden": "there is no such field",
    "json_invalid": "this is not JSON",
    "value_error": "{error}",
}
# Where a field may be of several types, pydantic's path names the one that it tried.
_TYPE_TRIED = re.compile(r"int|float|str|bool|constrained-\w+|[\w-]*\[.*\]")


def _cause(error: Mapping[str, Any]) -> str:
    kind = "missing" if error.get("input") == "" else error["type"]
    known = (cause for start, cause in _CAUSES.items() if kind.startswith(start))
    return next(known, "this cannot be used here").format_map(error.get("ctx", {}))


def bad_field(errors: Sequence[Mapping[str, Any]], skip: int = 0) -> Refusal:
    """The first of pydantic's errors as a refusal, less the first `skip` steps of its path."""
    error = errors[0]
    path = error["loc"][skip:]
    steps = (str(step + 1) if isinstance(step, int) else step for step in path)
    label = " ".join(step for step in steps if not _TYPE_TRIED.fullmatch(step))
    sentence = f"{label.replace('_', ' ')}: {_cause(error)}" if label else _cause(error)
    return Refusal(
        "bad_field",
        f"{capitalised(sentence).rstrip('.')}.",
        ".".join(map(str, path)) or None,
    )
