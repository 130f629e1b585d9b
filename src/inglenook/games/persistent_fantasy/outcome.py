"""Settling what happens: offers, acceptance and the veto, under every kind of negotiation."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from inglenook.core import limits
from inglenook.core.context import Context
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Model, Name, Several, Text
from inglenook.core.refusal import Forbidden, Refusal
from inglenook.core.words import in_a_row
from inglenook.games.persistent_fantasy.closing import close
from inglenook.games.persistent_fantasy.finding import find_fighter, find_kind, open_conflict
from inglenook.games.persistent_fantasy.rolling import list_losers
from inglenook.games.persistent_fantasy.state import (
    Conflict,
    Count,
    Exchange,
    Grant,
    Offer,
    Players,
    State,
    ValueOrGone,
    happen,
)
from inglenook.games.persistent_fantasy.telling import sentence

Place = Annotated[int, Field(ge=0, lt=limits.CHARACTERS_IN_CONFLICT)]


def losers_propose(conflict: Conflict) -> bool:
    return conflict.settings.negotiation in ("loser_proposes", "brainstorm")


def offerers(conflict: Conflict, exchange: Exchange) -> list[str]:
    winners, losers = list(exchange.winners), list(exchange.losers)
    if conflict.phase == "running":
        choices = {"anyone": winners + losers, "leader": winners, "trailing": losers}
        return choices[conflict.settings.running_offerer]
    return losers if losers_propose(conflict) else winners


def answerers(conflict: Conflict, exchange: Exchange) -> list[str]:
    """Those whose answer to the standing offer is still awaited."""
    if exchange.offer is None or exchange.answered:
        return []
    if conflict.phase == "running":
        asked = [character for character in conflict.fighters if character != exchange.offer.by]
    else:
        asked = list(exchange.winners if losers_propose(conflict) else exchange.losers)
    return [character for character in asked if character not in exchange.accepted]


def veto_harm(conflict: Conflict, exchange: Exchange, offer: Offer, by: str) -> tuple[str, int]:
    """The loser of the two takes the successes of the winner of the two."""
    loser, winner = (offer.by, by) if losers_propose(conflict) else (by, offer.by)
    return loser, exchange.winners[winner]


def describe_grants(state: State, offer: Offer) -> str:
    return in_a_row(
        f"{state.label(character)} " + (f"gets {name} {value}" if value else f"loses {name}")
        for character, name, value, _ in offer.grants
    )


def _words(state: State, offer: Offer) -> str:
    grants = f"({describe_grants(state, offer)})" if offer.grants else ""
    return f"{offer.text} {grants}".strip()


def _negotiating(state: State) -> Conflict:
    conflict = open_conflict(state)
    if conflict.phase not in ("running", "outcome"):
        raise Refusal("not_negotiating", "There is no outcome to settle just now.")
    return conflict


def _speakers(
    state: State,
    context: Context,
    wanted: str | None,
    place: int | None,
    role: Callable[[Conflict, Exchange], list[str]],
    deed: str,
) -> tuple[int, list[str]]:
    """The exchange meant, and who speaks in it: `wanted`, or else the actor's characters."""
    conflict = _negotiating(state)
    able = {
        number: speakers
        for number, exchange in enumerate(conflict.exchanges)
        if place in (None, number) and not exchange.answered
        if (speakers := role(conflict, exchange))
    }
    if wanted:
        character, fighter = find_fighter(state, wanted)
        context.act_for(fighter.player)
        mine = [character.id]
    else:
        mine = [c for c, fighter in conflict.fighters.items() if fighter.player == context.actor]
    found = [(n, ours) for n, them in able.items() if (ours := [c for c in them if c in mine])]
    if len(found) > 1:
        raise Refusal("which_exchange", "That fits several exchanges. Say which.", "exchange")
    if found:
        return found[0]
    if not able:
        raise Refusal("no_offer", f"There is nothing to {deed} just now.")
    names = in_a_row({state.label(c): None for them in able.values() for c in them}, "or")
    raise Forbidden("not_your_turn", f"It is for {names} to {deed}.")


class NewGrant(Model):
    """A trait to give or, if the character has one of that name, to change. 0 removes it."""

    character: Name
    name: Name
    value: ValueOrGone | None = None
    """By default, the winner's successes."""
    kind: Name | None = None


