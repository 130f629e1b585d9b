"""A move's fields as Discord's forms, and what was entered in them as its answers.

A form holds five fields, and a menu 25 choices. What does not fit waits on a page of its own.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from inglenook.core.forms import Choice, Field
from inglenook.core.moves import FIELDS_IN_FORM, Move
from inglenook.core.refusal import Refusal
from inglenook.core.words import count_of, for_short, shortened
from inglenook.discord import pages
from inglenook.discord.members import Entries
from inglenook.discord.pages import (
    MENUS,
    MY_MOVES,
    OPTIONS_IN_MENU,
    Button,
    Form,
    Page,
    at,
    batches,
)
from inglenook.table.outbox.discord_text import digest, escaped

_LONG_MENUS_ON_PAGE = 3
_LONGEST_SHOWN = 300


def asks_first(move: Move) -> bool:
    """A few optional words, or real dice, are not worth a form at every tap."""
    fields = (field for part in parts_of(move)[:1] for field in part)
    return any(field.required or field.kind not in ("text", "faces") for field in fields)


def unasked(move: Move) -> list[Field]:
    """The fields that a tap on it passes over."""
    if any(field.required for field in long_menus(move)):
        return []
    asked = parts_of(move)[0] if asks_first(move) else ()
    return [field for field in _answerable(move) if field not in asked]


def needed(move: Move) -> list[Field]:
    """Its required fields: those with no default, if it has any such."""
    required = [field for field in move.fields if field.required]
    return [field for field in required if field.default is None] or required


def can_be_said(move: Move) -> bool:
    """It asks only for words, and will do without."""
    return not move.confirm and [(f.kind, f.required) for f in move.fields] == [
        ("paragraph", False)
    ]


def sole_menu(move: Move, stamp: str, seat: str) -> Field | None:
    """If one choice is all that it needs, a menu that makes the move."""
    match needed(move):
        case [field] if field.kind in MENUS and not (move.confirm or long_menus(move)):
            address = at("quick", move.id, stamp, seat)
            menu = _menu(field, field.choices, {key_of(field): []}, address)
            return replace(menu, label=f"{move.label}: {field.label}", kind="one")
    return None


def long_menus(move: Move) -> list[Field]:
    return [f for f in move.fields if f.kind in MENUS and len(f.choices) > OPTIONS_IN_MENU]


def parts_of(move: Move) -> list[Sequence[Field]]:
    """The fields of each of its forms."""
    long = long_menus(move)
    return batches([field for field in _answerable(move) if field not in long], FIELDS_IN_FORM)


def is_one_form(move: Move) -> bool:
    return len(parts_of(move)) == 1 and not long_menus(move)


def has_room_for_words(move: Move, part: int) -> bool:
    return len(parts_of(move)[part]) < FIELDS_IN_FORM


def form_of(move: Move, part: int, entries: Entries, address: str) -> Form:
    fields = [
        _menu(field, field.choices, entries, key_of(field))
        if field.kind in MENUS
        else _blank(field, entries)
        for field in parts_of(move)[part]
    ]
    about = "\n".join(filter(None, (escaped(move.confirm), escaped(move.hint))))
    return Form(move.label, address, fields, about * has_room_for_words(move, part))


def entries_from(move: Move, arguments: Entries) -> Entries:
    """A slash command's arguments are named as the fields are."""
    typed = ((field, str(arguments.get(field.name, "")).strip()) for field in move.fields)
    return {
        key_of(f): [digest(choice_named(f.choices, text).value)] if f.kind in MENUS else text
        for f, text in typed
        if text
    }


def choice_named(choices: Sequence[Choice], typed: str) -> Choice:
    """Discord sends a suggestion's value, or else whatever was typed."""
    words = typed.casefold()
    found = [c for c in choices if typed == c.value or words == c.label.casefold()][:1]
    found = found or [c for c in choices if words in c.label.casefold()]
    if len(found) != 1:
        fault = "fits more than one" if found else "is not there"
        raise Refusal("bad_field", f"“{for_short(typed)}” {fault}. Choose one that is suggested.")
    return found[0]


def review_of(move: Move, entries: Entries, stamp: str, place: int = 0, fault: str = "") -> Page:
    """What has been entered so far, with the ways to change it and to send it."""
    lines = [f"### {escaped(move.label)}", *_entered(move, entries)]
    lines += filter(None, [fault and f"⚠️ **{escaped(fault)}**", escaped(move.confirm)])
    rows: list[pages.Controls] = []
    long = long_menus(move)[:_LONG_MENUS_ON_PAGE]
    for field in long:
        lots = batches(field.choices, OPTIONS_IN_MENU)
        address = at("picked", move.id, key_of(field), place)
        menu = _menu(field, lots[: place + 1][-1], entries, address)
        rows.append(replace(menu, required=False))
    most = max((len(batches(field.choices, OPTIONS_IN_MENU)) for field in long), default=0)
    changes = [
        Button(f"{part[0].label.rstrip('…')}…" if n else "Change…", at("form", move.id, n))
        for n, part in enumerate(parts_of(move)[: pages.BUTTONS_IN_ROW])
    ]
    send = Button("Yes" if move.confirm else move.label, at("send", move.id, stamp), "primary")
    turns = pages.turning(place, most, at("review", move.id))
    last = [send, Button("Back", MY_MOVES.address), *turns]
    return Page("\n".join(lines), [*rows, changes, last])


