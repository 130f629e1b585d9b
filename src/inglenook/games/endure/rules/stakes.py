"""A test's target and obstacles: setting them, keeping the target secret, and revealing it."""

import re
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Items
from inglenook.core.forms import asks
from inglenook.core.limits import NAME_LENGTH
from inglenook.core.refusal import Forbidden, Refusal
from inglenook.games.endure import limits
from inglenook.games.endure.rules.house_rules import Target
from inglenook.games.endure.rules.state import (
    OpenTest,
    Outcome,
    State,
    must_have_room,
    must_speak_for_gm,
)

# Long enough for a kept obstacle's name and one of its traits.
TypedObstacles = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=2 * NAME_LENGTH + 2)
]
MoreObstacles = Annotated[TypedObstacles, asks("More obstacles", example="thin ice, darkness")]
ObstacleDie = Annotated[TypedObstacles, StringConstraints(min_length=1)]
Obstacles = Annotated[Items[ObstacleDie], Field(max_length=limits.OBSTACLES_IN_TEST)]


def all_obstacles(listed: Sequence[str], typed: str) -> tuple[str, ...]:
    parts = filter(None, map(str.strip, re.split(r"[,;\n]", typed)))
    obstacles = tuple(dict.fromkeys((*listed, *parts)))
    must_have_room(obstacles, limits.OBSTACLES_IN_TEST, "obstacles in a test", more=0)
    return obstacles


def stakes_token(state: State, test: OpenTest) -> str:
    """Changes with whatever the player can see is at stake, and never with a secret target."""
    visible = (
        "secret" if test.secret else test.target,
        test.obstacles,
        sorted(state.survivors[test.survivor].wounds),
        state.settings.equal_succeeds,
        state.settings.and_but,
        *sorted(test.marked),
    )
    return blake2b(repr(visible).encode(), digest_size=6).hexdigest()


def must_match_stakes(state: State, test: OpenTest, token: str) -> None:
    if token != stakes_token(state, test):
        raise Refusal(
            "stakes_changed", "The stakes have just changed. Nothing is spent; look again."
        )


class Stakes(Event[State]):
    target: Target
    secret: bool
    obstacles: Obstacles


def stakes_line(opening: str, event: Stakes, about: tuple[str, ...]) -> Line:
    against = f" Against them: {'; '.join(event.obstacles)}." if event.obstacles else ""
    if not event.secret:
        return Line(text=f"{opening} Target {event.target}.{against}", about=about)
    return Line(
        text=f"{opening} The target is secret.{against}",
        for_gms=f"{opening} Secret target {event.target}.{against}",
        about=about,
    )


def target_of(state: State, context: Context, asked: int | None, hide: bool) -> tuple[int, bool]:
    """The target that the settings make of the one asked for, and whether it is secret."""
    settings = state.settings
    if settings.targets == "static":
        if hide or asked not in (None, settings.static_target):
            cause = f"The target is always {settings.static_target}. Add obstacles instead."
            raise Refusal("static_target", cause, "target")
        return settings.static_target, False
    secret = hide or settings.targets == "secret"
    if secret and not context.players[context.actor].gm:
        raise Forbidden("gm_decides", "Only a GM can set a secret target. You can ask for a test.")
    return settings.preset_targets["medium"] if asked is None else asked, secret


class StakesSet(Stakes):
    type: Literal["stakes_set"] = "stakes_set"
    test: Id

    def evolve(self, state: State) -> State:
        test = state.tests[self.test]._replace(target=self.target, secret=self.secret)
        return state.with_test(test.against(self.obstacles))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        test = state.tests[self.test]
        verb = "are set" if test.target is None else "change"
        opening = f"The stakes of {state.whose(test)} {verb}."
        yield stakes_line(opening, self, (test.survivor,))


class SetStakes(Command[State]):
    """Set or replace an open test's target and obstacles. A secret target stays secret.

    Once they are set, only whoever runs the table can make them easier.
    """

    type: Literal["set_stakes"] = "set_stakes"
    test: Id
    target: Annotated[Target | None, asks("Target")] = None
    """By default the one that it has, or else medium."""
    obstacles: Annotated[Obstacles, asks("Obstacles")] = ()
    """Each is one negative die."""
    stakes: Id | None = None
    """The token of the stakes that you mean to replace. If they have changed, these are refused."""
    more_obstacles: MoreObstacles = ""
    """More of them in one line, with commas or semicolons between."""
    secret: Annotated[bool, asks("Keep the target secret")] = False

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
            target, secret = target_of(state, context, asked, self.secret or test.secret)
        obstacles = all_obstacles(self.obstacles, self.more_obstacles)
        eased = target < (test.target or 0) or not {*test.obstacles} <= {*obstacles}
        if eased and not context.runs_table:
            raise Forbidden("gm_decides", "Only the GM can make a test easier once it is set.")
        yield StakesSet(test=test.id, target=target, secret=secret, obstacles=obstacles)


def open_and_recent(state: State) -> dict[str, OpenTest | Outcome]:
    """By id, oldest first."""
    return {**{done.test: done for done in reversed(state.outcomes)}, **state.tests}


def secrets_by_call(state: State) -> dict[str, list[str]]:
    """The open and recent tests whose targets are still secret."""
    calls: dict[str, list[str]] = {}
    for id, test in open_and_recent(state).items():
        if test.secret:
            calls.setdefault(test.call, []).append(id)
    return calls


class TargetRevealed(Event[State]):
    type: Literal["target_revealed"] = "target_revealed"
    test: Id

    def evolve(self, state: State) -> State:
        if test := state.tests.get(self.test):
            return state.with_test(test._replace(secret=False))
        outcomes = (o._replace(secret=False) if o.test == self.test else o for o in state.outcomes)
        return state._replace(outcomes=tuple(outcomes))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        test = open_and_recent(state)[self.test]
        text = f"The target of {state.whose(test)} is revealed: {test.target}."
        yield Line(text=text, about=(test.survivor,))


class RevealTarget(Command[State]):
    """Show everyone the secret target of an open test, or of one lately rolled. For GMs."""

    type: Literal["reveal_target"] = "reveal_target"
    test: Id
    together: bool = False
    """Also those of the tests that were called with it."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        if not context.is_gm:
            raise Forbidden("gm_decides", "Only a GM can reveal a target.")
        test = open_and_recent(state).get(self.test) or state.test(self.test)
        if not test.secret:
            raise Refusal("nothing_changed", "That target is no secret.")
        for id in secrets_by_call(state)[test.call] if self.together else [self.test]:
            yield TargetRevealed(test=id)
