"""Beginning a scenario, what comes next in it, and a GM's ways of choosing otherwise."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name, Phrase
from inglenook.core.forms import asks
from inglenook.core.refusal import Forbidden, Refusal
from inglenook.games.endure import limits
from inglenook.games.endure.rules.calling import CallTest
from inglenook.games.endure.rules.obstacles import KeepObstacle
from inglenook.games.endure.rules.packs import SceneSet, scene_fact
from inglenook.games.endure.rules.scenario.cards import (
    CardPlayed,
    drawn_card,
    next_up,
    play,
    running,
)
from inglenook.games.endure.rules.scenario.ending import last_card, last_test
from inglenook.games.endure.rules.scenario.format import Card, Scenario, read_scenario, shelf
from inglenook.games.endure.rules.scenario.night import MOMENTS, Night
from inglenook.games.endure.rules.settings import SettingsChanged
from inglenook.games.endure.rules.state import State, found, must_have_rules_on
from inglenook.games.endure.rules.temporary_traits import GainItem, GiveWound

ScenarioText = Annotated[str, asks("The scenario", kind="paragraph")]


def _shuffled(scenario: Scenario, context: Context) -> Scenario:
    """Once, so that a GM is shown what does come next."""
    moments = scenario.all(*MOMENTS)
    context.dice.random.shuffle(moments)
    cards = (*(card for card in scenario.cards if card.kind not in MOMENTS), *moments)
    return scenario.model_copy(update={"cards": cards})


class ScenarioSet(Event[State]):
    type: Literal["scenario_set"] = "scenario_set"
    scenario: Scenario
    rewritten: bool = False

    def evolve(self, state: State) -> State:
        if self.rewritten:
            return state.in_the_night(scenario=self.scenario)._replace(drawn=None)
        state = SceneSet(text=self.scenario.opening).evolve(state)
        before = tuple(id for survivor in state.living for id in survivor.scars)
        tests = {id: test for id, test in state.tests.items() if not state.behind(test.call)}
        return state._replace(night=Night(self.scenario, before), tests=tests, drawn=None)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        if self.rewritten:
            yield Line(text="The GM rewrites what is to come.")
        else:
            yield Line(text=self.scenario.name, weight="heading")
            fact = scene_fact(state.scene_number + 1)
            yield Line(text=self.scenario.opening, weight="story", fact=fact)


class BeginScenario(Command[State]):
    """Begin a night's disaster, in place of any other. It switches those rules on."""

    type: Literal["begin_scenario"] = "begin_scenario"
    scenario: Id | None = None
    """One that comes with the game, such as "the-last-train". By default, any of them."""
    text: ScenarioText = ""
    """Or one of your own, of at most 100,000 characters."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_be_in_session()
        context.must_run_table()
        if self.text:
            scenario = read_scenario(self.text)
        elif self.scenario:
            scenario = found(shelf(), self.scenario, "scenario", "There is no such scenario.")
        else:
            last = state.night and state.night.scenario.name
            scenario = context.dice.random.choice([s for s in shelf().values() if s.name != last])
        changes = {"disaster": True, "pack": scenario.genre or state.settings.pack}
        if (settings := state.settings.model_copy(update=changes)) != state.settings:
            yield SettingsChanged(settings=settings)
        yield ScenarioSet(scenario=_shuffled(scenario, context))


class RewriteScenario(Command[State]):
    """Replace the scenario's text, and play on from where the story stands. For GMs."""

    type: Literal["rewrite_scenario"] = "rewrite_scenario"
    text: ScenarioText

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        _must_be_gm(context)
        running(state, context)
        yield ScenarioSet(scenario=_shuffled(read_scenario(self.text), context), rewritten=True)


def _must_be_gm(context: Context) -> None:
    if not context.is_gm:
        raise Forbidden("gm_decides", "Only a GM sees what is to come.")


class Tied(Event[State]):
    type: Literal["tied"] = "tied"
    survivor: Id
    other: Id
    question: Name

    def evolve(self, state: State) -> State:
        night = state.the_night
        tie = {self.survivor: f"About {state.survivors[self.other].name}: {self.question}"}
        return state.in_the_night(ties={**night.ties, **tie}, questions={**night.questions, **tie})

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        name, other = (state.survivors[id].name for id in (self.survivor, self.other))
        text = f"{name} is asked about {other}: {self.question}"
        yield Line(text=text, about=(self.survivor, self.other))


def belonging(state: State, context: Context) -> Iterator[Event[State]]:
    """Something in the pockets of whoever has just come, and a tie to the one before them."""
    if not (night := state.tonight) or night.is_ending:
        return
    here, random = state.present(context), context.dice.random
    pocketed = {each.survivor for each in night.played if each.card.kind == "person"}
    people = [person for person in night.scenario.all("person") if person.item]
    given = night.come("person")
    for place, survivor in enumerate(here):
        if people and survivor.id not in pocketed and len(survivor.items) < limits.SHEET_ROWS:
            own = [p for p in people if p.name.casefold() == survivor.background.casefold()]
            given.append(random.choice(own or [p for p in people if p not in given] or people))
            yield CardPlayed(card=given[-1], survivor=survivor.id, id=context.new_id())
        if (ties := night.scenario.ties) and survivor.id not in night.ties and here[1:]:
            question = ties[list(state.survivors).index(survivor.id) % len(ties)]
            yield Tied(survivor=survivor.id, other=here[place - 1].id, question=question)


