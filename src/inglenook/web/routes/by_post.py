"""Playing by post: the screens for notices, the pace and the channel, and what failed to go."""

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from inglenook.campaign.by_post.channels import bot_channel_of, webhook_of
from inglenook.campaign.seats.devices import Device
from inglenook.campaign.state import CampaignState
from inglenook.store.outbox import Failure
from inglenook.web.identity import Host, Member, Seated
from inglenook.web.rendering import render_screen
from inglenook.web.site import TheSite
from inglenook.web.templating import WEB
from inglenook.web.zones import Zone

router = APIRouter(include_in_schema=False)

_SUBJECTS = {
    "story": "Part of the story",
    "recap": "A recap",
    "move": "“Your move”",
    "mention": "A mention",
    "knock": "A knock",
    "session": "A session’s start",
}


@router.get("/service-worker.js")
async def service_worker() -> Response:
    """Served from the root, since a worker may only turn the pages below it."""
    return FileResponse(WEB / "static" / "service-worker.js")


@router.get("/api/campaigns/{campaign}/push-key")
def push_key(_: Member, site: TheSite) -> dict[str, str]:
    """What a browser subscribes with, before it sends the command `subscribe`."""
    # Only a server with subscribers pays for this import.
    from inglenook.delivery.push_keys import ServerKey

    return {"key": ServerKey(site.push_secret).public}


@router.post("/api/campaigns/{campaign}/outbox/retries")
def retry_failures(visit: Host, site: TheSite) -> dict[str, str]:
    """Try again, now, every message that has failed."""
    site.tables.store.outbox.retry(visit.table.id)
    return {}


@router.get("/c/{campaign}/notices")
def notices_screen(visit: Seated) -> Response:
    push = visit.device.push if visit.device else None
    return render_screen(visit, "by_post/notices.html", occasions=push.occasions if push else None)


@router.get("/c/{campaign}/by-post")
def by_post_screen(visit: Seated, site: TheSite, zone: Zone) -> Response:
    table, outbox = visit.table, site.tables.store.outbox
    state, failures = table.live.state, outbox.failures(table.id) if visit.viewer.is_host else []
    return render_screen(
        visit,
        "by_post/settings.html",
        connected=webhook_of(state) is not None,
        has_bot=bot_channel_of(state) is not None,
        unsent=outbox.waiting(table.id) if failures else 0,
        troubles=[(_what(failure, state), failure) for failure in failures],
        zone=zone,
    )


def _what(failure: Failure, state: CampaignState) -> str:
    kind, _, address = failure.recipient.partition(":")
    what = _SUBJECTS.get(failure.subject.partition(" ")[0], "A message")
    if device := state.records.of(Device).get(address):
        return f"{what}, to {state.players()[device.seat].name} ({device.label})"
    return f"{what}, to {'a device that has left' if kind == 'push' else 'Discord'}"