def _grants(
    state: State, exchange: Exchange, by: str, wanted: Sequence[NewGrant]
) -> tuple[Grant, ...]:
    grants = []
    for grant in wanted:
        character, _ = find_fighter(state, grant.character)
        if character.id not in (*exchange.winners, *exchange.losers):
            two = in_a_row(map(state.label, (*exchange.winners, *exchange.losers)))
            raise Refusal("outside_exchange", f"This offer can change only {two}.", "grants")
        value = suggested_value(exchange, by) if grant.value is None else grant.value
        grants.append(
            Grant(character.id, grant.name, value, grant.kind and find_kind(state, grant.kind))
        )
    return tuple(grants)


def suggested_value(exchange: Exchange, by: str) -> int:
    successes = exchange.winners.get(by) or max(exchange.winners.values(), default=1)
    return min(successes, limits.TRAIT_VALUE)


class InExchange(Event[State]):
    exchange: Place

    def changed(self, exchange: Exchange) -> Exchange:
        raise NotImplementedError

    def evolve(self, state: State) -> State:
        changed = self.changed(state.fight.exchanges[self.exchange])
        return state._replace(conflict=state.fight.with_exchange(self.exchange, changed))


class Offered(InExchange):
    type: Literal["offered"] = "offered"
    offer: Offer

    @property
    def made(self) -> str:
        return self.offer.id

    def changed(self, exchange: Exchange) -> Exchange:
        return exchange._replace(offer=self.offer, accepted=(), asks={})

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        words = _words(state, self.offer)
        text = f"{state.label(self.offer.by)} offers" + (
            f": {words}" if words else " an outcome aloud."
        )
        yield sentence(text, about=(self.offer.by,))


class Proposed(InExchange):
    type: Literal["proposed"] = "proposed"
    proposal: Offer

    @property
    def made(self) -> str:
        return self.proposal.id

    def changed(self, exchange: Exchange) -> Exchange:
        return exchange._replace(proposals=(*exchange.proposals, self.proposal))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        yield sentence(f"{players[self.proposal.by].name} suggests: {_words(state, self.proposal)}")


class Accepted(InExchange):
    type: Literal["accepted"] = "accepted"
    characters: tuple[Id, ...]
    settles: bool

    def changed(self, exchange: Exchange) -> Exchange:
        asks = {c: text for c, text in exchange.asks.items() if c not in self.characters}
        accepted = exchange.accepted + self.characters
        return exchange._replace(accepted=accepted, asks=asks, answered=self.settles)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        verb = "accepts" if len(self.characters) == 1 else "accept"
        text = f"{in_a_row(map(state.label, self.characters))} {verb}."
        yield sentence(text, about=self.characters)
        exchange = state.fight.exchanges[self.exchange]
        if self.settles and exchange.offer:
            text = exchange.offer.text or f"It goes as {state.label(exchange.offer.by)} offered."
            yield sentence(text, weight="story", about=(*exchange.winners, *exchange.losers))


class Asked(InExchange):
    type: Literal["asked"] = "asked"
    character: Id
    text: Text

    def changed(self, exchange: Exchange) -> Exchange:
        return exchange._replace(asks={**exchange.asks, self.character: self.text})

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        text = f"{state.label(self.character)} asks for something else. {self.text}"
        yield sentence(text.strip(), about=(self.character,))


class Vetoed(InExchange):
    type: Literal["vetoed"] = "vetoed"
    character: Id
    harm: tuple[Id, Count]

    def changed(self, exchange: Exchange) -> Exchange:
        return exchange._replace(answered=True, harm=self.harm)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        name, (victim, harm) = state.label(self.character), self.harm
        if victim == self.character:
            text = f"{name} vetoes the outcome, and takes {harm} harm."
        else:
            text = f"{name} refuses the outcome, and deals {state.label(victim)} {harm} harm."
        yield sentence(text, weight="story", about=tuple({self.character: 0, victim: 0}))


class Negotiate(Command[State]):
    character: Name | None = None
    """By default, yours."""
    exchange: Place | None = None
    """Under the pairwise reading, which one, counting from 0, if more than one would fit."""


