"""Who would be cast for the attendance that someone has ticked on the list page."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from inglenook.core import limits
from inglenook.core.fields import Id
from inglenook.core.refusal import Missing
from inglenook.games.persistent_fantasy.rules.game import GAME
from inglenook.web.identity import Member
from inglenook.web.rendering import render_game_page

router = APIRouter(include_in_schema=False)


@router.get("/c/{campaign}/list/forecast")
def show_forecast(
    visit: Member, present: Annotated[tuple[Id, ...], Query(max_length=limits.SEATS)] = ()
) -> HTMLResponse:
    state = visit.table.live.state
    if state.game is not GAME:
        raise Missing("no_such_screen", "This table has no such screen.")
    casting = GAME.view(state.game_state, visit.viewer).forecast(present)
    view = visit.view()
    return render_game_page(
        GAME, "forecast.html", casting=casting, seats=view.seats, looks=view.looks
    )
