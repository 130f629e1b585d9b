"""Pages and forms as discord.py's objects, with each label cut to the length that Discord takes."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import discord
from discord import ui

from inglenook.core.forms import Field
from inglenook.core.words import for_short
from inglenook.discord.members import Entries
from inglenook.discord.pages import CARD_LENGTH, MENUS, TEXT_IN_FORM, Form, Page, at
from inglenook.table.outbox.discord_text import split, unlinked

MENU_OF_ADDRESSES = "menu"
_SMALL_PRINT = re.compile(r"^-# (.+)", re.MULTILINE)
_OPTIONS_IN_GROUP = 10
_RADIO_GROUP = discord.ComponentType.radio_group.value
_COLOURS = {"card": 0x8A7B6C, "lit": 0xE0913A}


def message_of(page: Page) -> dict[str, Any]:
    """The arguments for sending it, or for editing a message into it."""
    is_plain = page.look == "plain"
    # Small print may not be drawn inside an embed, and italics are.
    words = _SMALL_PRINT.sub(r"*\1*", "".join(split(page.text, CARD_LENGTH)[:1]))
    card = [] if is_plain else [discord.Embed(description=words, colour=_COLOURS[page.look])]
    pinged: list[discord.abc.Snowflake] = [discord.Object(id) for id in page.pings]
    return {
        "content": page.text if is_plain else page.above or None,
        "embeds": card,
        "view": _view(page),
        "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=pinged),
    }


def modal_of(form: Form) -> ui.Modal:
    modal = ui.Modal(title=_cut(form.title, 45), custom_id=form.address)
    if form.about:
        modal.add_item(ui.TextDisplay(split(form.about)[0]))
    for field in form.fields:
        control = _choosing(field) if field.kind in MENUS else _text_input(field)
        more = field.label if len(field.label) > 45 else field.hint * (field.kind in MENUS)
        label, about = _cut(field.label, 45), _cut(more, 100) if more else None
        modal.add_item(ui.Label(text=label, description=about, component=control))
    # Its address is enough, so discord.py is not to keep it.
    modal.stop()
    return modal


def entries_of(data: Mapping[str, Any]) -> Entries:
    """What a form was sent with."""
    entries: dict[str, str | list[str]] = {}
    for each in (label["component"] for label in data["components"] if "component" in label):
        value = each.get("value") or ""
        if each["type"] == _RADIO_GROUP:
            entries[each["custom_id"]] = [value] if value else []
        else:
            entries[each["custom_id"]] = each["values"] or [] if "values" in each else value
    return entries


def _view(page: Page) -> ui.View:
    view = ui.View(timeout=None)
    for item in _items(page):
        view.add_item(item)
    view.stop()
    return view


def _items(page: Page) -> Iterator[ui.Item[Any]]:
    for row, controls in enumerate(filter(None, page.rows)):
        if isinstance(controls, Field):
            yield _select(controls, controls.name or at(MENU_OF_ADDRESSES, row), row)
            continue
        for button in controls:
            label, style = _cut(button.label, 80), discord.ButtonStyle[button.style]
            yield ui.Button(label=label, custom_id=button.address, style=style, row=row)


def _choosing(menu: Field) -> ui.Item[Any]:
    """A few choices stand open in a form, which saves the tap that opens a menu."""
    if not 1 < len(menu.choices) <= _OPTIONS_IN_GROUP:
        return _select(menu, menu.name)
    if menu.kind == "one":
        return _with_options(menu, ui.RadioGroup(custom_id=menu.name, required=menu.required))
    return _with_options(menu, ui.CheckboxGroup(custom_id=menu.name, **_bounds(menu)))


def _select(menu: Field, address: str, row: int | None = None) -> ui.Item[Any]:
    label = None if row is None else _cut(menu.label, 150)
    select = ui.Select[Any](custom_id=address, placeholder=label, row=row, **_bounds(menu))
    return _with_options(menu, select)


def _bounds(menu: Field) -> dict[str, Any]:
    most = len(menu.choices) if menu.kind == "several" else 1
    return {"required": menu.required, "min_values": int(menu.required), "max_values": most}


def _with_options(
    menu: Field, control: ui.Select[Any] | ui.RadioGroup[Any] | ui.CheckboxGroup[Any]
) -> ui.Item[Any]:
    for each in menu.choices:
        label, about = _cut(each.label, 100), _cut(each.group, 100) if each.group else None
        chosen = each.value in (menu.default or ())
        control.add_option(label=label, value=each.value, description=about, default=chosen)
    return control


def _text_input(field: Field) -> ui.TextInput[Any]:
    return ui.TextInput(
        custom_id=field.name,
        style=discord.TextStyle.long if field.kind == "paragraph" else discord.TextStyle.short,
        placeholder=_cut(field.hint, 100) if field.hint else None,
        default=field.default or None,
        required=field.required,
        max_length=field.most or TEXT_IN_FORM,
    )


def _cut(label: str, most: int) -> str:
    return for_short(" ".join(unlinked(label).split()) or "…", most)
