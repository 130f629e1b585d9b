"""Pages and forms as discord.py's objects, with each label cut to the length that Discord takes."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import discord
from discord import ui

from inglenook.core.words import for_short
from inglenook.discord.members import Entries
from inglenook.discord.pages import Blank, Form, Menu, Page, at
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
    words = _SMALL_PRINT.sub(r"*\1*", page.text)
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
        control = _text_input(field) if isinstance(field, Blank) else _choosing(field)
        more = field.label if len(field.label) > 45 else field.hint * isinstance(field, Menu)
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
        if isinstance(controls, Menu):
            yield _select(controls, controls.address or at(MENU_OF_ADDRESSES, row), row)
            continue
        for button in controls:
            label, style = _cut(button.label, 80), discord.ButtonStyle[button.style]
            yield ui.Button(label=label, custom_id=button.address, style=style, row=row)


def _choosing(menu: Menu) -> ui.Item[Any]:
    """A few choices stand open in a form, which saves the tap that opens a menu."""
    if not 1 < len(menu.options) <= _OPTIONS_IN_GROUP:
        return _select(menu, menu.address)
    name, required = menu.address, menu.least > 0
    if menu.most == 1:
        return _with_options(menu, ui.RadioGroup(custom_id=name, required=required))
    group = ui.CheckboxGroup[Any](
        custom_id=name, required=required, min_values=menu.least, max_values=menu.most
    )
    return _with_options(menu, group)


def _select(menu: Menu, address: str, row: int | None = None) -> ui.Item[Any]:
    select = ui.Select[Any](
        custom_id=address,
        placeholder=None if row is None else _cut(menu.label, 150),
        min_values=menu.least,
        max_values=menu.most,
        required=menu.least > 0,
        row=row,
    )
    return _with_options(menu, select)


def _with_options(
    menu: Menu, control: ui.Select[Any] | ui.RadioGroup[Any] | ui.CheckboxGroup[Any]
) -> ui.Item[Any]:
    for option in menu.options:
        label, about = _cut(option.label, 100), _cut(option.about, 100) if option.about else None
        control.add_option(
            label=label, value=option.value, description=about, default=option.chosen
        )
    return control


def _text_input(blank: Blank) -> ui.TextInput[Any]:
    return ui.TextInput(
        custom_id=blank.name,
        style=discord.TextStyle.long if blank.long else discord.TextStyle.short,
        placeholder=_cut(blank.hint, 100) if blank.hint else None,
        default=blank.value[: blank.length] or None,
        required=blank.required,
        max_length=blank.length,
    )


def _cut(label: str, most: int) -> str:
    return for_short(" ".join(unlinked(label).split()) or "…", most)
