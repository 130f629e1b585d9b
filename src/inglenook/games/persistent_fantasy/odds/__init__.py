"""The odds of a conflict: computed where that is quick enough, otherwise sampled."""
