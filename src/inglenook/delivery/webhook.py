"""Carrying a message to a Discord webhook: posting its parts, editing them or taking them down."""

from hashlib import blake2b
from typing import Any, NamedTuple

import httpx

from inglenook.campaign.by_post.webhook import DropWebhook, Webhook
from inglenook.core.version import __version__
from inglenook.delivery.courier import Delivery, Gone, Rejected, Undelivered
from inglenook.delivery.services import ask
from inglenook.store.campaigns import Store
from inglenook.table.chronicles import chronicle_of
from inglenook.table.outbox.channel import recap_of
from inglenook.table.outbox.discord_text import NO_PINGS, split
from inglenook.table.table import Table

_API = "https://discord.com/api/v10"
_SUPPRESS_EMBEDS = 1 << 2
_AGENT = f"DiscordBot (https://www.python-httpx.org, {httpx.__version__}) Inglenook/{__version__}"
"""Discord asks for this form, which names the library."""
UNKNOWN_MESSAGE, ARCHIVED_THREAD = 10008, 50083
WAKING = "-# Updating an earlier message."
"""An archived thread takes no edit, but any new message brings it back."""


class _Part(NamedTuple):
    """One message in Discord. A handle is a list of these."""

    id: str
    digest: str
    call: str | None
    """A message with a later call is posted afresh, so that the channel shows it as unread."""


def carry(store: Store, delivery: Delivery) -> list[_Part]:
    table, body, call = delivery.table, delivery.body, delivery.body.get("call")
    webhook = table.live.state.records.of(Webhook).get(delivery.address)
    if webhook is None:
        raise Gone("")
    if "recap" in body:
        text = recap_of(chronicle_of(store, table, ""), body["recap"])
    else:
        text = body["text"]
    contents, posted = split(text), [_Part(*part) for part in delivery.handle or ()]
    while posted and (len(posted) > len(contents) or (call or "") > (posted[-1].call or "")):
        _ask(table, webhook, "DELETE", posted.pop().id)
        delivery.keep(posted)
    for place, content in enumerate(contents):
        digest = blake2b(content.encode(), digest_size=8).hexdigest()
        known = posted[place] if place < len(posted) else None
        if known and known.digest == digest:
            continue
        if known:
            _ask(table, webhook, "PATCH", known.id, content)
            posted[place] = known._replace(digest=digest)
        else:
            posted.append(_Part(_ask(table, webhook, "POST", "", content)["id"], digest, call))
        if place + 1 < len(contents):
            delivery.keep(posted)
    return posted


def _ask(table: Table, webhook: Webhook, method: str, message: str, content: str = "") -> Any:
    """A message that a moderator has deleted stays deleted."""
    address = f"{_API}/webhooks/{webhook.number}/{webhook.token}"
    # Without `wait`, Discord answers before it has saved the message, and gives no id.
    query = {} if message else {"wait": "true"}
    body = {"content": content, "allowed_mentions": NO_PINGS, "flags": _SUPPRESS_EMBEDS}
    answer = ask(
        "Discord",
        method,
        f"{address}/messages/{message}" if message else address,
        params=query | ({"thread_id": webhook.thread} if webhook.thread else {}),
        headers={"user-agent": _AGENT},
        json=body if content else None,
    )
    if answer.status_code == 204:
        return None
    try:
        said = answer.json()
    except ValueError:
        cause = f"Something other than Discord answered (status {answer.status_code})."
        raise Undelivered(cause) from None
    if answer.is_success or said.get("code") == UNKNOWN_MESSAGE:
        return said
    if said.get("code") == ARCHIVED_THREAD and method == "PATCH":
        _ask(table, webhook, "DELETE", _ask(table, webhook, "POST", "", WAKING)["id"])
        raise Undelivered("The thread had been archived.")
    if answer.status_code in (401, 404):
        table.act("", DropWebhook(webhook=webhook.id))
        raise Gone("Discord no longer knows that webhook or its channel. Connect a new one.")
    raise Rejected(f"Discord refused it: {said.get('message', answer.status_code)}.")
