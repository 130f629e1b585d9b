"""Campaigns in memory, for the library and the lab. For one thread at a time."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from typing import Any

from inglenook.campaign.records import PictureFile, Record, Removal
from inglenook.campaign.state import CampaignState
from inglenook.campaign.story.journal import LogEntry
from inglenook.campaign.world.pictures import Picture, no_such_picture
from inglenook.core.events import Event
from inglenook.core.game import Game
from inglenook.store.protocol import Commit, Receipt, Snapshot, Stale, Version, no_such_campaign


class MemoryLog:
    def __init__(self, entries: Iterable[LogEntry]) -> None:
        self.entries = list(entries)

    def length(self) -> int:
        return len(self.entries)

    def last(self, count: int) -> tuple[LogEntry, ...]:
        return tuple(self.entries[-count:])

    def last_actions(self, count: int) -> list[tuple[int, LogEntry]]:
        return list(islice(self._standing(range(self.length(), 0, -1)), count))

    def actions(self, places: range) -> Iterator[tuple[int, Sequence[Event[Any]]]]:
        return ((place, entry.events) for place, entry in self._standing(places))

    def last_posts(self, count: int) -> dict[int, str]:
        latest = reversed(list(islice(self._without_events(), count)))
        return {place: entry.actor for place, entry in latest if entry.is_post}

    def find_post(self, id: str) -> tuple[int, LogEntry] | None:
        return next((found for found in self._without_events() if found[1].id == id), None)

    def holds(self, text: str) -> bool:
        return any(text in line.text for entry in self.entries for line in entry.lines)

    def stretch(self, places: range) -> list[tuple[int, LogEntry]]:
        return list(zip(places, self.entries[places.start - 1 :], strict=False))

    def start_of(self, session: int) -> int:
        return next((at for at, entry in enumerate(self.entries, 1) if entry.session == session), 1)

    def retracted_since(self, place: int) -> bool:
        return any(entry.retracts for entry in self.entries[place:])

    def strike(self, place: int) -> None:
        self.entries[place - 1] = self.entries[place - 1]._replace(undone=True)

    def _without_events(self) -> Iterator[tuple[int, LogEntry]]:
        newest_first = zip(range(self.length(), 0, -1), reversed(self.entries), strict=True)
        return ((place, entry) for place, entry in newest_first if not entry.events)

    def _standing(self, places: range) -> Iterator[tuple[int, LogEntry]]:
        for place in places:
            entry = self.entries[place - 1]
            if entry.events and not entry.undone:
                yield place, entry


class MemoryCampaign:
    def __init__(self, game: Game[Any, Any], log: MemoryLog) -> None:
        self.game = game
        self.log = log
        self.version = Version("", 1)
        self.receipts: dict[str, list[Receipt]] = {}
        self.snapshots: dict[int, Snapshot] = {}
        self.pictures: dict[str, bytes] = {}
        self._records: dict[tuple[str, str], tuple[int, Record | Removal]] = {}

    def records(self, since: int) -> list[Record | Removal]:
        return [change for revision, change in self._records.values() if revision > since]

    def picture(self, id: str) -> bytes:
        if id not in self.pictures:
            raise no_such_picture()
        return self.pictures[id]

    def snapshot(self, before: int) -> Snapshot | None:
        places = [place for place in self.snapshots if place < before]
        return self.snapshots[max(places)] if places else None

    def save_records(self, changes: Iterable[Record | Removal]) -> None:
        for change in changes:
            key = change.type, change.id
            # A record that comes back after removal goes to the end.
            if key in self._records and isinstance(self._records[key][1], Removal):
                del self._records[key]
            self._records[key] = self.version.revision, change
            if Picture.is_removed_by(change):
                del self.pictures[change.id]


class MemoryStore:
    def __init__(self) -> None:
        self.campaigns: dict[str, MemoryCampaign] = {}

    def create(
        self,
        campaign: str,
        state: CampaignState,
        entries: Iterable[LogEntry],
        pictures: Iterable[PictureFile] = (),
    ) -> None:
        kept = self.campaigns[campaign] = MemoryCampaign(state.game, MemoryLog(entries))
        kept.save_records(state.records.all())
        kept.pictures.update(pictures)

    def reading(self, campaign: str) -> AbstractContextManager[MemoryCampaign]:
        if campaign not in self.campaigns:
            raise no_such_campaign()
        return nullcontext(self.campaigns[campaign])

    def receipts(self, campaign: str, commands: Collection[str]) -> list[Receipt]:
        kept = self.campaigns[campaign].receipts
        return [receipt for command in commands for receipt in kept.get(command, ())]

    def session_ends(self, campaign: str, sessions: range) -> dict[int, int]:
        entries = enumerate(self.campaigns[campaign].log.entries, 1)
        return dict(sorted((each.session, at) for at, each in entries if each.session in sessions))

    def commit(self, campaign: str, commit: Commit) -> None:
        kept = self.campaigns[campaign]
        if kept.version != commit.decided_on:
            raise Stale
        kept.version = kept.version.next()
        kept.receipts.setdefault(commit.receipt.command, []).append(commit.receipt)
        kept.save_records(commit.records)
        kept.pictures.update(commit.pictures)
        if commit.strikes:
            kept.log.strike(commit.strikes)
            kept.snapshots = {at: s for at, s in kept.snapshots.items() if at < commit.strikes}
        if commit.rewrites:
            place, entry = commit.rewrites
            kept.log.entries[place - 1] = entry
        if commit.entry:
            kept.log.entries.append(commit.entry)
        if commit.snapshot:
            kept.snapshots[commit.snapshot.place] = commit.snapshot

    def keep_snapshot(self, campaign: str, version: Version, snapshot: Snapshot) -> None:
        kept = self.campaigns[campaign]
        if kept.version == version:
            kept.snapshots[snapshot.place] = snapshot
