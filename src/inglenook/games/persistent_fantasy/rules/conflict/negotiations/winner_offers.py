"""The designer's way: a winner says what happens, and each loser accepts or takes harm."""

from collections.abc import Sequence

from inglenook.core.context import Context
from inglenook.core.refusal import Refusal
from inglenook.games.persistent_fantasy.rules.conflict.negotiations.protocol import Events
from inglenook.games.persistent_fantasy.rules.conflict.verdict import resolve
from inglenook.games.persistent_fantasy.rules.state import (
    Conflict,
    Exchange,
    Harm,
    Offer,
    State,
    Throw,
)


class WinnerOffers:
    keeps_dice_live = False
    takes_ideas = False
    losers_propose = False
    veto_label = "Veto: take {harm} harm"

    def after_roll(self, state: State, context: Context, throw: Throw) -> Events:
        return resolve(state, context, throw)

    def after_adding(
        self, state: State, context: Context, character: str, count: int, faces: Sequence[int]
    ) -> Events:
        if faces:
            raise Refusal("not_rolling", "Real dice are typed in at the roll.", "faces")
        return ()

    def offerers(self, conflict: Conflict, exchange: Exchange) -> list[str]:
        return list(exchange.winners)

    def asked(self, conflict: Conflict, exchange: Exchange, offer: Offer) -> list[str]:
        return list(exchange.losers)

    def veto_harm(self, conflict: Conflict, exchange: Exchange, offer: Offer, by: str) -> Harm:
        return Harm(by, conflict.settings.harm_for(exchange.winners[offer.by]))

    def listed_on_agreement(self, conflict: Conflict, exchange: Exchange) -> Sequence[str]:
        return ()
