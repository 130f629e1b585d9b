"""The web application, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache, partial

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from inglenook.delivery.carriers import carriers
from inglenook.delivery.courier import Courier
from inglenook.discord.members import Services
from inglenook.discord.service import BotService
from inglenook.plugins import all_games, all_plugins
from inglenook.table.upkeep import upkeep
from inglenook.web.cookies import GivenCookies
from inglenook.web.guards import Guards
from inglenook.web.links import opened_by
from inglenook.web.manual import FOLDER, PICTURES
from inglenook.web.refusals import answer_refusals
from inglenook.web.routing import all_routers, described, routes_of
from inglenook.web.site import Site
from inglenook.web.templating import WEB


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
    app.add_middleware(GivenCookies, site=site)
    app.add_middleware(Guards, site=site)
    answer_refusals(app)
    app.openapi = cache(lambda: described().openapi())  # type: ignore[method-assign]
    app.router.routes += routes_of(all_routers())
    for game in all_games():
        _mount_files_of(app, game)
    app.mount(PICTURES, StaticFiles(directory=FOLDER))
    app.mount("/static", StaticFiles(directory=WEB / "static"))
    return app


def _bot_of(site: Site) -> BotService:
    """Lends the Discord bot what it needs of a site: its tables, its keys and its limits."""

    def count_guess(member: str, seat: str) -> None:
        site.rates.guesses.spend(f"discord {member}")
        site.rates.guesses_at_seat.spend(seat)

    return BotService(Services(site.tables, partial(opened_by, site=site), count_guess))


def _mount_files_of(app: FastAPI, game: str) -> None:
    folder = all_plugins()[game].screens
    if folder and (folder / "static").is_dir():
        app.mount(f"/static/{game}", StaticFiles(directory=folder / "static"))
