"""What one command has changed, for whoever writes messages about it."""

from typing import NamedTuple

from inglenook.campaign.state import CampaignState
from inglenook.campaign.story.journal import LogEntry


class TableChange(NamedTuple):
    """It holds secrets. A message's words come from a reader's view of it."""

    before: CampaignState
    after: CampaignState
    entry: LogEntry | None
    """What joins the log, unless that is only an undo's mark."""
    undone: LogEntry | None
    rewritten: LogEntry | None
    """A post as it now is. One that was deleted is no longer `is_post`."""
    called: list[str]
    """The seats that are awaited for something new, or have been nudged."""
