"""The odds of a conflict: computed where that is quick enough, otherwise sampled."""

from inglenook.games.persistent_fantasy.odds.asking import Odds, conflict_odds, pairwise_odds

__all__ = ["Odds", "conflict_odds", "pairwise_odds"]
