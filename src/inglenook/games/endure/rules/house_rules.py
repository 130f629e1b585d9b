"""The settings that a table plays by, and the bounded numbers that commands share."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from inglenook.core.fields import Id, Items, Model, Name
from inglenook.core.forms import asks
from inglenook.core.settings import GameSettings, Heading
from inglenook.games.endure import limits

Points = Annotated[int, Field(ge=0, le=limits.POOL_POINTS)]
SomePoints = Annotated[int, Field(ge=1, le=limits.POOL_POINTS)]
Target = Annotated[int, Field(ge=0, le=limits.TARGET)]
Percent = Annotated[int, Field(ge=1, le=100)]
Word = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]
Scene = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.SCENE_LENGTH)]


class Words(Model):
    """What the table calls the parts of a sheet."""

    traits: Word = "traits"
    """Such as “assets”."""
    skills: Word = "skills"
    """Such as “ways of coping”."""
    goals: Word = "goals"
    """Such as “reasons to go on”."""

    def __str__(self) -> str:
        return ", ".join(word for _, word in self)


class RestPreset(Model):
    name: Name
    percent: Percent
    """Its share of starting Endurance, rounded up."""

    def __str__(self) -> str:
        return f"{self.name} {self.percent}%"


def _named_once(rests: tuple[RestPreset, ...]) -> tuple[RestPreset, ...]:
    if len({rest.name.casefold() for rest in rests}) < len(rests):
        raise ValueError("two rests have the same name")
    return rests


RestPresets = Annotated[
    Items[Annotated[RestPreset, asks("Rest")]],
    Field(min_length=1, max_length=limits.RESTS),
    AfterValidator(_named_once),
]


class Settings(GameSettings):
    targets: Annotated[
        Literal["open", "secret", "static"],
        asks("Targets", labels={"open": "Open", "secret": "Secret", "static": "Static"}),
        Heading("Tests"),
    ] = "open"
    """Everyone sees an open one, and only GMs a secret one. A static one never changes."""
    static_target: Annotated[Target, asks("The static target")] = 6
    """Only obstacles then make a test harder."""
    difficult: Annotated[int, Field(ge=8, le=9), asks("Difficult means")] = 8
    """8 or 9. Easy is 4, and medium 6."""
    equal_succeeds: Annotated[bool, asks("Equal to the target succeeds")] = False
    """Otherwise a result must beat it."""
    and_but: Annotated[bool, asks("And/but")] = False
    """A kept 1 or 2 adds a complication, a 5 or 6 a benefit."""
    hide_odds: Annotated[bool, asks("Hide the odds")] = False
    """Tests show their dice, and no chances."""
    solo: Annotated[bool, asks("Solo play")] = False
    """The oracle sets targets and obstacles, and tells of failures."""

    starting_endurance: Annotated[SomePoints, asks("Starting Endurance"), Heading("Survivors")] = 40
    """For new survivors. The designer also considered 20."""
    goal_percent: Annotated[Percent, asks("A fulfilled goal restores")] = 10
    """In percent of the Endurance that they started with."""
    rests: Annotated[RestPresets, asks("Rests")] = (
        RestPreset(name="Water", percent=5),
        RestPreset(name="A meal", percent=10),
        RestPreset(name="Company", percent=10),
        RestPreset(name="A comfort", percent=10),
        RestPreset(name="A night’s sleep", percent=25),
    )
    """Each restores a share of starting Endurance. Empty one to remove it."""
    words: Annotated[Words, asks("The table’s own words")] = Words()
    """For traits, skills and goals."""
    disaster: Annotated[bool, asks("A night’s disaster"), Heading("Scenarios")] = False
    """Inglenook’s own: scenarios, a cost for each failure, and equipment that fails."""
    pack: Id = "desert-island"
    """Or `city-disaster`, `deep-space`, `winter-wilderness`, or the id of your own."""

    def applies(self, name: str) -> bool:
        return name != ("difficult" if self.targets == "static" else "static_target")

    @property
    def preset_targets(self) -> dict[str, int]:
        return {"easy": 4, "medium": 6, "difficult": self.difficult}

    def share(self, percent: int) -> int:
        """For a survivor who is made now."""
        return share(self.starting_endurance, percent)


def share(endurance: int, percent: int) -> int:
    """So many hundredths of a starting Endurance, rounded up."""
    return -(-endurance * percent // 100)
