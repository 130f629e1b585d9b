"""Opening a test: asking, calling, setting its stakes, and revealing a secret target."""

from collections.abc import Iterator, Mapping
from hashlib import blake2b
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from inglenook.core import limits
from inglenook.core.context import Context, Player
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Items, Phrase, Several
from inglenook.core.refusal import Forbidden, Refusal
from inglenook.core.words import in_a_row
from inglenook.games.endure.house_rules import Target
from inglenook.games.endure.state import (
    OpenTest,
    Outcome,
    State,
    must_have_room,
    must_speak_for_gm,
    without,
)

# Long enough for a kept obstacle's name and one of its traits.
ObstacleDie = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=2 * limits.NAME_LENGTH + 2),
]
Obstacles = Annotated[Items[ObstacleDie], Field(max_length=limits.ENDURE_OBSTACLES_IN_TEST)]


def quoted(about: str) -> str:
    return f" (“{about}”)" if about else ""


def stakes_token(state: State, test: OpenTest) -> str:
    """Changes with whatever the player can see is at stake, and never with a secret target."""
    visible = (
        "secret" if test.secret else test.target,
        test.obstacles,
        sorted(state.survivors[test.survivor].wounds),
        state.settings.equal_succeeds,
        state.settings.and_but,
    )
    return blake2b(repr(visible).encode(), digest_size=6).hexdigest()


def must_match_stakes(state: State, test: OpenTest, token: str) -> None:
    if token != stakes_token(state, test):
        raise Refusal(
            "stakes_changed", "The stakes have just changed. Nothing is spent; look again."
        )


def _stakes_line(opening: str, event: "Called | StakesSet", about: tuple[str, ...]) -> Line:
    against = f" Against them: {'; '.join(event.obstacles)}." if event.obstacles else ""
    if not event.secret:
        return Line(text=f"{opening} Target {event.target}.{against}", about=about)
    return Line(
        text=f"{opening} The target is secret.{against}",
        for_gms=f"{opening} Secret target {event.target}.{against}",
        about=about,
    )


def _target(state: State, context: Context, asked: int | None, hide: bool) -> tuple[int, bool]:
    """The target that the settings make of the one asked for, and whether it is secret."""
    settings = state.settings
    if settings.targets == "static":
        if hide or asked not in (None, settings.static_target):
            cause = f"The target is always {settings.static_target}. Add obstacles instead."
            raise Refusal("static_target", cause, "target")
        return settings.static_target, False
    secret = hide or settings.targets == "secret"
    if secret and not context.is_gm:
        raise Forbidden("gm_decides", "Only a GM can set a secret target. You can ask for a test.")
    return settings.preset_targets["medium"] if asked is None else asked, secret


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
        test = OpenTest(self.test, self.survivor, self.about, self.target, False, ())
        return state._replace(tests={**state.tests, test.id: test})

    def tell(self, state: State, players: Mapping[str, Player]) -> Iterator[Line]:
        name = state.survivors[self.survivor].name
        yield Line(text=f"{name} asks for a test{quoted(self.about)}.", about=(self.survivor,))


class AskForTest(Command[State]):
    """Disagree with the GM's narration. The test waits for a target, unless that is static."""

    type: Literal["ask_for_test"] = "ask_for_test"
    survivor: Id
    about: Phrase = ""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_be_in_session()
        seat = context.act_for(state.survivor(self.survivor).seat)
        must_have_room(state.tests, limits.ENDURE_OPEN_TESTS, "open tests")
        target = state.settings.static_target if state.settings.targets == "static" else None
        yield Asked(
            seat=seat,
            test=context.new_id(),
            survivor=self.survivor,
            about=self.about,
            target=target,
        )


class Called(Event[State]):
    type: Literal["test_called"] = "test_called"
    tests: Annotated[dict[Id, Id], Field(min_length=1)]
    """Each new test, and whose it is."""
    about: Phrase
    target: Target
    secret: bool
    obstacles: Obstacles

    @property
    def made(self) -> str:
        return next(iter(self.tests))

    def evolve(self, state: State) -> State:
        tests = {
            id: OpenTest(id, survivor, self.about, self.target, self.secret, tuple(self.obstacles))
            for id, survivor in self.tests.items()
        }
        return state._replace(tests={**state.tests, **tests})

    def tell(self, state: State, players: Mapping[str, Player]) -> Iterator[Line]:
        survivors = tuple(self.tests.values())
        names = in_a_row(state.survivors[id].name for id in survivors)
        yield _stakes_line(f"A test for {names}{quoted(self.about)}.", self, survivors)


