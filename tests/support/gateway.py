"""Discord's sign-in and gateway on loopback, for what SimCord goes round: the real connection."""

import asyncio
import threading
from contextlib import contextmanager, suppress

import discord
from aiohttp import web
from yarl import URL

_USER = {"id": "1", "username": "Inglenook", "discriminator": "0", "avatar": None}
_APPLICATION = {"id": "2", "name": "Inglenook", "description": "", "icon": None, "owner": _USER}
_APPLICATION |= {"bot_public": True, "bot_require_code_grant": False, "verify_key": "", "flags": 0}
_DISPATCH, _IDENTIFY, _RESUME, _HELLO = 0, 2, 6, 10


class Gateway:
    """`heard` are the sign-ins and resumptions. With `closes_with`, each ends in that code."""

    def __init__(self):
        self.heard, self.is_down, self.closes_with = [], False, None
        self.loop, self.address, self._lines = asyncio.new_event_loop(), "", []

    def drop(self):
        while self._lines:
            self.loop.call_soon_threadsafe(self._lines.pop().abort)

    async def answer(self, request):
        if self.is_down:
            request.transport.abort()
        elif request.path == "/":
            return await self._talk(request)
        answers = {"/api/users/@me": _USER, "/api/oauth2/applications/@me": _APPLICATION}
        body = discord.utils._to_json(answers.get(request.path, [])).encode()
        return web.Response(body=body, headers={"content-type": "application/json"})

    async def _talk(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self._lines.append(request.transport)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
        ready = {"user": _USER, "guilds": [], "session_id": "s", "resume_gateway_url": self.address}
        with suppress(ConnectionError):
            async for message in socket:
                if event := {_IDENTIFY: "READY", _RESUME: "RESUMED"}.get(message.json()["op"]):
                    self.heard.append(event)
                    if self.closes_with:
                        await socket.close(code=self.closes_with)
                    await socket.send_json({"op": _DISPATCH, "t": event, "s": 1, "d": ready})
        return socket


@contextmanager
def gateway_on_loopback(monkeypatch):
    gateway = Gateway()

    async def listen():
        runner = web.ServerRunner(web.Server(gateway.answer), shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        return runner

    # Playwright may be running a loop of its own in this thread.
    thread = threading.Thread(target=gateway.loop.run_forever, daemon=True)
    thread.start()
    runner = asyncio.run_coroutine_threadsafe(listen(), gateway.loop).result(30)
    port = runner.addresses[0][1]
    gateway.address = f"ws://127.0.0.1:{port}/"
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{port}/api")
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", URL(gateway.address))
    try:
        yield gateway
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), gateway.loop).result(30)
        gateway.loop.call_soon_threadsafe(gateway.loop.stop)
        thread.join()
        gateway.loop.close()
