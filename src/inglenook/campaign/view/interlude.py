"""When the end of a session, and Previously, come up by themselves."""

from inglenook.campaign.by_post.pace import pace_of
from inglenook.campaign.live import OVERDUE_AFTER, LiveCampaign
from inglenook.campaign.practice import is_practice
from inglenook.campaign.sessions import SessionStarted
from inglenook.core.context import Context


def interlude_for(live: LiveCampaign, viewer: Context) -> str:
    """The address of the sheet that is due, or "". Nobody taps a display, so its goes sooner."""
    number, latest, session = viewer.session, live.latest, live.state.session_state
    if latest is None or not number or is_practice(live.id):
        return ""
    if not viewer.in_session:
        is_fresh = viewer.now - latest.at < OVERDUE_AFTER or pace_of(live.state).slow
        played = not viewer.actor or session.last_played.get(viewer.actor) == number
        return f"closing/{number}" if is_fresh and played else ""
    if number == 1 or (viewer.actor and viewer.actor not in session.present):
        return ""
    for entry in reversed(live.recent if viewer.actor else (latest,)):
        if entry.events and entry.session == number and not entry.undone:
            if isinstance(entry.events[0], SessionStarted):
                return f"previously/{number}"
            if entry.is_roll:
                break
    return ""
