"""Carrying a message of the outbox to a channel: posting its pages, editing or removing them."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import CancelledError
from typing import Any

import aiohttp
import discord

from inglenook.campaign.by_post.channels import BotChannel, DropChannel
from inglenook.delivery.courier import Delivery, Gone, Rejected, Undelivered
from inglenook.delivery.webhook import ARCHIVED_THREAD, UNKNOWN_MESSAGE, WAKING, Posted, restate
from inglenook.discord.board import pages_of
from inglenook.discord.client import Bot
from inglenook.discord.components import message_of
from inglenook.discord.pages import Page
from inglenook.store.outbox import LEASE_SECONDS

_UNKNOWN_CHANNEL, _TOO_MANY_EDITS = 10003, 30046
_PATIENCE_SECONDS = LEASE_SECONDS - 5
_FORBIDDEN = (
    "The bot may not write in that channel. It needs View Channel, Send Messages and Embed Links."
)


def carry(bot: Bot, delivery: Delivery) -> list[Posted]:
    table, body = delivery.table, delivery.body
    if delivery.address not in table.live.state.records.of(BotChannel):
        raise Gone("")
    channel = bot.get_partial_messageable(int(delivery.address))
    pages = pages_of(bot.services.tables.store, table, body)
    stage = pages[-1].stage if pages else ""

    def is_outworn(last: Posted) -> bool:
        """An edit pings nobody and is lost in talk, and buttons belong below the story."""
        is_buried = pages[-1].look == "lit" and bot.last_posted.get(delivery.address, 0) > last.id
        return "call" in body or is_buried or stage not in ("", last.stage)

    posted = restate(
        delivery,
        pages,
        stage,
        is_outworn,
        put=lambda id, page: _ask(bot, delivery, _put(bot, channel, id, page)),
        take_down=lambda id: _ask(bot, delivery, _take_down(bot, channel, id)),
    )
    if "table" in body:
        asyncio.run_coroutine_threadsafe(bot.refresh_hands(delivery.address), bot.loop)
    return posted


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


async def _put(bot: Bot, channel: discord.PartialMessageable, id: int | None, page: Page) -> int:
    """What a moderator has deleted stays deleted, unless the table needs its buttons."""
    if id:
        try:
            await _edit(channel, id, page)
            return id
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            if not page.rows:
                return id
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
