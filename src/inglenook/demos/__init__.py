"""One sample campaign per game, made by playing real commands."""
