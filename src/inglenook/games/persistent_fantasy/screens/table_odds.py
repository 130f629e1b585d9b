"""The odds of the open conflict. The page fetches them, so no action or update waits for them."""

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from inglenook.games.persistent_fantasy.odds.at_table import (
    parties_of,
    pools_being_built,
    verdict_of,
    weigh,
)
from inglenook.games.persistent_fantasy.rules.game import GAME
from inglenook.web.identity import Member
from inglenook.web.odds_queue import OddsQueue
from inglenook.web.rendering import render_game_page

router = APIRouter(include_in_schema=False)
# Not the calculator's, which anyone who can reach the server may keep busy.
_queue = OddsQueue()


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
