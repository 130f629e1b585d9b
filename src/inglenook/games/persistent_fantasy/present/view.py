"""Persistent Fantasy as a viewer sees it. The game holds no secrets, so all see the same."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

from inglenook.core.board import Board
from inglenook.core.view import Prompt, View, same_for_all
from inglenook.games.persistent_fantasy.present import listing
from inglenook.games.persistent_fantasy.present.board import board_of
from inglenook.games.persistent_fantasy.present.conflict import (
    ClosedConflict,
    ConflictView,
    closed_conflict,
    conflict_view,
)
from inglenook.games.persistent_fantasy.present.moves import prompt
from inglenook.games.persistent_fantasy.present.sheets import LooseEnd, Sheet, loose_ends, sheets
from inglenook.games.persistent_fantasy.rules.characters.kinds import describe
from inglenook.games.persistent_fantasy.rules.characters.roles import needs_character
from inglenook.games.persistent_fantasy.rules.house_rules import Settings
from inglenook.games.persistent_fantasy.rules.solo.turns import played_by_oracle
from inglenook.games.persistent_fantasy.rules.state import PRESETS, State


@dataclass(frozen=True)
class KindView:
    id: str
    name: str
    rule: str
    reminder: str
    preset: bool


class FantasyView(View[State]):
    def build_boards(self) -> tuple[Board, ...]:
        """The open conflict or, until another opens, the last that came to a roll."""
        state = self._state
        shown = state.conflict or (state.previous and state.previous.throw and state.previous)
        return (board_of(state, self._context, shown),) if shown else ()

    @cached_property
    @same_for_all
    def prompt(self) -> Prompt:
        """What the table is waiting for, and from which seats."""
        return prompt(self._state, self._context)

    @cached_property
    @same_for_all
    def conflict(self) -> ConflictView | None:
        """The open conflict: its pools, its dice and its offers."""
        return conflict_view(self._state, self._context)

    @property
    def odds_mark(self) -> str:
        """It changes whenever the odds of the open conflict, or of what could be added, do."""
        if not (conflict := self.conflict):
            return ""
        pools = [
            (f.name, f.pool, [each.dice for each in f.spends], f.may_stake and f.may_stake.dice)
            for f in conflict.fighters.values()
        ]
        return f"{crc32(repr((conflict.id, conflict.allies, pools)).encode()):x}"

    @cached_property
    @same_for_all
    def in_conflict(self) -> bool:
        """Whether one is open, for whatever needs no more than that."""
        return self._state.conflict is not None

    @cached_property
    @same_for_all
    def last_conflict(self) -> ClosedConflict | None:
        """Tonight's latest roll, until another conflict opens."""
        return closed_conflict(self._state, self._context)

    @cached_property
    @same_for_all
    def tonight(self) -> dict[str, Sheet]:
        """Everyone who has appeared in this session."""
        return sheets(self._state, self._context, self._state.in_play)

    @cached_property
    @same_for_all
    def everyone(self) -> dict[str, Sheet]:
        """Every character's sheet, the dead included."""
        return sheets(self._state, self._context, self._state.characters)

    @cached_property
    @same_for_all
    def the_list(self) -> tuple[listing.EntryView, ...]:
        """Its entries from the top, with their worth."""
        return listing.entries(self._state, self._context)

    @cached_property
    @same_for_all
    def casting(self) -> listing.Casting | None:
        """The cast that waits to be confirmed."""
        return listing.casting(self._state, self._context)

    @property
    @same_for_all
    def fruitless_casting(self) -> listing.Casting | None:
        """Tonight's walk down the list, if it cast nobody."""
        return listing.fruitless_casting(self._state, self._context)

    @cached_property
    @same_for_all
    def without_character(self) -> tuple[str, ...]:
        """The seats present that still need a character."""
        present = (player.id for player in self._context.present)
        return tuple(seat for seat in present if needs_character(self._state, self._context, seat))

    @cached_property
    @same_for_all
    def loose_ends(self) -> tuple[LooseEnd, ...]:
        """What the rules leave for the table to tell, such as a return or a transformation."""
        return loose_ends(self._state, self._context)

    @cached_property
    @same_for_all
    def situation(self) -> str:
        """What is happening tonight, if anyone has noted it."""
        return self._state.tonight.situation

    @cached_property
    @same_for_all
    def groups(self) -> tuple[listing.GroupView, ...]:
        """The declared groups."""
        return listing.groups(self._state)

    @cached_property
    @same_for_all
    def kinds(self) -> tuple[KindView, ...]:
        """The kinds of trait, preset and the table's own."""
        kinds = self._state.kinds.values()
        return tuple(
            KindView(k.id, k.name, describe(k), k.reminder, k.id in PRESETS) for k in kinds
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
    def played_by_oracle(self) -> tuple[str, ...]:
        """In solo play, its characters in the open conflict."""
        return played_by_oracle(self._state)

    @cached_property
    @same_for_all
    def likely_cast(self) -> listing.Casting:
        """Whom the list would cast at the next session, if everyone came who is not away."""
        return self.forecast([p.id for p in self._context.players.values() if not p.away])

    def forecast(self, present: Collection[str]) -> listing.Casting:
        """Whom the list would cast at the next session, if these seats came."""
        return listing.forecast(self._state, self._context, present)
