"""Live updates. A client gets its current view when that changes, and never events."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool

from inglenook.campaign.view.table_view import TableView
from inglenook.core.fields import Id
from inglenook.core.refusal import Forbidden, Refusal
from inglenook.web.identity import Visit, visit_of
from inglenook.web.panels import LiveScreen
from inglenook.web.rendering import view_json
from inglenook.web.site import Site, TheSite
from inglenook.web.templating import templates

router = APIRouter()
NO_SEAT = 4403
_TRY_AGAIN = 1013
_CLOSING_WORDS = 120
STALLED_SECONDS = 30.0
_BETWEEN_PINGS = 0.05
_PANELS = "panels:"
_ECHO = "echo:"
_LOOKING = "looking"


class _WholeView:
    """What a program is sent, in place of a `LiveScreen`'s panels."""

    def __init__(self) -> None:
        self._sent = ""

    def changes(self, view: TableView) -> str:
        before, self._sent = self._sent, view_json(view)
        return "" if self._sent == before else self._sent


async def _news(visit: Visit, screen: LiveScreen | _WholeView, asked_for: list[str]) -> str:
    if isinstance(screen, _WholeView):
        asked_for.clear()
        return screen.changes(visit.view())
    while asked_for:
        screen.watch(asked_for.pop(0).split(","))
    if screen.waits_on_the_store:
        changed = await run_in_threadpool(screen.changes, visit.view())
    else:
        changed = screen.changes(visit.view())
    return to_json(changed).decode() if changed else ""


def _hosting(visit: Visit, site: Site) -> str:
    """A host's bar about the tunnel. It is no part of the table, so a ping brings it."""
    news = site.sharing.news_for(visit.table.id)
    if not news or visit.as_display or not visit.viewer.is_host:
        return ""
    return templates().get_template("owner/news.html").render(news=news, campaign=visit.table.id)


@router.websocket("/api/campaigns/{campaign}/socket")
async def live_view(
    socket: WebSocket,
    campaign: Id,
    site: TheSite,
    panels: str = "",
    subject: str = "",
    display: bool = False,
) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect, TimeoutError):
        try:
            visit = await run_in_threadpool(visit_of, campaign, socket, site)
            visit = replace(visit, as_display=display)
            screen = LiveScreen(
                visit.table, panels.split(","), subject, visit.chronicle, visit.has_seat
            )
            with site.rates.socket_of(f"{campaign} {visit.device_id}"):
                await _keep_posted(socket, visit, site, screen if panels else _WholeView())
        except Refusal as refusal:
            reason = refusal.message.encode()[:_CLOSING_WORDS].decode(errors="ignore")
            await socket.close(NO_SEAT if isinstance(refusal, Forbidden) else _TRY_AGAIN, reason)


async def _keep_posted(
    socket: WebSocket, visit: Visit, site: Site, screen: LiveScreen | _WholeView
) -> None:
    """Changes only raise a flag, so a slow client has nothing queued but the newest view."""
    loop, woken, table = asyncio.get_running_loop(), asyncio.Event(), visit.table
    asked, shown, echo = False, None, ""
    asked_for: list[str] = []
    told = None if site.sharing.tunnel else ""

    async def listen() -> None:
        # A page cannot see the protocol's pings, so it sends its own to notice a dead line.
        nonlocal asked, echo
        while (heard := await socket.receive())["type"] == "websocket.receive":
            asked = True
            if (text := heard.get("text") or "").startswith(_PANELS):
                asked_for.append(text.removeprefix(_PANELS))
            elif text.startswith(_ECHO) and isinstance(screen, LiveScreen):
                echo = text.removeprefix(_ECHO)
            elif text == _LOOKING and visit.has_seat and not visit.as_display:
                table.presence.looks(socket, visit.seat)
            else:
                table.presence.looks_away(socket)
            woken.set()
            await asyncio.sleep(_BETWEEN_PINGS)

    listening = asyncio.create_task(listen())
    listening.add_done_callback(lambda _: woken.set())
    try:
        with table.watched(lambda: loop.call_soon_threadsafe(woken.set)):
            while not listening.done():
                woken.clear()
                before, shown = shown, (table.version, table.deleted, table.lateness)
                answer, asked = "{}" * asked, False
                # Taken before the news, so that it follows all that was saved by then.
                heard_back, echo = echo, ""
                stale = shown != before or asked_for
                if message := (stale and await _news(visit, screen, asked_for)) or answer:
                    async with asyncio.timeout(STALLED_SECONDS):
                        await socket.send_text(message)
                if heard_back:
                    await socket.send_text(to_json({":echo": heard_back}).decode())
                if isinstance(screen, LiveScreen) and told != (told := _hosting(visit, site)):
                    await socket.send_text(to_json({"hosting": told}).decode())
                await woken.wait()
    finally:
        listening.cancel()
        table.presence.looks_away(socket)
