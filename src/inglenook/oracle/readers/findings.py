"""What a reader gathers: drafts of tables, warnings with their places, and questions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from inglenook.core import limits
from inglenook.core.fields import Model
from inglenook.core.refusal import Refusal
from inglenook.oracle.questions import Questions
from inglenook.oracle.readers.keys import Key
from inglenook.oracle.tables import RandomTable, References

Format = Literal[
    "plain", "markdown", "csv", "foundry", "datasworn", "abulafia", "tracery", "perchance", "roll20"
]
Use = Literal["roll", "weight", "table", "text", "own", "region", "skip"]
MEANINGS: dict[Use, str] = {
    "roll": "the roll",
    "weight": "the weight",
    "table": "the table's name",
    "text": "the result",
    "own": "a table of its own",
    "region": "the rolls of a table of its own",
    "skip": "left out",
}
Place = int | str
"""A line's number, or words such as `Row 3 of “Loot”`."""


class Layout(Model):
    """How the user says to read a grid. What is not given is guessed."""

    uses: tuple[Use, ...] = ()
    header: bool | None = None


class GridReading(NamedTuple):
    """How a grid was read, to be shown and corrected."""

    title: str
    columns: list[tuple[str, ...]]
    """The first cells of each."""
    uses: Sequence[Use]
    header: bool


class BadGrid(Refusal):
    """A grid that other uses for its columns might yet make readable."""

    grids: Sequence[GridReading] = ()
    """The file's grids so far. It is the last."""


class Entry(NamedTuple):
    """A row as it is written, with its roll or its weight if it has one."""

    text: str
    key: Key | None = None
    weight: float | None = None
    place: Place = ""


class Draft(NamedTuple):
    """What every format is read into. Names, chances and links wait for the whole file."""

    titles: Sequence[str]
    """The outermost first."""
    entries: Sequence[Entry]
    dice: str = ""
    label: str = ""
    """Its column's header, which tells apart the tables under one title."""
    ids: Sequence[str] = ()
    """What links call it."""
    leads: bool = True
    references: References = "brackets"
    is_sure: bool = False
    """It is surely a random table, unlike a list that is only numbered or bulleted."""

    @property
    def rows(self) -> list[str]:
        return [entry.text for entry in self.entries]

    @property
    def keys(self) -> list[Key]:
        return [entry.key for entry in self.entries if entry.key]

    @property
    def has_chances(self) -> bool:
        return any(entry.key or entry.weight is not None for entry in self.entries)

    @property
    def is_doubtful(self) -> bool:
        """A few numbered lines may be the steps of a rule."""
        are_steps = 0 < len(keys := self.keys) < 6 and all(k.first == k.last for k in keys)
        return not (self.is_sure or self.ids or self.dice or (self.has_chances and not are_steps))

    def saying(self, rows: Iterable[str]) -> "Draft":
        pairs = zip(rows, self.entries, strict=True)
        return self._replace(entries=[Entry(row, *entry[1:]) for row, entry in pairs])


def at(place: Place, cause: str) -> str:
    return f"Line {place}: {cause}" if isinstance(place, int) else f"{place}: {cause}"


def unreadable(place: Place, cause: str) -> Refusal:
    return Refusal("unreadable_tables", at(place, cause))


def bad_cell(place: Place, cause: str) -> BadGrid:
    return BadGrid("unreadable_tables", at(place, cause))


def check_width(place: Place, width: int) -> None:
    if width > limits.ORACLE_COLUMNS:
        raise unreadable(place, f"a table may have at most {limits.ORACLE_COLUMNS} columns.")


@dataclass
class Findings:
    pack: str
    layouts: Mapping[int, Layout] = field(default_factory=dict)
    """By each grid's place in `grids`."""
    ask: Questions = field(default_factory=Questions)
    format: str = ""
    drafts: list[Draft] = field(default_factory=list)
    as_read: list[RandomTable] = field(default_factory=list)
    tables: list[RandomTable] = field(default_factory=list)
    """As the user corrected them."""
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What is certainly no part of a table, and was passed over."""
    grids: list[GridReading] = field(default_factory=list)

    @property
    def is_known(self) -> bool:
        """Its format says what every part of it means."""
        return self.format in ("foundry", "datasworn", "abulafia", "tracery", "roll20")

    def note(self, place: Place, cause: str) -> None:
        self.notes.append(at(place, cause))

    def warn(self, place: Place, cause: str) -> None:
        self.warnings.append(at(place, cause))

    def add(self, draft: Draft) -> None:
        if len(self.drafts) == limits.ORACLE_TABLES:
            raise unreadable("The file", f"it may hold at most {limits.ORACLE_TABLES:,} tables.")
        self.drafts.append(draft)
