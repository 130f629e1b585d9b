"""Carrying a message to a Discord webhook: posting its parts, editing them or taking them down."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

import httpx

from inglenook.campaign.by_post.channels import DropChannel, Webhook
from inglenook.core.version import __version__
from inglenook.delivery.courier import Delivery, Gone, Rejected, Undelivered
from inglenook.delivery.services import ask
from inglenook.store.campaigns import Store
from inglenook.table.chronicles import chronicle_of
from inglenook.table.outbox.channel import text_of
from inglenook.table.outbox.discord_text import digest, split
from inglenook.table.table import Table

_API = "https://discord.com/api/v10"
_SUPPRESS_EMBEDS = 1 << 2
_AGENT = f"DiscordBot (https://www.python-httpx.org, {httpx.__version__}) Inglenook/{__version__}"
"""Discord asks for this form, which names the library."""
UNKNOWN_MESSAGE, ARCHIVED_THREAD = 10008, 50083
WAKING = "-# Updating an earlier message."
"""An archived thread takes no edit, but any new message brings it back."""
T = TypeVar("T")


class Posted(NamedTuple):
    """One message in Discord. A handle is a list of these."""

    id: Any
    digest: str
    stage: str | None = ""


def restate(
    delivery: Delivery,
    parts: Sequence[T],
    stage: str | None,
    is_outworn: Callable[[Posted], bool],
    put: Callable[[Any, T], Any],
    take_down: Callable[[Any], object],
) -> list[Posted]:
    """Edits what stands into `parts`, or posts them anew. `put` is given no id for a new one."""
    posted = [Posted(*each) for each in delivery.handle or ()]
    staying = 0 if posted and parts and is_outworn(posted[-1]) else len(parts)
    while len(posted) > staying:
        take_down(posted.pop().id)
        delivery.keep(posted)
    for place, part in enumerate(parts):
        known = posted[place] if place < len(posted) else None
        if known is None or known.digest != digest(part):
            posted[place : place + 1] = [Posted(put(known and known.id, part), digest(part), stage)]
            delivery.keep(posted)
    return posted


def carry(store: Store, delivery: Delivery) -> list[Posted]:
    """A message with a later call is posted afresh, so that the channel shows it as unread."""
    table, call = delivery.table, delivery.body.get("call") or ""
    webhook = table.live.state.records.of(Webhook).get(delivery.address)
    if webhook is None:
        raise Gone("")
    send = partial(_ask, table, webhook)
    return restate(
        delivery,
        split(text_of(chronicle_of(store, table, ""), delivery.body)),
        call,
        is_outworn=lambda last: call > (last.stage or ""),
        put=lambda id, text: send("PATCH" if id else "POST", id, text).get("id", id),
        take_down=partial(send, "DELETE"),
    )


def _ask(
    table: Table, webhook: Webhook, method: str, message: str | None, content: str = ""
) -> Any:
    """A message that a moderator has deleted stays deleted."""
    address = f"{_API}/webhooks/{webhook.number}/{webhook.token}"
    # Without `wait`, Discord answers before it has saved the message, and gives no id.
    query = {} if message else {"wait": "true"}
    body = {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    answer = ask(
        "Discord",
        method,
        f"{address}/messages/{message}" if message else address,
        params=query | ({"thread_id": webhook.thread} if webhook.thread else {}),
        headers={"user-agent": _AGENT},
        json=body if content else None,
    )
    if answer.status_code == 204:
        return {}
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
        table.act("", DropChannel(channel=webhook.id))
        raise Gone("Discord no longer knows that webhook or its channel. Connect a new one.")
    raise Rejected(f"Discord refused it: {said.get('message', answer.status_code)}.")
