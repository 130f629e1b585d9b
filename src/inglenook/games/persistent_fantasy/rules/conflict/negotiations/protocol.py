"""What a way of negotiating says. The commands, the moves and the screens ask nothing else."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from inglenook.core.context import Context
from inglenook.core.events import Event
from inglenook.games.persistent_fantasy.rules.state import (
    Conflict,
    Exchange,
    Harm,
    Offer,
    State,
    Throw,
)

Events = Iterable[Event[State]]


class WayOfNegotiating(Protocol):
    keeps_dice_live: bool
    """After the roll, pools may still grow, and each new die falls at once."""
    takes_ideas: bool
    """Anyone may post an idea for the offerers to put forward."""
    losers_propose: bool
    """The winners answer, and one's acceptance is enough."""
    veto_label: str
    """With a place for `{harm}`."""

    def after_roll(self, state: State, context: Context, throw: Throw) -> Events: ...

    def after_adding(
        self, state: State, context: Context, character: str, count: int, faces: Sequence[int]
    ) -> Events:
        """What follows when a pool grows by `count` dice. `faces` are those of real ones."""

    def offerers(self, conflict: Conflict, exchange: Exchange) -> list[str]: ...

    def asked(self, conflict: Conflict, exchange: Exchange, offer: Offer) -> list[str]:
        """Those who are to answer this offer."""

    def veto_harm(self, conflict: Conflict, exchange: Exchange, offer: Offer, by: str) -> Harm:
        """What a veto would cost. There is none while dice are live."""

    def listed_on_agreement(self, conflict: Conflict, exchange: Exchange) -> Sequence[str]:
        """Those who lose only now that an offer is accepted."""
