"""The bot's own thread. It connects outward, and again for as long as Discord is out of reach."""

import asyncio
import logging
import threading
from contextlib import ExitStack, suppress

import discord

from inglenook.delivery.courier import Carrier, Courier, Delivery, Undelivered
from inglenook.discord.carrier import carry
from inglenook.discord.client import Bot
from inglenook.discord.members import BotStatus, Services

FIRST_RETRY_SECONDS = 2.0
_LONGEST_RETRY_SECONDS = 300.0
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
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._stay_connected(token))
        self._thread = threading.Thread(target=self._run, name="discord", daemon=True)
        self._thread.start()
        self._delivering = ExitStack()
        self._delivering.enter_context(Courier(services.tables, self._carriers).running())

    @property
    def status(self) -> BotStatus:
        bot = self._bot
        if bot is None or not (bot.is_ready() and bot.user and bot.application_id):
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
        """Once it is in, discord.py mends a dropped line by itself."""
        pause = FIRST_RETRY_SECONDS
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
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_RETRY_SECONDS)

    async def _connect(self, token: str) -> None:
        async with Bot(self._services) as bot:

            @bot.event
            async def on_ready() -> None:
                self._carriers["bot"] = self._carry
                self._services.tables.store.outbox.stirred.set()

            self._bot = bot
            try:
                await bot.start(token)
            finally:
                self._carriers.clear()
                self._bot = None

    def _carry(self, delivery: Delivery) -> object:
        if bot := self._bot:
            try:
                return carry(bot, delivery)
            except Exception:
                if not bot.is_closed():
                    raise
        raise Undelivered("The bot is not connected to Discord.")
