"""The host's screen of links, and the way to a link that other devices can open."""

from functools import lru_cache

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from inglenook.hosting.adapters import adapters
from inglenook.web.addresses import is_local, is_loopback
from inglenook.web.identity import Host, wants_page
from inglenook.web.rendering import render_screen
from inglenook.web.routes.owner import reach_facts
from inglenook.web.site import Site, TheSite

router = APIRouter()


def _nearby(request: Request, site: Site) -> list[str]:
    """Origins that a phone in the same room can open. Never one of this machine alone."""
    sharing, host = site.sharing, request.url.hostname or "localhost"
    if sharing.fixed and sharing.public_url:
        return [sharing.public_url]
    if is_local(host) and not is_loopback(host):
        return [f"{request.url.scheme}://{request.url.netloc}"]
    found = adapters(sharing.reach.address) if sharing.reach.shared else []
    return [f"http://{adapter.address}:{sharing.port}" for adapter in found]


@lru_cache(maxsize=32)
def _qr_code(link: str) -> Markup:
    import segno

    code = segno.make(link, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", title="The link as a QR code"))


@router.get("/c/{campaign}/invite", include_in_schema=False)
def invite_screen(visit: Host, request: Request, site: TheSite) -> Response:
    def path_of(link: str) -> str:
        return f"/join#{site.key_of(link, visit.table)}"

    sharing, nearby, campaign = site.sharing, _nearby(request, site), visit.table.id
    # A screen that refreshes itself has not told its host that the address has changed.
    if sharing.public_url and (wants_page(request) or campaign not in sharing.invited_to):
        sharing.invited_to[campaign] = sharing.public_url
    return render_screen(
        visit,
        "pages/invite.html",
        path_of=path_of,
        may_export=visit.may_export,
        qr_code=_qr_code,
        nearby=nearby,
        origin=sharing.public_url or next(iter(nearby), str(request.base_url).rstrip("/")),
        public_url=sharing.public_url,
        reach=reach_facts(request, site),
    )
