"""An Endure campaign at one moment. Nothing here is ever changed in place."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from typing import Any, Literal, NamedTuple, TypeVar

from inglenook.core.context import Context
from inglenook.core.refusal import Forbidden, Refusal
from inglenook.core.words import in_a_row
from inglenook.games.endure.rules.house_rules import Settings, share
from inglenook.games.endure.rules.pack_format import Obstacle, Pack
from inglenook.games.endure.rules.scenario.format import Card
from inglenook.games.endure.rules.scenario.night import Night, Played

T = TypeVar("T")

ENDURANCE = "endurance"
"""The id of every survivor's first pool."""
OUTCOMES_KEPT = 12

Fate = Literal["died", "left"]
FATES = {"died": "has died", "left": "has left", "lost": "did not get out"}
"""Each after a name. A survivor is lost by failing a scenario's last test."""
Twist = Literal["and", "but"]


class Pool(NamedTuple):
    name: str
    points: int
    maximum: int


class Wound(NamedTuple):
    name: str
    emotional: bool


class Goal(NamedTuple):
    name: str
    fulfilled_by: str
    broken_by: str
    temporary: bool = False
    status: Literal["proposed", "held", "claimed", "broken"] = "held"
    """A claimed goal is a held one that its player says has just been fulfilled."""


class Survivor(NamedTuple):
    id: str
    seat: str
    name: str
    background: str
    traits: tuple[str, str]
    fault: str
    pools: Mapping[str, Pool]
    rest_order: tuple[str, ...]
    goals: Mapping[str, Goal]
    items: Mapping[str, str]
    started: int
    """Starting Endurance when they were made, of which rests and goals restore a share."""
    wounds: Mapping[str, Wound] = {}
    wants_rest: str | None = None
    fate: Fate | Literal["lost"] | None = None

    @property
    def endurance(self) -> Pool:
        return self.pools[ENDURANCE]

    @property
    def sentence(self) -> str:
        return sentence_of(self.background, self.traits, self.fault)

    @property
    def scars(self) -> dict[str, str]:
        """Their wounds and broken goals, by id."""
        wounds = {id: wound.name for id, wound in self.wounds.items()}
        broken = {id: goal for id, goal in self.goals.items() if goal.status == "broken"}
        return wounds | {id: f"the goal “{goal.name}”" for id, goal in broken.items()}

    def share(self, percent: int) -> int:
        return share(self.started, percent)

    def pool(self, id: str) -> Pool:
        return found(self.pools, id, "pool", f"{self.name} has no such pool.")

    def goal(self, id: str) -> Goal:
        return found(self.goals, id, "goal", f"{self.name} has no such goal.")

    def holding(self, name: str) -> str | None:
        """The id of their goal of this name, while it can still pay."""
        held = (id for id, goal in self.goals.items() if goal.status in ("held", "claimed"))
        return next((id for id in held if self.goals[id].name.casefold() == name.casefold()), None)

    def in_words(self, points: Mapping[str, int]) -> str:
        """Points by pool, as "2 Endurance and 3 of running away"."""
        of = {id: "" if id == ENDURANCE else "of " for id in points}
        amounts = (f"{n} {of[id]}{self.pools[id].name}" for id, n in points.items())
        return in_a_row(amounts) or "nothing"

    def restored(self, points: int, order: Iterable[str] = ()) -> dict[str, int]:
        """Where the points go: to each pool, by default in the rests' order, up to its maximum."""
        pools = ((id, self.pools[id]) for id in order or self.rest_order)
        return dealt(points, {id: pool.maximum - pool.points for id, pool in pools})

    def with_pools(self, changed: Mapping[str, Pool]) -> "Survivor":
        pools = {**self.pools, **changed}
        order = self.rest_order + tuple(id for id in changed if id not in self.pools)
        return self._replace(pools=pools, rest_order=order)

    def with_points(self, changes: Mapping[str, int], sign: int = 1) -> "Survivor":
        pools = ((id, self.pools[id], sign * change) for id, change in changes.items())
        return self.with_pools({id: Pool(p.name, p.points + by, p.maximum) for id, p, by in pools})


