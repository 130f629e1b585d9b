"""Making a draw fit for play: drawing a result again, striking it out, or drawing in private."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from inglenook.campaign.records import Removal
from inglenook.campaign.seats.secrets import Secret, secrets_of
from inglenook.campaign.state import (
    CampaignState,
    Change,
    Result,
    SessionEvent,
    SessionState,
    SharedCommand,
)
from inglenook.campaign.world.drawing import Count, Draw, OracleDrawn
from inglenook.campaign.world.oracle_tables import switched_on, tables_of
from inglenook.campaign.world.returning import pages_dealt
from inglenook.core import limits
from inglenook.core.context import Context, Players
from inglenook.core.events import Line
from inglenook.core.fields import Id, Several
from inglenook.core.refusal import Forbidden, Missing, Refusal


class PrivateResult(Secret):
    """It has its result's id. It is outside the log, so nobody else learns even of the draw."""

    type: Literal["private_result"] = "private_result"
    result: Result


def private_results(state: CampaignState, viewer: Context) -> list[Result]:
    return [each.result for each in secrets_of(viewer, PrivateResult, state).values()]


def _no_such_result() -> Missing:
    """Someone else's secret gets the same answer as one that never was."""
    return Missing("no_such_result", "That result is no longer in the draw.", "result")


def _on_the_table(id: str, state: CampaignState, context: Context) -> Result:
    context.must_take_part()
    for result in state.session_state.draws:
        if result.id == id:
            return result
    raise _no_such_result()


def _privately(draw: Draw, state: CampaignState, context: Context, room: int) -> Iterator[Change]:
    results = draw.results(state, context, private_results(state, context))
    if len(results) > room:
        message = f"You can hold {limits.PRIVATE_RESULTS} results. Show some, or strike some."
        raise Refusal("too_many_results", message)
    yield from (PrivateResult(id=each.id, author=context.actor, result=each) for each in results)
    yield from pages_dealt(results, state)


class DrawPrivately(SharedCommand):
    """As `draw`, for a GM's eyes alone, until `show_results`. The results outlast the session."""

    type: Literal["draw_privately"] = "draw_privately"
    table: Id | None = None
    count: Count | None = None

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        if not context.is_gm:
            raise Forbidden("not_gm", "Only a GM can draw in private.")
        room = limits.PRIVATE_RESULTS - len(private_results(state, context))
        return _privately(Draw(table=self.table, count=self.count), state, context, room)


class ShowResults(SharedCommand):
    """Show the table what you drew in private."""

    type: Literal["show_results"] = "show_results"
    results: Annotated[Several[Id], Field(min_length=1)]

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        context.must_take_part()
        held, ids = secrets_of(context, PrivateResult, state), dict.fromkeys(self.results)
        if ids.keys() - held.keys():
            raise _no_such_result()
        yield OracleDrawn(results=tuple(held[id].result for id in ids))
        yield from (Removal.of(held[id]) for id in ids)


class DrawAgain(SharedCommand):
    """Put another from the same table in one result's place. A private one stays private."""

    type: Literal["draw_again"] = "draw_again"
    result: Id

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        held = secrets_of(context, PrivateResult, state).get(self.result)
        old = held.result if held else _on_the_table(self.result, state, context)
        tables = (*switched_on(state).items(), *tables_of(state).items())
        draw = Draw(table=next((id for id, t in tables if t.name == old.table), None), count=1)
        if held:
            yield from _privately(draw, state, context, room=1)
            yield Removal.of(held)
        else:
            results = draw.results(state, context)
            yield OracleDrawn(results=results, instead_of=old.id)
            yield from pages_dealt(results, state)


class ResultStruck(SessionEvent):
    type: Literal["result_struck"] = "result_struck"
    result: Id

    def evolve(self, state: SessionState) -> SessionState:
        return state.striking(self.result)

    def tell(self, state: SessionState, players: Players) -> Iterator[Line]:
        text = next(each.text for each in state.draws if each.id == self.result)
        lead, fact = "Struck from the draw", self.result
        yield Line(text=f"{lead}: {text}", lead=lead, fact=fact, replaces=(fact,))


class StrikeResult(SharedCommand):
    """Strike one result out of a draw, with the characters that it suggests."""

    type: Literal["strike_result"] = "strike_result"
    result: Id

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        if held := secrets_of(context, PrivateResult, state).get(self.result):
            yield Removal.of(held)
        else:
            yield ResultStruck(result=_on_the_table(self.result, state, context).id)


class DrawPutAway(SessionEvent):
    type: Literal["draw_put_away"] = "draw_put_away"

    def evolve(self, state: SessionState) -> SessionState:
        return state._replace(omens=())

    def tell(self, state: SessionState, players: Players) -> Iterator[Line]:
        yield Line(text="The draw is put away.")


class PutAwayDraw(SharedCommand):
    """Clear the draw from the stage. Its results and characters stay under Oracle."""

    type: Literal["put_away_draw"] = "put_away_draw"

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        context.must_take_part()
        if not state.session_state.omens:
            raise Refusal("nothing_drawn", "There is no draw on the stage.")
        yield DrawPutAway()
