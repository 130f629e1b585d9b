"""Offers and their answers."""

from dataclasses import dataclass

from inglenook.core.words import capitalised
from inglenook.games.persistent_fantasy.rules.characters.harm import is_overcome
from inglenook.games.persistent_fantasy.rules.conflict.answers import as_agreed
from inglenook.games.persistent_fantasy.rules.conflict.negotiations import negotiation_of
from inglenook.games.persistent_fantasy.rules.conflict.offers import (
    describe_grants,
    suggested_value,
)
from inglenook.games.persistent_fantasy.rules.conflict.outcome import answerers, offerers
from inglenook.games.persistent_fantasy.rules.state import Conflict, Exchange, Offer, State


@dataclass(frozen=True)
class Term:
    character: str
    name: str
    value: int
    kind: str | None


@dataclass(frozen=True)
class OfferView:
    id: str
    by: str
    text: str
    grants: str
    terms: tuple[Term, ...] = ()
    """The grants one by one."""


@dataclass(frozen=True)
class Answerer:
    character: str
    veto_harm: int | None
    """None while the dice are running, when there is no veto."""
    veto_puts_out: str | None
    """The character whom that harm would put out for the night."""
    veto_label: str = ""


@dataclass(frozen=True)
class ExchangeView:
    winners: dict[str, int]
    losers: tuple[str, ...]
    offerers: dict[str, int]
    """Who may offer, each with the value suggested for a trait that they grant."""
    offer: OfferView | None
    answerers: tuple[Answerer, ...]
    accepted: tuple[str, ...]
    asks: dict[str, str]
    proposals: tuple[OfferView, ...]
    result: str
    """Empty until it is answered."""


def _offer(state: State, offer: Offer) -> OfferView:
    terms = tuple(Term(g.character, g.name, g.value, g.kind) for g in offer.grants)
    return OfferView(offer.id, offer.by, offer.text, describe_grants(state, offer), terms)


def result_of(state: State, exchange: Exchange) -> str:
    if exchange.harm:
        return f"Vetoed: {exchange.harm.amount} harm to {state.label(exchange.harm.character)}."
    if not exchange.answered or not exchange.offer:
        return ""
    grants = describe_grants(state, exchange.offer, agreed=True)
    text = as_agreed(state, exchange.offer)
    return f"{text} {capitalised(grants)}." if grants else text


def exchange_view(state: State, conflict: Conflict, exchange: Exchange) -> ExchangeView:
    offer, negotiation = exchange.offer, negotiation_of(conflict)
    vetoable = offer if conflict.phase == "outcome" else None
    may_offer = [] if exchange.answered else offerers(conflict, exchange)

    def answerer(character: str) -> Answerer:
        if vetoable is None:
            return Answerer(character, None, None)
        victim, harm = negotiation.veto_harm(conflict, exchange, vetoable, character)
        out = victim if is_overcome(state, victim, harm) else None
        return Answerer(character, harm, out, negotiation.veto_label.format(harm=harm))

    return ExchangeView(
        winners=dict(exchange.winners),
        losers=exchange.losers,
        offerers={character: suggested_value(exchange, character) for character in may_offer},
        offer=_offer(state, offer) if offer else None,
        answerers=tuple(map(answerer, answerers(conflict, exchange))),
        accepted=exchange.accepted,
        asks=dict(exchange.asks),
        proposals=tuple(_offer(state, proposal) for proposal in exchange.proposals),
        result=result_of(state, exchange),
    )
