"""What comes next on the way out, and a GM's ways of choosing otherwise."""

from collections.abc import Iterator
from typing import Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Phrase
from inglenook.core.refusal import Refusal
from inglenook.games.endure.rules.calling import CallTest
from inglenook.games.endure.rules.obstacles import KeepObstacle
from inglenook.games.endure.rules.scenario.beginning import must_be_gm
from inglenook.games.endure.rules.scenario.cards import (
    CardPlayed,
    drawn_card,
    next_up,
    play,
    running,
)
from inglenook.games.endure.rules.scenario.ending import last_card, last_test
from inglenook.games.endure.rules.scenario.format import Card
from inglenook.games.endure.rules.scenario.night import MOMENTS, Night
from inglenook.games.endure.rules.state import State, found, must_have_rules_on
from inglenook.games.endure.rules.temporary_traits import GainItem, GiveWound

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
            must_be_gm(context)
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
        must_be_gm(context)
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
        must_be_gm(context)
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
