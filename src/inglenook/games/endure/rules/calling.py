"""Opening a test by asking or calling, and withdrawing it. With no GM, the oracle sets it."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Phrase, Several
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row, whole_words
from inglenook.games.endure import limits
from inglenook.games.endure.rules.house_rules import Target
from inglenook.games.endure.rules.obstacles import dice_of
from inglenook.games.endure.rules.pack_format import Obstacle
from inglenook.games.endure.rules.packs import suggestions
from inglenook.games.endure.rules.stakes import (
    MoreObstacles,
    Obstacles,
    Stakes,
    StakesSet,
    all_obstacles,
    stakes_line,
    target_of,
)
from inglenook.games.endure.rules.state import OpenTest, State, must_have_room, quoted, without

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


def _drawn_trouble(state: State, context: Context) -> str:
    """What a test is about when its player does not say."""
    lately = {outcome.about for outcome in state.outcomes}
    names = [obstacle.name for obstacle in _known(state) if obstacle.name not in lately]
    kept = [obstacle.name for obstacle in state.obstacles.values() if obstacle.name in names]
    return context.dice.random.choice(kept or names or ["Press on"])


def _drawn_stakes(state: State, context: Context, test: str, about: str) -> StakesSet:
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
    return bool(whole_words(words).search(about.casefold()))


class Asked(Event[State]):
    type: Literal["test_asked"] = "test_asked"
    test: Id
    survivor: Id
    about: Phrase
    target: Target | None

    @property
    def made(self) -> str:
        return self.test

    def evolve(self, state: State) -> State:
        test = OpenTest(self.test, self.survivor, self.about, self.target, False, self.test)
        return state.with_test(test)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        name = state.survivors[self.survivor].name
        text = f"{name} asks for a test{quoted(self.about)}."
        yield Line(text=text, kind="situation", about=(self.survivor,))


class AskForTest(Command[State]):
    """Disagree with the GM's narration. The test waits for a target, unless that is static.

    In solo play the oracle sets the stakes at once, and draws what it is about if you don't say.
    """

    type: Literal["ask_for_test"] = "ask_for_test"
    survivor: Id
    about: Annotated[Phrase, asks("What do you try?")] = ""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_be_in_session()
        seat = context.act_for(state.survivor(self.survivor).seat)
        if state.tonight and self.survivor in state.tonight.out:
            raise Refusal("the_end", "The last test has been rolled. Only the epilogue is left.")
        must_have_room(state.tests, limits.OPEN_TESTS, "open tests")
        settings, test = state.settings, context.new_id()
        static = settings.targets == "static" and not settings.solo
        about = self.about or (_drawn_trouble(state, context) if settings.solo else "")
        target = settings.static_target if static else None
        yield Asked(seat=seat, test=test, survivor=self.survivor, about=about, target=target)
        if settings.solo:
            yield _drawn_stakes(state, context, test, about)


class Called(Stakes):
    type: Literal["test_called"] = "test_called"
    tests: Annotated[dict[Id, Id], Field(min_length=1)]
    """Each new test, and whose it is."""
    about: Phrase

    @property
    def made(self) -> str:
        return next(iter(self.tests))

    def evolve(self, state: State) -> State:
        for id, survivor in self.tests.items():
            test = OpenTest(id, survivor, self.about, self.target, self.secret, self.made)
            state = state.with_test(test.against(self.obstacles))
        return state

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        survivors = tuple(self.tests.values())
        names = in_a_row(state.survivors[id].name for id in survivors)
        line = stakes_line(f"A test for {names}{quoted(self.about)}.", self, survivors)
        yield line.having(kind="situation")


class CallTest(Command[State]):
    """Call a test for each survivor chosen. A player may enter their own, with an open target."""

    type: Literal["call_test"] = "call_test"
    survivors: Annotated[Several[Id], asks("Who")] = ()
    everybody: bool = False
    """The survivors of everybody present, whatever `survivors` says."""
    about: Annotated[Phrase, asks("What for?", example="cross the river")] = ""
    target: Annotated[Target | None, asks("Target")] = None
    """By default medium, or the static target."""
    obstacles: Annotated[Obstacles, asks("Obstacles")] = ()
    """Each is one negative die."""
    more_obstacles: MoreObstacles = ""
    """More of them in one line, with commas or semicolons between."""
    secret: Annotated[bool, asks("Keep the target secret")] = False
    """Hide this target though others are open. For GMs."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_be_in_session()
        survivors = state.chosen(self.survivors, self.everybody, context)
        for survivor in survivors:
            context.act_for(survivor.seat)
        target, secret = target_of(state, context, self.target, self.secret)
        must_have_room(state.tests, limits.OPEN_TESTS, "open tests", len(survivors))
        yield Called(
            tests={context.new_id(): survivor.id for survivor in survivors},
            about=self.about,
            target=target,
            secret=secret,
            obstacles=all_obstacles(self.obstacles, self.more_obstacles),
        )


class Withdrawn(Event[State]):
    type: Literal["test_withdrawn"] = "test_withdrawn"
    test: Id

    def evolve(self, state: State) -> State:
        return state._replace(tests=without(state.tests, self.test))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        test = state.tests[self.test]
        ruling = "" if test.target is None else "Ruling: "
        yield Line(text=f"{ruling}{state.whose(test)} is withdrawn.", about=(test.survivor,))


class WithdrawTest(Command[State]):
    """Withdraw a test: a ruling. Its player may take back one that still has no target."""

    type: Literal["withdraw_test"] = "withdraw_test"
    test: Id

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        test = state.test(self.test)
        if test.target is None:
            context.act_for(state.survivors[test.survivor].seat)
        else:
            context.must_run_table()
        yield Withdrawn(test=test.id)
