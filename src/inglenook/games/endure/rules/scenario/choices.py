"""What a scenario leaves to the survivors: to search, to rest, to dare, and to speak."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name, Text
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.core.teller import spoken
from inglenook.core.words import capitalised
from inglenook.games.endure import limits
from inglenook.games.endure.rules.goals import BreakGoal, GoalAdded, fulfilled
from inglenook.games.endure.rules.obstacles import ObstacleDropped
from inglenook.games.endure.rules.rests import Rested
from inglenook.games.endure.rules.scenario.cards import CardPlayed, called, party, play, running
from inglenook.games.endure.rules.scenario.costs import ItemWorn, parting_with, unpaid
from inglenook.games.endure.rules.scenario.format import Card
from inglenook.games.endure.rules.scenario.going_on import must_be_at_ease
from inglenook.games.endure.rules.state import State, Survivor, without

HAVEN_PERCENT, FIND_PERCENT = 10, 30
"""What each gives everybody, as a share of starting Endurance."""
_QUESTIONS = (
    *("What do you tell them that you have told nobody?", "Who is waiting for you?"),
    *("What were you worried about yesterday?", "What will you do first, if you get home?"),
)


class Scavenge(Command[State]):
    """Search the place: an easy test, and a find if it is passed. A place is searched once."""

    type: Literal["scavenge"] = "scavenge"
    survivor: Id

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        night, survivor = running(state, context), state.survivor(self.survivor)
        context.act_for(survivor.seat)
        must_be_at_ease(state)
        if not (search := night.still_here("search")):
            raise Refusal("searched", "There is nowhere left to search here.")
        yield from play(state, context, search, survivor)


class TakeRest(Command[State]):
    """Everybody rests, in the stage's haven or by using up a find. Each serves once."""

    type: Literal["take_rest"] = "take_rest"
    item: Id | None = None
    """By default, the haven."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        night = running(state, context)
        must_be_at_ease(state)
        if unpaid(state):
            raise Refusal("not_yet", "First hear what that failure costs.")
        if night.is_ending:
            raise Refusal("the_end", "There is no time left to rest.")
        if self.item:
            kind = parting_with(state, context, self.item)
            if self.item not in state.provisions:
                raise Refusal("no_provision", f"There is no rest to be had from {kind}.")
            yield ItemWorn(item=self.item, how="shared")
        elif haven := night.still_here("haven"):
            kind = haven.haven
            yield CardPlayed(card=haven)
        else:
            raise Refusal("no_haven", "There is no haven left here.")
        percent = FIND_PERCENT if self.item else HAVEN_PERCENT
        gains = {each.id: each.restored(each.share(percent)) for each in party(state, context)}
        yield Rested(kind=capitalised(kind), gains=gains)


class QuestionPut(Event[State]):
    type: Literal["question_put"] = "question_put"
    question: Name
    survivors: tuple[Id, ...]

    def evolve(self, state: State) -> State:
        night = state.the_night
        questions = {**night.questions, **dict.fromkeys(self.survivors, self.question)}
        state = state.in_the_night(questions=questions, rests=night.rests + 1)
        return state._replace(scene=f"A rest. {self.question}", scene_number=state.scene_number + 1)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        yield Line(text=f"“{self.question}”", weight="story", about=self.survivors)


def rest_scene(rest: Rested, state: State, context: Context) -> Iterator[Event[State]]:
    if (night := state.tonight) and not night.is_ending and not state.dilemma:
        questions = [*dict.fromkeys((*night.scenario.rests, *_QUESTIONS))]
        question = questions[night.rests % len(questions)]
        yield QuestionPut(question=question, survivors=tuple(rest.gains))


class Answered(Event[State]):
    type: Literal["answered"] = "answered"
    survivor: Id
    text: Text

    def evolve(self, state: State) -> State:
        night = state.the_night
        if self.survivor in night.out:
            state = state.in_the_night(epilogues={**night.epilogues, self.survivor: self.text})
        return state.in_the_night(questions=without(night.questions, self.survivor))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        id, name, night = self.survivor, state.survivors[self.survivor].name, state.the_night
        if not self.text:
            yield Line(text=f"{name} answers aloud.", about=(id,))
            return
        if (tie := night.ties.get(id)) and tie == night.questions.get(id):
            yield Line(text=tie, weight="story")
        yield spoken(self.text, name, id)


class AnswerQuestion(Command[State]):
    """Answer your tie or a rest's question, or give your epilogue."""

    type: Literal["answer_question"] = "answer_question"
    survivor: Id
    text: Annotated[
        Text, asks("Your answer", "Or leave it blank, and say it aloud.", kind="paragraph")
    ] = ""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        seat = context.act_for(state.anyone(self.survivor).seat)
        if not state.tonight or not (self.text or self.survivor in state.tonight.questions):
            raise Refusal("nothing_asked", "No question is waiting for that answer.")
        # Words that come after the story has moved on are kept all the same.
        yield Answered(seat=seat, survivor=self.survivor, text=self.text)


