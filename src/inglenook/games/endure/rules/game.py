"""Endure, as the rest of the product knows it."""

from inglenook.core.context import Context
from inglenook.core.events import Command, Event, declared_in
from inglenook.core.game import Game
from inglenook.games.endure.present.moves import moves, moves_about
from inglenook.games.endure.present.view import EndureView
from inglenook.games.endure.rules import (
    calling,
    goals,
    hand,
    obstacles,
    packs,
    rests,
    rolling,
    rulings,
    sessions,
    settings,
    skills,
    stakes,
    survivors,
    temporary_traits,
)
from inglenook.games.endure.rules.invariants import check
from inglenook.games.endure.rules.recap import EndureTeller, part_of
from inglenook.games.endure.rules.scenario import cards, choices, costs, ending, going_on
from inglenook.games.endure.rules.scenario.narrator import consequences
from inglenook.games.endure.rules.state import State
from inglenook.games.endure.rules.world import genre_tables, names, narration, portraits, returning

_CHAPTERS = (
    survivors,
    calling,
    rolling,
    hand,
    rests,
    goals,
    skills,
    stakes,
    temporary_traits,
    obstacles,
    rulings,
    settings,
    packs,
    sessions,
    cards,
    going_on,
    choices,
    costs,
    ending,
)


class Endure(Game[State, EndureView]):
    def decide(self, state: State, command: Command[State], context: Context) -> list[Event[State]]:
        events = super().decide(state, command, context)
        follows = state.settings.solo or state.settings.disaster
        if follows or isinstance(command, going_on.BeginScenario):
            events += consequences(self.evolve(state, events), context, tuple(events))
        return events


GAME = Endure(
    id="endure",
    name="Endure",
    blurb="Everyday people caught in a disaster, with one pool of points to see them through.",
    needs_gm=True,
    initial_state=State(),
    commands=declared_in(Command, *_CHAPTERS),
    events=declared_in(Event, *_CHAPTERS),
    view=EndureView,
    start_session=sessions.start_session,
    moves=moves,
    moves_about=moves_about,
    check=check,
    returning=returning,
    characters=lambda state: state.survivors,
    questions=settings.questions,
    title=lambda state: state.night.scenario.name if state.night else "",
    portraits=portraits,
    names=names,
    preparable=obstacles.KeepObstacle,
    keeps=lambda state, id: id in state.obstacles,
    tables=genre_tables,
    sword_and_sorcery=False,
    narration=narration,
    part_of=part_of,
    teller=EndureTeller,
)
