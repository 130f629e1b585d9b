"""Editing and deleting a post. Its entry is written over, so the log keeps no old words."""

from collections.abc import Iterator
from typing import Literal

from inglenook.campaign.bin import binned
from inglenook.campaign.records import Record, Removal
from inglenook.campaign.state import CampaignState, SharedCommand
from inglenook.campaign.story.journal import LogEntry
from inglenook.campaign.story.posts import Words, worded
from inglenook.campaign.world.pictures import published_in
from inglenook.campaign.world.returning import Heard
from inglenook.core.context import Context
from inglenook.core.events import Line
from inglenook.core.fields import Id
from inglenook.core.refusal import Forbidden, Missing
from inglenook.core.words import for_short


class Amended(Record):
    """How often a session's posts have changed, so that a copy of them knows when it is stale."""

    type: Literal["amended"] = "amended"
    times: int


def times_amended(state: CampaignState, session: int) -> int:
    amended = state.records.of(Amended).get(str(session))
    return amended.times if amended else 0


def amended_again(state: CampaignState, session: int) -> Amended:
    return Amended(id=str(session), times=times_amended(state, session) + 1)


class Amendment(SharedCommand):
    """The table fetches the post, and calls `amend` in place of `decide`."""

    post: Id
    """Its entry in the journal."""

    def changes(
        self, entry: LogEntry, state: CampaignState, context: Context
    ) -> Iterator[Line | Record | Removal]:
        """The line that takes the post's place, and any records that change with it."""
        raise NotImplementedError

    def amend(
        self, entry: LogEntry | None, state: CampaignState, context: Context
    ) -> tuple[LogEntry, list[Record | Removal]]:
        """The entry as it is to stand, and the records that change."""
        context.must_have_seat()
        if entry is None or not entry.is_post:
            raise Missing("no_such_post", "There is no such post. It may have been deleted.")
        changes = list(self.changes(entry, state, context))
        lines = tuple(change for change in changes if isinstance(change, Line))
        amended = amended_again(state, entry.session)
        records = [amended, *(change for change in changes if not isinstance(change, Line))]
        quoting = (it for it in state.records.of(Heard).values() if it.session == entry.session)
        return entry._replace(lines=lines), [*records, *map(Removal.of, quoting)]


class EditPost(Amendment):
    """Change the words of a post of your own. It is then marked as edited."""

    type: Literal["edit_post"] = "edit_post"
    text: Words

    def changes(
        self, entry: LogEntry, state: CampaignState, context: Context
    ) -> Iterator[Line | Record | Removal]:
        if entry.actor != context.actor:
            author = context.players[entry.actor].name
            raise Forbidden("not_yours", f"Only {author}, who wrote it, can edit that post.")
        yield worded(entry.lines[0], self.text, context.players).having(edited=True)
        yield from published_in(self.text, state, context)


class DeletePost(Amendment):
    """Delete a post of your own for good. A host can delete anyone's."""

    type: Literal["delete_post"] = "delete_post"

    def changes(
        self, entry: LogEntry, state: CampaignState, context: Context
    ) -> Iterator[Line | Record | Removal]:
        author = context.players[entry.actor].name
        if entry.actor != context.actor and not context.is_host:
            raise Forbidden("not_yours", f"Only {author} or a host can delete that post.")
        if entry.actor == context.actor:
            yield Line(text=f"{author} deleted a post.")
        else:
            name = f"{author}: {for_short(entry.lines[0].text, 60)}"
            yield from binned("a post", name, [], context, entry)
