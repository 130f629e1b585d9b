"""How far a scenario has got. What has come is in `played`; only a GM may look in `scenario`."""

from collections.abc import Mapping
from typing import NamedTuple

from inglenook.games.endure.rules.scenario.format import Card, Scenario

MOMENTS = ("trouble", "stranger", "choice")
"""What comes between reaching a stage and its ordeal."""


class Played(NamedTuple):
    card: Card
    survivor: str = ""
    call: str = ""
    """The test that it set or, for a step of the clock, the one that it was the cost of."""
    made: str = ""
    """The item or the NPC that it brought."""
    skipped: bool = False


class Night(NamedTuple):
    scenario: Scenario
    before: tuple[str, ...] = ()
    """The wounds and broken goals that they came with."""
    played: tuple[Played, ...] = ()
    dilemma: Played | None = None
    """A stranger or a hard choice that waits for its survivor's answer."""
    ties: Mapping[str, str] = {}
    """By survivor, like the rest."""
    questions: Mapping[str, str] = {}
    """What they may answer just now: a tie, a rest's question or the epilogue's."""
    gone: Mapping[str, tuple[str, ...]] = {}
    """The equipment that the night has taken."""
    out: Mapping[str, bool] = {}
    """Whether they passed the last test."""
    epilogues: Mapping[str, str] = {}
    rests: int = 0
    over: bool = False

    def come(self, *kinds: str) -> list[Card]:
        return [each.card for each in self.played if each.card.kind in kinds and not each.skipped]

    @property
    def here(self) -> Card | None:
        """The present stage, as it is now written."""
        *_, reached = None, *self.come("stage")
        stages = self.scenario.all("stage")
        return reached and next((each for each in stages if each.name == reached.name), reached)

    @property
    def stages_left(self) -> list[Card]:
        done = {each.card.name for each in self.played if each.card.kind == "stage"}
        return [stage for stage in self.scenario.all("stage") if stage.name not in done]

    @property
    def steps_left(self) -> list[Card]:
        return self.scenario.all("step")[len(self.come("step")) :]

    @property
    def standing(self) -> tuple[str, ...]:
        """The obstacles that the clock has brought."""
        return tuple(trait for step in self.come("step") for trait in step.traits)

    @property
    def is_ending(self) -> bool:
        return not self.steps_left or bool(self.come("end"))

    def unplayed(self, *kinds: str) -> list[Card]:
        """Those that can still come here."""
        places, done = ("", self.here and self.here.name), {each.card for each in self.played}
        return [
            card for card in self.scenario.all(*kinds) if card.at in places and card not in done
        ]

    def still_here(self, kind: str) -> Card | None:
        """The stage's ordeal, haven or search. Each comes once."""
        if not (here := self.here) or self.is_ending or (kind == "haven" and not here.haven):
            return None
        if any((each.card.kind, each.card.at) == (kind, here.name) for each in self.played):
            return None
        if kind == "search":
            return Card(kind="search", at=here.name, deed="Search the place")
        return here.model_copy(update={"kind": kind, "at": here.name, "text": ""})

    def is_testing(self, goal: str) -> bool:
        """The latest thing to come was a hard choice over it."""
        return any(each.card.goal.casefold() == goal.casefold() for each in self.played[-1:])
