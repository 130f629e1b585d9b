"""The pause, and lines and veils. They change only records, so nothing says who asked."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from inglenook.campaign.bin import binned
from inglenook.campaign.records import Record
from inglenook.campaign.state import CampaignState, Change, SharedCommand
from inglenook.core import limits
from inglenook.core.context import Context
from inglenook.core.fields import Id, Name
from inglenook.core.refusal import Refusal


class Boundary(Record):
    """A line stays out of the story. A veil may happen, but off screen."""

    type: Literal["boundary"] = "boundary"
    kind: Literal["line", "veil"]
    text: Name


class Pause(SharedCommand):
    """Pause the table on every screen, or carry on. Anonymous."""

    anonymous: ClassVar[bool] = True

    type: Literal["pause"] = "pause"
    paused: bool = True

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        yield state.info.model_copy(update={"paused": self.paused})


class AddBoundary(SharedCommand):
    """Add a line or a veil. Anonymous."""

    anonymous: ClassVar[bool] = True

    type: Literal["add_boundary"] = "add_boundary"
    kind: Literal["line", "veil"]
    text: Name

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        standing = state.records.of(Boundary).values()
        # Nothing records who sent it, so a second sending is known by its words.
        if any((each.kind, each.text) == (self.kind, self.text) for each in standing):
            return
        if len(standing) >= limits.BOUNDARIES:
            message = f"A campaign keeps at most {limits.BOUNDARIES} lines and veils."
            raise Refusal("too_many_boundaries", message)
        yield Boundary(id=context.new_id(), kind=self.kind, text=self.text)


class RemoveBoundary(SharedCommand):
    """Remove a line or a veil. For whoever runs the table."""

    type: Literal["remove_boundary"] = "remove_boundary"
    boundary: Id

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        context.must_run_table()
        if self.boundary not in state.records.of(Boundary):
            raise Refusal("no_such_boundary", "That line or veil is already gone.")
        gone = state.records.of(Boundary)[self.boundary]
        yield from binned(f"a {gone.kind}", gone.text, [gone], context)
