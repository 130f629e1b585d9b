"""Each game's demo: a module named by the game's id, with a function `play`."""

from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec

from inglenook.campaign.in_memory import contents
from inglenook.campaign.journal import Entry
from inglenook.campaign.state import CampaignState
from inglenook.games.catalogue import all_games


def played_demos() -> Iterator[tuple[CampaignState, list[Entry]]]:
    for game in all_games():
        if find_spec(f"{__package__}.{game}"):
            yield contents(import_module(f"{__package__}.{game}").play())
