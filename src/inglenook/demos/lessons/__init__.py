"""The opening of each game's guided lesson. Its `coach` panel takes it from there."""
