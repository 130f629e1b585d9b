"""A guided conflict or test for anyone, on a practice table of their own."""

from fastapi import APIRouter, Request

from inglenook.campaign.in_memory import contents
from inglenook.campaign.practice import LEARNER
from inglenook.core.fields import Model, Name
from inglenook.demos.catalogue import lesson_in
from inglenook.games.catalogue import game_named
from inglenook.web.identity import TheDoorkeeper
from inglenook.web.routes.door import Entrance
from inglenook.web.site import TheSite

router = APIRouter(include_in_schema=False)


class Lesson(Model):
    game: Name


@router.post("/api/lessons")
def start_lesson(
    wanted: Lesson, request: Request, site: TheSite, doorkeeper: TheDoorkeeper
) -> Entrance:
    site.count(site.rates.new_campaigns, request)
    lesson = lesson_in(game_named(wanted.game))
    table = site.tables.create_practice(*contents(lesson))
    doorkeeper.admit(table, lesson.seat(LEARNER))
    return Entrance.to(table)
