"""Trading Endurance for skills, and the advancements that allow it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.games.endure import limits
from inglenook.games.endure.rules.house_rules import SomePoints
from inglenook.games.endure.rules.state import ENDURANCE, Pool, State, Survivor, must_have_room

POINTS_PER_ENDURANCE = 2


def skill_points(name: str, endurance: int, already: int = 0) -> int:
    """What this much Endurance buys of a skill."""
    points = endurance * POINTS_PER_ENDURANCE
    if name.casefold() == ENDURANCE:
        raise Refusal("not_a_skill", "A skill needs a narrower scope than Endurance.", "name")
    if already + points > limits.POOL_POINTS:
        raise Refusal("too_many", f"A pool holds at most {limits.POOL_POINTS:,} points.")
    return points


def pool_named(survivor: Survivor, name: str) -> str | None:
    pools = survivor.pools.items()
    return next((id for id, pool in pools if pool.name.casefold() == name.casefold()), None)


def must_have_room_for_skill(survivor: Survivor) -> None:
    must_have_room(survivor.pools, limits.SHEET_ROWS, "skills on a sheet", more=0)


class AdvancementSet(Event[State]):
    type: Literal["advancement_set"] = "advancement_set"
    open: bool

    def evolve(self, state: State) -> State:
        return state._replace(advancing=self.open)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        skills = state.settings.words.skills
        opens = f"An advancement opens: survivors may trade Endurance for {skills}."
        yield Line(text=opens if self.open else "The advancement closes.")


class SetAdvancement(Command[State]):
    """Open or close an advancement. It grants no points, only the chance to buy skills."""

    type: Literal["set_advancement"] = "set_advancement"
    open: bool = True

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_run_table()
        if self.open == state.advancing:
            cause = "An advancement is already open." if self.open else "No advancement is open."
            raise Refusal("nothing_changed", cause)
        yield AdvancementSet(open=self.open)


class SkillBought(Event[State]):
    type: Literal["skill_bought"] = "skill_bought"
    survivor: Id
    pool: Id
    name: Name
    endurance: SomePoints
    points: SomePoints

    @property
    def made(self) -> str:
        return self.pool

    def evolve(self, state: State) -> State:
        survivor = state.survivors[self.survivor]
        skill = survivor.pools.get(self.pool, Pool(self.name, 0, 0))
        changes = (
            (ENDURANCE, survivor.endurance, -self.endurance),
            (self.pool, skill, self.points),
        )
        pools = {id: Pool(p.name, p.points + by, p.maximum + by) for id, p, by in changes}
        return state.with_survivor(survivor.with_pools(pools))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        yield Line(
            text=f"{state.survivors[self.survivor].name} trades {self.endurance} Endurance "
            f"for {self.points} points of {self.name}.",
            weight="story",
            about=(self.survivor,),
        )


class BuySkill(Command[State]):
    """In an advancement, give up Endurance for good, for twice as many points of a skill."""

    type: Literal["buy_skill"] = "buy_skill"
    survivor: Id
    name: Annotated[Name, asks("Its scope")]
    """A new skill, or one that the survivor has."""
    endurance: Annotated[SomePoints, asks("Endurance to trade")] = 1

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        survivor = state.survivor(self.survivor)
        seat = context.act_for(survivor.seat)
        if not state.advancing:
            skills = state.settings.words.skills
            raise Refusal("no_advancement", f"The GM must open an advancement to buy {skills}.")
        if self.endurance > survivor.endurance.points:
            cause = f"{survivor.name} has only {survivor.endurance.points} Endurance to trade."
            raise Refusal("not_enough_endurance", cause, "endurance")
        pool = pool_named(survivor, self.name)
        if pool is None:
            must_have_room_for_skill(survivor)
        skill = survivor.pools[pool] if pool else Pool(self.name, 0, 0)
        yield SkillBought(
            seat=seat,
            survivor=survivor.id,
            pool=pool or context.new_id(),
            name=skill.name,
            endurance=self.endurance,
            points=skill_points(skill.name, self.endurance, skill.maximum),
        )
