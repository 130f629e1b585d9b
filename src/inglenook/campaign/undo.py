"""Undo: one stack, which takes back the campaign's latest action whole."""

from typing import Literal

from inglenook.campaign.story.journal import LogEntry
from inglenook.core.context import Context
from inglenook.core.events import Line
from inglenook.core.fields import Id, Model
from inglenook.core.refusal import Forbidden, Refusal


def undoable(latest: LogEntry | None, context: Context) -> LogEntry:
    """The latest action, if the actor may take it back."""
    context.must_have_seat()
    if latest is None:
        raise Refusal("nothing_to_undo", "There is nothing to undo.")
    if not context.runs_table:
        if context.actor not in (latest.actor, latest.owner):
            name = context.players[latest.owner].name
            raise Forbidden("not_yours", f"That was {name}'s action. A host or a GM can undo it.")
        if any(event.rolls for event in latest.events):
            raise Forbidden("roll_stands", "Only a host or a GM can undo a roll.")
    return latest


class Undo(Model):
    """Take back the latest action. It stays in the journal, struck through."""

    type: Literal["undo"] = "undo"
    action: Id | None = None
    """The action you mean. If another has come since, nothing is undone."""

    def retract(self, latest: LogEntry | None, context: Context, id: str) -> LogEntry:
        if self.action and latest and self.action != latest.id:
            raise Refusal("undo_changed", "Something else has happened since. Look again first.")
        action = undoable(latest, context)
        line = Line(text="The latest action is undone.")
        return LogEntry(id, context.now, context.actor, action.session, (line,), retracts=action.id)
