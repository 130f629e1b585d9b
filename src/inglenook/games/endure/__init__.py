"""Endure: ordinary people in the wrong place at the wrong time."""

from typing import TYPE_CHECKING

from inglenook.core.lazy import lazy_exports

if TYPE_CHECKING:
    from inglenook.games.endure.odds import chance_of_success

__all__ = ["chance_of_success"]
__getattr__ = lazy_exports(__name__, "odds")
