"""What the bot shows, as plain data, and the sizes that Discord allows it.

Every control holds an address: a verb and its arguments, joined by colons. Nothing else is needed
to answer it, so controls outlast a restart.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Literal, TypeVar

from inglenook.campaign.view.briefing import Card, Row
from inglenook.table.outbox.discord_text import escaped, split

ROWS = 5
BUTTONS_IN_ROW = 5
OPTIONS_IN_MENU = 25
CARD_LENGTH = 4096

T = TypeVar("T")


@dataclass(frozen=True)
class Button:
    label: str
    address: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"


@dataclass(frozen=True)
class Option:
    label: str
    value: str
    about: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    """Without an `address`, each option's value is one, and choosing it is like a button."""

    label: str
    options: Sequence[Option]
    address: str = ""
    least: int = 1
    most: int = 1


Controls = Sequence[Button] | Menu


@dataclass(frozen=True)
class Page:
    text: str
    """Discord's Markdown, in which players' words are already escaped."""
    rows: Sequence[Controls] = ()
    look: Literal["plain", "card", "lit"] = "card"
    pings: Sequence[int] = ()
    role: Literal["page", "hand", "done", "aside"] = "page"
    """A `hand` is kept up to date. So is `done`, which a press in the channel needs no sight of.
    An `aside` leaves the page that was pressed as it is."""


@dataclass(frozen=True)
class Blank:
    """Something to type."""

    name: str
    label: str
    hint: str = ""
    value: str = ""
    required: bool = False
    long: bool = False
    length: int = 4000


@dataclass(frozen=True)
class Form:
    title: str
    address: str
    fields: Sequence[Blank | Menu]
    """At most five. A menu's `address` is its name."""


Reply = Page | Form

MY_MOVES = Button("My moves", "play", "success")


def at(verb: str, *arguments: object) -> str:
    return ":".join(map(str, (verb, *arguments)))


def digest(*parts: object) -> str:
    return blake2b(repr(parts).encode(), digest_size=6).hexdigest()


def batches(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def turning(place: int, pages: int, address: str) -> list[Button]:
    """Buttons for the pages before and after this one, whose number ends their address."""
    turns = (("Previous", place - 1), ("Next", place + 1))
    return [Button(label, at(address, to)) for label, to in turns if 0 <= to < pages]


def paged(text: str, place: int, address: str, rows: Iterable[Controls] = ()) -> Page:
    parts = split(text, CARD_LENGTH)
    place = min(place, len(parts) - 1)
    return Page(parts[place], (*rows, [MY_MOVES, *turning(place, len(parts), address)]))


def card_text(card: Card) -> str:
    return "\n".join([f"### {escaped(card.title)}", *filter(None, map(_row_text, card.rows))])


def _row_text(row: Row) -> str:
    heading, text = escaped(row.heading), escaped(row.text)
    if not heading:
        return text
    return f"**{heading}{':' * (bool(text) and not heading.endswith('.'))}** {text}".rstrip()
