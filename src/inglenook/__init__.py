"""A live table, exact odds and a rules library for Persistent Fantasy and Endure."""

from inglenook.campaign.sessions import MarkAway as MarkAway, MarkPresent as MarkPresent
from inglenook.campaign.story.posts import Post as Post, Say as Say
from inglenook.campaign.world.drawing import Draw as Draw
from inglenook.core.refusal import Refusal as Refusal
from inglenook.core.version import __version__ as __version__
from inglenook.lab.tuning import tune as tune
from inglenook.table.library import Campaign as Campaign
