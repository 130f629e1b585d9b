"""Table rulings: setting any pool and editing any sheet, each logged as a ruling."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name
from inglenook.core.forms import asks
from inglenook.core.game import renamed
from inglenook.core.refusal import Refusal
from inglenook.games.endure.rules.house_rules import Points
from inglenook.games.endure.rules.skills import must_have_room_for_skill, pool_named
from inglenook.games.endure.rules.state import ENDURANCE, Pool, State, sentence_of, without
from inglenook.games.endure.rules.survivors import TwoTraits, must_be_free


class PoolSet(Event[State]):
    type: Literal["pool_set"] = "pool_set"
    survivor: Id
    pool: Id
    name: Name
    points: Points
    maximum: Points
    removed: bool

    @property
    def made(self) -> str:
        return self.pool

    def evolve(self, state: State) -> State:
        survivor = state.survivors[self.survivor]
        if self.removed:
            order = tuple(id for id in survivor.rest_order if id != self.pool)
            pools = without(survivor.pools, self.pool)
            return state.changing(survivor.id, pools=pools, rest_order=order)
        pool = Pool(self.name, self.points, self.maximum)
        return state.with_survivor(survivor.with_pools({self.pool: pool}))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        survivor = state.survivors[self.survivor]
        old = survivor.pools.get(self.pool)
        now = "no longer has" if self.removed else f"has {self.points} of {self.maximum}"
        was = f" (before, {old.points} of {old.maximum})" if old else ""
        text = f"Ruling: {survivor.name} {now} {self.name}{was}."
        yield Line(text=text, about=(survivor.id,))


class SetPool(Command[State]):
    """A ruling: set a pool, or add or rename a skill. A maximum of 0 removes a skill."""

    type: Literal["set_pool"] = "set_pool"
    survivor: Id
    pool: Id | None = None
    """A skill's id, or "endurance". By default, a new skill called `name`."""
    name: Annotated[Name | None, asks("Its scope")] = None
    points: Annotated[Points | None, asks("Now")] = None
    """By default what it has, or a new skill's maximum."""
    maximum: Annotated[Points | None, asks("At most")] = None

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_run_table()
        survivor = state.survivor(self.survivor)
        if self.pool:
            old = survivor.pool(self.pool)
        elif self.name and self.maximum:
            must_have_room_for_skill(survivor)
            old = Pool(self.name, self.maximum, 0)
        else:
            raise Refusal("bad_field", "A new skill needs a name and a maximum.", "name")
        name = old.name if self.pool == ENDURANCE else self.name or old.name
        if pool_named(survivor, name) not in (None, self.pool):
            raise Refusal("named_twice", f"{survivor.name} already has {name}.", "name")
        maximum = old.maximum if self.maximum is None else self.maximum
        removed = not maximum and self.pool != ENDURANCE
        points = min(old.points, maximum) if self.points is None or removed else self.points
        if points > maximum:
            raise Refusal(
                "past_maximum", f"There is room for {maximum} points of {name}.", "points"
            )
        if Pool(name, points, maximum) == old:
            raise Refusal("nothing_changed", f"Already {points} of {maximum}: {name}.", "points")
        yield PoolSet(
            survivor=survivor.id,
            pool=self.pool or context.new_id(),
            name=name,
            points=points,
            maximum=maximum,
            removed=removed,
        )


class SheetEdited(Event[State]):
    type: Literal["sheet_edited"] = "sheet_edited"
    survivor: Id
    name: Name
    background: Name
    traits: tuple[Name, Name]
    fault: Name

    def evolve(self, state: State) -> State:
        words = self.model_dump(include={"name", "background", "traits", "fault"})
        old = state.survivors[self.survivor]
        names = renamed(state.former_names, old.id, old.name, self.name)
        return state.changing(self.survivor, **words)._replace(former_names=names)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        old = state.survivors[self.survivor].name
        who = old if old == self.name else f"{old}, from now on {self.name},"
        sentence = sentence_of(self.background, self.traits, self.fault)
        yield Line(text=f"Ruling: {who} says “{sentence}”", about=(self.survivor,))


class EditSheet(Command[State]):
    """A ruling: reword a survivor's name or traits. Their own player may too."""

    type: Literal["edit_sheet"] = "edit_sheet"
    survivor: Id
    name: Annotated[Name | None, asks("Name")] = None
    background: Annotated[Name | None, asks("I used to be")] = None
    traits: Annotated[TwoTraits | None, asks("I am")] = None
    fault: Annotated[Name | None, asks("but")] = None

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        survivor = state.anyone(self.survivor)
        context.act_for(survivor.seat)
        first, second = self.traits or survivor.traits
        edit = SheetEdited(
            survivor=survivor.id,
            name=self.name or survivor.name,
            background=self.background or survivor.background,
            traits=(first, second),
            fault=self.fault or survivor.fault,
        )
        if edit.evolve(state) == state:
            raise Refusal("nothing_changed", "The sheet already says that.", "name")
        yield edit


class SurvivorSeated(Event[State]):
    type: Literal["survivor_seated"] = "survivor_seated"
    survivor: Id
    player: Id

    def evolve(self, state: State) -> State:
        return state.changing(self.survivor, seat=self.player, fate=None)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        survivor = state.survivors[self.survivor]
        now = "is back in the story," if survivor.fate else "is now"
        yield Line(
            text=f"Ruling: {survivor.name} {now} played by {players[self.player].name}.",
            weight="story" if survivor.fate else "detail",
            about=(survivor.id,),
        )


class SeatSurvivor(Command[State]):
    """A ruling: give a survivor to a player who has none, or bring back one who was lost."""

    type: Literal["seat_survivor"] = "seat_survivor"
    survivor: Id
    seat: Annotated[Id, asks("Played by")]

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_run_table()
        survivor = state.anyone(self.survivor)
        must_be_free(state, self.seat, context)
        yield SurvivorSeated(survivor=survivor.id, player=self.seat)
