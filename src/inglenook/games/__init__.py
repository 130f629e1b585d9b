"""The rules of each game, and their odds. Pure."""
