"""What a table's pages fetch for themselves, so that no action or update waits for it."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse
from pydantic import RootModel

from inglenook.core import limits
from inglenook.core.fields import Id
from inglenook.core.ids import id_source
from inglenook.core.refusal import Missing
from inglenook.games.persistent_fantasy.odds.at_table import (
    parties_of,
    pools_being_built,
    verdict_of,
    weigh,
)
from inglenook.games.persistent_fantasy.rules.game import GAME
from inglenook.games.persistent_fantasy.rules.paper import BringFromPaper
from inglenook.games.persistent_fantasy.rules.state import PLAIN, State
from inglenook.web.identity import Member
from inglenook.web.odds_queue import OddsQueue
from inglenook.web.rendering import render_game_page
from inglenook.web.templating import templates

router = APIRouter(include_in_schema=False)
# Not the calculator's, which anyone who can reach the server may keep busy.
_queue = OddsQueue()


def _state_of(visit: Member) -> State:
    campaign = visit.table.live.state
    if campaign.game is not GAME:
        raise Missing("no_such_screen", "This table has no such screen.")
    state: State = campaign.game_state
    return state


@router.get("/c/{campaign}/list/forecast")
def show_forecast(
    visit: Member, present: Annotated[tuple[Id, ...], Query(max_length=limits.SEATS)] = ()
) -> HTMLResponse:
    casting = GAME.view(_state_of(visit), visit.viewer).forecast(present)
    view = visit.view()
    return render_game_page(
        GAME, "forecast.html", casting=casting, seats=view.seats, looks=view.looks
    )


@router.post("/api/campaigns/{campaign}/paper/preview")
def preview_paper(visit: Member, paper: RootModel[BringFromPaper]) -> dict[str, str]:
    """Wrapped, since a model that is built late as a route's body makes Pydantic warn the host."""
    state, viewer = _state_of(visit), visit.viewer._replace(new_id=id_source())
    [brought] = paper.root.decide(state, viewer)
    page = templates(GAME.id).get_template("game/paper_preview.html")
    after = brought.evolve(state)
    return {"html": page.render(brought=brought, after=after, players=viewer.players, plain=PLAIN)}


@router.get("/api/campaigns/{campaign}/odds/chart")
async def odds_at_the_table(visit: Member, purchases: bool = False) -> Response:
    state = visit.table.live.state
    pools = pools_being_built(state.game_state, state.players()) if state.game is GAME else None
    if pools is None:
        return HTMLResponse()
    shown = not pools.settings.hide_odds
    answers, bought = await _queue.work_out(weigh, pools, shown and purchases)
    return await run_in_threadpool(
        render_game_page,
        GAME,
        "odds/at_table.html",
        campaign=visit.table.id,
        verdict=verdict_of(pools, answers),
        names=pools.names,
        parties=parties_of(pools),
        answers=list(answers.values()) if shown else [],
        purchases=bought,
    )
