"""Beginning a scenario, and giving each survivor a place in it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name
from inglenook.core.forms import asks
from inglenook.core.refusal import Forbidden
from inglenook.games.endure import limits
from inglenook.games.endure.rules.packs import SceneSet, scene_fact
from inglenook.games.endure.rules.scenario.cards import CardPlayed, running
from inglenook.games.endure.rules.scenario.format import Scenario, read_scenario, shelf
from inglenook.games.endure.rules.scenario.night import MOMENTS, Night
from inglenook.games.endure.rules.settings import SettingsChanged
from inglenook.games.endure.rules.state import State, found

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
        if self.rewritten and state.night:
            return state._replace(night=state.night._replace(scenario=self.scenario), drawn=None)
        state = SceneSet(text=self.scenario.opening).evolve(state)
        return state._replace(night=Night(self.scenario), drawn=None)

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
        must_be_gm(context)
        running(state, context)
        yield ScenarioSet(scenario=_shuffled(read_scenario(self.text), context), rewritten=True)


def must_be_gm(context: Context) -> None:
    if not context.is_gm:
        raise Forbidden("gm_decides", "Only a GM sees what is to come.")


class Tied(Event[State]):
    type: Literal["tied"] = "tied"
    survivor: Id
    other: Id
    question: Name

    def evolve(self, state: State) -> State:
        if not (night := state.night):
            return state
        tie = {self.survivor: f"About {state.survivors[self.other].name}: {self.question}"}
        night = night._replace(ties={**night.ties, **tie}, questions={**night.questions, **tie})
        return state._replace(night=night)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        name, other = (state.survivors[id].name for id in (self.survivor, self.other))
        text = f"{name} is asked about {other}: {self.question}"
        yield Line(text=text, about=(self.survivor, self.other))


def belonging(state: State, context: Context) -> Iterator[Event[State]]:
    """Something in the pockets of whoever has just come, and a tie to the one before them."""
    if not (night := state.tonight) or night.is_ending:
        return
    living, random = state.living, context.dice.random
    pocketed = {each.survivor for each in night.played if each.card.kind == "person"}
    people = [person for person in night.scenario.all("person") if person.item]
    given = night.come("person")
    for place, survivor in enumerate(living):
        if people and survivor.id not in pocketed and len(survivor.items) < limits.SHEET_ROWS:
            own = [p for p in people if p.name.casefold() == survivor.background.casefold()]
            given.append(random.choice(own or [p for p in people if p not in given] or people))
            yield CardPlayed(card=given[-1], survivor=survivor.id, id=context.new_id())
        if (ties := night.scenario.ties) and survivor.id not in night.ties and living[1:]:
            question = ties[list(state.survivors).index(survivor.id) % len(ties)]
            yield Tied(survivor=survivor.id, other=living[place - 1].id, question=question)
