"""Campaigns in a database: the `CampaignStore` in SQL, with listings and sessions."""

import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Any, TypeVar

import sqlalchemy as sa

from inglenook.campaign.practice import DEMO, PRACTICE
from inglenook.campaign.records import CampaignInfo, PictureFile, Record, Removal
from inglenook.campaign.seats.devices import FormerOwner
from inglenook.campaign.state import CampaignState
from inglenook.campaign.story.journal import LogEntry
from inglenook.campaign.world.pictures import no_such_picture
from inglenook.core.game import Game
from inglenook.core.refusal import Refusal, Unavailable
from inglenook.core.words import in_a_row
from inglenook.plugins import game_of_campaign
from inglenook.store import snapshots
from inglenook.store.formats import read_record
from inglenook.store.keys import revoke
from inglenook.store.log import Log, append, rewrite, strike
from inglenook.store.opening import IfOlder, open_database
from inglenook.store.outbox import Outbox, save_messages
from inglenook.store.protocol import Commit, Receipt, Snapshot, Stale, Version, no_such_campaign
from inglenook.store.quota import must_have_room_for, within_quota
from inglenook.store.records import save_pictures, save_records
from inglenook.store.schema import LISTED, campaigns, log, new_edition, pictures, receipts, records
from inglenook.store.wakeups import Wakeups

T = TypeVar("T")

_BATCH = 200
_CAMPAIGN = sa.select(campaigns).where(campaigns.c.id == sa.bindparam("campaign"), LISTED)
_VERSIONS = sa.select(campaigns).where(campaigns.c.id.in_(sa.bindparam("among", expanding=True)))
_ADVANCE = (
    campaigns.update()
    .where(campaigns.c.id == sa.bindparam("campaign"))
    .where(
        campaigns.c.edition == sa.bindparam("held"), campaigns.c.revision == sa.bindparam("seen")
    )
    .values(revision=campaigns.c.revision + sa.bindparam("by"))
)
_RECEIPTS = sa.select(*receipts.c[Receipt._fields]).where(
    receipts.c.campaign == sa.bindparam("campaign"),
    receipts.c.command.in_(sa.bindparam("commands", expanding=True)),
)
_ADD_RECEIPT = receipts.insert()


@dataclass(frozen=True)
class Listing:
    id: str
    name: str
    game: str
    sessions: int
    last_played: datetime | None

    @property
    def demo(self) -> bool:
        return self.id.startswith(DEMO)


class StoredCampaign:
    """A `CampaignReader` inside one transaction."""

    def __init__(self, connection: sa.Connection, campaign: str) -> None:
        row = connection.execute(_CAMPAIGN, {"campaign": campaign}).first()
        if row is None:
            raise no_such_campaign()
        self._connection = connection
        self._campaign = campaign
        self.game_id: str = row.game
        self.version = Version(row.edition, row.revision)

    @property
    def game(self) -> Game[Any, Any]:
        return game_of_campaign(self.game_id)

    @property
    def log(self) -> Log:
        return Log(self._connection, self._campaign, self.game)

    def log_as_stored(self) -> Iterator[dict[str, Any]]:
        """Each entry as plain data in its own version, which needs no game to read."""
        query = sa.select(log).filter_by(campaign=self._campaign).order_by(log.c.sequence)
        for row in self._connection.execute(query).mappings():
            yield {
                **{name: row[name] for name in ("id", "at", "actor", "session", "retracts")},
                **{name: json.loads(row[name]) for name in ("lines", "events")},
                "undone": row["stands"] is False,
            }

    def records(self, since: int) -> Iterator[Record | Removal]:
        changed = sa.select(records).filter_by(campaign=self._campaign).order_by(records.c.added)
        for row in self._connection.execute(changed.where(records.c.revision > since)):
            yield read_record(row.type, row.body) if row.body else Removal(row.type, row.id)

    def picture(self, id: str) -> bytes:
        query = sa.select(pictures.c.data).filter_by(campaign=self._campaign, id=id)
        if (data := self._connection.scalar(query)) is None:
            raise no_such_picture()
        return bytes(data)

    def snapshot(self, before: int) -> Snapshot | None:
        return snapshots.newest(self._connection, self._campaign, self.game, before)

    def keep(self, snapshot: Snapshot) -> None:
        snapshots.keep(self._connection, self._campaign, self.game, snapshot)


