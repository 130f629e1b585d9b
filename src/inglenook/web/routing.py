"""Which routes there are, and in what order."""

from collections.abc import Sequence

from fastapi import APIRouter, FastAPI
from starlette.routing import BaseRoute

from inglenook.core.version import __version__
from inglenook.plugins import all_games, all_plugins, reporting
from inglenook.web.refusals import Refused
from inglenook.web.routes import (
    by_post,
    calculator,
    chronicle,
    chronicle_pages,
    exports,
    home,
    invites,
    joining,
    lessons,
    manual,
    oracle,
    owner,
    passphrases,
    pictures,
    play,
    screens,
    socket,
    story,
)

# Routes are tried in turn, and most requests are commands.
_SHARED = (
    *(play, home, chronicle, chronicle_pages, joining, exports, invites, lessons),
    *(passphrases, pictures, socket, story, oracle, calculator, owner, by_post, manual),
)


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
