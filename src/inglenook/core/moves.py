"""What a seat can do now, as plain data from which any door can draw buttons, menus and forms."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from inglenook.core.board import Tone
from inglenook.core.fields import Model
from inglenook.core.forms import Ask, Field, field_at, field_order, labelled_fields
from inglenook.core.refusal import Refusal

FIELDS_IN_FORM = 5
"""A move's required fields are among its first five, which is all that a chat's form holds."""
_ROW = re.compile(r"\d{1,3}")


@dataclass(frozen=True)
class Wait:
    """Why the table waits on a move, as the prompt says it: "Waiting for WHO DEED"."""

    deed: str
    """Such as "to roll"."""
    who: str = ""
    """By default, the player's name."""
    anyone: bool = False
    """Any one of those awaited for this deed will do."""


class Draft(dict[str, Any]):
    """A command as JSON, which knows the fields that it has still to ask for."""

    fields: tuple[Field, ...] = ()


@dataclass(frozen=True)
class Move:
    label: str
    """In the player's words."""
    command: Mapping[str, Any]
    """As JSON, less the keys that the fields fill. `draft` writes it."""
    fields: tuple[Field, ...] = ()
    """By default, those of its `draft`."""
    awaited: Wait | None = None
    rank: Literal["main", "step", "rare"] = "step"
    """Fit for the main button if none is awaited; of the present step; or rare, and listed last."""
    subject: str = ""
    """The id of the character or other thing that it is about."""
    group: str = ""
    """Where a screen places it."""
    short: str = ""
    """Its label where the screen around it already says the rest."""
    hint: str = ""
    tone: Tone = ""
    dice: int = 0
    """How many it adds."""
    odds: float | None = None
    """The chance of success, if it is made as it stands."""
    on: bool | None = None
    """For a move that works like a switch, how it stands now."""
    step: str = ""
    """What it belongs to, such as one roll. The same command in another step is another move."""
    confirm: str = ""
    """A question to ask before sending it."""
    explained: bool = False
    """While the rules refuse it, it stays in the list and `barred` says why."""
    backward: bool = False
    """Kept out of the ready-made commands, where a program could mistake it for the step ahead."""
    barred: str | None = None
    seat: str = ""
    """Whose it is. The table fills in this, `barred` and `id`."""
    id: str = ""
    """The same for as long as the move means the same, in any process."""

    def __post_init__(self) -> None:
        if isinstance(self.command, Draft) and not self.fields:
            object.__setattr__(self, "fields", self.command.fields)

    def field(self, name: str) -> Field | None:
        return next((field for field in self.fields if field.name == name), None)

    def filled(self, answers: Mapping[str, Any]) -> dict[str, Any]:
        """The whole command, given answers by field name. A field left out has its default.

        A row whose first field is blank is left out whole.
        """
        given: dict[str, Any] = {}
        begun: dict[str, bool] = {}
        for field in self.fields:
            answer = answers.get(field.name, field.default)
            if field.kind == "rated" and answer:
                answer = _rated(field, answer) if isinstance(answer, str) else dict(answer)
            answered = answer not in (None, "")
            if begun.setdefault(field.row or field.name, answered) and answered:
                _put(given, field.name.split("."), answer)
        return {**self.command, **{key: _with_rows(value) for key, value in given.items()}}


RARE_MOVES_FOLLOW = Move("", {}, rank="rare")
"""No move. Whoever wants none of the rare ones stops here, before the first has been built."""


def draft(kind: type[Model], /, **given: Any) -> Draft:
    """A command for a move. It asks for each `Ask`, and for each labelled field that is not given.

    A field given as None is neither sent nor asked for. Dots nest, as in "grants.0.name".
    """
    command = Draft(type=kind.__pydantic_fields__["type"].default)
    asked = {name: [field] for name, field in labelled_fields(kind).items()}
    for path in given:
        asked.pop(path.partition(".")[0], None)
    for path, value in given.items():
        if isinstance(value, Ask):
            asked.setdefault(path.partition(".")[0], []).append(value.of(field_at(kind, path)))
        elif value is not None:
            command[path] = value
    if asked:
        command.fields = tuple(f for name in field_order(kind) for f in asked.get(name, ()))
    return command


def placed(moves: Iterable[Move], *groups: str, **having: object) -> list[Move]:
    """Those of these groups, whose attributes or commands have these values."""
    return [
        move
        for move in moves
        if move.group in groups
        and all(move.command.get(k, getattr(move, k, None)) == v for k, v in having.items())
    ]


def _rated(field: Field, text: str) -> dict[str, Any]:
    found = re.fullmatch(r"(.+)\s(\d{1,4})", text.strip())
    if found is None:
        cause = f"{field.label}: give a name and then a number, as in “Shaman 3”."
        raise Refusal("bad_field", cause, field.name)
    return {"name": found[1].strip(), field.rating: int(found[2])}


def _put(holder: dict[str, Any], path: list[str], answer: Any) -> None:
    for step in path[:-1]:
        holder = holder.setdefault(step, {})
    holder[path[-1]] = answer


def _with_rows(value: Any) -> Any:
    """Numbered keys become a list, with no gap where a field was left out."""
    if not isinstance(value, dict):
        return value
    inner = {key: _with_rows(each) for key, each in value.items()}
    numbered = inner and all(_ROW.fullmatch(key) for key in inner)
    return [inner[key] for key in sorted(inner, key=int)] if numbered else inner
