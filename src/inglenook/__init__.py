"""A live table, exact odds and a rules library for Persistent Fantasy and Endure."""

from typing import TYPE_CHECKING

from inglenook.core.lazy import lazy_exports

if TYPE_CHECKING:
    from inglenook.campaign.in_memory import Campaign
    from inglenook.core.dice import Dice
    from inglenook.core.refusal import Refusal

__version__ = "1.0.0"
__all__ = ["Campaign", "Dice", "Refusal"]
__getattr__ = lazy_exports(__name__, "campaign.in_memory", "core.dice", "core.refusal")
