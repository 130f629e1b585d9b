"""The web application, put together: its routes in their order, its guards and its chores."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import cache

from fastapi import APIRouter, FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from starlette.routing import BaseRoute

from inglenook.core.version import __version__
from inglenook.delivery.carriers import carriers
from inglenook.delivery.courier import Courier
from inglenook.discord.members import Services
from inglenook.discord.service import BotService
from inglenook.plugins import all_games, all_plugins, reporting
from inglenook.table.upkeep import upkeep
from inglenook.web.guards import Guards
from inglenook.web.manual import FOLDER, PICTURES
from inglenook.web.refusals import Refused, answer_refusals
from inglenook.web.routes import (
    by_post,
    chronicle,
    home,
    invites,
    joining,
    learning,
    oracle,
    owner,
    pictures,
    play,
    screens,
    socket,
    story,
)
from inglenook.web.site import Site
from inglenook.web.templating import WEB

# Routes are tried in turn, and most requests are commands.
_SHARED = (
    *(play, home, chronicle, joining, invites, learning),
    *(pictures, socket, story, oracle, owner, by_post),
)


def create_app(site: Site) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        courier = Courier(site.tables, carriers(site.tables.store, site.push_secret))
        with upkeep(site.tables), courier.running(), app.state.bot.running():
            yield

    # Both pages load their scripts from another host.
    app = FastAPI(docs_url=None, redoc_url=None, lifespan=lifespan)
    app.state.site, app.state.bot = site, _bot_of(site)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(Guards, site=site)
    answer_refusals(app)
    app.openapi = cache(lambda: described().openapi())  # type: ignore[method-assign]
    app.router.routes += routes_of(all_routers())
    for game in all_games():
        if (folder := all_plugins()[game].screens) and (folder / "static").is_dir():
            app.mount(f"/static/{game}", StaticFiles(directory=folder / "static"))
    app.mount(PICTURES, StaticFiles(directory=FOLDER))
    app.mount("/static", StaticFiles(directory=WEB / "static"))
    return app


def _bot_of(site: Site) -> BotService:
    """Lends the Discord bot what it needs of a site: its tables, its keys and its limits."""

    def count_guess(member: str, seat: str) -> None:
        site.rates.guesses.spend(f"discord {member}")
        site.rates.guesses_at_seat.spend(seat)

    return BotService(Services(site.tables, site.opened_by, count_guess))


def all_routers() -> list[APIRouter]:
    routers: list[APIRouter] = [module.router for module in _SHARED]
    for game in all_games():
        with reporting(game, "screens"):
            routers += all_plugins()[game].routes()
    # Last, since it takes any screen's name.
    return [*routers, screens.router]


def routes_of(routers: Sequence[APIRouter]) -> list[BaseRoute]:
    """`include_router` would build each route a second time."""
    return [route for router in routers for route in router.routes]


def described() -> FastAPI:
    """An application that serves nothing, and only writes the OpenAPI document."""
    refused = {"model": Refused, "description": "Refused"}
    app = FastAPI(title="Inglenook", version=__version__, responses={"4XX": refused, 503: refused})
    for router in all_routers():
        app.include_router(router)
    return app
