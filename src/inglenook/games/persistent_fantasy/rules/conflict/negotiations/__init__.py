"""The ways of settling what happens once the dice have fallen."""

from collections.abc import Mapping

from inglenook.games.persistent_fantasy.rules.conflict.negotiations.loser_proposes import (
    Brainstorm,
    LoserProposes,
)
from inglenook.games.persistent_fantasy.rules.conflict.negotiations.protocol import WayOfNegotiating
from inglenook.games.persistent_fantasy.rules.conflict.negotiations.running_offers import (
    RunningOffers,
)
from inglenook.games.persistent_fantasy.rules.conflict.negotiations.winner_offers import (
    WinnerOffers,
)
from inglenook.games.persistent_fantasy.rules.house_rules import Negotiation
from inglenook.games.persistent_fantasy.rules.state import Conflict

NEGOTIATIONS: Mapping[Negotiation, WayOfNegotiating] = {
    "winner_offers": WinnerOffers(),
    "loser_proposes": LoserProposes(),
    "brainstorm": Brainstorm(),
    "running_offers": RunningOffers(),
}


def negotiation_of(conflict: Conflict) -> WayOfNegotiating:
    return NEGOTIATIONS[conflict.settings.negotiation]
