"""Commands in and views out: the same door for the pages and for programs."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import GetJsonSchemaHandler, GetPydanticSchema, TypeAdapter
from starlette.concurrency import run_in_threadpool

from inglenook.campaign.catalogue import SHARED_COMMANDS, read_command
from inglenook.campaign.view.model import view_model
from inglenook.core.fields import Id, Model
from inglenook.core.game import Game
from inglenook.plugins import all_games
from inglenook.web.identity import Actor, Member
from inglenook.web.rendering import view_json
from inglenook.web.site import TheSite

router = APIRouter(prefix="/api/campaigns/{campaign}")


def _in_openapi_any_of(kinds_of: Callable[[Game[Any, Any]], Iterable[type]]) -> GetPydanticSchema:
    """Which is valid depends on the campaign's game. The union is slow to build, so it waits."""

    def json_schema(_: object, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        kinds = [kind for game in all_games().values() for kind in kinds_of(game)]
        return handler(TypeAdapter(reduce(or_, kinds or [dict])).core_schema)

    return GetPydanticSchema(get_pydantic_json_schema=json_schema)


_Command = Annotated[
    Any, _in_openapi_any_of(lambda game: (*SHARED_COMMANDS.values(), *game.commands.values()))
]
_View = Annotated[Any, _in_openapi_any_of(lambda game: [view_model(game)])]


class Sent(Model):
    id: Id | None = None
    """Any random string. A command sent again under the same id is not carried out twice."""
    command: _Command


class Done(Model):
    made: str | None
    """The id of the character, note or other thing that the command made."""


@router.post("/commands")
async def send_command(sent: Sent, visit: Actor, request: Request, site: TheSite) -> Done:
    """Carry out a command as this device's seat. The answer comes once it is on disk."""
    site.count(site.rates.commands, request, f"{visit.table.id} {visit.seat}")
    command = read_command(visit.table.live.state.game, sent.command)
    made = await run_in_threadpool(visit.act, command, sent.id)
    return Done(made=made or None)


@router.get("/view", response_model=_View)
def get_view(visit: Member) -> Response:
    """Everything that this device may see. The socket at `../socket` sends it on each change."""
    return Response(view_json(visit.view()), media_type="application/json")


@router.get("/actions", response_model=None, responses={200: {"model": list[_Command]}})
def legal_actions(visit: Member) -> list[dict[str, Any]]:
    """Ready-made commands of the game that this seat could send now."""
    state = visit.table.live.state
    legal = state.game.legal_actions(state.game_state, visit.viewer)
    return [command.model_dump(mode="json") for command in legal]