class Store:
    def __init__(self, location: str, if_older: IfOlder = "refuse", *, create: bool = True) -> None:
        self.database = open_database(location, if_older, create)
        self.wakeups = Wakeups(self.database)
        self.outbox = Outbox(self.database)

    def close(self) -> None:
        self.database.close()

    def create(
        self,
        campaign: str,
        state: CampaignState,
        entries: Iterable[LogEntry],
        pictures: Iterable[PictureFile] = (),
    ) -> None:
        """In short transactions, so that tables in play get their turn to write.

        Nothing lists a campaign that has no cover, so the cover goes in last.
        """
        with self.database.writing() as connection:
            must_have_room_for(connection, campaign)
            if connection.execute(_VERSIONS, {"among": [campaign]}).first():
                raise Unavailable("being_made", "That is still being made. Try again in a minute.")
            new = campaigns.insert().values(id=campaign, game=state.game.id, revision=1)
            connection.execute(new.values(edition=new_edition()))
        try:
            for number, stretch in enumerate(_batches(entries)):
                with self.database.writing() as connection, within_quota(connection, campaign):
                    append(connection, campaign, stretch, first=number * _BATCH + 1)
            for picture in pictures:
                with self.database.writing() as connection, within_quota(connection, campaign):
                    save_pictures(connection, campaign, [picture])
            cover_last = sorted(state.records.all(), key=lambda r: isinstance(r, CampaignInfo))
            for batch in _batches(cover_last):
                with self.database.writing() as connection, within_quota(connection, campaign):
                    save_records(connection, campaign, batch, revision=1)
        except BaseException:
            with suppress(Unavailable):
                self.delete(campaign)
            raise

    def delete(self, campaign: str) -> None:
        with self.database.writing() as connection:
            connection.execute(campaigns.delete().filter_by(id=campaign))
            self.wakeups.send(connection, campaign)

    def id_of(self, asked: str) -> str:
        """Of the campaign with this id or name."""
        listings = self.listings()
        found = [listing for listing in listings if listing.id == asked]
        found = found or [each for each in listings if each.name.casefold() == asked.casefold()]
        if len(found) != 1:
            fault = "Several campaigns are" if found else "No campaign is"
            choices = in_a_row((f"{each.name} ({each.id})" for each in found or listings), "or")
            advice = f" Choose {choices}." if choices else ""
            raise Refusal("no_such_campaign", f"{fault} called {asked!r}.{advice}")
        return found[0].id

    def versions(self, among: list[str]) -> dict[str, Version]:
        with self.database.one_statement() as connection:
            rows = connection.execute(_VERSIONS, {"among": among})
            return {row.id: Version(row.edition, row.revision) for row in rows}

    def listings(
        self, among: Collection[str] | None = None, *, practice: bool = False
    ) -> list[Listing]:
        """Every campaign or practice table, or those among some ids, the latest played first."""
        last = sa.select(log).where(log.c.campaign == campaigns.c.id)
        last = last.order_by(log.c.sequence.desc()).limit(1)
        session, at = (last.with_only_columns(c).scalar_subquery() for c in log.c["session", "at"])
        query = sa.select(campaigns.c.id, campaigns.c.game, records.c.body, session, at)
        query = query.join_from(campaigns, records).where(records.c.type == "cover")
        query = query.where(campaigns.c.id.startswith(PRACTICE) == practice)
        if among is not None:
            query = query.where(campaigns.c.id.in_(among))
        with self.database.one_statement() as connection:
            rows = connection.execute(query.order_by(at.desc().nulls_first())).all()
        return [
            Listing(id, json.loads(info)["name"], game, n or 0, on and datetime.fromisoformat(on))
            for id, game, info, n, on in rows
        ]

    @contextmanager
    def reading(self, campaign: str) -> Iterator[StoredCampaign]:
        with self.database.reading() as connection:
            yield StoredCampaign(connection, campaign)

    def receipts(self, campaign: str, commands: Collection[str]) -> list[Receipt]:
        with self.database.one_statement() as connection:
            rows = connection.execute(_RECEIPTS, {"campaign": campaign, "commands": [*commands]})
            return [Receipt(*row) for row in rows]

    def commit(self, campaign: str, commit: Commit) -> None:
        with self.database.writing() as connection, within_quota(connection, campaign):
            if not _advance(connection, campaign, commit.decided_on, by=1):
                raise Stale
            connection.execute(_ADD_RECEIPT, {"campaign": campaign, **commit.receipt._asdict()})
            save_pictures(connection, campaign, commit.pictures)
            save_records(connection, campaign, commit.records, commit.decided_on.revision + 1)
            revoke(connection, (r.id for r in commit.records if isinstance(r, FormerOwner)))
            if commit.strikes:
                strike(connection, campaign, commit.strikes)
                snapshots.drop_from(connection, campaign, commit.strikes)
            if commit.rewrites:
                rewrite(connection, campaign, *commit.rewrites)
            if commit.entry:
                append(connection, campaign, [commit.entry], first=commit.place)
            if commit.snapshot:
                StoredCampaign(connection, campaign).keep(commit.snapshot)
            save_messages(connection, campaign, commit.messages, commit.decided_on.revision + 1)
            self.wakeups.send(connection, campaign)
        if commit.messages:
            self.outbox.stirred.set()
        if commit.rewrites:
            self.database.checkpoint()

    def keep_snapshot(self, campaign: str, version: Version, snapshot: Snapshot) -> None:
        with suppress(Unavailable), self.database.writing() as connection:
            if _advance(connection, campaign, version, by=0):
                StoredCampaign(connection, campaign).keep(snapshot)

    def session_ends(self, campaign: str, sessions: range) -> dict[int, int]:
        ends = sa.select(log.c.session, sa.func.max(log.c.sequence)).filter_by(campaign=campaign)
        ends = ends.where(log.c.session >= sessions.start, log.c.session < sessions.stop)
        with self.database.reading() as connection:
            rows = connection.execute(ends.group_by(log.c.session).order_by(log.c.session))
            return {row[0]: row[1] for row in rows}


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, _BATCH)), [])


def _advance(connection: sa.Connection, campaign: str, version: Version, by: int) -> bool:
    """Lock the campaign and raise its revision, unless it has moved on from `version`."""
    where = {"campaign": campaign, "held": version.edition, "seen": version.revision, "by": by}
    return bool(connection.execute(_ADVANCE, where).rowcount)
