"""What one viewer sees of an Endure table, part by part."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from inglenook.core.board import Board, BoardRow, Fact
from inglenook.core.view import Prompt, View, same_for_all
from inglenook.core.words import capitalised, for_short, in_a_row
from inglenook.games.endure.present import stakes
from inglenook.games.endure.present.moves import prompt, usual_sheet
from inglenook.games.endure.present.moves.directing import directs
from inglenook.games.endure.present.night import Ahead, SeenNight, ahead, seen_night
from inglenook.games.endure.present.sheets import Named, SeenPool, Sheet, sheet_of
from inglenook.games.endure.present.stakes import Card, SeenOutcome, SeenTest
from inglenook.games.endure.rules.house_rules import Settings
from inglenook.games.endure.rules.obstacles import dice_of
from inglenook.games.endure.rules.pack_format import Pack
from inglenook.games.endure.rules.packs import for_a_newcomer, pack_called
from inglenook.games.endure.rules.skills import POINTS_PER_ENDURANCE
from inglenook.games.endure.rules.state import OpenTest, Outcome, State

_NO_POOL = SeenPool("", "", 0, 0)


class Row(NamedTuple):
    """A survivor on the stage."""

    sheet: Sheet
    facing: dict[str, BoardRow]
    """By open test."""
    last: BoardRow | None
    """Their latest result in this scene, unless it is the table's."""


@dataclass(frozen=True)
class KeptObstacle:
    id: str
    name: str
    traits: tuple[str, ...]
    npc: bool
    dice: tuple[str, ...]
    """What a test may list in its `obstacles`."""


class SeenBlow(NamedTuple):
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
    @same_for_all
    def settings(self) -> Settings:
        """The table's settings."""
        return self._state.settings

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

    @property
    @same_for_all
    def profiles(self) -> list[Sheet]:
        """The same without their points, so that a panel of who they are outlasts a roll."""
        return [replace(sheet, endurance=_NO_POOL, skills=()) for sheet in self.survivors]

    @cached_property
    def lost(self) -> tuple[Sheet, ...]:
        """The sheets of those who died, left or did not get out."""
        survivors = self._state.survivors.values()
        return tuple(sheet_of(survivor, self._context) for survivor in survivors if survivor.fate)

    @cached_property
    def tests(self) -> tuple[SeenTest, ...]:
        """The open tests. A secret target is there only for a GM."""
        tests = self._state.tests.values()
        return tuple(stakes.seen_test(self._state, test, self._context) for test in tests)

    @cached_property
    def outcomes(self) -> tuple[SeenOutcome, ...]:
        """The session's latest few, newest first."""
        if self._context.actor and not self._context.is_gm:
            return self._public.outcomes
        state = self._state
        return tuple(stakes.seen_outcome(state, each, self._context) for each in state.outcomes)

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

    def build_boards(self) -> Iterator[Board]:
        return stakes.boards(self._state, self._context)

    def secrets(self) -> Iterator[Fact]:
        state, names = self._state, dict[int | None, list[str]]()
        shown: list[Outcome | OpenTest] = [*state.fresh[:1], *state.tests.values()]
        for each in shown:
            if each.secret and self._context.is_gm:
                names.setdefault(each.target, []).append(state.survivors[each.survivor].name)
        return (Fact(f"Secret target {n}", f"for {in_a_row(who)}") for n, who in names.items())

    @property
    def known(self) -> list[Fact]:
        return list(self.secrets())

    @property
    @same_for_all
    def result(self) -> Board | None:
        """The scene's newest outcome."""
        newest = self._state.fresh[:1] if self._context.in_session else []
        return stakes.board_of(self._state, self._context, newest) if newest else None

    @property
    @same_for_all
    def rows(self) -> list[Row]:
        state, context, rows = self._state, self._context, []
        tests = state.tests.values() if context.in_session else ()
        last = {each.survivor: each for each in reversed(state.fresh) if context.in_session}
        last = {id: each for id, each in last.items() if each is not state.outcomes[0]}
        for sheet in self.survivors:
            faces = {
                t.id: stakes.facing(state, context, t) for t in tests if t.survivor == sheet.id
            }
            rolled = stakes.settled(state, context, last[sheet.id]) if sheet.id in last else None
            if sheet.present or faces or sheet.asks or not context.in_session:
                rows.append(Row(sheet, faces, rolled))
        return rows

    @property
    @same_for_all
    def attempts(self) -> dict[str, list[str]]:
        """What the open tests are about, in the players' words, and whose they are."""
        attempts: dict[str, list[str]] = {}
        for test in self._state.tests.values():
            if self._context.in_session:
                name = for_short(self._state.survivors[test.survivor].name)
                attempts.setdefault(test.about, []).append(name)
        return attempts

    @property
    def cards(self) -> dict[str, Card]:
        """By test, the rolls that the viewer may make."""
        state, context = self._state, self._context
        return {
            id: stakes.card_of(state, test, context)
            for id, test in state.tests.items()
            if test.target is not None and context.may_act_for(state.survivors[test.survivor].seat)
        }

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

    @property
    def directs(self) -> tuple[str, ...]:
        """The groups of moves that the viewer has for every survivor: all that the rows need."""
        if not directs(self._state, self._context):
            return ()
        sets_targets = self._context.is_gm or self.settings.targets != "secret"
        return ("call", "rest") if sets_targets else ("rest",)

    @property
    def rolling(self) -> bool:
        """A test of the viewer's own has their whole stage."""
        context, mine = self._context, self._state.played_by(self._context.actor)
        ready = any(test.target is not None for test in self._state.tests_of(mine))
        return ready and context.players[context.actor].present

    @property
    def my_sheet(self) -> str:
        return usual_sheet(self._state, self._context)

    @property
    def trade_rate(self) -> int:
        return POINTS_PER_ENDURANCE

    @property
    def solo(self) -> bool:
        return self._state.settings.solo

    @property
    @same_for_all
    def genre(self) -> str:
        return pack_called(self._state, self.settings.pack).name

    @property
    @same_for_all
    def suggestions(self) -> Pack:
        """Ideas from the chosen pack, less the names and backgrounds that are taken."""
        return for_a_newcomer(self._state)
