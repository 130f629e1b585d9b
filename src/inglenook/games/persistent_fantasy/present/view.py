"""Persistent Fantasy as a viewer sees it. The game holds no secrets, so all see the same."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from inglenook.core.board import Board
from inglenook.core.view import Prompt, View, same_for_all
from inglenook.core.words import capitalised
from inglenook.games.persistent_fantasy.present import listing
from inglenook.games.persistent_fantasy.present.board import board_of
from inglenook.games.persistent_fantasy.present.conflict import (
    ConflictView,
    ReadingView,
    conflict_view,
    readings,
)
from inglenook.games.persistent_fantasy.present.moves import prompt
from inglenook.games.persistent_fantasy.present.sheets import Sheet, sheets
from inglenook.games.persistent_fantasy.rules.characters.kinds import describe
from inglenook.games.persistent_fantasy.rules.characters.roles import needs_character
from inglenook.games.persistent_fantasy.rules.house_rules import Settings
from inglenook.games.persistent_fantasy.rules.state import PRESETS, Conflict, State


@dataclass(frozen=True)
class KindView:
    id: str
    name: str
    rule: str
    reminder: str
    preset: bool


class FantasyView(View[State]):
    @property
    def _shown(self) -> Conflict | None:
        """The open conflict or, until another opens, the last if it came to a roll."""
        conflict, last = self._state.conflict, self._state.previous
        return conflict or (last if last and last.throw else None)

    def build_boards(self) -> tuple[Board, ...]:
        return (board_of(self._state, self._context, self._shown),) if self._shown else ()

    @cached_property
    @same_for_all
    def prompt(self) -> Prompt:
        """What the table is waiting for, and from which seats."""
        return prompt(self._state, self._context)

    @cached_property
    @same_for_all
    def conflict(self) -> ConflictView | None:
        """The open conflict: its pools, its dice and its offers."""
        return conflict_view(self._state, self._context) if self._state.conflict else None

    @property
    def step(self) -> str:
        """The open conflict's phase, or "aftermath". It stands while a conflict's board changes."""
        state = self._state
        return state.conflict.phase if state.conflict else "aftermath" if self._shown else ""

    @property
    @same_for_all
    def fighters(self) -> dict[str, str]:
        """The names of those in the open conflict."""
        state = self._state
        return {id: state.label(id) for id in state.conflict.fighters} if state.conflict else {}

    @property
    @same_for_all
    def variant(self) -> str:
        """How the conflict's dice differ from the designer's."""
        settings = (self._shown or self._state).settings
        die = f"d{settings.sides}" if settings.sides != 6 else ""
        return " · ".join(filter(None, (settings.reading.title, die)))

    @property
    @same_for_all
    def readings(self) -> tuple[ReadingView, ...]:
        return readings(self._state, self._shown) if self._shown else ()

    @property
    @same_for_all
    def fallen(self) -> list[tuple[str, str, str]]:
        """Whoever has just died or gone out: their id, the news, and a line under it."""
        state, graves = self._state, []
        for id in () if state.conflict else dict.fromkeys(state.tonight.fallen):
            name = capitalised(state.brief(id))
            if state.characters[id].dead:
                graves.append((id, f"{name} died", "For good."))
            elif how := state.in_play[id].out:
                graves.append((id, f"{name} went out", f"For the session: {how.rstrip('.')}."))
        return graves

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
        return tuple(listing.entries(self._state, self._context))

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
    def situation(self) -> str:
        """What is happening tonight, if anyone has noted it."""
        return self._state.tonight.situation

    @property
    @same_for_all
    def wants(self) -> list[tuple[str, str, str]]:
        """The id, name and want of each who is in the open conflict or, without one, in play."""
        sheets = (self.tonight[id] for id in self.fighters or self.tonight)
        return [(s.id, s.name, s.want) for s in sheets if s.want and s.status == "in play"]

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
    def likely_cast(self) -> listing.Casting:
        """Whom the list would cast at the next session, if everyone came who is not away."""
        return self.forecast([p.id for p in self._context.players.values() if not p.away])

    def forecast(self, present: Collection[str]) -> listing.Casting:
        """Whom the list would cast at the next session, if these seats came."""
        return listing.forecast(self._state, self._context, present)
