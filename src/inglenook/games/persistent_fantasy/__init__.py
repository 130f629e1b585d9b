"""Persistent Fantasy."""

from typing import TYPE_CHECKING

from inglenook.core.lazy import lazy_exports

if TYPE_CHECKING:
    from inglenook.games.persistent_fantasy.odds import Odds, conflict_odds, pairwise_odds

__all__ = ["Odds", "conflict_odds", "pairwise_odds"]
__getattr__ = lazy_exports(__name__, "odds")
