"""Bots and experiments that play through the real rules."""
