"""What the bot shows, as plain data, and the sizes that Discord allows it.

Every control holds an address: a verb and its arguments, joined by colons. Nothing else is needed
to answer it, so controls outlast a restart.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from inglenook.campaign.view.briefing import Card
from inglenook.core.board import Fact
from inglenook.core.forms import Choice, Field, menu
from inglenook.table.outbox.discord_text import escaped, split

ROWS = 5
BUTTONS_IN_ROW = 5
OPTIONS_IN_MENU = 25
CARD_LENGTH = 4096
TEXT_IN_FORM = 4000
MENUS = ("one", "several")

T = TypeVar("T")
Style = Literal["primary", "secondary", "success", "danger"]


@dataclass(frozen=True)
class Button:
    label: str
    address: str
    style: Style = "secondary"


Controls = Sequence[Button] | Field
"""A field is a menu, and its name an address. With no name, each choice's value is one."""


@dataclass(frozen=True)
class Page:
    text: str
    """Discord's Markdown, in which players' words are already escaped."""
    rows: Sequence[Controls] = ()
    look: Literal["plain", "card", "lit"] = "card"
    pings: Sequence[int] = ()
    role: Literal["page", "hand", "done", "aside", "shown"] = "page"
    """A `hand` is kept up to date. So is `done`, which a press in the channel needs no sight of.
    An `aside` leaves the page that was pressed as it is. The whole channel sees what is `shown`."""
    above: str = ""
    """Text that stands over a card."""
    stage: str = ""
    """When it changes, the message is posted anew."""


@dataclass(frozen=True)
class Form:
    title: str
    address: str
    fields: Sequence[Field]
    """At most five, with `about`. A menu's default is a list, and a text's `most` its length."""
    about: str = ""


Reply = Page | Form

MY_MOVES = Button("My moves", "play", "success")


def at(verb: str, *arguments: object) -> str:
    return ":".join(map(str, (verb, *arguments)))


def batches(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def turning(place: int, pages: int, address: str) -> list[Button]:
    """Buttons for the pages before and after this one, whose number ends their address."""
    turns = (("Previous", place - 1), ("Next", place + 1))
    return [Button(label, at(address, to)) for label, to in turns if 0 <= to < pages]


def menus_of(label: str, options: Sequence[Choice]) -> list[Field]:
    lots = enumerate(batches(options, OPTIONS_IN_MENU))
    return [menu("", f"{label}{', continued' * bool(number)}…", some) for number, some in lots]


def paged(text: str, place: int, address: str, rows: Sequence[Controls], *tools: Button) -> Page:
    """One page of as many as its text and its rows need."""
    parts, lots = split(text, CARD_LENGTH), batches(rows, ROWS - 1) or [()]
    last = [MY_MOVES, *tools, *turning(place, max(len(parts), len(lots)), address)]
    return Page(parts[: place + 1][-1], (*lots[: place + 1][-1], last))


def card_text(card: Card) -> str:
    return "\n".join([f"### {escaped(card.title)}", *filter(None, map(fact_text, card.rows))])


def fact_text(fact: Fact) -> str:
    heading, text = escaped(fact.heading), escaped(fact.text)
    colon = ":" * bool(text and not heading.endswith((".", "?", "!")))
    return f"**{heading}{colon}** {text}".rstrip() if heading else text
