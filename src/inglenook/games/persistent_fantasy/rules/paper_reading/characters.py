"""Characters: one to a line, or a name with its traits on the lines below."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inglenook.core.context import Context
from inglenook.core.limits import NAME_LENGTH
from inglenook.core.refusal import Refusal
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.rules.characters.traits import must_be_new
from inglenook.games.persistent_fantasy.rules.finding import find_kind
from inglenook.games.persistent_fantasy.rules.paper_reading.lines import (
    LITTLE_WORDS,
    MARKS,
    SEPARATORS,
    PaperLine,
    heading,
    is_title,
    key,
    lines_of,
    on_line,
    plain,
    quoted,
    unreadable,
)
from inglenook.games.persistent_fantasy.rules.state import PLAIN, Character, State, Trait

_KIND = r"(?: *\(([^()]*)\))?"
VALUE = re.compile(
    rf"(?<![A-Za-z0-9_.])\(?(-?\d+(?:\.\d+)?)\)?{_KIND}(?=[ \"*]*(?:[{SEPARATORS}]|[.。]?$))"
)
"""A number that ends a cell."""
_INNER_VALUE = re.compile(rf"(?<![A-Za-z0-9_.])\(?(\d\d?)\)?{_KIND}[ ./·•・。+&–—-]+(?=[^\W\d_])")


def name_in(text: str) -> str:
    if len(name := plain(text)) > NAME_LENGTH:
        raise unreadable(f"a name has at most {NAME_LENGTH} characters.")
    return name


def read_traits(state: State, context: Context, text: str) -> Iterator[Trait]:
    for words, value in _cells(text):
        name, number = name_in(words).strip("-–— "), float(value[1])
        if not name:
            raise unreadable(f"{value[1]} needs a trait's name before it.")
        if not number.is_integer() or not 1 <= number <= limits.TRAIT_VALUE:
            raise unreadable(f"{name} needs a whole value from 1 to {limits.TRAIT_VALUE}.")
        kind = find_kind(state, value[2].strip()) if value[2] else PLAIN
        yield Trait(context.new_id(), name, int(number), kind)


def _cells(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    values, start = list(VALUE.finditer(text)), 0
    for value in values:
        before = text[start : value.start()]
        words, *others = re.split(f"[{SEPARATORS}]", before.strip(MARKS))
        if others:
            raise unreadable(f"{quoted(words)} needs a value before the next.")
        # A name in quotes, or in a spreadsheet's cell of its own, is whole.
        whole, cut = re.search(f'["”{SEPARATORS}] *$', before), 0
        for inner in () if whole else _INNER_VALUE.finditer(words):
            if _ends_a_trait(words, inner, separated=len(values) > 1):
                yield words[cut : inner.start()], inner
                cut = inner.end()
        yield words[cut:], value
        start = value.end()
    if rest := plain(text[start:]).strip(".。"):
        raise unreadable(f"{quoted(rest)} needs a value, as in “Shaman 3”.")


def _ends_a_trait(words: str, number: re.Match[str], separated: bool) -> bool:
    """The 3 does in "Shaman 3 Fisher 1", and does not in "Veteran of 3 wars 2"."""
    before = words[: number.start()].casefold().split()
    if not before or before[-1] in LITTLE_WORDS:
        return False
    goes_on = words[number.end()].islower()
    if not separated and not goes_on:
        return True
    if separated and goes_on and words[0].isupper():
        return False
    raise unreadable(
        f"{quoted(words)} may be one trait or two. Put a comma after the {number[1]}, "
        "or the whole name in quotes."
    )


_FIELD = "characters"
_COLUMN_NAMES = re.compile(r"(?i)(?:name|character)s?\W+traits?\b.*")
_AFTER_NAME = re.compile(f"[:{SEPARATORS}]| [-–—] ")
_SMALL_NUMBER = re.compile(r"(?<![\d/.:-])\d{1,3}(?![\d/:-])")


class _Sheet(NamedTuple):
    """A line that begins with a name, and the lines of traits alone below it."""

    line: PaperLine
    name: str
    traits: list[tuple[PaperLine, str]]


def read_characters(state: State, context: Context, text: str) -> tuple[list[Character], list[str]]:
    """The characters, and the lines that were taken for headings."""
    found: list[Character] = []
    headings: list[str] = []
    taken = {key(character.name) for character in state.characters.values()}
    sheets = list(_sheets(text))
    for sheet, following in zip(sheets, [*sheets[1:], None], strict=False):
        with on_line(sheet.line, _FIELD):
            if _is_heading(sheet, following, at_top=not found):
                headings.append(heading(sheet.line))
                continue
            character = Character(context.new_id(), _name(sheet), "", ())
            if key(character.name) in taken:
                raise unreadable(f"there is already a {character.name}.")
        for line, written in sheet.traits:
            with on_line(line, _FIELD):
                for trait in read_traits(state, context, written):
                    must_be_new(character, trait)
                    character = character._replace(traits=(*character.traits, trait))
        taken.add(key(character.name))
        found.append(character)
    if headings and not found:
        raise Refusal("bad_line", "No line has a trait. Write “Moh: Shaman 3, Fisher 1”.", _FIELD)
    return found, headings


def _sheets(text: str) -> Iterator[_Sheet]:
    sheet = None
    for line in lines_of(text):
        name, traits = _split(line.text)
        under_a_name = sheet and line.bulleted and not sheet.line.bulleted
        if sheet and under_a_name and not traits and not _is_titled(sheet):
            name, traits = "", name
        if name or sheet is None:
            if sheet:
                yield sheet
            sheet = _Sheet(line, name, [])
        if traits:
            sheet.traits.append((line, traits))
    if sheet:
        yield sheet


def _split(line: str) -> tuple[str, str]:
    """A line's name and its traits. Either may be missing."""
    if _COLUMN_NAMES.fullmatch(line):
        return line, ""
    value = VALUE.search(line)
    head = line[: value.start()].rstrip(MARKS + "-–—") if value else line
    cut = re.search(":", head) or _AFTER_NAME.search(head)
    if cut is None:
        return ("", line) if value and _SMALL_NUMBER.search(value[0]) else (line, "")
    name, traits = line[: cut.start()], line[cut.end() :]
    if not plain(traits):
        return name, ""
    return (line, "") if _is_title_line(name, traits) else (name, traits)


