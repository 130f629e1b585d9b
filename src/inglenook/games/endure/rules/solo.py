"""With no GM, the oracle sets the stakes of whatever a player tries."""

import re
from collections.abc import Iterator
from typing import Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Event, Line
from inglenook.core.fields import Id, Text
from inglenook.games.endure.rules.obstacles import dice_of
from inglenook.games.endure.rules.pack_format import Obstacle
from inglenook.games.endure.rules.packs import suggestions
from inglenook.games.endure.rules.stakes import StakesSet
from inglenook.games.endure.rules.state import State

_DIFFICULTY = ("easy", "easy", "medium", "medium", "medium", "difficult")
_OBSTACLES = (0, 1, 1, 1, 2, 2)
"""Both by the face of a die."""
_HARDSHIPS = (
    *("no time to lose", "poor light", "bad footing", "an awkward reach", "no room for error"),
    *("only one try", "worse than it looked", "too much noise"),
    *("nothing to go on", "something gives way"),
)
"""They suit any genre, and anything that a survivor may try."""


def _known(state: State) -> list[Obstacle]:
    """Nobody whom they have not met, and in a scenario nowhere that it does not have."""
    around = () if state.tonight else suggestions(state).obstacles
    return [*state.obstacles.values(), *(obstacle for obstacle in around if not obstacle.npc)]


def drawn_trouble(state: State, context: Context) -> str:
    """What a test is about when its player does not say."""
    lately = {outcome.about for outcome in state.outcomes}
    names = [obstacle.name for obstacle in _known(state) if obstacle.name not in lately]
    kept = [obstacle.name for obstacle in state.obstacles.values() if obstacle.name in names]
    return context.dice.random.choice(kept or names or ["Press on"])


def drawn_stakes(state: State, context: Context, test: str, about: str) -> StakesSet:
    """An obstacle that `about` names brings its own traits."""
    settings, dice = state.settings, context.dice
    [hardness], [number] = dice.roll(1), dice.roll(1)
    target = settings.preset_targets[_DIFFICULTY[hardness - 1]]
    named = (dice_of(each) for each in _known(state) if _mentions(about, each.name))
    obstacles = next(named, _HARDSHIPS)
    return StakesSet(
        test=test,
        target=settings.static_target if settings.targets == "static" else target,
        secret=settings.targets == "secret" and not context.is_gm,
        obstacles=dice.random.sample(obstacles, min(len(obstacles), _OBSTACLES[number - 1])),
    )


def _mentions(about: str, name: str) -> bool:
    words = re.escape(name.casefold().removeprefix("the "))
    return bool(re.search(rf"(?<!\w){words}(?!\w)", about.casefold()))


class SetbackDrawn(Event[State]):
    type: Literal["setback_drawn"] = "setback_drawn"
    test: Id
    text: Text
    applied: bool = False
    """Another event has done what it says, and told of it."""

    def evolve(self, state: State) -> State:
        told = (
            each._replace(setback=f"{each.setback} {self.text}".lstrip())
            if each.test == self.test
            else each
            for each in state.outcomes
        )
        return state._replace(outcomes=tuple(told))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        if not self.applied:
            yield Line(text=self.text, weight="story")
