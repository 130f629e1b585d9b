"""What would be brought in from paper, shown before anything is added."""

from fastapi import APIRouter

from inglenook.core.ids import id_source
from inglenook.core.refusal import Missing
from inglenook.games.persistent_fantasy.rules.game import GAME
from inglenook.games.persistent_fantasy.rules.paper import BringFromPaper
from inglenook.games.persistent_fantasy.rules.state import PLAIN
from inglenook.web.identity import Member
from inglenook.web.templating import templates

router = APIRouter(include_in_schema=False)


@router.post("/api/campaigns/{campaign}/paper/preview")
def preview_paper(visit: Member, paper: BringFromPaper) -> dict[str, str]:
    state, viewer = visit.table.live.state, visit.viewer._replace(new_id=id_source())
    if state.game is not GAME:
        raise Missing("no_such_screen", "This table has no such screen.")
    [brought] = paper.decide(state.game_state, viewer)
    page = templates(GAME.id).get_template("game/paper_preview.html")
    after = brought.evolve(state.game_state)
    return {"html": page.render(brought=brought, after=after, players=viewer.players, plain=PLAIN)}
