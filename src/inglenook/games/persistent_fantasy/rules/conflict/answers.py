"""Answering an offer: accepting it, asking for another, or the veto."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Event, Line
from inglenook.core.fields import Id, Text
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row
from inglenook.games.persistent_fantasy.rules.conflict.closing import close, list_losers
from inglenook.games.persistent_fantasy.rules.conflict.negotiations import negotiation_of
from inglenook.games.persistent_fantasy.rules.conflict.offers import (
    InExchange,
    Negotiate,
    answerers,
    negotiating,
)
from inglenook.games.persistent_fantasy.rules.state import Exchange, Harm, Offer, State, happen
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.upgrades import Upgraded


def as_agreed(state: State, offer: Offer) -> str:
    return offer.text or f"It went as {state.label(offer.by)} offered."


class Accepted(InExchange):
    type: Literal["accepted"] = "accepted"
    characters: tuple[Id, ...]
    settles: bool

    def changed(self, exchange: Exchange) -> Exchange:
        asks = {c: text for c, text in exchange.asks.items() if c not in self.characters}
        accepted = exchange.accepted + self.characters
        return exchange._replace(accepted=accepted, asks=asks, answered=self.settles)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        text = f"{in_a_row(map(state.label, self.characters))} accepted."
        yield sentence(text, about=self.characters)
        exchange = state.fight.exchanges[self.exchange]
        if self.settles and exchange.offer:
            text, about = as_agreed(state, exchange.offer), (*exchange.winners, *exchange.losers)
            yield sentence(text, weight="story", about=about)


class Asked(InExchange):
    type: Literal["asked"] = "asked"
    character: Id
    text: Text

    def changed(self, exchange: Exchange) -> Exchange:
        return exchange._replace(asks={**exchange.asks, self.character: self.text})

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        text = f"{state.label(self.character)} asked for something else. {self.text}"
        yield sentence(text.strip(), about=(self.character,))


class Vetoed(InExchange, Upgraded):
    type: Literal["vetoed"] = "vetoed"
    character: Id
    harm: Harm

    def changed(self, exchange: Exchange) -> Exchange:
        return exchange._replace(answered=True, harm=self.harm)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        name, (victim, harm) = state.label(self.character), self.harm
        if victim == self.character:
            text = f"{name} vetoed the outcome, and took {harm} harm."
        else:
            text = f"{name} refused the outcome, and dealt {state.label(victim)} {harm} harm."
        about = tuple(dict.fromkeys((self.character, victim)))
        yield sentence(text, weight="story", about=about)


class Answer(Negotiate):
    offer: Id | None = None
    """The offer that you saw. If it has been revised since, nothing happens."""

    def answering(self, state: State, context: Context) -> tuple[int, Offer, list[str]]:
        place = self.exchange
        if self.offer:
            offers = [each.offer and each.offer.id for each in negotiating(state).exchanges]
            if self.offer not in offers:
                raise Refusal("offer_changed", "That offer no longer stands. Look again first.")
            place = offers.index(self.offer)
        place, characters = self.speakers(state, context, place, answerers, "answer")
        offer = state.fight.exchanges[place].offer
        assert offer
        return place, offer, characters


def _close_if_answered(state: State, context: Context) -> Iterator[Event[State]]:
    exchanges = state.fight.exchanges
    if all(exchange.answered for exchange in exchanges):
        vetoed = any(exchange.harm for exchange in exchanges)
        yield from close(state, context, "unresolved" if vetoed else "settled")


class AcceptOffer(Answer):
    """Accept the standing offer. Once everyone asked has, it takes effect."""

    type: Literal["accept_offer"] = "accept_offer"

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        place, _, characters = self.answering(state, context)
        conflict = state.fight
        exchange, negotiation = conflict.exchanges[place], negotiation_of(conflict)
        settles = negotiation.losers_propose or characters == answerers(conflict, exchange)
        seat = conflict.fighters[characters[0]].player
        event = Accepted(seat=seat, exchange=place, characters=tuple(characters), settles=settles)
        state = yield from happen(state, event)
        if settles and (losers := negotiation.listed_on_agreement(conflict, exchange)):
            trailing = (loser for loser in losers if not conflict.fighters[loser].stake)
            yield from list_losers(state, context, trailing)
        yield from _close_if_answered(state, context)


class AskForOther(Answer):
    """Ask for a different outcome, at no cost. The offer stands until it is revised."""

    type: Literal["ask_for_other"] = "ask_for_other"
    text: Annotated[Text, asks("What would you rather?", kind="paragraph")] = ""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        place, _, [character, *_] = self.answering(state, context)
        seat = state.fight.fighters[character].player
        yield Asked(seat=seat, exchange=place, character=character, text=self.text)


class Veto(Answer):
    """Refuse the standing offer. The loser takes the winner's successes as harm, or half."""

    type: Literal["veto"] = "veto"

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        conflict = negotiating(state)
        if conflict.dice_are_live:
            raise Refusal("still_running", "The dice are still running. Add more, or pass.")
        place, offer, [character, *others] = self.answering(state, context)
        if others:
            raise Refusal("which_character", "Say which of your characters vetoes.", "character")
        exchange = conflict.exchanges[place]
        harm = negotiation_of(conflict).veto_harm(conflict, exchange, offer, character)
        seat = conflict.fighters[character].player
        vetoed = Vetoed(seat=seat, exchange=place, character=character, harm=harm)
        state = yield from happen(state, vetoed)
        yield from _close_if_answered(state, context)
