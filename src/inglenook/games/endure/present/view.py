"""What one viewer sees of an Endure table, part by part."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from inglenook.core.refusal import Refusal
from inglenook.core.view import Prompt, View, same_for_all
from inglenook.core.words import capitalised, for_short
from inglenook.games.endure.present.moves import prompt
from inglenook.games.endure.present.night import Ahead, SeenNight, ahead, seen_night
from inglenook.games.endure.present.sheets import Named, SeenPool, SeenWound, Sheet, sheet_of
from inglenook.games.endure.present.stakes import SeenOutcome, SeenTest, seen_outcome, seen_test
from inglenook.games.endure.rules.house_rules import Settings
from inglenook.games.endure.rules.obstacles import dice_of
from inglenook.games.endure.rules.pack_format import Pack
from inglenook.games.endure.rules.packs import SHIPPED, for_a_newcomer, pack_called, suggestions
from inglenook.games.endure.rules.skills import POINTS_PER_ENDURANCE
from inglenook.games.endure.rules.state import State


@dataclass(frozen=True)
class Rights:
    """What this viewer may do at the moment."""

    take_part: bool
    """Make a survivor and keep the books: equipment, wounds, obstacles."""
    play: bool
    """Ask for tests and rests, and claim or break goals. These need a running session."""
    run_table: bool
    set_targets: bool
    enter_rests: bool
    see_secrets: bool
    buy_skills: bool


@dataclass(frozen=True)
class Amounts:
    """What the settings come to, in points."""

    rests: tuple[tuple[str, int], ...]
    goal: int
    targets: tuple[tuple[str, int], ...]
    skill_points_per_endurance: int


@dataclass(frozen=True)
class Request:
    """Something that a player is waiting for the GM's word on."""

    survivor: str
    name: str
    kind: str
    """Rest, proposed (a goal) or claimed (a goal)."""
    what: str
    detail: str = ""
    goal: str | None = None


class SurvivorRow(NamedTuple):
    """A survivor in a line."""

    id: str
    name: str
    endurance: SeenPool
    wounds: tuple[SeenWound, ...]
    facing: tuple[SeenTest, ...]
    asks: tuple[Request, ...]


@dataclass(frozen=True)
class KeptObstacle:
    id: str
    name: str
    traits: tuple[str, ...]
    npc: bool
    dice: tuple[str, ...]
    """What a test may list in its `obstacles`."""


@dataclass(frozen=True)
class PackChoice:
    id: str
    name: str
    blurb: str
    own: bool


@dataclass(frozen=True)
class SeenBlow:
    survivor: str
    headline: str
    detail: str


