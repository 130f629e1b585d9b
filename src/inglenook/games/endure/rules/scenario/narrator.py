"""What follows by itself from an action, in the same undoable step. Nothing here refuses."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from inglenook.core.context import Context
from inglenook.core.events import Event
from inglenook.games.endure import limits
from inglenook.games.endure.rules.goals import GoalPaid
from inglenook.games.endure.rules.obstacles import ObstacleKept
from inglenook.games.endure.rules.pack_format import Obstacle
from inglenook.games.endure.rules.rests import Rested
from inglenook.games.endure.rules.rolling import Rolled, Skipped
from inglenook.games.endure.rules.scenario.cards import CardPlayed, drawn_card, play
from inglenook.games.endure.rules.scenario.choices import rest_scene
from inglenook.games.endure.rules.scenario.costs import costs, paying
from inglenook.games.endure.rules.scenario.ending import Fated, all_they_have, closing
from inglenook.games.endure.rules.scenario.going_on import belonging
from inglenook.games.endure.rules.state import Outcome, State

Rule = Callable[[State, Context], Iterable[Event[State]]]


def consequences(
    state: State, context: Context, events: Sequence[Event[State]]
) -> Iterator[Event[State]]:
    """`state` is as `events` left it. Each rule sees what the ones before it did."""
    for rule in (*_rules(state, events), belonging, closing):
        for event in list(rule(state, context)):
            yield event
            state = event.evolve(state)


def _rules(state: State, events: Sequence[Event[State]]) -> Iterator[Rule]:
    for event in events:
        if isinstance(event, Rested):
            yield partial(rest_scene, event)
        elif isinstance(event, GoalPaid):
            yield partial(all_they_have, event.survivor)
        elif isinstance(event, CardPlayed) and event.card.kind == "end":
            yield partial(all_they_have, None)
        elif isinstance(event, Rolled | Skipped):
            yield from _after_a_test(state)


def _after_a_test(state: State) -> Iterator[Rule]:
    outcome = state.outcomes[0]
    if state.is_last(outcome.call):
        yield lambda *_: [Fated(survivor=outcome.survivor, out=outcome.success)]
        return
    card, solo = state.behind(outcome.call), state.settings.solo
    if outcome.success and card and card.kind in ("search", "stranger"):
        yield partial(_find, outcome, to_rest_on=card.kind == "search")
    if solo and not outcome.success:
        yield partial(_cost, outcome)
    if solo and outcome.twist:
        yield partial(_find if outcome.twist == "and" else _cost, outcome)


def _find(
    outcome: Outcome, state: State, context: Context, to_rest_on: bool = False
) -> Iterator[Event[State]]:
    """A search turns up something to rest on, unless they have that. Any other find is a tool."""
    fed = any(id in state.provisions for each in state.living for id in each.items)
    here = state.tonight.unplayed("find") if state.tonight else ()
    fitting = (card for card in here if card.rest == (to_rest_on and not fed))
    find = next(fitting, None) or drawn_card(state, context, "find")
    survivor = state.survivors[outcome.survivor]
    if find and len(survivor.items) < limits.SHEET_ROWS:
        yield from paying(state, context, outcome.test, next(play(state, context, find, survivor)))


def _cost(outcome: Outcome, state: State, context: Context) -> Iterator[Event[State]]:
    """A stage's own test costs time if it can; any other's cost falls by chance."""
    card, open_to = state.behind(outcome.call), costs(state, context, outcome)
    options = list(open_to.values())
    if card and card.kind == "ordeal" and ("clock", "") in open_to:
        options = [open_to["clock", ""]]
    trouble = None if state.tonight else drawn_card(state, context, "trouble")
    if trouble and len(state.obstacles) < limits.CHARACTERS:
        obstacle = Obstacle(name=trouble.name, traits=trouble.traits)
        options.append(ObstacleKept(id=context.new_id(), obstacle=obstacle))
    cost = context.dice.random.choice(options) if options else None
    yield from paying(state, context, outcome.test, cost)
