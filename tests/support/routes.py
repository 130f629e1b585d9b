"""Every address that answers a GET, read from the application so that none is forgotten."""

from inglenook.plugins import all_plugins
from inglenook.web.app import all_routers, routes_of
from inglenook.web.templating import catalogue


def every_address(game, **parameters):
    """A route with a parameter that is not given is an error."""
    others = [r for id, plugin in all_plugins().items() if id != game for r in plugin.routes()]
    routes = routes_of([router for router in all_routers() if router not in others])
    paths = [route.path for route in routes if "GET" in getattr(route, "methods", ())]
    # The backups are the server's, and no part of a table.
    paths = [path for path in paths if not path.startswith("/api/owner/")]
    screens = sorted(catalogue(game, "screens"))
    addresses = (path.format(screen=screen, **parameters) for path in paths for screen in screens)
    return list(dict.fromkeys(addresses))
