"""The odds of the open conflict. The page fetches them, so no action or update waits for them."""

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from inglenook.games.persistent_fantasy.odds.at_table import parties_of, verdict_of, weigh
from inglenook.games.persistent_fantasy.present.conflict import ConflictView
from inglenook.games.persistent_fantasy.rules.game import GAME
from inglenook.web.identity import Member, Visit
from inglenook.web.odds_queue import OddsQueue
from inglenook.web.rendering import render_game_page

router = APIRouter(include_in_schema=False)
# Not the calculator's, which anyone who can reach the server may keep busy.
_queue = OddsQueue()


@router.get("/api/campaigns/{campaign}/odds/chart")
async def odds_at_the_table(visit: Member, purchases: bool = False) -> Response:
    conflict = await run_in_threadpool(_pools_being_built, visit)
    if conflict is None:
        return HTMLResponse()
    shown = not conflict.hide_odds
    answers, bought = await _queue.work_out(weigh, conflict, shown and purchases)
    return await run_in_threadpool(
        render_game_page,
        GAME,
        "odds/at_table.html",
        verdict=verdict_of(conflict, answers),
        names={id: fighter.name for id, fighter in conflict.fighters.items()},
        parties=parties_of(conflict),
        answers=list(answers.values()) if shown else [],
        purchases=bought,
    )


def _pools_being_built(visit: Visit) -> ConflictView | None:
    view = visit.view()
    conflict: ConflictView | None = view.part("conflict") if view.game is GAME else None
    return conflict if conflict and conflict.phase == "pools" else None