class Plan(NamedTuple):
    """A roll as its player has built it so far. Its dice and pools are named by id."""

    using: tuple[str, ...] = ()
    flipped: tuple[str, ...] = ()
    help: int = 0
    hindrance: int = 0
    skills: tuple[str, ...] = ()
    """Those that apply, and so are spent first."""
    spend: Mapping[str, int] = {}
    stakes: str = ""
    """The token of the stakes against which it was last changed."""

    @property
    def points(self) -> int:
        return sum(self.spend.values())


class OpenTest(NamedTuple):
    id: str
    survivor: str
    about: str
    target: int | None
    """None while a player's request waits for the GM."""
    secret: bool
    call: str
    """The first of the tests that were called together."""
    obstacles: tuple[str, ...] = ()
    faced: tuple[str, ...] = ()
    """Every obstacle that it has had, which numbers them for good."""
    marked: tuple[str, ...] = ()
    """The wounds and the fault that the GM says apply."""
    plan: Plan = Plan()

    def must_have_target(self) -> int:
        if self.target is None:
            raise Refusal("no_target", "This test is still waiting for its target.")
        return self.target

    def against(self, obstacles: Sequence[str]) -> "OpenTest":
        faced = tuple(dict.fromkeys((*self.faced, *obstacles)))
        return self._replace(obstacles=tuple(obstacles), faced=faced)


class Outcome(NamedTuple):
    """A finished test. One that was skipped has no faces and no target."""

    test: str
    call: str
    survivor: str
    about: str
    success: bool
    target: int | None = None
    secret: bool = False
    helping: tuple[str, ...] = ()
    hindering: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()
    kept: int = 0
    spent: int = 0
    twist: Twist | None = None
    real_dice: bool = False
    scene: int = 0
    """The number of the scene in which it fell."""
    setback: str = ""
    """What it cost, or brought."""
    meanwhile: tuple[str, ...] = ()
    """The tests that were still open when it fell."""


class Blow(NamedTuple):
    """A death, a departure or a broken goal."""

    survivor: str
    kind: Literal["died", "left", "broke"]
    detail: str
    """How they were lost, or the goal's name."""


