"""The owner's page: who can reach the table, the backups, the Discord bot, and quitting."""

import sys
from datetime import timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import FileResponse
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from inglenook.core import limits
from inglenook.core.fields import Id, Model, Name
from inglenook.core.refusal import Forbidden, Refusal
from inglenook.hosting import cloudflared
from inglenook.hosting.adapters import adapters
from inglenook.hosting.reach import pasted_origin
from inglenook.store.backup_files import (
    backup_files,
    backup_named,
    deleted_campaigns,
    discard_backup,
    keep_upload,
)
from inglenook.store.backups import DATED, back_up, current_backup, dated_file
from inglenook.store.keys import replace_owner_link
from inglenook.store.restoring import restore
from inglenook.web.addresses import is_loopback
from inglenook.web.bodies import spooled
from inglenook.web.rendering import render_page
from inglenook.web.seating import TheSeating, is_owner
from inglenook.web.site import Site, TheSite
from inglenook.web.zones import zone_of


def _must_own(request: Request, site: TheSite) -> None:
    if not is_owner(request, site):
        message = "Only this server's owner can do that. Starting Inglenook again opens it as them."
        raise Forbidden("not_owner", message)


router = APIRouter(include_in_schema=False, dependencies=[Depends(_must_own)])


class WantedReach(Model):
    """What is left out stays as it is."""

    wifi: bool | None = None
    online: bool | None = None
    public_url: Name | None = None
    """With `online`, the owner's own tunnel."""
    address: Name | None = None


class WantedRestore(Model):
    backup: str
    campaign: Id


class BotToken(Model):
    token: Annotated[str, Field(max_length=limits.NAME_LENGTH, repr=False)]


class Order(Model):
    """A body, so that no bare request does anything."""

    now: Literal[True]


class Done(Model):
    message: str = ""
    page: str | None = None


def reach_facts(request: Request, site: Site) -> dict[str, object]:
    """What `owner/reach.html` reads."""
    return {
        "sharing": site.sharing,
        "owner": is_owner(request, site),
        "at_this_computer": is_loopback(request.url.hostname or "localhost"),
        "system": sys.platform,
        "cloudflared": cloudflared,
    }


@router.get("/owner")
def owner_page(request: Request, site: TheSite) -> Response:
    store, chosen = site.tables.store, site.sharing.reach
    files, campaigns = backup_files(store.database), store.listings()
    present = {listing.id for listing in campaigns}
    return render_page(
        "owner/page.html",
        200,
        reach=reach_facts(request, site),
        adapters=adapters(chosen.address) if chosen.shared else [],
        campaigns=campaigns,
        present=present,
        backups=files,
        deleted=deleted_campaigns(files, present),
        kept_for=timedelta(days=limits.DELETED_DAYS),
        database=store.database,
        bot=request.app.state.bot.status,
        zone=zone_of(request),
    )


@router.post("/api/owner/reach")
async def choose_reach(wanted: WantedReach, request: Request, site: TheSite) -> Done:
    if site.sharing.fixed:
        raise Refusal("fixed_reach", "This server's address was set when it was started.")
    changes = {"shared": wanted.wifi, "address": wanted.address}
    changes = {name: value for name, value in changes.items() if value is not None}
    if wanted.online is not None:
        own = pasted_origin(wanted.public_url) if wanted.online and wanted.public_url else None
        changes |= {"tunnel": wanted.online and not own, "public_url": own}
    reach = site.sharing.reach.model_copy(update=changes)
    await request.app.state.server.extend_to(reach)
    return Done()


@router.post("/api/owner/backups")
def make_backup(_: Order, site: TheSite) -> Done:
    store = site.tables.store
    if not store.listings():
        raise _nothing_to_back_up()
    back_up(store.database, dated_file(store.database, "manual"))
    return Done(message="Backed up. It is kept until you delete it.")


@router.get("/api/owner/backup")
def download_backup(site: TheSite) -> Response:
    now = site.tables.chance.now()
    if not (file := current_backup(site.tables.store.database, now)):
        raise _nothing_to_back_up()
    name = f"inglenook-{now:{DATED}}.db"
    return FileResponse(file, media_type="application/vnd.sqlite3", filename=name)


def _nothing_to_back_up() -> Refusal:
    return Refusal("no_campaigns", "There is no campaign to back up yet.")


@router.delete("/api/owner/backups/{name}")
def delete_backup(name: str, site: TheSite) -> Done:
    discard_backup(name, site.tables.store.database)
    return Done(message="That backup is deleted.")


@router.post("/api/owner/uploads")
async def upload_backup(request: Request, site: TheSite) -> Done:
    """A computer with no campaigns has nothing to lose, so it takes them all at once."""
    store, advice = site.tables.store, "Copy the file into the backups folder instead."
    async with spooled(request, limits.BACKUP_BYTES, advice) as file:
        kept = await run_in_threadpool(keep_upload, store.database, file)
    if await run_in_threadpool(store.listings):
        return Done(message="It is at the top of the list. Choose what to restore.")
    await run_in_threadpool(restore, store, kept)
    return Done(page="/")


@router.post("/api/owner/restores")
def restore_campaign(wanted: WantedRestore, site: TheSite) -> Done:
    store = site.tables.store
    [listing] = restore(store, backup_named(wanted.backup, store.database), wanted.campaign)[0]
    return Done(message=f"“{listing.name}” is back.")


@router.post("/api/owner/discord")
def connect_bot(given: BotToken, request: Request) -> Done:
    request.app.state.bot.connect(given.token)
    return Done()


@router.post("/api/owner/discord/stop")
def disconnect_bot(_: Order, request: Request) -> Done:
    request.app.state.bot.disconnect()
    return Done(message="The bot has stopped, and its token is forgotten.")


@router.post("/api/owner/link")
def replace_link(_: Order, seating: TheSeating) -> Done:
    replace_owner_link(seating.site.tables.store.database)
    seating.admit_owner()
    return Done(message="Only this device owns the server now. The next start shows the new link.")


@router.post("/api/owner/quit")
async def quit_server(_: Order, request: Request) -> Done:
    request.app.state.server.stop()
    return Done()
