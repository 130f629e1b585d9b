"""The ways of settling what happens. The commands, the moves and the screens ask nothing else."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

from inglenook.core.context import Context, Players
from inglenook.core.dice import real_faces
from inglenook.core.events import Event, Line
from inglenook.core.fields import Id
from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row
from inglenook.games.persistent_fantasy.rules.conflict.closing import resolve
from inglenook.games.persistent_fantasy.rules.house_rules import Negotiation
from inglenook.games.persistent_fantasy.rules.state import (
    Conflict,
    Exchange,
    Hand,
    Harm,
    Offer,
    State,
    Throw,
)
from inglenook.games.persistent_fantasy.rules.telling import sentence, tell_hand
from inglenook.games.persistent_fantasy.rules.upgrades import Upgraded

Events = Iterable[Event[State]]


class WinnerOffers:
    """The designer's way: a winner says what happens, and each loser accepts or takes harm."""

    keeps_dice_live = False
    """After the roll, pools may still grow, and each new die falls at once."""
    takes_ideas = False
    """Anyone may post an idea for the offerers to put forward."""
    losers_propose = False
    """The winners answer, and one's acceptance is enough."""
    veto_label = "Veto: take {harm} harm"

    def after_roll(self, state: State, context: Context, throw: Throw) -> Events:
        return resolve(state, context, throw)

    def after_adding(
        self, state: State, context: Context, character: str, count: int, faces: Sequence[int]
    ) -> Events:
        """What follows when a pool grows by `count` dice. `faces` are those of real ones."""
        if faces:
            raise Refusal("not_rolling", "Real dice are typed in at the roll.", "faces")
        return ()

    def offerers(self, conflict: Conflict, exchange: Exchange) -> list[str]:
        return list(exchange.winners)

    def asked(self, conflict: Conflict, exchange: Exchange, offer: Offer) -> list[str]:
        """Those who are to answer this offer."""
        return list(exchange.losers)

    def veto_harm(self, conflict: Conflict, exchange: Exchange, offer: Offer, by: str) -> Harm:
        """What a veto would cost. There is none while dice are live."""
        return Harm(by, conflict.settings.harm_for(exchange.winners[offer.by]))

    def listed_on_agreement(self, conflict: Conflict, exchange: Exchange) -> Sequence[str]:
        """Those who lose only now that an offer is accepted."""
        return ()


class LoserProposes(WinnerOffers):
    """A loser says what happens, and a winner accepts or deals harm."""

    losers_propose = True
    veto_label = "Refuse: deal {harm} harm"

    def offerers(self, conflict: Conflict, exchange: Exchange) -> list[str]:
        return list(exchange.losers)

    def asked(self, conflict: Conflict, exchange: Exchange, offer: Offer) -> list[str]:
        return list(exchange.winners)

    def veto_harm(self, conflict: Conflict, exchange: Exchange, offer: Offer, by: str) -> Harm:
        return Harm(offer.by, conflict.settings.harm_for(exchange.winners[by]))


class Brainstorm(LoserProposes):
    """The same, from everyone's ideas."""

    takes_ideas = True


class LeadTaken(Upgraded):
    """Under running offers: how the dice stand now. Any offer and all passes lapse."""

    type: Literal["lead_taken"] = "lead_taken"
    standing: Exchange

    def evolve(self, state: State) -> State:
        return state.with_conflict(state.fight._replace(exchanges=(self.standing,), ready=()))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        leaders = in_a_row(map(state.label, self.standing.winners))
        yield sentence(f"The lead is with {leaders}." if leaders else "The dice stand tied.")


class DiceAdded(Event[State]):
    type: Literal["dice_added"] = "dice_added"
    rolls = True
    character: Id
    hand: Hand
    real: bool

    def joined(self, throw: Throw) -> Throw:
        """A hand is marked as real only while every die in it is."""
        hand = tuple(sorted(throw.hands[self.character] + self.hand, reverse=True))
        real = tuple(each for each in throw.real if each != self.character)
        if self.real and (self.character in throw.real or not throw.hands[self.character]):
            real += (self.character,)
        return throw._replace(hands={**throw.hands, self.character: hand}, real=real)

    def evolve(self, state: State) -> State:
        throw = state.fight.throw
        return state.with_conflict(state.fight._replace(throw=throw and self.joined(throw)))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        text = tell_hand(state.label(self.character), self.hand, self.real)
        yield sentence(text, about=(self.character,))


def _lead_taken(conflict: Conflict, throw: Throw) -> LeadTaken:
    verdicts = conflict.settings.reading.verdicts(throw.hands, throw.opposed)
    return LeadTaken(standing=Exchange(*verdicts[0]) if verdicts else Exchange({}, (*throw.hands,)))


class RunningOffers(WinnerOffers):
    """Anyone may offer while dice are still being added. If all pass instead, a winner offers."""

    keeps_dice_live = True

    def after_roll(self, state: State, context: Context, throw: Throw) -> Events:
        yield _lead_taken(state.fight, throw)

    def after_adding(
        self, state: State, context: Context, character: str, count: int, faces: Sequence[int]
    ) -> Events:
        conflict, sides = state.fight, state.fight.settings.sides
        if not conflict.dice_are_live:
            yield from super().after_adding(state, context, character, count, faces)
        elif count and conflict.throw:
            hand = real_faces(faces, count, sides) if faces else context.dice.roll(count, sides)
            added = DiceAdded(character=character, hand=hand, real=bool(faces))
            yield added
            yield _lead_taken(conflict, added.joined(conflict.throw))

    def offerers(self, conflict: Conflict, exchange: Exchange) -> list[str]:
        ahead, behind = list(exchange.winners), list(exchange.losers)
        who = {"anyone": ahead + behind, "leader": ahead, "trailing": behind}
        return who[conflict.settings.running_offerer] if conflict.dice_are_live else ahead

    def asked(self, conflict: Conflict, exchange: Exchange, offer: Offer) -> list[str]:
        others = [character for character in conflict.fighters if character != offer.by]
        return others if conflict.dice_are_live else list(exchange.losers)

    def listed_on_agreement(self, conflict: Conflict, exchange: Exchange) -> Sequence[str]:
        return exchange.losers if conflict.dice_are_live and exchange.winners else ()


NEGOTIATIONS: Mapping[Negotiation, WinnerOffers] = {
    "winner_offers": WinnerOffers(),
    "loser_proposes": LoserProposes(),
    "brainstorm": Brainstorm(),
    "running_offers": RunningOffers(),
}


def negotiation_of(conflict: Conflict) -> WinnerOffers:
    return NEGOTIATIONS[conflict.settings.negotiation]
