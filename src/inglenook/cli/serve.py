"""`inglenook serve`"""

import gc
from contextlib import ExitStack, closing, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from inglenook.cli.data import DatabaseOption, location_of, open_store
from inglenook.cli.terminal import show
from inglenook.core.refusal import Refusal, Unavailable

if TYPE_CHECKING:
    from inglenook.hosting.sharing import Sharing
    from inglenook.store.database import Database
    from inglenook.table.tables import Tables
    from inglenook.web.site import Site

_BROWSER_SECONDS = 10
_TUNNEL_NEWS = {
    "starting": "Going online.",
    "settling": "Connected to Cloudflare. The new address needs a little longer.",
    "online": "Online at {0.address}. Send your players a campaign's invite link.",
    "reconnecting": "The tunnel dropped, and is reconnecting.",
    "failed": "The tunnel failed, and will be tried again. {0.cause}",
    "missing": "Going online needs cloudflared. The Hosting page says how to get it.",
    "blocked": "macOS has blocked cloudflared. The Hosting page says how to allow it.",
}


def serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default 8700, or the next free one.")
    ] = None,
    share: Annotated[
        bool, typer.Option("--share", help="Let other devices on your network in.")
    ] = False,
    online: Annotated[
        bool, typer.Option("--online", help="Let friends anywhere in, through Cloudflare.")
    ] = False,
    database: DatabaseOption = None,
    demo: Annotated[
        bool, typer.Option("--demo", help="Add a sample campaign of each game, once.")
    ] = False,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the owner link.")
    ] = False,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address of your tunnel or proxy.")
    ] = None,
    anyone_creates: Annotated[
        bool, typer.Option("--anyone-creates", help="Let any visitor start a campaign.")
    ] = False,
) -> None:
    """Run the table."""
    from inglenook.hosting.launcher import claiming, listen, open_browser
    from inglenook.hosting.stopping import stopped_by_signals
    from inglenook.store.database import Database
    from inglenook.store.opening import copy_shared_files

    # Not yet opened: a newer Inglenook must not migrate it under an older one that still runs.
    place = Database(location_of(database))
    copy_shared_files(place)
    sharing = _sharing(place, share, online, public_url)
    with ExitStack() as stack:
        listener = stack.enter_context(listen(port, sharing.reach.shared))
        own_port = listener.getsockname()[1]
        running = place.file and stack.enter_context(claiming(place.beside("running"), own_port))
        if running and port is None:
            stack.close()
            asked_more = share or online or demo or anyone_creates or bool(public_url)
            _join_running(place, running, no_browser, asked_more)
            return

        from inglenook.store.keys import keys_of
        from inglenook.table.tables import Tables
        from inglenook.web.server import Server
        from inglenook.web.site import Site

        store = stack.enter_context(closing(open_store(database, "upgrade")))
        # Servers that start together must not each make a secret.
        with store.database.alone():
            keys = keys_of(store.database)
        site = Site(Tables(store), keys, sharing, anyone_creates)
        server = Server(site)
        with stopped_by_signals(server.stop):
            if demo:
                _add_demos(site.tables)
            owner_link = _announce(site, own_port)
            if not no_browser:
                open_browser(owner_link)
            # A full collection of garbage stops every table: make them rare, and skip the modules.
            gc.freeze()
            gc.set_threshold(5_000, 10, 20)
            server.run([listener])
            _put_away(site.tables)
            stack.close()


def _sharing(place: "Database", share: bool, online: bool, public_url: str | None) -> "Sharing":
    """Flags hold for this run. Without any, it is as the owner last chose on the page."""
    from inglenook.hosting.reach import Reach, origin_of, remembered
    from inglenook.hosting.sharing import Sharing

    if public_url:
        if online:
            raise Refusal("bad_public_url", "Give --online or --public-url, not both.")
        origin = origin_of(public_url, "--public-url")
        return Sharing(Reach(shared=share, public_url=origin), fixed=True)
    reach = remembered(file := place.beside("reach"))
    if share or online:
        reach = Reach(shared=share or reach.shared, tunnel=online, address=reach.address)
    return Sharing(reach, file, announce=lambda now: _say(_TUNNEL_NEWS[now.state].format(now)))


def _join_running(place: "Database", port: int, no_browser: bool, asked_more: bool) -> None:
    from inglenook.hosting.launcher import open_browser
    from inglenook.store.keys import keys_of, owner_generation, revoked_in

    generation = 0
    # An older server's database keeps no count of replaced links.
    with suppress(Unavailable):
        generation = owner_generation(revoked_in(place))
    with closing(place), place.alone():
        keys = keys_of(place)
    link = f"http://127.0.0.1:{port}/join#{keys.sign('owner', generation=generation)}"
    _print_start(f"Inglenook is already running on port {port}.", link, place)
    if asked_more:
        print("It goes on as it was started. To use these options, quit it on its Hosting page.")
    if not no_browser:
        open_browser(link).join(_BROWSER_SECONDS)


def _put_away(tables: "Tables") -> None:
    from inglenook.store.backups import current_backup

    database = tables.store.database
    database.checkpoint()
    try:
        if database.file:
            current_backup(database, tables.chance.now())
    except Refusal as refusal:
        _say(f"Everything is saved, but there is no last backup. {refusal}")


def _add_demos(tables: "Tables") -> None:
    from inglenook.campaign.practice import DEMO
    from inglenook.table.demos import played_demos

    names = {listing.name for listing in tables.store.listings()}
    for state, entries in played_demos():
        if state.info.name not in names:
            tables.store.create(DEMO + tables.chance.new_id(), state, entries)


def _announce(site: "Site", port: int) -> str:
    sharing = site.sharing
    origin = sharing.public_url if sharing.fixed else f"http://127.0.0.1:{port}"
    link = f"{origin}/join#{site.owner_key}"
    _print_start(f"Inglenook is running on port {port}.", link, site.tables.store.database)
    if not sharing.fixed:
        print(f"{sharing.summary} Change that under Hosting, on the front page.")
    if sharing.reach.tunnel:
        print("What players elsewhere send and see will pass through Cloudflare.")
    print("Keep this window open. Ctrl+C stops it. Everything is saved as you play.", flush=True)
    return link


def _print_start(news: str, link: str, database: "Database") -> None:
    print(f"{news} Your owner link, to keep to yourself:\n\n    {link}\n")
    print(f"Campaigns are kept in {database}.")


def _say(news: str) -> None:
    # The terminal may be long gone.
    with suppress(OSError):
        show(news)