class MakeOffer(Negotiate):
    """Offer what happens, aloud or in writing. It replaces any offer that stands."""

    type: Literal["make_offer"] = "make_offer"
    text: Text = ""
    grants: Several[NewGrant] = ()
    proposal: Id | None = None
    """In a brainstorm, the proposal to put forward instead of `text` and `grants`."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        place, [by, *_] = _speakers(
            state, context, self.character, self.exchange, offerers, "offer"
        )
        exchange = state.fight.exchanges[place]
        offer = Offer(context.new_id(), by, self.text, _grants(state, exchange, by, self.grants))
        if self.proposal:
            chosen = next((each for each in exchange.proposals if each.id == self.proposal), None)
            if chosen is None:
                raise Refusal("no_such_proposal", "Nobody has proposed that.", "proposal")
            offer = chosen._replace(id=offer.id, by=by)
        yield Offered(seat=state.fight.fighters[by].player, exchange=place, offer=offer)


class Propose(Command[State]):
    """In a brainstorm, post an idea for the losers to put forward. Anyone may."""

    type: Literal["propose"] = "propose"
    text: Text = ""
    grants: Several[NewGrant] = ()
    exchange: Place = 0
    """Under the pairwise reading, which one, counting from 0."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        conflict = _negotiating(state)
        if conflict.settings.negotiation != "brainstorm":
            raise Refusal("variant_off", "Proposals belong to the brainstorm variant.")
        if self.exchange >= len(conflict.exchanges) or conflict.exchanges[self.exchange].answered:
            raise Refusal("not_negotiating", "That exchange is not open.", "exchange")
        if not self.text and not self.grants:
            raise Refusal("bad_field", "Write the idea down, or just say it aloud.", "text")
        grants = _grants(state, conflict.exchanges[self.exchange], "", self.grants)
        proposal = Offer(context.new_id(), context.actor, self.text, grants)
        yield Proposed(exchange=self.exchange, proposal=proposal)


class Answer(Negotiate):
    offer: Id | None = None
    """The offer that you saw. If it has been revised since, nothing happens."""

    def answering(self, state: State, context: Context) -> tuple[int, Offer, list[str]]:
        place = self.exchange
        if self.offer:
            offers = [each.offer and each.offer.id for each in _negotiating(state).exchanges]
            if self.offer not in offers:
                raise Refusal("offer_changed", "That offer no longer stands. Look again first.")
            place = offers.index(self.offer)
        place, characters = _speakers(state, context, self.character, place, answerers, "answer")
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
        exchange = conflict.exchanges[place]
        settles = losers_propose(conflict) or characters == answerers(conflict, exchange)
        seat = conflict.fighters[characters[0]].player
        accepted = Accepted(
            seat=seat, exchange=place, characters=tuple(characters), settles=settles
        )
        state = yield from happen(state, accepted)
        if settles and conflict.phase == "running" and exchange.winners:
            trailing = (loser for loser in exchange.losers if not conflict.fighters[loser].stake)
            state = yield from list_losers(state, context, trailing)
        yield from _close_if_answered(state, context)


class AskForOther(Answer):
    """Ask for a different outcome, at no cost. The offer stands until it is revised."""

    type: Literal["ask_for_other"] = "ask_for_other"
    text: Text = ""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        place, _, [character, *_] = self.answering(state, context)
        seat = state.fight.fighters[character].player
        yield Asked(seat=seat, exchange=place, character=character, text=self.text)


class Veto(Answer):
    """Refuse the standing offer. The loser takes the winner's successes as harm."""

    type: Literal["veto"] = "veto"

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        conflict = _negotiating(state)
        if conflict.phase == "running":
            raise Refusal("still_running", "The dice are still running. Add more, or pass.")
        place, offer, [character, *others] = self.answering(state, context)
        if others:
            raise Refusal("which_character", "Say which of your characters vetoes.", "character")
        harm = veto_harm(conflict, conflict.exchanges[place], offer, character)
        seat = conflict.fighters[character].player
        vetoed = Vetoed(seat=seat, exchange=place, character=character, harm=harm)
        state = yield from happen(state, vetoed)
        yield from _close_if_answered(state, context)
