"""The open conflict, and the one just closed."""

from dataclasses import dataclass
from itertools import combinations

from inglenook.core.context import Context
from inglenook.core.view import barred_for
from inglenook.games.persistent_fantasy.present.exchanges import (
    ExchangeView,
    exchange_view,
    result_of,
)
from inglenook.games.persistent_fantasy.present.fighters import FighterView, fighter_view
from inglenook.games.persistent_fantasy.present.readings import ReadingView, readings
from inglenook.games.persistent_fantasy.rules.conflict.closing import LetGo, undecided_fates
from inglenook.games.persistent_fantasy.rules.conflict.line_up import describe_sides
from inglenook.games.persistent_fantasy.rules.conflict.negotiations import negotiation_of
from inglenook.games.persistent_fantasy.rules.conflict.opening import RollAgain
from inglenook.games.persistent_fantasy.rules.conflict.reading import camps
from inglenook.games.persistent_fantasy.rules.conflict.rolling import dice_to_roll, not_ready
from inglenook.games.persistent_fantasy.rules.state import State


@dataclass(frozen=True)
class ConflictView:
    id: str
    title: str
    stakes: str
    phase: str
    building: bool
    """Pools may still grow."""
    dice_are_live: bool
    """They grow after the roll, so each new die falls at once."""
    sides: int
    reading: str
    reading_title: str
    pairwise: bool
    needs_sides: bool
    """Allies must form sides, so a character changes sides whole."""
    negotiation: str
    losers_propose: bool
    takes_ideas: bool
    death: str
    written_descriptions: bool
    hide_odds: bool
    fighters: dict[str, FighterView]
    allies: tuple[tuple[str, str], ...]
    turn: str | None
    """Only a suggestion."""
    not_ready: tuple[str, ...]
    readings: tuple[ReadingView, ...]
    """While pools are being built, the tie before them."""
    doubled: bool
    listed: tuple[str, ...]
    exchanges: tuple[ExchangeView, ...]
    fates: tuple[str, ...]
    may_let_go: bool


@dataclass(frozen=True)
class ClosedConflict:
    id: str
    title: str
    ending: str
    sides: int
    readings: tuple[ReadingView, ...]
    results: tuple[str, ...]
    may_roll_again: bool
    stakes: str = ""
    fighters: tuple[str, ...] = ()


def conflict_view(state: State, context: Context) -> ConflictView | None:
    conflict = state.conflict
    if conflict is None:
        return None
    settings, throw = conflict.settings, conflict.throw
    sides = camps(conflict.fighters, conflict.opposed) or []
    side_of = {character: number for number, side in enumerate(sides, 1) for character in side}
    rolls = dice_to_roll(conflict)
    waiting = not_ready(conflict, context)
    building = [c for c, fighter in conflict.fighters.items() if fighter.player in waiting]
    anyone = next(iter(conflict.fighters.values())).player
    return ConflictView(
        id=conflict.id,
        title=describe_sides(state, conflict.fighters, conflict.opposed),
        stakes=conflict.stakes,
        phase=conflict.phase,
        building=conflict.building,
        dice_are_live=conflict.dice_are_live,
        sides=settings.sides,
        reading=settings.reading.name,
        reading_title=settings.reading.title,
        pairwise=settings.pairwise,
        needs_sides=settings.reading.needs_sides,
        negotiation=settings.negotiation,
        losers_propose=negotiation_of(conflict).losers_propose,
        takes_ideas=negotiation_of(conflict).takes_ideas,
        death=settings.death,
        written_descriptions=settings.written_descriptions,
        hide_odds=settings.hide_odds,
        fighters={c: fighter_view(state, context, c, side_of.get(c, 0), rolls[c]) for c in rolls},
        allies=tuple(p for p in combinations(conflict.fighters, 2) if p not in conflict.opposed),
        turn=min(building, key=lambda c: len(conflict.fighters[c].invocations), default=None),
        not_ready=tuple(waiting),
        readings=readings(state, conflict),
        doubled=bool(throw and throw.doubled),
        listed=tuple(entry.character for entry in conflict.listed),
        exchanges=tuple(exchange_view(state, conflict, each) for each in conflict.exchanges),
        fates=tuple(undecided_fates(conflict)) if conflict.phase == "fates" else (),
        may_let_go=not barred_for(anyone, LetGo(), state, context),
    )


def closed_conflict(state: State, context: Context) -> ClosedConflict | None:
    old = state.previous
    if old is None or not old.throw:
        return None
    anyone = next(iter(old.fighters.values())).player
    return ClosedConflict(
        id=old.id,
        title=describe_sides(state, old.fighters, old.opposed),
        ending=old.ending or "",
        sides=old.settings.sides,
        readings=readings(state, old),
        results=tuple(result_of(state, e) for e in old.exchanges if old.ending != "dropped"),
        may_roll_again=not barred_for(anyone, RollAgain(), state, context),
        stakes=old.stakes,
        fighters=tuple(old.fighters),
    )