class State(NamedTuple):
    settings: Settings = Settings()
    survivors: Mapping[str, Survivor] = {}
    tests: Mapping[str, OpenTest] = {}
    outcomes: tuple[Outcome, ...] = ()
    """The session's latest few, newest first."""
    stash: Mapping[str, str] = {}
    obstacles: Mapping[str, Obstacle] = {}
    advancing: bool = False
    scene: str = ""
    packs: Mapping[str, Pack] = {}
    """The table's own."""
    scene_number: int = 0
    """How many new scenes this session has had."""
    blow: Blow | None = None
    """The latest, until a roll, a rest or a new scene moves the story on."""
    past_npcs: Mapping[str, Obstacle] = {}
    """Those since rewritten or left behind, as they last were."""
    former_names: Mapping[str, tuple[str, ...]] = {}
    night: Night | None = None
    failing: Mapping[str, str] = {}
    """By item, its name when it was sound."""
    provisions: tuple[str, ...] = ()
    """The items that can be used up for a rest."""
    drawn: Card | None = None
    """For GMs only."""

    @property
    def tonight(self) -> Night | None:
        """The scenario, unless its rules have been switched off."""
        return self.night if self.settings.disaster else None

    @property
    def the_night(self) -> Night:
        """The scenario, for code that runs only when there is one."""
        if self.night is None:
            raise LookupError("no scenario has begun")
        return self.night

    @property
    def dilemma(self) -> Played | None:
        asked = self.tonight and self.tonight.dilemma
        return asked if asked and not self.survivors[asked.survivor].fate else None

    @property
    def living(self) -> list[Survivor]:
        return [survivor for survivor in self.survivors.values() if not survivor.fate]

    @property
    def fresh(self) -> list[Outcome]:
        """The present scene's outcomes, newest first."""
        return [outcome for outcome in self.outcomes if outcome.scene == self.scene_number]

    def present(self, context: Context) -> list[Survivor]:
        return [survivor for survivor in self.living if context.players[survivor.seat].present]

    def whose(self, test: OpenTest | Outcome) -> str:
        return f"{self.survivors[test.survivor].name}’s test{quoted(test.about)}"

    def played_by(self, seat: str) -> Survivor | None:
        return next((s for s in self.survivors.values() if s.seat == seat and not s.fate), None)

    def tests_of(self, survivor: Survivor | None) -> list[OpenTest]:
        return [test for test in self.tests.values() if survivor and test.survivor == survivor.id]

    def behind(self, call: str) -> Card | None:
        """What set these tests, if the scenario did."""
        played = self.tonight.played if self.tonight else ()
        return next((p.card for p in played if p.call == call and p.card.kind != "step"), None)

    def is_last(self, call: str) -> bool:
        return bool((card := self.behind(call)) and card.kind == "end")

    def ended(self, seat: str) -> Survivor | None:
        """The seat's survivor who has rolled the last test, whether or not they got out."""
        rolled = (self.survivors[id] for id in (self.tonight.out if self.tonight else ()))
        return next((each for each in rolled if each.seat == seat), None)

    def anyone(self, id: str) -> Survivor:
        return found(self.survivors, id, "survivor", "There is no such survivor.")

    def survivor(self, id: str) -> Survivor:
        """A survivor who is still in the story."""
        survivor = self.anyone(id)
        if survivor.fate:
            raise Refusal("survivor_gone", f"{survivor.name} {FATES[survivor.fate]}.")
        return survivor

    def chosen(self, ids: Sequence[str], everybody: bool, context: Context) -> list[Survivor]:
        """The survivors named, or those of everybody present."""
        named = map(self.survivor, dict.fromkeys(ids))
        survivors = self.present(context) if everybody else list(named)
        if not survivors:
            cause = "Nobody present has a survivor." if everybody else "Choose a survivor."
            raise Refusal("nobody_chosen", cause, "survivors")
        return survivors

    def test(self, id: str) -> OpenTest:
        return found(self.tests, id, "test", "That test is no longer open.")

    def with_test(self, test: OpenTest) -> "State":
        return self._replace(tests={**self.tests, test.id: test})

    def with_survivor(self, survivor: Survivor) -> "State":
        return self._replace(survivors={**self.survivors, survivor.id: survivor})

    def changing(self, id: str, **fields: Any) -> "State":
        return self.with_survivor(self.survivors[id]._replace(**fields))

    def in_the_night(self, **changes: Any) -> "State":
        return self._replace(night=self.the_night._replace(**changes))

    def losing(self, id: str, fate: str) -> "State":
        tests = {key: test for key, test in self.tests.items() if test.survivor != id}
        return self.changing(id, fate=fate, wants_rest=None)._replace(tests=tests)

    def with_outcome(self, outcome: Outcome) -> "State":
        tests = without(self.tests, outcome.test)
        outcome = outcome._replace(scene=self.scene_number, meanwhile=tuple(tests))
        outcomes = (outcome, *self.outcomes[: OUTCOMES_KEPT - 1])
        return self._replace(tests=tests, outcomes=outcomes, blow=None)


def sentence_of(background: str, traits: tuple[str, str], fault: str) -> str:
    return f"I used to be {background}. I am {traits[0]} and {traits[1]}, but {fault}."


def quoted(about: str) -> str:
    return f" (“{about}”)" if about else ""


def dealt(points: int, room: Mapping[str, int]) -> dict[str, int]:
    """To each in turn, as far as they go."""
    shares = {}
    for id, most in room.items():
        if taken := min(points, most):
            shares[id] = taken
            points -= taken
    return shares


def without(rows: Mapping[str, T], id: str) -> dict[str, T]:
    return {key: row for key, row in rows.items() if key != id}


def found(rows: Mapping[str, T], id: str, kind: str, otherwise: str) -> T:
    if id not in rows:
        raise Refusal(f"no_such_{kind}", otherwise)
    return rows[id]


def must_have_room(rows: Sized, limit: int, what: str, more: int = 1) -> None:
    if len(rows) + more > limit:
        raise Refusal("too_many", f"There is room for at most {limit:,} {what}.")


def must_have_rules_on(state: State, context: Context) -> None:
    context.must_be_in_session()
    if not state.settings.disaster:
        raise Refusal("rules_off", "That needs the rules of a night’s disaster, in the settings.")


def must_speak_for_gm(state: State, context: Context) -> None:
    """Unless targets are secret, a player may enter what the GM said aloud."""
    if state.settings.targets == "secret" and not context.runs_table:
        raise Forbidden("gm_decides", "Targets are secret, so the GM enters that. You can ask.")
