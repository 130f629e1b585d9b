"""The campaigns that this process has open."""

from collections.abc import Iterable
from contextlib import suppress

from inglenook.campaign.journal import Entry
from inglenook.campaign.state import CampaignState
from inglenook.core.refusal import Missing
from inglenook.store.campaigns import Store
from inglenook.table.table import Chance, Table


class Tables:
    def __init__(self, store: Store, chance: Chance | None = None) -> None:
        self.store = store
        self.chance = chance or Chance()
        self._open: dict[str, Table] = {}

    def open(self, campaign: str) -> Table:
        """The campaign's table, up to date."""
        table = self._open.get(campaign)
        if table is None:
            return self._open.setdefault(campaign, Table(self.store, campaign, self.chance))
        table.refresh()
        return table

    def create(self, state: CampaignState, entries: Iterable[Entry] = ()) -> Table:
        """A new campaign with these records and this log. It overwrites nothing."""
        campaign = self.chance.new_id()
        self.store.create(campaign, state, entries)
        return self.open(campaign)

    def delete(self, campaign: str) -> None:
        self.store.delete(campaign)
        if table := self._open.pop(campaign, None):
            with suppress(Missing):
                table.refresh()
