"""Carrying a message of the outbox to a channel: posting its pages, editing or removing them."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import CancelledError
from typing import Any, NamedTuple

import aiohttp
import discord

from inglenook.campaign.by_post.bot_channel import BotChannel, DropChannel
from inglenook.delivery.courier import Delivery, Gone, Rejected, Undelivered
from inglenook.delivery.webhook import ARCHIVED_THREAD, UNKNOWN_MESSAGE, WAKING
from inglenook.discord.board import pages_of
from inglenook.discord.client import Bot
from inglenook.discord.components import message_of
from inglenook.discord.pages import Page, digest
from inglenook.store.outbox import LEASE_SECONDS

_UNKNOWN_CHANNEL, _TOO_MANY_EDITS = 10003, 30046
_PATIENCE_SECONDS = LEASE_SECONDS - 5
_FORBIDDEN = (
    "The bot may not write in that channel. It needs View Channel, Send Messages and Embed Links."
)


class _Part(NamedTuple):
    """One message in Discord. A handle is a list of these."""

    id: int
    digest: str
    stage: str = ""


def carry(bot: Bot, delivery: Delivery) -> list[_Part]:
    table, body = delivery.table, delivery.body
    if delivery.address not in table.live.state.records.of(BotChannel):
        raise Gone("")
    channel = bot.get_partial_messageable(int(delivery.address))
    pages = pages_of(bot.services.tables.store, table, body)
    posted = [_Part(*part) for part in delivery.handle or ()]
    is_afresh = posted and pages and _is_wanted_afresh(bot, delivery, posted[-1], pages[-1])
    staying = 0 if is_afresh else len(pages)
    while len(posted) > staying:
        _ask(bot, delivery, _take_down(bot, channel, posted.pop().id))
        delivery.keep(posted)
    for place, page in enumerate(pages):
        known = posted[place] if place < len(posted) else None
        if known is None or known.digest != digest(page):
            id = _ask(bot, delivery, _put(bot, channel, known, page))
            posted[place : place + 1] = [_Part(id, digest(page), page.stage)]
            delivery.keep(posted)
    if "table" in body:
        asyncio.run_coroutine_threadsafe(bot.refresh_hands(delivery.address), bot.loop)
    return posted


def _is_wanted_afresh(bot: Bot, delivery: Delivery, last: _Part, page: Page) -> bool:
    """An edit pings nobody and is lost in talk, and buttons belong below the story."""
    is_buried = page.look == "lit" and bot.last_posted.get(delivery.address, 0) > last.id
    return "call" in delivery.body or is_buried or page.stage not in ("", last.stage)


async def _take_down(bot: Bot, channel: discord.PartialMessageable, id: int) -> None:
    """A form may fail once its message has gone, and lose what was typed in it."""
    if id in bot.open_forms.values():
        await _edit(channel, id, Page("-# Play goes on below.", look="plain"))
    else:
        await channel.get_partial_message(id).delete()


async def _edit(channel: discord.PartialMessageable, id: int, page: Page) -> None:
    message = channel.get_partial_message(id)
    try:
        await message.edit(**message_of(page))
    except discord.HTTPException as error:
        if error.code != ARCHIVED_THREAD:
            raise
        await (await channel.send(WAKING, silent=True)).delete()
        await message.edit(**message_of(page))


async def _put(
    bot: Bot, channel: discord.PartialMessageable, known: _Part | None, page: Page
) -> int:
    """What a moderator has deleted stays deleted, unless the table needs its buttons."""
    if known:
        try:
            await _edit(channel, known.id, page)
            return known.id
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            if not page.rows:
                return known.id
    sent = await channel.send(**message_of(page))
    if not page.rows:
        bot.last_posted[str(channel.id)] = sent.id
    return sent.id


def _ask(bot: Bot, delivery: Delivery, request: Coroutine[Any, Any, Any]) -> Any:
    answer = asyncio.run_coroutine_threadsafe(request, bot.loop)
    try:
        return answer.result(_PATIENCE_SECONDS)
    except TimeoutError:
        answer.cancel()
        raise Undelivered("Discord did not answer in time.") from None
    except (OSError, aiohttp.ClientError, CancelledError):
        raise Undelivered("Discord could not be reached.") from None
    except discord.RateLimited as limit:
        raise Undelivered("Discord asked for a pause.", limit.retry_after) from None
    except discord.HTTPException as error:
        if error.code == UNKNOWN_MESSAGE:
            return None
        raise _failure(delivery, error) from None


def _failure(delivery: Delivery, error: discord.HTTPException) -> Undelivered:
    if error.code == _UNKNOWN_CHANNEL:
        delivery.table.act("", DropChannel(channel=delivery.address))
        return Gone("The bot’s channel has been deleted. Type /play in another, to bind that.")
    if error.status == 401:
        return Undelivered("Discord no longer takes the bot’s token. The owner can give another.")
    if error.status == 403:
        return Undelivered(_FORBIDDEN)
    if error.status == 429 or error.code == _TOO_MANY_EDITS:
        return Undelivered("Discord asked for a pause.")
    if error.status >= 500:
        return Undelivered(f"Discord is in trouble (error {error.status}).")
    return Rejected(f"Discord refused it: {error.text}")
