"""The slow pace: who is awaited and since when, nudging them, and acting for the late."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from inglenook.campaign.records import CAMPAIGN, Record, Seat
from inglenook.campaign.state import CampaignState, Change, SharedCommand
from inglenook.core import limits
from inglenook.core.context import Context
from inglenook.core.events import Line
from inglenook.core.fields import Id, Model
from inglenook.core.refusal import Refusal
from inglenook.core.words import count_of

Hours = Annotated[int, Field(ge=0, le=limits.PATIENCE_HOURS)]


class Pace(Record):
    type: Literal["pace"] = "pace"
    id: Id = CAMPAIGN
    slow: bool = False
    hours: Hours = 48


class Awaited(Model):
    deed: str
    since: datetime
    nudged: datetime | None = None

    def was_just_nudged(self, now: datetime) -> bool:
        pause = timedelta(hours=limits.NUDGE_EVERY_HOURS)
        return self.nudged is not None and now - self.nudged < pause


class Waits(Record):
    """Kept only at a slow pace, or while somebody is to be told. It holds no secret."""

    exported: ClassVar[bool] = False

    type: Literal["waits"] = "waits"
    id: Id = CAMPAIGN
    prompt: str = ""
    seats: dict[str, Awaited] = Field(default_factory=dict)


_USUAL_PACE, NO_WAITS = Pace(), Waits()


def pace_of(state: CampaignState) -> Pace:
    return state.records.of(Pace).get(CAMPAIGN, _USUAL_PACE)


def waits_of(state: CampaignState) -> Waits:
    return state.records.of(Waits).get(CAMPAIGN, NO_WAITS)


def waits_after(state: CampaignState, mover: str, now: datetime) -> Waits:
    """A seat's wait begins again when it is wanted for something else, or itself moves."""
    public = state.context("")
    prompt = state.game.view(state.game_state, public).prompt
    if not (public.in_session and prompt.waiting_for):
        return NO_WAITS
    known, seats = waits_of(state).seats, {}
    for seat in prompt.waiting_for:
        moves = state.game.moves(state.game_state, public, seat)
        deed = next((move.awaited.deed for move in moves if move.awaited), "")
        goes_on = seat in known and known[seat].deed == deed and seat != mover
        seats[seat] = known[seat] if goes_on else Awaited(deed=deed, since=now)
    return Waits(prompt=prompt.text, seats=seats)


def newly_called(before: CampaignState, after: CampaignState) -> list[str]:
    """The seats that are now awaited for something new, or have just been nudged."""
    known = waits_of(before).seats
    return [
        seat
        for seat, wait in waits_of(after).seats.items()
        if seat not in known
        or wait.deed != known[seat].deed
        or wait.nudged not in (None, known[seat].nudged)
    ]


@dataclass(frozen=True)
class WaitView:
    seat: str
    name: str
    deed: str
    since: datetime
    waited: str
    """Such as "3 hours"."""
    nudged: bool
    """Too lately to be nudged again."""
    late: bool
    """Anyone present may act for them."""


@dataclass(frozen=True)
class PaceView:
    slow: bool
    hours: int
    waits: tuple[WaitView, ...]
    """At a slow pace, who is awaited, the longest first."""


def pace_view(state: CampaignState, now: datetime) -> PaceView:
    pace, seats, waits = pace_of(state), state.records.of(Seat), []
    for seat, wait in waits_of(state).seats.items() if pace.slow else ():
        hours = (now - wait.since) // timedelta(hours=1)
        waited = count_of(hours // 24, "day") if hours >= 48 else count_of(hours, "hour")
        waits.append(
            WaitView(
                seat,
                seats[seat].name,
                wait.deed,
                wait.since,
                waited if hours > 0 else "under an hour",
                wait.was_just_nudged(now),
                late=0 < pace.hours <= hours,
            )
        )
    return PaceView(pace.slow, pace.hours, tuple(sorted(waits, key=lambda wait: wait.since)))


def late_seats(state: CampaignState, now: datetime) -> tuple[str, ...]:
    if not pace_of(state).slow:
        return ()
    return tuple(wait.seat for wait in pace_view(state, now).waits if wait.late)


class SetPace(SharedCommand):
    """Play by post, or live again. For whoever runs the table."""

    type: Literal["set_pace"] = "set_pace"
    slow: bool = True
    hours: Hours = 48
    """How long a player is awaited before anyone present may act for them. 0 is for ever."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        context.must_run_table()
        pace = Pace(slow=self.slow, hours=self.hours)
        if pace == pace_of(state):
            return
        yield pace
        if not self.slow:
            yield Line(text="The table plays live.")
        elif self.hours:
            patience = count_of(self.hours, "hour")
            yield Line(text=f"The table plays by post. Others may act for you after {patience}.")
        else:
            yield Line(text="The table plays by post.")


class Nudge(SharedCommand):
    """At a slow pace, remind a player that the table is waiting for them."""

    type: Literal["nudge"] = "nudge"
    seat: Id

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        name, waits = context.player(self.seat).name, waits_of(state)
        if not pace_of(state).slow:
            raise Refusal("not_by_post", "Nudges are for a table that plays at a slow pace.")
        if self.seat not in waits.seats:
            raise Refusal("not_awaited", f"The table is not waiting for {name}.")
        wait = waits.seats[self.seat]
        if wait.was_just_nudged(context.now):
            limit = f"A player is nudged at most once in {limits.NUDGE_EVERY_HOURS} hours."
            raise Refusal("nudged_lately", f"{name} has been nudged already. {limit}")
        seats = {**waits.seats, self.seat: wait.model_copy(update={"nudged": context.now})}
        yield waits.model_copy(update={"seats": seats})
        yield Line(text=f"{context.players[context.actor].name} nudged {name}.")
