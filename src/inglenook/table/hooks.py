"""Adding to a draw what was last heard of each page. That is in the log, which no rule reads."""

from collections.abc import Callable

from inglenook.campaign.deciding import Decision
from inglenook.campaign.world.drawing import OracleDrawn
from inglenook.campaign.world.notes import Note
from inglenook.campaign.world.redrawing import PrivateResult
from inglenook.campaign.world.returning import Heard


def with_last_heard(decision: Decision, read: Callable[[str], tuple[int, str]]) -> Decision:
    state, events = decision.state, decision.entry.events if decision.entry else ()
    drawn = [each for event in events if isinstance(event, OracleDrawn) for each in event.results]
    drawn += (record.result for record in decision.records if isinstance(record, PrivateResult))
    notes = state.records.of(Note)
    told = {r.source: read(r.source) for r in drawn if r.characters or r.source in notes}
    heard = [Heard(id=page, session=session, text=text) for page, (session, text) in told.items()]
    if not heard:
        return decision
    return decision._replace(state=state.with_records(heard), records=(*decision.records, *heard))
