"""Views into whole pages, and into JSON."""

from typing import Any

from fastapi.responses import HTMLResponse
from markupsafe import Markup

from inglenook.campaign.view.model import view_model
from inglenook.campaign.view.table_view import TableView
from inglenook.core.game import Game
from inglenook.web.identity import Visit
from inglenook.web.markdown import unbracketed
from inglenook.web.panels import Parts, parts_at, render_panel
from inglenook.web.templating import templates


def render_screen(visit: Visit, template: str, subject: str = "", **extra: object) -> HTMLResponse:
    """A page at a table. It may name any part of the view, `subject`, and what is in `extra`."""
    parts = parts_at(visit.table, visit.view(), visit.chronicle)

    def panel(address: str, classes: str = "") -> Markup:
        inside = Markup(render_panel(parts, address, subject))
        return Markup('<div data-panel="{}" class="{}">{}</div>').format(address, classes, inside)

    page = templates(parts.view.game.id).get_template(template)
    html = page.render(parts.named_in(template, subject), panel=panel, **extra)
    return HTMLResponse(unbracketed(html))


def render_file(view: TableView, template: str, **extra: object) -> str:
    """A page to take away from a table, so without panels."""
    page = templates(view.campaign.game).get_template(template)
    return unbracketed(page.render(Parts(view).named_in(template), **extra))


def render_page(template: str, status: int = 200, **facts: object) -> HTMLResponse:
    """A page outside any table."""
    return HTMLResponse(templates().get_template(template).render(facts), status)


def render_game_page(game: Game[Any, Any], template: str, **facts: object) -> HTMLResponse:
    """One of a game's own templates, given no view."""
    return HTMLResponse(templates(game.id).get_template(f"game/{template}").render(facts))


def view_json(view: TableView) -> str:
    model = view_model(view.game)
    parts = {name: view.part(name) for name in model.model_fields}
    return model.model_construct(None, **parts).model_dump_json()