class EndureView(View[State]):
    @cached_property
    @same_for_all
    def prompt(self) -> Prompt:
        """What the table is waiting for, and from which seats."""
        return prompt(self._state, self._context)

    @cached_property
    def rights(self) -> Rights:
        """What the viewer may do at the moment."""
        context, secret = self._context, self._state.settings.targets == "secret"
        try:
            context.must_take_part()
        except Refusal:
            return Rights(False, False, False, False, False, False, False)
        play, runs = context.in_session, context.runs_table
        return Rights(
            take_part=True,
            play=play,
            run_table=runs,
            set_targets=play and (context.is_gm or not secret),
            enter_rests=play and (runs or not secret),
            see_secrets=context.is_gm,
            buy_skills=self._state.advancing,
        )

    @cached_property
    @same_for_all
    def settings(self) -> Settings:
        """The table's settings."""
        return self._state.settings

    @property
    def solo(self) -> bool:
        """Whether the oracle is the opposition."""
        return self._state.settings.solo

    @cached_property
    @same_for_all
    def amounts(self) -> Amounts:
        """What the settings come to, in points."""
        settings = self._state.settings
        return Amounts(
            rests=tuple((rest.name, settings.share(rest.percent)) for rest in settings.rests),
            goal=settings.share(settings.goal_percent),
            targets=tuple(settings.preset_targets.items()),
            skill_points_per_endurance=POINTS_PER_ENDURANCE,
        )

    @cached_property
    @same_for_all
    def scene(self) -> str:
        """Where the survivors are, if anyone has said."""
        return self._state.scene

    @cached_property
    @same_for_all
    def night(self) -> SeenNight | None:
        """The scenario, as far as it has come."""
        return seen_night(self._state)

    @cached_property
    def ahead(self) -> Ahead | None:
        """For a GM: what the scenario brings next, and what was drawn in private."""
        return ahead(self._state) if self._context.is_gm and self.settings.disaster else None

    @cached_property
    @same_for_all
    def survivors(self) -> tuple[Sheet, ...]:
        """The sheets of the living."""
        return tuple(sheet_of(survivor, self._context) for survivor in self._state.living)

    @cached_property
    def mine(self) -> Sheet | None:
        """The sheet of the viewer's survivor."""
        seat = self._context.actor
        return next((sheet for sheet in self.survivors if sheet.seat == seat), None)

    @cached_property
    def my_id(self) -> str | None:
        """The id of the viewer's survivor, for whatever needs no more of the sheet."""
        return next((s.id for s in self._state.living if s.seat == self._context.actor), None)

    @cached_property
    def lost(self) -> tuple[Sheet, ...]:
        """The sheets of those who died or left."""
        survivors = self._state.survivors.values()
        return tuple(sheet_of(survivor, self._context) for survivor in survivors if survivor.fate)

    @cached_property
    @same_for_all
    def party(self) -> tuple[Named, ...]:
        """The living by name alone, for choosing among."""
        return tuple(Named(survivor.id, survivor.name) for survivor in self._state.living)

    @cached_property
    def free_seats(self) -> tuple[Named, ...]:
        """The players without a survivor for whom this viewer may make one."""
        context, seated = self._context, {survivor.seat for survivor in self._state.living}
        free = (p for p in context.players.values() if p.id not in seated and not p.retired)
        return tuple(Named(p.id, p.name) for p in free if context.may_act_for(p.id))

    @cached_property
    def tests(self) -> tuple[SeenTest, ...]:
        """The open tests. A secret target is there only for a GM."""
        state, context = self._state, self._context
        return tuple(
            self._public.tests[place]
            if self._looks_on and not context.may_act_for(state.survivors[test.survivor].seat)
            else seen_test(state, test, context, self.rights.play)
            for place, test in enumerate(state.tests.values())
        )

    @property
    def _looks_on(self) -> bool:
        """A player, who sees no more of others' tests than a display does."""
        return bool(self._context.actor) and not self._context.is_gm

    @cached_property
    def outcomes(self) -> tuple[SeenOutcome, ...]:
        """The session's latest few, newest first."""
        if self._looks_on:
            return self._public.outcomes
        return tuple(seen_outcome(self._state, o, self._context) for o in self._state.outcomes)

    @property
    def results(self) -> tuple[SeenOutcome, ...]:
        """The scene's newest, those that were called with it, and always the viewer's own."""
        fresh = [each for each in self.outcomes if each.in_this_scene and self._context.in_session]
        own = next((each for each in fresh if each.survivor == self.my_id), None)
        return tuple(each for each in fresh if each.call == fresh[0].call or each is own)

    @property
    def secret_outcomes(self) -> tuple[SeenOutcome, ...]:
        """Those whose targets the viewer could reveal."""
        return tuple(each for each in self.outcomes if each.secret) if self._context.is_gm else ()

    @property
    def rows(self) -> list[SurvivorRow]:
        """The survivors on the stage, the viewer's first."""
        running, rows = self._context.in_session, []
        for sheet in sorted(self.survivors, key=lambda sheet: sheet.id != self.my_id):
            facing = tuple(test for test in self.tests if running and test.survivor == sheet.id)
            asks = tuple(asked for asked in self.requests if asked.survivor == sheet.id)
            if sheet.present or facing or asks or not running:
                rows.append(
                    SurvivorRow(sheet.id, sheet.name, sheet.endurance, sheet.wounds, facing, asks)
                )
        return rows

    @property
    @same_for_all
    def blow(self) -> SeenBlow | None:
        """A death, a departure or a broken goal, until the story moves on."""
        if not (blow := self._state.blow):
            return None
        survivor = self._state.survivors[blow.survivor]
        name = for_short(survivor.name)
        if blow.kind == "broke":
            detail = "Every pool refills, and it never pays again."
            return SeenBlow(survivor.id, f"{name} breaks “{for_short(blow.detail)}”", detail)
        verb = "dies" if blow.kind == "died" else "leaves"
        detail = capitalised(blow.detail or f"once {survivor.background}")
        return SeenBlow(survivor.id, f"{name} {verb}", detail) if survivor.fate else None

    @cached_property
    @same_for_all
    def requests(self) -> tuple[Request, ...]:
        """The rests and goals that wait for the GM's word."""
        requests = []
        for survivor in self._state.living:
            who = (survivor.id, survivor.name)
            if survivor.wants_rest:
                requests.append(Request(*who, "rest", survivor.wants_rest))
            for id, goal in survivor.goals.items():
                if goal.status in ("proposed", "claimed"):
                    detail = f"Fulfil: {goal.fulfilled_by}."
                    detail += f" Break: {goal.broken_by}." * (goal.status == "proposed")
                    requests.append(Request(*who, goal.status, goal.name, detail, id))
        return tuple(requests)

    @cached_property
    def stash(self) -> tuple[Named, ...]:
        """Equipment that nobody carries."""
        return tuple(Named(*item) for item in self._state.stash.items())

    @cached_property
    @same_for_all
    def obstacles(self) -> tuple[KeptObstacle, ...]:
        """The NPCs, places and things kept for reuse."""
        kept = self._state.obstacles.items()
        return tuple(KeptObstacle(id, o.name, tuple(o.traits), o.npc, dice_of(o)) for id, o in kept)

    @cached_property
    @same_for_all
    def suggestions(self) -> Pack:
        """Ideas from the chosen pack."""
        return suggestions(self._state)

    @property
    @same_for_all
    def for_a_newcomer(self) -> Pack:
        """Those ideas, less the names and backgrounds that are taken."""
        return for_a_newcomer(self._state)

    @cached_property
    def packs(self) -> tuple[PackChoice, ...]:
        """The packs to choose from."""
        packs = {id: pack_called(self._state, id) for id in (*SHIPPED, *self._state.packs)}
        return tuple(PackChoice(id, p.name, p.blurb, id not in SHIPPED) for id, p in packs.items())
