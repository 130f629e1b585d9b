"""Sheets as a viewer sees them. Nothing on a sheet is secret."""

from dataclasses import dataclass

from inglenook.core.context import Context
from inglenook.games.endure.rules.house_rules import share
from inglenook.games.endure.rules.state import FATES, Survivor


@dataclass(frozen=True)
class Named:
    id: str
    name: str


@dataclass(frozen=True)
class SeenPool:
    id: str
    name: str
    points: int
    maximum: int


@dataclass(frozen=True)
class SeenWound:
    id: str
    name: str
    emotional: bool


@dataclass(frozen=True)
class SeenGoal:
    id: str
    name: str
    fulfilled_by: str
    broken_by: str
    temporary: bool
    status: str
    """Proposed, held, claimed or broken."""


@dataclass(frozen=True)
class Sheet:
    id: str
    name: str
    seat: str
    player: str
    present: bool
    sentence: str
    background: str
    traits: tuple[str, str]
    fault: str
    endurance: SeenPool
    skills: tuple[SeenPool, ...]
    goals: tuple[SeenGoal, ...]
    items: tuple[Named, ...]
    wounds: tuple[SeenWound, ...]
    started: int
    """Their Endurance before any trade. Rests and goals restore a share of it."""
    wants_rest: str | None
    fate: str | None

    def share(self, percent: int) -> int:
        return share(self.started, percent)

    @property
    def gone(self) -> str:
        """Their fate, to follow their name."""
        return FATES[self.fate] if self.fate else ""

    @property
    def asks(self) -> list[str]:
        """What waits for the GM's word."""
        verbs = {"proposed": "Would like to take on", "claimed": "Claims to have fulfilled"}
        asked = (goal for goal in self.goals if goal.status in verbs)
        goals = [f"{verbs[goal.status]} “{goal.name}”: {goal.fulfilled_by}" for goal in asked]
        return [f"Asks for a rest: {self.wants_rest}", *goals] if self.wants_rest else goals


def sheet_of(survivor: Survivor, context: Context) -> Sheet:
    player = context.players[survivor.seat]
    endurance, *skills = (SeenPool(id, *pool) for id, pool in survivor.pools.items())
    return Sheet(
        id=survivor.id,
        name=survivor.name,
        seat=player.id,
        player=player.name,
        present=player.present,
        sentence=survivor.sentence,
        background=survivor.background,
        traits=survivor.traits,
        fault=survivor.fault,
        endurance=endurance,
        skills=tuple(skills),
        goals=tuple(SeenGoal(id, *goal) for id, goal in survivor.goals.items()),
        items=tuple(Named(*item) for item in survivor.items.items()),
        wounds=tuple(SeenWound(id, *wound) for id, wound in survivor.wounds.items()),
        started=survivor.started,
        wants_rest=survivor.wants_rest,
        fate=survivor.fate,
    )
