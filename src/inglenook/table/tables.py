"""The campaigns that this process has open."""

import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from weakref import WeakValueDictionary

from inglenook.campaign.practice import PRACTICE
from inglenook.campaign.records import PictureFile
from inglenook.campaign.state import CampaignState
from inglenook.campaign.story.journal import LogEntry
from inglenook.core import limits
from inglenook.core.refusal import Missing
from inglenook.store.campaigns import Store
from inglenook.store.quota import STRANGERS
from inglenook.table.chronicles import last_heard
from inglenook.table.table import DiceAndClock, Table


class Tables:
    """A table stays in memory while a socket or a request holds it, and for a while after."""

    def __init__(self, store: Store, chance: DiceAndClock | None = None) -> None:
        self.store = store
        self.chance = chance or DiceAndClock()
        self._lock = threading.Lock()
        self._open: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._last_used: dict[Table, float] = {}

    def open(self, campaign: str) -> Table:
        """The campaign's table, up to date."""
        if table := self._open.get(campaign):
            table.refresh()
        else:
            table = Table(self.store, campaign, self.chance, last_heard)
        with self._lock:
            table = self._open.setdefault(campaign, table)
            self._last_used[table] = time.monotonic()
        return table

    def held(self, campaign: str) -> Table | None:
        """The table as this process last saw it, if it is in memory. Never waits."""
        with self._lock:
            if table := self._open.get(campaign):
                self._last_used[table] = time.monotonic()
        return table

    def in_memory(self) -> dict[str, Table]:
        with self._lock:
            return dict(self._open)

    def release_idle(self, seconds: float) -> None:
        since = time.monotonic() - seconds
        with self._lock:
            self._last_used = {table: at for table, at in self._last_used.items() if at > since}

    def create(
        self,
        state: CampaignState,
        entries: Iterable[LogEntry] = (),
        pictures: Iterable[PictureFile] = (),
        *,
        stranger: bool = False,
        id: str = "",
    ) -> Table:
        """A new campaign with these records, this log and these pictures. It overwrites nothing.

        A stranger's is held to a quota.
        """
        campaign = (STRANGERS if stranger else "") + (id or self.chance.new_id())
        self.store.create(campaign, state, entries, pictures)
        return self.open(campaign)

    def create_practice(self, state: CampaignState, entries: Iterable[LogEntry]) -> Table:
        """The practice tables that have stood idle longest make way for it."""
        for idle in self.store.listings(practice=True)[limits.PRACTICE_TABLES - 1 :]:
            self.delete(idle.id)
        campaign = PRACTICE + self.chance.new_id()
        self.store.create(campaign, state, entries)
        return self.open(campaign)

    def delete(self, campaign: str) -> None:
        self.store.delete(campaign)
        if table := self._open.get(campaign):
            with suppress(Missing):
                table.refresh()
