"""Genre packs: the shipped ones, a table's own, and opening the story from one."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.games.endure import limits
from inglenook.games.endure.rules.house_rules import Scene
from inglenook.games.endure.rules.pack_format import GENRES, GoalIdea, Pack, read_pack
from inglenook.games.endure.rules.state import State, found, must_have_room, without

SHIPPED = GENRES
COMMON = "any-genre"
"""Names, traits, faults and goals for every genre, and whatever a table's pack leaves out."""


@cache
def shipped(id: str) -> Pack:
    return read_pack((files(__package__) / "data" / f"{id}.txt").read_text(encoding="utf-8"))


def pack_called(state: State, id: str) -> Pack:
    if id in SHIPPED:
        return shipped(id)
    return found(state.packs, id, "pack", "This campaign has no such pack.")


def suggestions(state: State) -> Pack:
    """The chosen pack, filled out from the common one. Its own goals come first."""
    id = state.settings.pack
    return _shipped_in_full(id) if id in SHIPPED else _in_full(state.packs[id])


def for_a_newcomer(state: State) -> Pack:
    """Names and backgrounds that nobody has, while any are left, and a scenario's before others."""
    pack, common = suggestions(state), shipped(COMMON)
    taken = {word.casefold() for s in state.survivors.values() for word in (s.name, s.background)}

    def unused(*lists: Sequence[str]) -> tuple[str, ...]:
        fresh = (tuple(word for word in words if word.casefold() not in taken) for words in lists)
        return next(filter(None, fresh), tuple(lists[-1]))

    scenario = state.tonight.scenario if state.tonight else None
    people = [person.name for person in scenario.all("person")] if scenario else []
    goals: dict[str, GoalIdea] = {}
    for goal in (*(scenario.goals if scenario else ()), *pack.goals):
        goals.setdefault(goal.name.casefold(), goal)
    changes = {
        "names": unused(pack.names, common.names),
        "backgrounds": unused(people, pack.backgrounds, common.backgrounds),
        "goals": tuple(goals.values()),
    }
    return pack.model_copy(update=changes)


@cache
def _shipped_in_full(id: str) -> Pack:
    return _in_full(shipped(id))


def _in_full(pack: Pack) -> Pack:
    common = shipped(COMMON)
    gaps = {part: rows for part, rows in common if part != "blurb" and not getattr(pack, part)}
    return pack.model_copy(update=gaps | {"goals": pack.goals + common.goals})


class PackLoaded(Event[State]):
    type: Literal["pack_loaded"] = "pack_loaded"
    id: Id
    pack: Pack

    @property
    def made(self) -> str:
        return self.id

    def evolve(self, state: State) -> State:
        settings = state.settings.model_copy(update={"pack": self.id})
        return state._replace(settings=settings, packs={**state.packs, self.id: self.pack})

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        yield Line(text=f"The table now plays with its own pack, “{self.pack.name}”.")


class LoadPack(Command[State]):
    """Load a genre pack of your own and play with it. It replaces one of the same name."""

    type: Literal["load_pack"] = "load_pack"
    text: Annotated[str, asks("Its text", kind="paragraph")]
    """The pack file's text, of at most 100,000 characters."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_run_table()
        pack = read_pack(self.text)
        id = next((id for id, old in state.packs.items() if old.name == pack.name), None)
        if id is None:
            must_have_room(state.packs, limits.PACKS, "packs of your own")
        yield PackLoaded(id=id or context.new_id(), pack=pack)


class PackRemoved(Event[State]):
    type: Literal["pack_removed"] = "pack_removed"
    id: Id

    def evolve(self, state: State) -> State:
        return state._replace(packs=without(state.packs, self.id))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        yield Line(text=f"The pack “{state.packs[self.id].name}” is removed.")


class RemovePack(Command[State]):
    """Remove one of the table's own packs. Sheets keep whatever they took from it."""

    type: Literal["remove_pack"] = "remove_pack"
    pack: Id

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_run_table()
        pack = found(state.packs, self.pack, "pack", "The table has no such pack of its own.")
        if self.pack == state.settings.pack:
            raise Refusal("pack_in_use", f"“{pack.name}” is in use. Choose another pack first.")
        yield PackRemoved(id=self.pack)


def scene_fact(number: int) -> str:
    return f"scene {number}"


class SceneSet(Event[State]):
    type: Literal["scene_set"] = "scene_set"
    text: Scene
    corrects: bool = False

    def evolve(self, state: State) -> State:
        if self.corrects:
            return state._replace(scene=self.text)
        return state._replace(scene=self.text, scene_number=state.scene_number + 1, blow=None)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        fact = scene_fact(self.evolve(state).scene_number)
        yield Line(text=self.text, weight="heading", fact=fact, replaces=(fact,) * self.corrects)


class SetScene(Command[State]):
    """Say where the survivors are now. It heads every screen and opens a scene in the journal."""

    type: Literal["set_scene"] = "set_scene"
    text: Annotated[Scene, asks("Where are they now?", kind="paragraph")] = ""
    """By default, a "wrong place, wrong time" opening drawn from the pack."""
    corrects: bool = False
    """It is the present scene put right, and takes its place in the session's recap."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_run_table()
        if self.corrects and not state.scene:
            raise Refusal("no_scene", "There is no scene to correct yet.")
        openings = suggestions(state).openings
        fresh = [opening for opening in openings if opening != state.scene]
        text = self.text or context.dice.random.choice(fresh or openings)
        yield SceneSet(text=text, corrects=self.corrects)
