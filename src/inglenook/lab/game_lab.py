"""What a game brings to the lab: its bots, what they measure, and its ready-made studies."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from pydantic import Field, ValidationError

from inglenook.campaign.state import CampaignState
from inglenook.core import limits
from inglenook.core.events import Event
from inglenook.core.fields import Model
from inglenook.core.game import Game
from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row, percent
from inglenook.lab.bot_table import BotTable
from inglenook.lab.tally import Estimate, Tally

R = TypeVar("R")
A = TypeVar("A", bound=Model)
Changes = Mapping[str, object]
"""Settings and assumptions that differ from their defaults, by name."""
Share = Annotated[float, Field(ge=0, le=1)]


class Measure(NamedTuple):
    title: str
    share: bool = False
    """It lies between 0 and 1, and is shown as a percentage."""
    axis: str = ""
    """What it is counted against, if it is a curve."""

    def number(self, value: float) -> str:
        return percent(value) if self.share else f"{value:,.2f}"

    def interval(self, estimate: Estimate) -> str:
        if estimate.low is None or estimate.high is None:
            return "too few to say"
        return f"{self.number(estimate.low)} to {self.number(estimate.high)}"


class Habit(NamedTuple):
    """Something measured in a real campaign."""

    measure: Measure
    scale: int = 1
    """From the measure to the assumption of the same name, if there is one."""
    if_never: int | None = None
    """That assumption, for a table at which it never had an occasion."""


ATTENDANCE = {
    "present": Habit(Measure("Players at the table")),
    "attendance": Habit(Measure("A player’s attendance", share=True), scale=100),
}
"""The lab measures these for every game."""


class Tuner(NamedTuple):
    observer: Callable[[Collection[str]], Callable[[CampaignState, Event[Any], Tally], None]]
    """Given the players' seats, what counts each event of a session, from the state before it."""
    habits: Mapping[str, Habit]
    what_ifs: Mapping[str, Changes]
    """Changes that a table might think of, in its words."""
    forecasts: tuple[str, ...]
    """The measures by which to compare them."""


@dataclass(frozen=True)
class Study:
    name: str
    question: str
    variants: Mapping[str, Changes]
    measures: tuple[str, ...]
    """The first gives the headline chart."""
    given: Changes = field(default_factory=dict)
    """What every variant shares."""


class Variable(NamedTuple):
    """A setting of the game, or an assumption about its players."""

    default: str
    choices: str
    meaning: str


@dataclass(frozen=True)
class GameLab(Generic[R, A]):
    """Its game keeps its settings in `state.settings`, and has a `change_settings` command."""

    game: Game[Any, Any]
    meanings: Mapping[str, str]
    """Of the settings that mean less to bots."""
    assumptions: type[A]
    styles: Mapping[str, str]
    play: Callable[[R, A, int, int], Tally]
    """Plays a campaign, given its settings, assumptions, sessions and seed. It must pickle."""
    weigh: Callable[[R, A, int], int]
    """About how many rolls a campaign of so many sessions makes. Refuses what bots cannot play."""
    measures: Mapping[str, Measure]
    studies: tuple[Study, ...]
    tuner: Tuner

    @cached_property
    def variables(self) -> dict[str, Variable]:
        found = {}
        for model, defaults in (
            (self.game.commands["change_settings"], self.game.initial_state.settings),
            (self.assumptions, self.assumptions()),
        ):
            for name, schema in model.model_json_schema()["properties"].items():
                if choices := _choices(schema.get("anyOf", [schema])[0]):
                    meaning = " ".join((self.meanings.get(name) or schema["description"]).split())
                    found[name] = Variable(spelled(getattr(defaults, name)), choices, meaning)
        return found

    def set_up(self, changes: Changes) -> tuple[R, A]:
        """Settings are changed by the game's own command, so its checks apply."""
        for name in changes:
            if name not in self.variables:
                choices = in_a_row(self.variables, "or")
                message = f"{self.game.name} has no setting {name!r}. Choose {choices}."
                raise Refusal("no_such_setting", message)
        assumed = {name: changes[name] for name in changes if name in self.assumptions.model_fields}
        table = BotTable(self.game, players=0, seed=0)
        try:
            table.change_settings({name: changes[name] for name in changes if name not in assumed})
            return table.state.settings, self.assumptions.model_validate(assumed)
        except ValidationError as invalid:
            name = str(invalid.errors()[0]["loc"][0])
            message = f"{name} can be {self.variables[name].choices}, not {changes[name]!r}."
            raise Refusal("bad_setting", message) from None


def campaigns_in(sessions: int, seed: int, one_shot: bool) -> list[tuple[int, int]]:
    """The length and the seed of each campaign that so many sessions make."""
    if one_shot:
        return [(1, seed * limits.LAB_SESSIONS + night) for night in range(sessions)]
    return [(sessions, seed)]


def spelled(value: object) -> str:
    """A value as it is typed on the command line."""
    if value is None:
        return "unset"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _choices(schema: Mapping[str, Any]) -> str:
    """Empty for what the lab cannot vary, such as a table's own words."""
    if "enum" in schema:
        return in_a_row(schema["enum"], "or")
    if schema.get("type") == "boolean":
        return "true or false"
    if "minimum" in schema and "maximum" in schema:
        return f"{schema['minimum']:g} to {schema['maximum']:g}"
    return ""
