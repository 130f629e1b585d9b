"""What every layer stands on: dice, ids, refusals, limits and the shape of a game."""
