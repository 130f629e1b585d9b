"""Views into HTML: whole pages, and what an open one is sent."""

from collections.abc import Iterable
from typing import Any

from fastapi.responses import HTMLResponse
from markupsafe import Markup

from inglenook.campaign.view.table_view import TableView
from inglenook.core.game import Game
from inglenook.table.table import Table
from inglenook.web.identity import Visit
from inglenook.web.panels import Parts, ShownPanels, parts_at, render_panel
from inglenook.web.templating import templates


class LiveScreen:
    """What one open page is sent: its panels, the sheet that is open over them, and new rolls."""

    def __init__(self, table: Table, panels: Iterable[str], subject: str) -> None:
        self._table = table
        self._panels = ShownPanels(table, panels, subject)
        self._address, self._sheet = "", ShownPanels(table, (), "")
        self._rolls = table.view("").rolls()

    def changes(self, view: TableView, sheet: str) -> dict[str, object]:
        """A sheet's address is "PANEL/SUBJECT", and is empty while none is open."""
        changed: dict[str, object] = {**self._panels.changes(view)}
        if sheet != self._address:
            name, _, subject = sheet.partition("/")
            self._address, self._sheet = sheet, ShownPanels(self._table, [name], subject)
        if sheet:
            for html in self._sheet.changes(view).values():
                changed[":sheet"] = {"address": sheet, "html": html}
        known, self._rolls = self._rolls, view.rolls()
        fallen = (part_of for id, part_of in self._rolls.items() if id not in known)
        if rolls := [render_panel(parts_at(self._table, view, each), "roll") for each in fallen]:
            changed[":rolls"] = rolls
        return changed


def render_screen(visit: Visit, template: str, subject: str = "", **extra: object) -> HTMLResponse:
    """A page at a table. It may name any part of the view, `subject`, and what is in `extra`."""
    parts = parts_at(visit.table, visit.view(), subject)

    def panel(name: str, classes: str = "") -> Markup:
        inside = Markup(render_panel(parts, name))
        return Markup('<div data-panel="{}" class="{}">{}</div>').format(name, classes, inside)

    page = templates(parts.game.id).get_template(template)
    facts = parts.named_in(template)
    return HTMLResponse(page.render(facts, panel=panel, subject=subject, **extra))


def render_file(view: TableView, template: str, **extra: object) -> str:
    """A page to take away from a table, so without panels."""
    page = templates(view.campaign.game).get_template(template)
    return page.render(Parts(view).named_in(template), **extra)


def render_page(template: str, status: int = 200, **facts: object) -> HTMLResponse:
    """A page outside any table."""
    return HTMLResponse(templates().get_template(template).render(facts), status)


def render_game_page(game: Game[Any, Any], template: str, **facts: object) -> HTMLResponse:
    """One of a game's own templates, given no view."""
    return HTMLResponse(templates(game.id).get_template(f"game/{template}").render(facts))
