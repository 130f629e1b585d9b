"""Sheets as a viewer sees them. Nothing on a sheet is secret."""

from dataclasses import dataclass

from inglenook.core.context import Context
from inglenook.games.endure.rules.state import Survivor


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
    rest_order: tuple[Named, ...]
    goals: tuple[SeenGoal, ...]
    items: tuple[Named, ...]
    wounds: tuple[SeenWound, ...]
    trail: tuple[int, ...]
    """Endurance after each change in this session."""
    wants_rest: str | None
    fate: str | None


def pools_of(survivor: Survivor) -> tuple[SeenPool, ...]:
    return tuple(SeenPool(id, *pool) for id, pool in survivor.pools.items())


def sheet_of(survivor: Survivor, context: Context) -> Sheet:
    player = context.players[survivor.seat]
    endurance, *skills = pools_of(survivor)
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
        rest_order=tuple(Named(id, survivor.pools[id].name) for id in survivor.rest_order),
        goals=tuple(SeenGoal(id, *goal) for id, goal in survivor.goals.items()),
        items=tuple(Named(*item) for item in survivor.items.items()),
        wounds=tuple(SeenWound(id, *wound) for id, wound in survivor.wounds.items()),
        trail=survivor.trail,
        wants_rest=survivor.wants_rest,
        fate=survivor.fate,
    )
