"""The open conflict, for programs. Screens draw its board instead."""

from dataclasses import dataclass

from inglenook.core.context import Context
from inglenook.games.persistent_fantasy.present.readings import ReadingView, readings
from inglenook.games.persistent_fantasy.rules.conflict.line_up import describe_sides
from inglenook.games.persistent_fantasy.rules.conflict.offers import describe_grants
from inglenook.games.persistent_fantasy.rules.conflict.reading import opponents
from inglenook.games.persistent_fantasy.rules.conflict.rolling import dice_to_roll, not_ready
from inglenook.games.persistent_fantasy.rules.state import Exchange, State


@dataclass(frozen=True)
class FighterView:
    id: str
    name: str
    player: str
    opponents: tuple[str, ...]
    harm: int
    pool: int
    rolls: int
    """Its dice once the empty-pool rule has had its say."""


@dataclass(frozen=True)
class OfferView:
    id: str
    by: str
    text: str
    grants: str


@dataclass(frozen=True)
class ExchangeView:
    winners: dict[str, int]
    losers: tuple[str, ...]
    offer: OfferView | None
    accepted: tuple[str, ...]


@dataclass(frozen=True)
class ConflictView:
    id: str
    title: str
    stakes: str
    phase: str
    fighters: dict[str, FighterView]
    not_ready: tuple[str, ...]
    readings: tuple[ReadingView, ...]
    """While pools are being built, the tie before them."""
    exchanges: tuple[ExchangeView, ...]


def conflict_view(state: State, context: Context) -> ConflictView:
    conflict, rolls = state.fight, dice_to_roll(state.fight)
    fighters = {
        id: FighterView(
            id,
            state.label(id),
            fighter.player,
            tuple(opponents(id, conflict.opposed)),
            state.in_play[id].harm,
            fighter.pool,
            rolls[id],
        )
        for id, fighter in conflict.fighters.items()
    }
    return ConflictView(
        id=conflict.id,
        title=describe_sides(state, fighters, conflict.opposed),
        stakes=conflict.stakes,
        phase=conflict.phase,
        fighters=fighters,
        not_ready=tuple(not_ready(conflict, context)),
        readings=readings(state, conflict),
        exchanges=tuple(_exchange(state, each) for each in conflict.exchanges),
    )


def _exchange(state: State, exchange: Exchange) -> ExchangeView:
    offer = exchange.offer
    shown = offer and OfferView(offer.id, offer.by, offer.text, describe_grants(state, offer))
    return ExchangeView(dict(exchange.winners), exchange.losers, shown or None, exchange.accepted)
