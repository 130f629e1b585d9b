"""Between sessions only the scenes and the latest rolls start afresh. Open tests stay open."""

from collections.abc import Iterable, Iterator
from typing import Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Event, Line
from inglenook.games.endure.rules.state import State


class TrailsBegun(Event[State]):
    type: Literal["trails_begun"] = "trails_begun"

    def evolve(self, state: State) -> State:
        state = state._replace(night=None) if state.night and state.night.over else state
        return state._replace(outcomes=(), scene_number=0, blow=None)

    def tell(self, state: State, players: Players) -> Iterable[Line]:
        return ()


def start_session(state: State, context: Context) -> Iterator[Event[State]]:
    yield TrailsBegun()
