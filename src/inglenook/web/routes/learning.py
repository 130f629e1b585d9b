"""What anyone may open, with no campaign: the manual, a lesson and the odds calculator."""

from collections.abc import Iterable
from typing import Any

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from inglenook.campaign.practice import LEARNER
from inglenook.core.fields import Model, Name
from inglenook.core.refusal import Missing
from inglenook.plugins import all_games, all_plugins, game_named, reporting
from inglenook.table.library import contents
from inglenook.web.identity import Member
from inglenook.web.manual import pages_of_game, read_page
from inglenook.web.rendering import render_page, render_screen
from inglenook.web.routes.joining import Entrance
from inglenook.web.seating import TheSeating
from inglenook.web.site import TheSite
from inglenook.web.templating import templates

router = APIRouter(include_in_schema=False)

_SHARED_PAGES = {
    "Playing together": ["playing", "chronicle", "oracle", "by-post", "glossary"],
    "For hosts": ["hosting", "untried"],
}


def _facts(page: str, games: Iterable[str]) -> dict[str, Any]:
    """One page, or with none named, the contents."""
    if page:
        return {"page": read_page(page)}
    parts = {all_games()[game].name: pages_of_game(game) for game in games} | _SHARED_PAGES
    contents = {part: list(map(read_page, names)) for part, names in parts.items() if names}
    return {"page": None, "contents": contents}


@router.get("/manual")
def manual(page: str = "") -> Response:
    return render_page("manual/alone.html", **_facts(page, all_games()))


@router.get("/c/{campaign}/manual")
def manual_at_table(visit: Member, page: str = "") -> Response:
    facts = _facts(page, [visit.table.live.state.game.id])
    return render_screen(visit, "manual/at_table.html", **facts)


class Lesson(Model):
    game: Name


@router.post("/api/lessons")
def start_lesson(wanted: Lesson, request: Request, site: TheSite, seating: TheSeating) -> Entrance:
    site.count(site.rates.new_campaigns, request)
    game = game_named(wanted.game)
    set_up = all_plugins()[game.id].lesson
    if set_up is None:
        raise Missing("no_lesson", f"{game.name} comes with no lesson.", "game")
    lesson = set_up()
    table = site.tables.create_practice(*contents(lesson))
    seating.admit(table, lesson.seat(LEARNER))
    return Entrance.to(table)


@router.get("/odds")
def calculator_page() -> Response:
    calculators = []
    for game in all_games():
        with reporting(game, "calculator"):
            calculators.append(
                Markup(templates(game).get_template("game/calculator.html").render())
            )
    return render_page("pages/odds.html", calculators=calculators)
