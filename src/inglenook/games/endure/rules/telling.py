"""The names by which game.py still knows what has moved to recap.py."""

from inglenook.games.endure.rules.recap import (
    EndureTeller as upgrade_lines,
    part_of,
)

__all__ = ["part_of", "upgrade_lines"]
