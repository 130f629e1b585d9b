"""A campaign as it stands, with as much of its log as a live table needs."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from inglenook.campaign.by_post.pace import late_seats, pace_of
from inglenook.campaign.state import CampaignState
from inglenook.campaign.story.journal import LogEntry
from inglenook.core.context import Context

RECENT_ENTRIES = 30
RECENT_POSTS = 100
OVERDUE_AFTER = timedelta(hours=12)


class LiveCampaign(NamedTuple):
    id: str
    state: CampaignState
    recent: tuple[LogEntry, ...]
    """The end of the log, oldest first."""
    latest: LogEntry | None
    """The action that an undo would take back."""
    posts: Mapping[int, str] = {}
    """The authors of the latest posts, by their places in the log, oldest first."""

    def viewer(self, seat: str, device: str, now: datetime) -> Context:
        """A context for looking. With dice and ids of its own, it is one for acting."""
        state = self.state
        return state.context(seat)._replace(
            device=device, overdue=self.overdue(now), late=late_seats(state, now), now=now
        )

    def overdue(self, now: datetime) -> bool:
        idle = self.latest is not None and now - self.latest.at >= OVERDUE_AFTER
        return idle and self.state.session_state.in_session and not pace_of(self.state).slow
