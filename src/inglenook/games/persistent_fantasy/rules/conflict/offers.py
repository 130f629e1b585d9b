"""Offering an outcome: who offers and who answers, and the traits that it grants."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Model, Name, Several, Text
from inglenook.core.forms import asks
from inglenook.core.refusal import Forbidden, Refusal
from inglenook.core.words import in_a_row, possessive
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.rules.characters.traits import must_have_room, trait_named
from inglenook.games.persistent_fantasy.rules.conflict.negotiations import negotiation_of
from inglenook.games.persistent_fantasy.rules.finding import find_fighter, find_kind, open_conflict
from inglenook.games.persistent_fantasy.rules.state import (
    Conflict,
    Exchange,
    Grant,
    Offer,
    State,
    ValueOrGone,
)
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.upgrades import Upgraded

Place = Annotated[int, Field(ge=0, lt=limits.CHARACTERS_IN_CONFLICT)]
Role = Callable[[Conflict, Exchange], list[str]]


def offerers(conflict: Conflict, exchange: Exchange) -> list[str]:
    return negotiation_of(conflict).offerers(conflict, exchange)


def answerers(conflict: Conflict, exchange: Exchange) -> list[str]:
    """Those who have not accepted the standing offer."""
    if exchange.offer is None or exchange.answered:
        return []
    asked = negotiation_of(conflict).asked(conflict, exchange, exchange.offer)
    return [character for character in asked if character not in exchange.accepted]


def yet_to_answer(conflict: Conflict, exchange: Exchange) -> list[str]:
    """Nor have they asked for something else."""
    return [each for each in answerers(conflict, exchange) if each not in exchange.asks]


def negotiating(state: State) -> Conflict:
    conflict = open_conflict(state)
    if conflict.phase in ("pools", "fates"):
        raise Refusal("not_negotiating", "There is no outcome to settle just now.")
    return conflict


class InExchange(Event[State]):
    exchange: Place

    def changed(self, exchange: Exchange) -> Exchange:
        raise NotImplementedError

    def evolve(self, state: State) -> State:
        conflict, place = state.fight, self.exchange
        exchanges = list(conflict.exchanges)
        exchanges[place] = self.changed(exchanges[place])
        return state.with_conflict(conflict._replace(exchanges=tuple(exchanges)))


class Negotiate(Command[State]):
    character: Name | None = None
    """By default, yours."""
    exchange: Place | None = None
    """Under the pairwise reading, which one, counting from 0, if more than one would fit."""

    def speakers(
        self, state: State, context: Context, place: int | None, role: Role, deed: str
    ) -> tuple[int, list[str]]:
        """The exchange meant, and who speaks in it: `character`, or else the actor's."""
        conflict = negotiating(state)
        if self.character:
            character, fighter = find_fighter(state, self.character)
            context.act_for(fighter.player)
            mine = [character.id]
        else:
            mine = [c for c, each in conflict.fighters.items() if each.player == context.actor]
        able, found = [], []
        for number, exchange in enumerate(conflict.exchanges):
            if place in (None, number) and not exchange.answered:
                able += (speakers := role(conflict, exchange))
                if ours := [c for c in speakers if c in mine]:
                    found.append((number, ours))
        if len(found) > 1:
            raise Refusal("which_exchange", "That fits several exchanges. Say which.", "exchange")
        if found:
            return found[0]
        if not able:
            raise Refusal("no_offer", f"There is nothing to {deed} just now.")
        names = in_a_row(dict.fromkeys(map(state.label, able)), "or")
        raise Forbidden("not_your_turn", f"It is for {names} to {deed}.")


def describe_grants(state: State, offer: Offer, agreed: bool = False) -> str:
    """Until they are agreed, they are told against the sheets as they now stand."""
    grants = (each if agreed else _against_sheet(state, each) for each in offer.grants)
    return in_a_row(_describe(state.label(each.character), each) for each in grants)


def _describe(bearer: str, grant: Grant) -> str:
    name, value, was = grant.name, grant.value, grant.was
    if not value:
        return f"no more {name} for {bearer}"
    if not was:
        return f"{name} {value} for {bearer}"
    change = f"{'rises' if value > was else 'falls'} from {was} to" if value != was else "stays at"
    return f"{possessive(bearer)} {name} {change} {value}"


