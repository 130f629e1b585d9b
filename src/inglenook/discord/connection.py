"""The bot's own thread. It connects outward, and again for as long as Discord is out of reach."""

import asyncio
import logging
import threading
import time
from collections import deque
from contextlib import ExitStack, suppress

import aiohttp
import discord
import httpx

from inglenook.delivery.courier import Carrier, Courier, Delivery, Undelivered
from inglenook.discord.carrier import carry
from inglenook.discord.client import Bot
from inglenook.discord.members import BotStatus, Services

FIRST_RETRY_SECONDS = 2.0
_LONGEST_RETRY_SECONDS = 20.0
SIGN_INS, SIGN_IN_SECONDS = 10, 900.0
"""At most so many in that time. Discord resets the token of a bot that makes 1,000 in a day."""
_AUTHENTICATION_FAILED = 4004
_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True
)
_log = logging.getLogger("inglenook")


class Connection:
    def __init__(self, services: Services, token: str) -> None:
        self._services = services
        self._bot: Bot | None = None
        self._idle = BotStatus("connecting")
        self._carriers: dict[str, Carrier] = {}
        """Empty until the bot is in, so that its messages wait and use up no tries."""
        self._sign_ins = deque[float](maxlen=SIGN_INS)
        self._pause = FIRST_RETRY_SECONDS
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._stay_connected(token))
        self._thread = threading.Thread(target=self._run, name="discord", daemon=True)
        self._thread.start()
        self._delivering = ExitStack()
        self._delivering.enter_context(Courier(services.tables, self._carriers).running())

    @property
    def status(self) -> BotStatus:
        bot = self._bot
        if not (self._carriers and bot and bot.user and bot.application_id):
            return self._idle
        invitation = discord.utils.oauth_url(bot.application_id, permissions=_PERMISSIONS)
        return BotStatus("online", bot.user.name, invitation, tuple(g.name for g in bot.guilds))

    def close(self) -> None:
        self._delivering.close()
        with suppress(RuntimeError):  # It has ended by itself.
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(5)

    def _run(self) -> None:
        runner = asyncio.Runner(loop_factory=lambda: self._loop)
        with runner, suppress(asyncio.CancelledError):
            runner.get_loop().run_until_complete(self._task)

    async def _stay_connected(self, token: str) -> None:
        """discord.py would try again by itself, but after pauses of up to a quarter of an hour."""
        while True:
            try:
                await self._connect(token)
            except Exception as error:
                closed = isinstance(error, discord.ConnectionClosed) and error.code
                if isinstance(error, discord.LoginFailure) or closed == _AUTHENTICATION_FAILED:
                    _log.warning("Discord refused the bot’s token. Give another under Hosting.")
                    self._idle = BotStatus("refused")
                    return
                # Only its kind, since an error may quote a request, and so the token.
                _log.warning("The bot could not reach Discord (%s).", type(error).__name__)
                self._idle = BotStatus("unreachable")
            await asyncio.sleep(self._pause)
            self._pause = min(2 * self._pause, _LONGEST_RETRY_SECONDS)
            if len(self._sign_ins) == SIGN_INS:
                await asyncio.sleep(self._sign_ins[0] + SIGN_IN_SECONDS - time.monotonic())

    async def _connect(self, token: str) -> None:
        # Python from python.org on macOS has no certificates of its own.
        connector = aiohttp.TCPConnector(limit=0, ssl=httpx.create_ssl_context())
        async with connector, Bot(self._services, connector) as bot:

            async def arrive() -> None:
                self._carriers["bot"], self._pause = self._carry, FIRST_RETRY_SECONDS
                self._services.tables.store.outbox.stirred.set()

            async def leave() -> None:
                self._carriers.clear()
                self._idle = BotStatus("unreachable")

            for event, handler in {"ready": arrive, "resumed": arrive, "disconnect": leave}.items():
                setattr(bot, f"on_{event}", handler)
            self._bot = bot
            try:
                await bot.start(token, reconnect=False)
            finally:
                self._carriers.clear()
                self._bot = None
                if bot.ws:
                    self._sign_ins.append(time.monotonic())

    def _carry(self, delivery: Delivery) -> object:
        if bot := self._bot:
            try:
                return carry(bot, delivery)
            except Exception:
                if not bot.is_closed():
                    raise
        raise Undelivered("The bot is not connected to Discord.")
