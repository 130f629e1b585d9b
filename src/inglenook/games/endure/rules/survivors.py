"""Making a survivor, and how one leaves the story."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Items, Model, Name, Phrase
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.games.endure import limits
from inglenook.games.endure.rules.house_rules import Points
from inglenook.games.endure.rules.pack_format import GoalIdea
from inglenook.games.endure.rules.packs import for_a_newcomer
from inglenook.games.endure.rules.skills import skill_points
from inglenook.games.endure.rules.state import (
    ENDURANCE,
    Blow,
    Fate,
    Goal,
    Pool,
    State,
    Survivor,
    must_have_room,
    sentence_of,
    without,
)

T = TypeVar("T")
SheetRows = Annotated[Items[T], Field(max_length=limits.SHEET_ROWS)]
TwoTraits = Annotated[Items[Name], Field(min_length=2, max_length=2)]
_FATES = {"died": "Dies", "left": "Leaves"}
_LEFT = {"stashed": "Goes to the stash", "lost": "Goes with them"}


class SkillTrade(Model):
    name: Name
    """Its scope, such as "running away"."""
    endurance: Points
    """The Endurance given up for it. Each buys two points."""

    def bought(self) -> "StartingSkill":
        return StartingSkill(name=self.name, points=skill_points(self.name, self.endurance))


class StartingSkill(Model):
    name: Name
    points: Points


class SurvivorMade(Event[State]):
    type: Literal["survivor_made"] = "survivor_made"
    seat: Id
    id: Id
    name: Name
    background: Name
    traits: tuple[Name, Name]
    fault: Name
    endurance: Points
    skills: dict[Id, StartingSkill]
    goals: dict[Id, GoalIdea]
    items: dict[Id, Name]

    @property
    def made(self) -> str:
        return self.id

    def evolve(self, state: State) -> State:
        pools = {ENDURANCE: Pool("Endurance", self.endurance, self.endurance)}
        pools |= {id: Pool(s.name, s.points, s.points) for id, s in self.skills.items()}
        goals = {id: Goal(g.name, g.fulfilled_by, g.broken_by) for id, g in self.goals.items()}
        return state.with_survivor(
            Survivor(
                id=self.id,
                seat=self.seat,
                name=self.name,
                background=self.background,
                traits=self.traits,
                fault=self.fault,
                pools=pools,
                rest_order=tuple(pools),
                goals=goals,
                items=self.items,
                started=state.settings.starting_endurance,
            )
        )

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        sentence = sentence_of(self.background, self.traits, self.fault)
        text = f"{self.name} joins the story: “{sentence}”"
        yield Line(text=text, weight="story", about=(self.id,))


def must_be_free(state: State, seat: str, context: Context) -> None:
    """A seat plays one survivor at a time."""
    player = context.seated(seat)
    if survivor := state.played_by(seat):
        raise Refusal("has_survivor", f"{player.name} already plays {survivor.name}.")


class MakeSurvivor(Command[State]):
    """Make a survivor: "I used to be BACKGROUND. I am TRAIT and TRAIT, but FAULT."."""

    type: Literal["make_survivor"] = "make_survivor"
    seat: Id | None = None
    """By default, your own."""
    name: Annotated[Name, asks("My name is")]
    background: Annotated[Name, asks("I used to be")]
    traits: Annotated[TwoTraits, asks("I am")]
    fault: Annotated[Name, asks("but")]
    skills: Annotated[SheetRows[SkillTrade], asks("A skill")] = ()
    goals: Annotated[SheetRows[GoalIdea], asks("What do they live for?")] = ()
    items: Annotated[SheetRows[Name], asks("All I had on me was")] = ()

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        seat = context.act_for(self.seat)
        must_be_free(state, seat, context)
        if state.ended(seat) and not state.the_night.over:
            raise Refusal("the_end", "Wait until the others have faced the last test.")
        must_have_room(state.survivors, limits.CHARACTERS, "survivors in a campaign")
        for field, rows in (("skills", self.skills), ("goals", self.goals)):
            names = [row.name.casefold() for row in rows]
            if twice := next((n for n in names if names.count(n) > 1), None):
                raise Refusal("named_twice", f"“{twice}” is there twice.", field)
        start, traded = state.settings.starting_endurance, sum(s.endurance for s in self.skills)
        if traded > start:
            cause = f"That trades {traded} Endurance, and a survivor starts with {start}."
            raise Refusal("not_enough_endurance", cause, "skills")
        yield SurvivorMade(
            seat=seat,
            id=context.new_id(),
            name=self.name,
            background=self.background,
            traits=(self.traits[0], self.traits[1]),
            fault=self.fault,
            endurance=start - traded,
            skills={context.new_id(): each.bought() for each in self.skills if each.endurance},
            goals={context.new_id(): goal for goal in self.goals},
            items={context.new_id(): item for item in self.items},
        )


class SurpriseMe(Command[State]):
    """Make a survivor at random from the pack, with two skills, two goals and an item.

    In a scenario, they are one of its people, with one of its goals.
    """

    type: Literal["surprise_me"] = "surprise_me"
    seat: Id | None = None
    """By default, your own."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        pack, random = for_a_newcomer(state), context.dice.random
        first, second = random.sample(pack.traits * (1 if pack.traits[1:] else 2), 2)
        scopes = {skill.casefold(): skill for skill in pack.skills}
        skills = list(without(scopes, ENDURANCE).values())
        own = state.tonight.scenario.goals if state.tonight else ()
        dealt = [own[len(state.survivors) % len(own)]] if own else []
        others = [goal for goal in pack.goals if goal not in own]
        pocketed = state.tonight and state.tonight.scenario.all("person")
        start = state.settings.starting_endurance
        yield from MakeSurvivor(
            seat=self.seat,
            name=random.choice(pack.names),
            background=random.choice(pack.backgrounds),
            traits=(first, second),
            fault=random.choice(pack.faults),
            skills=tuple(
                SkillTrade(name=skill, endurance=random.randint(start // 13, start // 8))
                for skill in random.sample(skills, min(2, len(skills)))
            ),
            goals=(*dealt, *random.sample(others, min(2 - len(dealt), len(others)))),
            items=() if pocketed else (random.choice(pack.items),),
        ).decide(state, context)


class SurvivorLost(Event[State]):
    type: Literal["survivor_lost"] = "survivor_lost"
    survivor: Id
    fate: Fate
    how: Phrase
    stashed: bool

    def evolve(self, state: State) -> State:
        id = self.survivor
        if self.stashed:
            stash = {**state.stash, **state.survivors[id].items}
            state = state.changing(id, items={})._replace(stash=stash)
        return state.losing(id, self.fate)._replace(blow=Blow(id, self.fate, self.how))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        survivor = state.survivors[self.survivor]
        verb = "dies" if self.fate == "died" else "leaves the group"
        how = f": {self.how.rstrip('.')}" if self.how else ""
        yield Line(text=f"{survivor.name} {verb}{how}.", weight="story", about=(survivor.id,))
        if self.stashed and survivor.items:
            yield Line(text=f"The stash gains: {', '.join(survivor.items.values())}.")


class LoseSurvivor(Command[State]):
    """A survivor dies or leaves, as the table has agreed. Their player may make another."""

    type: Literal["lose_survivor"] = "lose_survivor"
    survivor: Id
    fate: Annotated[Fate, asks("What becomes of them?", labels=_FATES)] = "died"
    how: Annotated[Phrase, asks("How?")] = ""
    equipment: Annotated[Literal["stashed", "lost"], asks("Their equipment", labels=_LEFT)] = (
        "stashed"
    )
    """Whether what they carried goes to the group's stash, or with them."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        survivor = state.survivor(self.survivor)
        seat = context.act_for(survivor.seat)
        stashed = self.equipment == "stashed"
        if stashed:
            must_have_room(state.stash, limits.STASH, "stashed items", len(survivor.items))
        yield SurvivorLost(
            seat=seat, survivor=survivor.id, fate=self.fate, how=self.how, stashed=stashed
        )
