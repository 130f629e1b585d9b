"""Which routes there are, and in what order. Most are built only once the front page is out."""

from collections.abc import Sequence
from importlib import import_module

from fastapi import APIRouter, FastAPI
from starlette.concurrency import run_in_threadpool
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Receive, Scope, Send

import inglenook
from inglenook.plugins import all_games, all_plugins, reporting
from inglenook.web.refusals import Refused
from inglenook.web.routes import home, joining

_MODULES = (
    # First, since routes are tried in turn and most requests are commands.
    "play",
    *("home", "chronicle", "chronicle_pages", "joining", "exports", "invites", "lessons"),
    *("passphrases", "pictures", "socket", "story", "oracle", "calculator", "owner"),
    *("by_post", "outlook", "manual"),
)
_WAY_TO_THE_FRONT_PAGE = {"/healthz", "/join", "/api/keys", "/"}


def _shared(module: str) -> APIRouter:
    router: APIRouter = import_module(f"inglenook.web.routes.{module}").router
    return router


def all_routers() -> list[APIRouter]:
    routers = [*map(_shared, _MODULES)]
    for game in all_games():
        with reporting(game, "screens"):
            routers += all_plugins()[game].routes()
    # Last, since it takes any screen's name.
    return [*routers, _shared("screens")]


def routes_of(routers: Sequence[APIRouter]) -> list[BaseRoute]:
    """`include_router` would build each route a second time, while the first requests waited."""
    return [route for router in routers for route in router.routes]


def described() -> FastAPI:
    """An application that serves nothing, and only writes the OpenAPI document."""
    refused = {"model": Refused, "description": "Refused"}
    app = FastAPI(
        title="Inglenook", version=inglenook.__version__, responses={"4XX": refused, 503: refused}
    )
    for router in all_routers():
        app.include_router(router)
    return app


class RoutesOnDemand:
    """Gives a router the front page's routes now, and the rest when another address is asked."""

    def __init__(self, app: ASGIApp, router: APIRouter) -> None:
        self._app, self._router = app, router
        self._files = list(router.routes)
        self._complete = False
        router.routes += routes_of([home.router, joining.router])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._complete and _needs_more(scope.get("path", "/")):
            self._router.routes = [*routes_of(await run_in_threadpool(all_routers)), *self._files]
            self._complete = True
        await self._app(scope, receive, send)


def _needs_more(path: str) -> bool:
    return path not in _WAY_TO_THE_FRONT_PAGE and not path.startswith("/static/")
