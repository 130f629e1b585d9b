"""Deleting another's work: the journal tells of it, and for a while a host can bring it back."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any, ClassVar, Literal

from inglenook.campaign.records import Record, Removal, record_data
from inglenook.campaign.state import CampaignState, SharedCommand
from inglenook.campaign.story.journal import LogEntry
from inglenook.core import limits
from inglenook.core.context import Context
from inglenook.core.events import Line
from inglenook.core.fields import Id
from inglenook.core.refusal import Missing


class Binned(Record):
    exported: ClassVar[bool] = False

    type: Literal["binned"] = "binned"
    what: str
    """As the journal says it: "a note"."""
    name: str
    """Which one. Only hosts are told."""
    by: Id
    at: datetime
    records: tuple[dict[str, Any], ...] = ()
    """As they were stored, so that a later version can upgrade them."""
    post: str = ""
    lines: tuple[Line, ...] = ()
    """What that entry of the log said."""


def binned(
    what: str, name: str, records: Sequence[Record], context: Context, post: LogEntry | None = None
) -> Iterator[Record | Removal | Line]:
    """In place of the records' plain removal."""
    yield Binned(
        id=context.new_id(),
        what=what,
        name=name,
        by=context.actor,
        at=context.now,
        records=tuple(map(record_data, records)),
        post=post.id if post else "",
        lines=post.lines if post else (),
    )
    yield from (Removal(record.type, record.id, keeps_file=True) for record in records)
    yield Line(text=f"{context.players[context.actor].name} deleted {what}.")


def in_bin(state: CampaignState, now: datetime) -> dict[str, Binned]:
    longest = timedelta(days=limits.BIN_DAYS)
    return {id: each for id, each in state.records.of(Binned).items() if now - each.at < longest}


def emptied(state: CampaignState, now: datetime) -> Iterator[Removal]:
    """What has been in the bin too long goes for good, and so do its pictures' bytes."""
    recent = in_bin(state, now)
    for old in (each for id, each in state.records.of(Binned).items() if id not in recent):
        yield Removal.of(old)
        yield from (Removal("picture", r["id"]) for r in old.records if r["type"] == "picture")


class Undelete(SharedCommand):
    """Bring back one of the view's `deleted`. Hosts only."""

    type: Literal["undelete"] = "undelete"
    deleted: Id

    def wanted(self, state: CampaignState, context: Context) -> Binned:
        """The table calls this in place of `decide`, since it alone reads what is stored."""
        context.must_host()
        if found := in_bin(state, context.now).get(self.deleted):
            return found
        raise Missing("not_deleted", "That is back already, or is gone for good.", "deleted")