def _against_sheet(state: State, grant: Grant) -> Grant:
    old = trait_named(state.characters[grant.character], grant.name)
    return grant._replace(name=old.name, was=old.value) if old else grant._replace(was=0)


def offer_in_words(state: State, offer: Offer) -> str:
    grants = f"({describe_grants(state, offer)})" if offer.grants else ""
    return f"{offer.text} {grants}".strip()


class NewGrant(Model):
    """A trait to give or, if the character has one of that name, to change. 0 removes it."""

    character: Annotated[Name, asks("For")]
    name: Annotated[Name, asks("Trait", example="Owes a life-debt")]
    value: ValueOrGone | None = None
    """By default, the winner's successes."""
    kind: Name | None = None


def _grants(
    state: State, exchange: Exchange, by: str, wanted: Sequence[NewGrant]
) -> tuple[Grant, ...]:
    if not wanted:
        return ()
    grants = []
    for grant in wanted:
        character, _ = find_fighter(state, grant.character)
        if character.id not in (*exchange.winners, *exchange.losers):
            two = in_a_row(map(state.label, (*exchange.winners, *exchange.losers)))
            raise Refusal("outside_exchange", f"This offer can change only {two}.", "grants")
        value = suggested_value(exchange, by) if grant.value is None else grant.value
        kind = grant.kind and find_kind(state, grant.kind)
        grants.append(_against_sheet(state, Grant(character.id, grant.name, value, kind)))
    for id, count in Counter(g.character for g in grants if g.value and not g.was).items():
        must_have_room(state.characters[id], count, "grants")
    return tuple(grants)


def suggested_value(exchange: Exchange, by: str) -> int:
    successes = exchange.winners.get(by) or max(exchange.winners.values(), default=1)
    return min(successes, limits.TRAIT_VALUE)


class Offered(InExchange, Upgraded):
    type: Literal["offered"] = "offered"
    offer: Offer

    @property
    def made(self) -> str:
        return self.offer.id

    def changed(self, exchange: Exchange) -> Exchange:
        return exchange._replace(offer=self.offer, accepted=(), asks={})

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        words = offer_in_words(state, self.offer)
        text = f"{state.label(self.offer.by)} offered" + (
            f": {words}" if words else " an outcome aloud."
        )
        yield sentence(text, about=(self.offer.by,))


class Proposed(InExchange, Upgraded):
    type: Literal["proposed"] = "proposed"
    proposal: Offer

    @property
    def made(self) -> str:
        return self.proposal.id

    def changed(self, exchange: Exchange) -> Exchange:
        return exchange._replace(proposals=(*exchange.proposals, self.proposal))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        yield sentence(
            f"{players[self.proposal.by].name} suggests: {offer_in_words(state, self.proposal)}"
        )


class MakeOffer(Negotiate):
    """Offer what happens, aloud or in writing. It replaces any offer that stands."""

    type: Literal["make_offer"] = "make_offer"
    text: Annotated[Text, asks("What happens? Say it aloud, or write it", kind="paragraph")] = ""
    grants: Several[NewGrant] = ()
    proposal: Id | None = None
    """In a brainstorm, the proposal to put forward instead of `text` and `grants`."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        place, [by, *_] = self.speakers(state, context, self.exchange, offerers, "offer")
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
    text: Annotated[Text, asks("What might happen?", kind="paragraph", example="They flee.")] = ""
    grants: Several[NewGrant] = ()
    exchange: Place = 0
    """Under the pairwise reading, which one, counting from 0."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        conflict = negotiating(state)
        if not negotiation_of(conflict).takes_ideas:
            raise Refusal("variant_off", "Proposals belong to the brainstorm variant.")
        if self.exchange >= len(conflict.exchanges) or conflict.exchanges[self.exchange].answered:
            raise Refusal("not_negotiating", "That exchange is not open.", "exchange")
        if not self.text and not self.grants:
            raise Refusal("bad_field", "Write the idea down, or just say it aloud.", "text")
        grants = _grants(state, conflict.exchanges[self.exchange], "", self.grants)
        proposal = Offer(context.new_id(), context.actor, self.text, grants)
        yield Proposed(exchange=self.exchange, proposal=proposal)