MOMENTS_IN_A_NIGHT = 3
"""And one more for each survivor."""
Drawable = Literal["trouble", "find", "stranger", "choice"]
Becomes = Literal["test", "item", "wound", "obstacle", "stranger"]


def next_card(night: Night, survivors: int) -> Card:
    """A stage, its share of the night's moments with their kinds kept even, and its ordeal."""
    if ordeal := night.still_here("ordeal"):
        so_far = [each.card.kind for each in night.played if not each.skipped]
        stages = len(night.scenario.all("stage"))
        due = round((MOMENTS_IN_A_NIGHT + survivors) * so_far.count("stage") / stages)
        moments = night.unplayed(*MOMENTS) if len(night.come(*MOMENTS)) < due else []
        return min(moments, key=lambda card: so_far.count(card.kind), default=ordeal)
    return night.stages_left[0] if night.stages_left and not night.is_ending else last_card(night)


def must_be_at_ease(state: State) -> None:
    if state.tests or state.dilemma:
        raise Refusal("not_yet", "First settle what is happening now.")


class GoOn(Command[State]):
    """Bring on what comes next. It is for whoever runs the table or, with no GM, for anyone."""

    type: Literal["go_on"] = "go_on"
    after: int | None = None
    """The view's `night.turn`. If the story has moved on since, it does not move again."""
    skip: bool = False
    """Pass it by. For GMs, like `to`."""
    to: Phrase = ""
    """Go straight to the stage of this name."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        night = running(state, context)
        if self.skip or self.to:
            _must_be_gm(context)
        elif not state.settings.solo:
            context.must_run_table()
        if self.after not in (None, len(night.played)):
            raise Refusal("moved_on", "The story has just moved on. Look again.")
        must_be_at_ease(state)
        card = next_card(night, len(state.living))
        if self.to:
            ahead = {stage.name: stage for stage in night.stages_left if not night.is_ending}
            card = found(ahead, self.to, "stage", "No stage of that name lies ahead.")
        if card.kind == "end" and self.skip:
            raise Refusal("the_end", "The last test cannot be passed by.")
        if card.kind == "end":
            yield from last_test(state, context, night)
        elif self.skip:
            yield CardPlayed(card=card, skipped=True)
        else:
            yield from play(state, context, card, next_up(state, context, card))


class MoveClock(Command[State]):
    """Things get worse by a step, because whoever runs the table says so."""

    type: Literal["move_clock"] = "move_clock"

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_run_table()
        if (night := running(state, context)).is_ending:
            raise Refusal("the_end", "The end has come.")
        yield CardPlayed(card=night.steps_left[0])


class CardDrawn(Event[State]):
    type: Literal["card_drawn"] = "card_drawn"
    card: Card

    def evolve(self, state: State) -> State:
        return state._replace(drawn=self.card)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        yield Line(text="The GM draws in private.")


class DrawCard(Command[State]):
    """Draw from the scenario, or else from the pack, for the GMs' eyes only."""

    type: Literal["draw_card"] = "draw_card"
    kind: Drawable

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        _must_be_gm(context)
        must_have_rules_on(state, context)
        if not (card := drawn_card(state, context, self.kind)):
            raise Refusal("none_left", "There is none of those to draw here.")
        yield CardDrawn(card=card)


def worded_as(card: Card, becomes: Becomes) -> str:
    """Whatever a card becomes, it has some words that will do."""
    trait = next(iter(card.traits), "")
    best = {"test": card.deed, "wound": card.wound, "obstacle": card.name or trait}
    return best.get(becomes) or card.item or card.name or card.deed


class PlayCard(Command[State]):
    """Bring what you drew into the story. For GMs."""

    type: Literal["play_card"] = "play_card"
    becomes: Becomes | None = None
    """By default it comes as it is written."""
    survivor: Id | None = None
    """By default, whoever has had least of the night."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        _must_be_gm(context)
        must_have_rules_on(state, context)
        if not (card := state.drawn):
            raise Refusal("nothing_drawn", "Draw something first.")
        survivor = state.survivor(self.survivor or next_up(state, context, card).id)
        if not self.becomes:
            yield from play(state, context, card, survivor)
            return
        words, id = worded_as(card, self.becomes), survivor.id
        traits = [trait for trait in card.traits if trait != words]
        commands: dict[Becomes, Command[State]] = {
            "test": CallTest(survivors=[id], about=words, obstacles=traits),
            "item": GainItem(name=words, to=id),
            "wound": GiveWound(survivor=id, name=words),
            "obstacle": KeepObstacle(name=words, traits=traits),
            "stranger": KeepObstacle(name=words, traits=traits, npc=True),
        }
        yield from commands[self.becomes].decide(state, context)
        yield CardPlayed(card=card, skipped=True)
