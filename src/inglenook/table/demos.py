"""The installed games' sample campaigns."""

from collections.abc import Iterator

from inglenook.campaign.state import CampaignState
from inglenook.campaign.story.journal import LogEntry
from inglenook.plugins import all_games, all_plugins, reporting
from inglenook.table.library import contents


def played_demos() -> Iterator[tuple[CampaignState, list[LogEntry]]]:
    for id in all_games():
        if demo := all_plugins()[id].demo:
            with reporting(id, "demo"):
                yield contents(demo())