class CallTest(Command[State]):
    """Call a test for each survivor chosen. A player may enter their own, with an open target."""

    type: Literal["call_test"] = "call_test"
    survivors: Several[Id] = ()
    everybody: bool = False
    """The survivors of everybody present, whatever `survivors` says."""
    about: Phrase = ""
    target: Target | None = None
    """By default medium, or the static target."""
    secret: bool = False
    """Hide this target though others are open. For GMs."""
    obstacles: Obstacles = ()
    """Each is one negative die."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_be_in_session()
        survivors = state.chosen(self.survivors, self.everybody, context)
        for survivor in survivors:
            context.act_for(survivor.seat)
        target, secret = _target(state, context, self.target, self.secret)
        must_have_room(state.tests, limits.ENDURE_OPEN_TESTS, "open tests", len(survivors))
        yield Called(
            tests={context.new_id(): survivor.id for survivor in survivors},
            about=self.about,
            target=target,
            secret=secret,
            obstacles=tuple(dict.fromkeys(self.obstacles)),
        )


class StakesSet(Event[State]):
    type: Literal["stakes_set"] = "stakes_set"
    test: Id
    target: Target
    secret: bool
    obstacles: Obstacles

    def evolve(self, state: State) -> State:
        test = state.tests[self.test]._replace(
            target=self.target, secret=self.secret, obstacles=tuple(self.obstacles)
        )
        return state._replace(tests={**state.tests, test.id: test})

    def tell(self, state: State, players: Mapping[str, Player]) -> Iterator[Line]:
        test = state.tests[self.test]
        name = state.survivors[test.survivor].name
        verb = "are set" if test.target is None else "change"
        opening = f"The stakes of {name}’s test{quoted(test.about)} {verb}."
        yield _stakes_line(opening, self, (test.survivor,))


class SetStakes(Command[State]):
    """Set or replace an open test's target and obstacles. A secret target stays secret."""

    type: Literal["set_stakes"] = "set_stakes"
    test: Id
    target: Target | None = None
    """By default the one that it has, or else medium."""
    secret: bool = False
    obstacles: Obstacles = ()
    stakes: Id | None = None
    """The token of the stakes that you mean to replace. If they have changed, these are refused."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        test = state.test(self.test)
        context.act_for(state.survivors[test.survivor].seat)
        must_speak_for_gm(state, context)
        if test.secret and not context.is_gm:
            raise Forbidden("gm_decides", "This target is secret, so only a GM sets the stakes.")
        if self.stakes:
            must_match_stakes(state, test, self.stakes)
        if self.target is None and test.target is not None and not self.secret:
            target, secret = test.target, test.secret
        else:
            asked = test.target if self.target is None else self.target
            target, secret = _target(state, context, asked, self.secret or test.secret)
        obstacles = tuple(dict.fromkeys(self.obstacles))
        yield StakesSet(test=test.id, target=target, secret=secret, obstacles=obstacles)


def _open_or_recent(state: State, id: str) -> OpenTest | Outcome:
    return next((outcome for outcome in state.outcomes if outcome.test == id), None) or state.test(
        id
    )


class TargetRevealed(Event[State]):
    type: Literal["target_revealed"] = "target_revealed"
    test: Id

    def evolve(self, state: State) -> State:
        tests = dict(state.tests)
        if self.test in tests:
            tests[self.test] = tests[self.test]._replace(secret=False)
        outcomes = (o._replace(secret=False) if o.test == self.test else o for o in state.outcomes)
        return state._replace(tests=tests, outcomes=tuple(outcomes))

    def tell(self, state: State, players: Mapping[str, Player]) -> Iterator[Line]:
        test = _open_or_recent(state, self.test)
        name = state.survivors[test.survivor].name
        text = f"The target of {name}’s test{quoted(test.about)} is revealed: {test.target}."
        yield Line(text=text, about=(test.survivor,))


class RevealTarget(Command[State]):
    """Show everyone the secret target of an open test, or of one lately rolled. For GMs."""

    type: Literal["reveal_target"] = "reveal_target"
    test: Id

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        if not context.is_gm:
            raise Forbidden("gm_decides", "Only a GM can reveal a target.")
        if not _open_or_recent(state, self.test).secret:
            raise Refusal("nothing_changed", "That target is no secret.")
        yield TargetRevealed(test=self.test)


class Withdrawn(Event[State]):
    type: Literal["test_withdrawn"] = "test_withdrawn"
    test: Id

    def evolve(self, state: State) -> State:
        return state._replace(tests=without(state.tests, self.test))

    def tell(self, state: State, players: Mapping[str, Player]) -> Iterator[Line]:
        test = state.tests[self.test]
        whose = f"{state.survivors[test.survivor].name}’s test{quoted(test.about)}"
        ruling = "" if test.target is None else "Ruling: "
        yield Line(text=f"{ruling}{whose} is withdrawn.", about=(test.survivor,))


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