def with_picks(move: Move, entries: Entries, key: str, place: int, picks: list[str]) -> Entries:
    """What was chosen on a long menu's other pages stays, if several may be."""
    for field in long_menus(move):
        if key_of(field) == key and field.kind == "several":
            lots = batches(field.choices, OPTIONS_IN_MENU)
            shown = {digest(choice.value) for choice in lots[min(place, len(lots) - 1)]}
            picks = [each for each in _picks(field, entries) if each not in shown] + picks
    return {**entries, key: picks}


def answers_of(move: Move, entries: Entries) -> dict[str, Any]:
    answers = {f.name: _answer(f, entries) for f in move.fields if key_of(f) in entries}
    for field in move.fields:
        if field.required and answers.get(field.name, field.default) in (None, "", []):
            raise Refusal("bad_field", f"“{field.label}” needs an answer.", field.name)
    return answers


def key_of(field: Field) -> str:
    return digest(field.name)


def _answerable(move: Move) -> list[Field]:
    return [field for field in move.fields if field.choices or field.kind not in MENUS]


def _picks(field: Field, entries: Entries) -> list[str]:
    """Options are known by their values, since the choices may change under an open form."""
    if key_of(field) in entries:
        return list(entries[key_of(field)])
    defaults = (field.default or ()) if field.kind == "several" else [field.default]
    return [digest(value) for value in defaults if value is not None]


def _chosen(field: Field, entries: Entries) -> list[Choice]:
    choices = {digest(choice.value): choice for choice in field.choices}
    return [choices[pick] for pick in _picks(field, entries) if pick in choices]


def _typed(field: Field, entries: Entries) -> str:
    value = entries.get(key_of(field), field.default)
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return " ".join(map(str, value))
    return "" if value is None else str(value).strip()


def _answer(field: Field, entries: Entries) -> Any:
    if field.kind in MENUS:
        values = [choice.value for choice in _chosen(field, entries)]
        if len(values) < len(_picks(field, entries)):
            raise Refusal("bad_field", f"“{field.label}”: that choice has gone. Choose again.")
        return values if field.kind == "several" else next(iter(values), None)
    typed = _typed(field, entries)
    if field.kind == "number" and typed:
        if not re.fullmatch(r"[-+]?\d{1,9}", typed):
            raise Refusal("bad_field", f"“{field.label}” takes a whole number.", field.name)
        return int(typed)
    return typed


def _entered(move: Move, entries: Entries) -> Iterator[str]:
    for field in move.fields:
        if field.kind in MENUS:
            words = ", ".join(choice.label for choice in _chosen(field, entries))
        else:
            words = _typed(field, entries)
        if words:
            yield f"**{escaped(field.label)}** {escaped(shortened(words, _LONGEST_SHOWN))}"


def _menu(field: Field, choices: Sequence[Choice], entries: Entries, address: str) -> Field:
    options = {digest(each.value): replace(each, value=digest(each.value)) for each in choices}
    picks = _picks(field, entries)
    return replace(field, name=address, choices=tuple(options.values()), default=picks)


def _blank(field: Field, entries: Entries) -> Field:
    """What the table holds is never cut to fit, since sending the form would lose the rest."""
    if len(_typed(field, {})) > pages.TEXT_IN_FORM:
        most = f"A form in Discord holds {pages.TEXT_IN_FORM:,} characters"
        raise Refusal("too_long_here", f"{most}, and that text has more. Change it on the web.")
    typed = _typed(field, entries)[: pages.TEXT_IN_FORM]
    return replace(field, name=key_of(field), hint=_hint(field), default=typed, most=0)


def _hint(field: Field) -> str:
    if field.kind == "number":
        return f"From {field.least} to {field.most}" if field.most else "A number"
    if field.kind == "faces":
        dice = count_of(field.dice, "face") if field.dice else "Faces"
        return f"{dice}, or blank for the table to roll"
    if field.kind == "rated":
        example = " ".join(map(str, (field.example or {}).values()))
        return f"A name and a number up to {field.most}{example and f', such as {example}'}"
    examples = field.example or ", ".join(choice.label for choice in field.choices)
    return field.hint or (f"Such as: {examples}" if examples else "")
