"""NPCs, places and objects that are kept, so that their traits can oppose many tests."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name
from inglenook.core.forms import asks
from inglenook.core.game import renamed
from inglenook.games.endure import limits
from inglenook.games.endure.rules.pack_format import Obstacle, ObstacleTraits
from inglenook.games.endure.rules.state import State, found, must_have_room, without


def dice_of(obstacle: Obstacle) -> tuple[str, ...]:
    """What it can add to a test's obstacles: each trait, or itself if it has none."""
    return tuple(f"{obstacle.name}: {trait}" for trait in obstacle.traits) or (obstacle.name,)


def _kept(state: State, id: str) -> Obstacle:
    return found(state.obstacles, id, "obstacle", "That obstacle is no longer kept.")


def _remembering(state: State, id: str) -> State:
    """Whatever becomes of an NPC, they keep their page."""
    kept = state.obstacles[id]
    return state._replace(past_npcs={**state.past_npcs, id: kept}) if kept.npc else state


class ObstacleKept(Event[State]):
    type: Literal["obstacle_kept"] = "obstacle_kept"
    id: Id
    obstacle: Obstacle

    @property
    def made(self) -> str:
        return self.id

    def evolve(self, state: State) -> State:
        if old := state.obstacles.get(self.id):
            names = renamed(state.former_names, self.id, old.name, self.obstacle.name)
            state = _remembering(state, self.id)._replace(former_names=names)
        return state._replace(obstacles={**state.obstacles, self.id: self.obstacle})

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        name, traits = self.obstacle.name, ", ".join(self.obstacle.traits)
        if self.id in state.obstacles:
            yield Line(text=f"Changed: {name} ({traits or 'no traits'}).", about=(self.id,))
        else:
            text = f"Into the story: {name}{f' ({traits})' if traits else ''}."
            yield Line(text=text, weight="story", about=(self.id,), lead="Into the story")


class KeepObstacle(Command[State]):
    """Keep an NPC, a place or an object for later tests, or rewrite one. Anyone present may."""

    type: Literal["keep_obstacle"] = "keep_obstacle"
    name: Annotated[Name, asks("Name")]
    traits: ObstacleTraits = ()
    npc: Annotated[bool, asks("An NPC")] = False
    """NPCs get a page in the chronicle, and the oracle may bring them back."""
    obstacle: Id | None = None
    """The one to rewrite."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        if self.obstacle:
            _kept(state, self.obstacle)
        else:
            must_have_room(state.obstacles, limits.CHARACTERS, "kept obstacles")
        obstacle = Obstacle(name=self.name, traits=tuple(dict.fromkeys(self.traits)), npc=self.npc)
        yield ObstacleKept(id=self.obstacle or context.new_id(), obstacle=obstacle)


class ObstacleDropped(Event[State]):
    type: Literal["obstacle_dropped"] = "obstacle_dropped"
    id: Id

    def evolve(self, state: State) -> State:
        return _remembering(state, self.id)._replace(obstacles=without(state.obstacles, self.id))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        yield Line(text=f"Left behind: {state.obstacles[self.id].name}.", about=(self.id,))


class DropObstacle(Command[State]):
    """Stop keeping an obstacle. Open tests keep the dice that it gave them."""

    type: Literal["drop_obstacle"] = "drop_obstacle"
    obstacle: Id

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_run_table()
        _kept(state, self.obstacle)
        yield ObstacleDropped(id=self.obstacle)
