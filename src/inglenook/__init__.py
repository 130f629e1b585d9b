"""A live table, exact odds and a rules library for Persistent Fantasy and Endure."""

from typing import TYPE_CHECKING

from inglenook.core.lazy import lazy_exports

if TYPE_CHECKING:
    from inglenook.campaign.sessions import MarkAway, MarkPresent
    from inglenook.campaign.story.posts import Post, Say
    from inglenook.campaign.world.drawing import Draw
    from inglenook.core.refusal import Refusal
    from inglenook.lab.tuning import tune
    from inglenook.table.library import Campaign

__version__ = "1.1.0"
__all__ = ["Campaign", "Draw", "MarkAway", "MarkPresent", "Post", "Refusal", "Say", "tune"]
__getattr__ = lazy_exports(
    __name__,
    "core.refusal",
    "campaign.sessions",
    "campaign.story.posts",
    "campaign.world.drawing",
    "table.library",
    "lab.tuning",
)
