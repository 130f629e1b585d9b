"""The one model that every format is read onto."""

import re
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, StringConstraints, model_validator

from inglenook.core import limits
from inglenook.core.fields import Model, Name, Phrase

HEAVIEST = 1e12
CAST_MARK = " | play: "

_CAST_MARK_AS_TYPED = re.compile(r"\s?\| ?play ?: ?", re.IGNORECASE)

References = Literal["brackets", "tracery", "perchance"]
RowText = Annotated[str, StringConstraints(max_length=limits.TEXT_LENGTH)]
Weight = Annotated[float, Field(gt=0, le=HEAVIEST)]


class RandomTable(Model):
    """Rows and their weights lie side by side, so that a huge table is cheap to load and send."""

    name: Name
    rows: Annotated[tuple[RowText, ...], Field(min_length=1)]
    weights: tuple[Weight, ...]
    pack: Phrase = ""
    """The file or page that it came from. References look there first."""
    leads: bool = True
    """It gives whole results, and is not just a part of other tables' results."""
    references: References = "brackets"
    """How a row draws from another table: `[name]`, `#name#`, or `[name]` with `{this|that}`."""
    rolled: bool = False
    """Its rows came with rolls or chances, even if all are alike."""

    @model_validator(mode="after")
    def _weighs_each_row(self) -> Self:
        if len(self.weights) != len(self.rows):
            raise ValueError("give one weight for each row")
        return self

    def is_a_deck(self) -> bool:
        """A plain list of equal rows is dealt like cards. Any other keeps its true chances."""
        return not self.rolled and min(self.weights) == max(self.weights)

    def chances(self) -> list[float]:
        total = sum(self.weights)
        return [weight / total for weight in self.weights]


class Role(NamedTuple):
    """Someone to play whom a row suggests, and the trait that suits them, if it names one."""

    name: str
    trait: str


def with_cast_mark(row: str) -> str:
    """A typed row, with `|Play:` and the like spelt in the one way that is stored."""
    return _CAST_MARK_AS_TYPED.sub(CAST_MARK, row, count=1) if "|" in row else row


def without_roles(row: str) -> str:
    return row.partition(CAST_MARK)[0]


def roles_of(row: str) -> list[Role]:
    """The roles in a row such as `A siege. | play: gate captain (Holds the wall); spy`."""
    parts = (part.partition("(") for part in row.partition(CAST_MARK)[2].split(";"))
    return [
        Role(name.strip(), trait.strip().removesuffix(")"))
        for name, _, trait in parts
        if name.strip()
    ]
