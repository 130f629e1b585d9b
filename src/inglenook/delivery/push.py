"""Carrying a notice to a device by Web Push (RFC 8030), worded from that device's own view."""

import json

from inglenook.campaign.by_post.subscriptions import DropSubscription, subscribers
from inglenook.campaign.seats.devices import Device
from inglenook.campaign.story.journal import read_entry
from inglenook.core.words import for_short
from inglenook.delivery.courier import Delivery, Gone, Rejected
from inglenook.delivery.push_keys import ServerKey, encrypted
from inglenook.delivery.services import ask
from inglenook.store.campaigns import Store
from inglenook.table.outbox import notices
from inglenook.table.outbox.discord_text import digest

_HOUR = 3600
_KEPT_SECONDS = {"move": 168 * _HOUR, "mention": 168 * _HOUR, "session": 12 * _HOUR, "knock": _HOUR}
"""How long the service is to keep one for a phone that is off."""
# At four bytes a character, all of a notice stays within the 3,993 that every service takes.
_TITLE_LENGTH, _TEXT_LENGTH = 100, 300
_FROM_THE_VIEW = {
    "move": notices.move_notice,
    "session": notices.session_notice,
    "knock": notices.knock_notice,
}


def carry(store: Store, key: ServerKey, delivery: Delivery) -> bool:
    """Returns whether a notice now stands that an undo would have to correct."""
    table, occasion = delivery.table, delivery.subject
    device = next((d for d in subscribers(table.live.state) if d.id == delivery.address), None)
    if device is None or device.push is None:
        raise Gone("")
    notice, push = _notice(store, delivery, device), device.push
    if notice is None or occasion not in push.occasions or device.seat in table.presence:
        return False
    tag = f"{table.id} {occasion}"
    shown = {
        "title": for_short(notice.title, _TITLE_LENGTH),
        "body": f"{for_short(notice.text, _TEXT_LENGTH)}\n{table.live.state.info.name}",
        "page": f"/c/{table.id}/{notice.screen}",
        "tag": tag,
        "silent": notice.silent,
    }
    try:
        content = encrypted(json.dumps(shown, ensure_ascii=False).encode(), push.p256dh, push.auth)
    except ValueError:
        table.act("", DropSubscription(endpoint=push.endpoint))
        raise Gone(
            "That device gave a faulty key. Its player can switch notices on again."
        ) from None
    headers = {
        "authorization": key.authorization(push.endpoint, push.origin),
        "content-encoding": "aes128gcm",
        "content-type": "application/octet-stream",
        # It replaces one of its kind that the service still holds. At most 32 characters.
        "topic": digest(tag),
        "ttl": str(_KEPT_SECONDS[occasion]),
        "urgency": "normal" if notice.silent else "high",
    }
    answer = ask("The push service", "POST", push.endpoint, headers=headers, content=content)
    if answer.status_code in (404, 410):
        table.act("", DropSubscription(endpoint=push.endpoint))
        raise Gone("That device takes notices no longer. Its player can switch them on again.")
    if not answer.is_success:
        raise Rejected(f"The push service refused it (status {answer.status_code}).")
    return not notice.silent


def _notice(store: Store, delivery: Delivery, device: Device) -> notices.Notice | None:
    table, body = delivery.table, delivery.body
    if "post" in body:
        with store.reading(table.id) as stored:
            _, post = stored.log.find_post(body["post"]) or (0, None)
        if not (post and post.is_post):
            return None
        return notices.mention_notice(read_entry(post, table.viewer(device.seat, device.id)))
    view = table.view(device.seat, device.id)
    if "undone" in body:
        return notices.undone_notice(view) if delivery.handle else None
    return _FROM_THE_VIEW[delivery.subject](view)
