"""What a reader gathers: drafts of tables, warnings with their places, and what it assumed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from inglenook.core import limits
from inglenook.core.fields import Model
from inglenook.core.refusal import Refusal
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


class Draft(NamedTuple):
    """A table whose name and links wait until the whole file is read."""

    titles: Sequence[str]
    """The outermost first."""
    rows: Sequence[str]
    weights: Sequence[float] | None = None
    label: str = ""
    """Its column's header, which tells apart the tables under one title."""
    ids: Sequence[str] = ()
    """What links call it."""
    leads: bool = True
    references: References = "brackets"
    rolled: bool = False


def at(place: Place, cause: str) -> str:
    return f"Line {place}: {cause}" if isinstance(place, int) else f"{place}: {cause}"


def unreadable(place: Place, cause: str) -> Refusal:
    return Refusal("unreadable_tables", at(place, cause))


def bad_cell(place: Place, cause: str) -> BadGrid:
    return BadGrid("unreadable_tables", at(place, cause))


@dataclass
class Findings:
    pack: str
    layouts: Mapping[int, Layout] = field(default_factory=dict)
    """By each grid's place in `grids`."""
    format: str = ""
    drafts: list[Draft] = field(default_factory=list)
    as_read: list[RandomTable] = field(default_factory=list)
    tables: list[RandomTable] = field(default_factory=list)
    """As the user corrected them."""
    warnings: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    grids: list[GridReading] = field(default_factory=list)

    def warn(self, place: Place, cause: str) -> None:
        self.warnings.append(at(place, cause))

    def add(self, draft: Draft) -> None:
        if len(self.drafts) == limits.ORACLE_TABLES:
            raise unreadable("The file", f"it may hold at most {limits.ORACLE_TABLES:,} tables.")
        self.drafts.append(draft)
