"""A guided conflict or test for anyone, on a practice table of their own."""

from fastapi import APIRouter, Request

from inglenook.campaign.practice import LEARNER
from inglenook.core.fields import Model, Name
from inglenook.core.refusal import Missing
from inglenook.plugins import all_plugins, game_named
from inglenook.table.library import contents
from inglenook.web.routes.joining import Entrance
from inglenook.web.seating import TheSeating
from inglenook.web.site import TheSite

router = APIRouter(include_in_schema=False)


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
