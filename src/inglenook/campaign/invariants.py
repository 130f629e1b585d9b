"""What holds in every honest campaign of either game, checked before an import is accepted."""

from collections import Counter
from collections.abc import Iterator

from inglenook.campaign.live import LiveCampaign
from inglenook.campaign.records import CAMPAIGN, CampaignInfo, Record, Seat
from inglenook.campaign.seats.safety import Boundary
from inglenook.campaign.seats.secrets import Secret
from inglenook.campaign.state import CampaignState
from inglenook.campaign.view.table_view import TableView, all_parts
from inglenook.campaign.world.keeping import OracleLine
from inglenook.campaign.world.notes import Note, PrivateText, must_fit_notes
from inglenook.campaign.world.oracle_tables import within_limits
from inglenook.campaign.world.pictures import Picture, must_fit_pictures
from inglenook.campaign.world.preparing import Preparation, prepared_command
from inglenook.core import limits
from inglenook.core.refusal import Refusal


def broken(fault: str) -> Refusal:
    return Refusal("broken_invariant", f"{fault}.")


def check_seats(named: set[str], state: CampaignState) -> None:
    if unknown := named - state.records.of(Seat).keys():
        raise broken(f"It names a seat, {min(unknown)}, that the campaign does not have")


def check_record(record: Record, state: CampaignState) -> None:
    if isinstance(record, Note):
        check_seats({revision.author for revision in record.revisions}, state)
        numbers = [revision.number for revision in record.revisions]
        if numbers != sorted(set(numbers)):
            raise broken("The note's revisions are out of order")
    if isinstance(record, Picture | OracleLine):
        check_seats({record.author}, state)
    if isinstance(record, Secret):
        check_seats({record.author, *record.shared_with}, state)
    if isinstance(record, PrivateText) and record.note not in state.records.of(Note):
        raise broken("This private text belongs to no note")
    if isinstance(record, Preparation):
        prepared_command(state, record.command)


def check_records(state: CampaignState) -> None:
    for fault in _faults(state):
        raise broken(f"The campaign {fault}")
    must_fit_notes(state)
    must_fit_pictures(state)
    within_limits(state, [])


def _faults(state: CampaignState) -> Iterator[str]:
    records = state.records
    if list(records.of(CampaignInfo)) != [CAMPAIGN]:
        yield f"needs one cover, with the id “{CAMPAIGN}”"
    if not any(seat.host and not seat.retired for seat in records.of(Seat).values()):
        yield "has no host"
    prepared = Counter(preparation.author for preparation in records.of(Preparation).values())
    for what, count, limit in (
        ("seats", len(records.of(Seat)), limits.SEATS),
        ("lines and veils", len(records.of(Boundary)), limits.BOUNDARIES),
        ("preparations by a seat", max(prepared.values(), default=0), limits.PREPARATIONS_PER_SEAT),
    ):
        if count > limit:
            yield f"has more than {limit:,} {what}"


def check_playable(live: LiveCampaign) -> None:
    """The game's own invariants hold, and every seat and a display can be shown the table."""
    state = live.state
    game, public = state.game, state.context("")
    game.check(state.game_state, public)
    list(game.portraits(state.game_state, public))
    list(game.returning(state.game_state, public))
    for seat in ("", *public.players):
        view = TableView(live, state.context(seat))
        for part in all_parts(game):
            view.part(part)
