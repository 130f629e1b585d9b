"""The public picture of a conflict or a test, which the stage, the TV and Discord all draw."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Tone = Literal["", "good", "bad", "luck"]


class Fact(NamedTuple):
    """A line of a board or a card. Either half may be empty."""

    heading: str
    text: str = ""


@dataclass(frozen=True)
class Die:
    face: int
    fate: Literal["", "cancelled", "scored"] = ""
    beat: int | None = None
    """When its fate shows as the roll is played. Without one, it shows last."""


@dataclass(frozen=True)
class Status:
    """A word or two beside a name, such as "ready" or "harm 2"."""

    text: str
    tone: Tone = ""


@dataclass(frozen=True)
class BoardRow:
    """One character in it."""

    character: str
    name: str
    player: str = ""
    """The name of whoever plays them."""
    side: int = 0
    """Rows of one side stand together, against the others."""
    pool: int = 0
    """How many dice they have yet to roll."""
    dice: tuple[Die, ...] = ()
    statuses: tuple[Status, ...] = ()
    detail: str = ""
    """A line on what they face, or on how it went."""


@dataclass(frozen=True)
class Words:
    """A piece of the fiction. Where nobody typed, its source tells it."""

    character: str
    name: str
    text: str
    source: str = ""
    """What it describes, such as a trait."""


@dataclass(frozen=True)
class Board:
    id: str
    """The `part_of` of its lines in the journal."""
    title: str
    rows: tuple[BoardRow, ...] = ()
    words: tuple[Words, ...] = ()
    """Oldest first."""
    verdict: str = ""
    facts: tuple[Fact, ...] = ()
    """Whatever else all should see, such as the offer that stands."""
    sides: int = 6
    """Of its dice."""
    stage: str = ""
    """It changes at each roll or other turn of events, which a chat then posts anew."""
    open: bool = True
    """A closed one stays for its result, until the next opens."""
    tells_all: bool = False
    """It shows all the story of an action that changes it, which a chat then need not repeat."""