def _is_title_line(name: str, rest: str) -> bool:
    """Such as "Campaign: The Salt Road", or "Exported: 2024-05-01"."""
    return not _SMALL_NUMBER.search(rest) and (is_title(name) or bool(re.search(r"\d{4}", rest)))


def _is_titled(sheet: _Sheet) -> bool:
    return not sheet.traits and is_title(sheet.name)


def _is_heading(sheet: _Sheet, following: _Sheet | None, at_top: bool) -> bool:
    if sheet.traits:
        return False
    if _is_titled(sheet):
        return True
    if following and following.traits and following.traits[0][0] != following.line:
        raise unreadable(
            f"either {quoted(sheet.name)} or {quoted(following.name)} may be the name for the "
            "traits below. Keep only the name; a description can go on the sheet afterwards."
        )
    return at_top


def _name(sheet: _Sheet) -> str:
    name = name_in(sheet.name)
    if not name or _COLUMN_NAMES.fullmatch(name):
        raise unreadable("put a name first, as in “Moh: Shaman 3, Fisher 1”.")
    prose = any(word.islower() and word not in LITTLE_WORDS for word in name.split()[1:])
    if prose and not sheet.traits and not sheet.line.text.endswith(":"):
        raise unreadable(
            f"{quoted(name)} has no value. Delete it if it is a description, "
            "or end it with a colon if it is a character with no traits."
        )
    return name