class Chosen(Event[State]):
    type: Literal["chosen"] = "chosen"
    call: Id | None
    """The test of the hard way, if that was taken."""

    def evolve(self, state: State) -> State:
        night = state.the_night
        answered = (
            p._replace(call=self.call or "") if p == night.dilemma else p for p in night.played
        )
        return state.in_the_night(played=tuple(answered), dilemma=None)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        if (asked := state.dilemma) and not (self.call and asked.card.kind == "stranger"):
            way = asked.card.deed.rstrip(".") if self.call else safe_way(asked.card)
            text = f"{state.survivors[asked.survivor].name} chooses to {way[:1].lower()}{way[1:]}."
            yield Line(text=text, weight="story", about=(asked.survivor,))


def safe_way(card: Card) -> str:
    return card.safe.rstrip(".") or f"go on without {card.name}"


class Choose(Command[State]):
    """Answer a stranger or a hard choice.

    The hard way is a test, and fulfils the goal at stake. The safe way breaks it, if you hold it.
    """

    type: Literal["choose"] = "choose"
    survivor: Id
    way: Literal["hard", "safe"]

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_be_in_session()
        survivor, asked = state.survivor(self.survivor), state.dilemma
        if not asked or asked.survivor != survivor.id:
            raise Refusal("nothing_asked", f"{survivor.name} has no choice to make just now.")
        seat, card = context.act_for(survivor.seat), asked.card
        if self.way == "hard":
            against = [f"{card.name} ({trait})" for trait in card.traits[-1:]]
            test = called(state, context, [survivor], card, against)
            yield Chosen(seat=seat, call=test.made)
            yield from _standing_by(state, context, survivor, card)
            yield test
            return
        yield Chosen(seat=seat, call=None)
        if asked.made in state.obstacles:
            yield ObstacleDropped(id=asked.made)
        if (goal := survivor.holding(card.goal)) and survivor.goals[goal].broken_by:
            yield from BreakGoal(survivor=survivor.id, goal=goal).decide(state, context)


def takes_on(survivor: Survivor, card: Card) -> bool:
    """The hard way gives the goal to one who never had it."""
    names = {each.name.casefold() for each in survivor.goals.values()}
    return card.goal.casefold() not in ("", *names) and len(names) < limits.SHEET_ROWS


def _standing_by(
    state: State, context: Context, survivor: Survivor, card: Card
) -> Iterator[Event[State]]:
    id, goal = survivor.id, survivor.holding(card.goal)
    if takes_on(survivor, card):
        ideas = state.the_night.scenario.goals
        written = (idea for idea in ideas if idea.name.casefold() == card.goal.casefold())
        plain = {"name": card.goal, "fulfilled_by": card.deed, "broken_by": card.safe}
        goal, terms = context.new_id(), dict(next(written, plain))
        yield GoalAdded(survivor=id, goal=goal, temporary=False, status="held", **terms)
    if goal:
        yield fulfilled(state, survivor, goal)
