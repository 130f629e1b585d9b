"""Pictures in and out, and the pages that list and enlarge them."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import IO

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from inglenook.campaign.practice import is_practice
from inglenook.campaign.world.pictures import (
    AddPicture,
    Picture,
    is_in_a_secret,
    may_delete,
    must_fit_pictures,
    no_such_picture,
    picture_for,
    unused_pictures,
)
from inglenook.campaign.world.showing import is_before_everyone
from inglenook.core import limits
from inglenook.core.fields import Id, Model
from inglenook.core.refusal import Refusal
from inglenook.pictures.intake import MEDIA_TYPE, Converter
from inglenook.web.bodies import spooled
from inglenook.web.cookies import hashed
from inglenook.web.identity import Member, Seated, Visit
from inglenook.web.rendering import render_screen
from inglenook.web.seating import Once
from inglenook.web.site import Site, TheSite

router = APIRouter()

_BYTES = {"schema": {"type": "string", "format": "binary"}}
_UPLOAD = {"requestBody": {"required": True, "content": {"image/*": _BYTES}}}
_intake = ThreadPoolExecutor(limits.PICTURES_AT_ONCE)


class AddedPicture(Model):
    id: str
    """Put it in a note or a post as `![words](picture:ID)`, or name it in a command."""


@router.post("/api/campaigns/{campaign}/pictures", openapi_extra=_UPLOAD)
async def add_picture(
    visit: Seated, request: Request, site: TheSite, portrait: bool = False, once: Once = ""
) -> AddedPicture:
    """Add the picture that is the body. It is yours alone until you put it somewhere public.

    A `portrait` is cut square.
    """
    if is_practice(visit.table.id):
        raise Refusal("only_practice", "A practice table takes no pictures.")
    site.count(site.rates.commands, request, f"{visit.table.id} {visit.seat}")
    must_fit_pictures(visit.table.live.state, 1)
    async with spooled(request, limits.PICTURE_BYTES) as file:
        data = await asyncio.wrap_future(_intake.submit(_converted, file, portrait))
    command_id = hashed(once) if once else None
    return AddedPicture(id=await run_in_threadpool(visit.act, AddPicture(data=data), command_id))


def _converted(file: IO[bytes], portrait: bool) -> bytes:
    with Converter() as converter:
        return converter.convert(file.read(), portrait)


def _served(id: str, visit: Visit, site: Site) -> Picture:
    """Once nothing holds a picture, only those who may delete it still see it."""
    viewer, state = visit.viewer, visit.table.live.state
    picture = picture_for(viewer, id, state)
    if may_delete(picture, viewer) or is_in_a_secret(picture, viewer, state):
        return picture
    with site.tables.store.reading(visit.table.id) as stored:
        if is_before_everyone(id, state, stored.log.holds):
            return picture
    raise no_such_picture()


@router.get(
    "/api/campaigns/{campaign}/pictures/{picture}",
    response_class=Response,
    responses={200: {"content": {MEDIA_TYPE: _BYTES}}},
)
def get_picture(picture: Id, visit: Member, request: Request, site: TheSite) -> Response:
    """A picture that this device may see, as WebP."""
    # A browser may keep a copy, but asks each time whether it may still show it.
    keeping = "private, no-cache" if _served(picture, visit, site).public else "no-store"
    headers = {"cache-control": keeping, "etag": f'"{picture}"'}
    if headers["etag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    with site.tables.store.reading(visit.table.id) as stored:
        return Response(stored.picture(picture), media_type=MEDIA_TYPE, headers=headers)


@router.get("/c/{campaign}/chronicle/pictures", include_in_schema=False)
def pictures_page(visit: Seated) -> Response:
    unused = unused_pictures(visit.table.live.state) if visit.viewer.is_host else {}
    return render_screen(visit, "chronicle/pictures.html", unused=unused)


@router.get("/c/{campaign}/chronicle/pictures/{picture}", include_in_schema=False)
def picture_page(picture: Id, visit: Seated, site: TheSite) -> Response:
    found = _served(picture, visit, site)
    deletes = may_delete(found, visit.viewer)
    return render_screen(visit, "chronicle/picture.html", picture=found, may_delete=deletes)
