"""Starting and ending a session, and who is at it."""

from collections.abc import Iterator
from typing import Literal

from inglenook.campaign.records import Record
from inglenook.campaign.state import (
    CampaignState,
    Change,
    SessionEvent,
    SessionState,
    SharedCommand,
)
from inglenook.campaign.world.merging import merge
from inglenook.campaign.world.pictures import published_in
from inglenook.core import limits
from inglenook.core.context import Context, Players
from inglenook.core.events import Line
from inglenook.core.fields import Id, Model, Phrase, Several, Text
from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row


class SessionStarted(SessionEvent):
    type: Literal["session_started"] = "session_started"
    present: tuple[Id, ...]

    def evolve(self, state: SessionState) -> SessionState:
        present = frozenset(self.present)
        return state._replace(
            session=state.session + 1,
            in_session=True,
            present=present,
            attended=frozenset(),
            away=state.away - present,
        )

    def tell(self, state: SessionState, players: Players) -> Iterator[Line]:
        present = (players[seat] for seat in self.present)
        names = in_a_row(f"{p.name} (GM)" if p.gm else p.name for p in present)
        text = f"Session {state.session + 1} begins, with {names}."
        yield Line(text=text, weight="story", kind="bookkeeping")


class SessionEnded(SessionEvent):
    type: Literal["session_ended"] = "session_ended"

    def evolve(self, state: SessionState) -> SessionState:
        played = state.attended | state.present
        return state._replace(
            in_session=False,
            present=frozenset(),
            last_played={**state.last_played, **dict.fromkeys(played, state.session)},
            draws=(),
            omens=(),
            struck=(),
            answer=None,
        )

    def tell(self, state: SessionState, players: Players) -> Iterator[Line]:
        yield Line(text=f"Session {state.session} ends.")


class AttendanceMarked(SessionEvent):
    type: Literal["attendance_marked"] = "attendance_marked"
    seat: Id
    present: bool

    def evolve(self, state: SessionState) -> SessionState:
        seat = {self.seat}
        if not self.present:
            return state._replace(present=state.present - seat)
        return state._replace(present=state.present | seat, away=state.away - seat)

    def tell(self, state: SessionState, players: Players) -> Iterator[Line]:
        verb = "joins" if self.present else "leaves"
        yield Line(text=f"{players[self.seat].name} {verb} the session.")


class AwayMarked(SessionEvent):
    type: Literal["away_marked"] = "away_marked"
    seat: Id
    away: bool

    def evolve(self, state: SessionState) -> SessionState:
        seat = {self.seat}
        return state._replace(away=state.away | seat if self.away else state.away - seat)

    def tell(self, state: SessionState, players: Players) -> Iterator[Line]:
        words = "is marked away" if self.away else "is no longer away"
        yield Line(text=f"{players[self.seat].name} {words}.")


class StartSession(SharedCommand):
    """Start a session. Anyone with a seat may."""

    type: Literal["start_session"] = "start_session"
    present: Several[Id] = ()
    """The seats that play tonight."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        if context.in_session:
            raise Refusal("session_running", f"Session {context.session} is already running.")
        if not self.present:
            raise Refusal("nobody_present", "Tick at least one player who is here.", "present")
        present = tuple(context.seated(seat).id for seat in dict.fromkeys(self.present))
        started = SessionStarted(present=present)
        yield started
        tonight = state.evolve([started]).context(context.actor, context.dice, context.new_id)
        yield from state.game.start_session(state.game_state, tonight)


class Summary(Record):
    """Its id is its session's number."""

    type: Literal["summary"] = "summary"
    title: Phrase = ""
    text: Text = ""
    author: str = ""
    """The seat that wrote all of it, if one did."""


class SummaryBase(Model):
    title: Phrase = ""
    summary: Text = ""


class EndSession(SharedCommand):
    """End the session. Nothing else does: not a closed browser, nor a stopped server."""

    type: Literal["end_session"] = "end_session"
    title: Phrase = ""
    summary: Text = ""
    """A few lines of Markdown. With the title, they lead the session's recap."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        context.must_be_in_session()
        if not context.overdue:
            context.must_run_table()
        yield from state.game.end_session(state.game_state, context)
        yield SessionEnded()
        if self.title or self.summary:
            summing_up = Summarise(session=context.session, title=self.title, summary=self.summary)
            yield from summing_up.decide(state, context)


class Summarise(SharedCommand):
    """Give a session a title and a summary, or change them. What others wrote is kept as well."""

    type: Literal["summarise"] = "summarise"
    session: int
    title: Phrase = ""
    summary: Text = ""
    base: SummaryBase | None = None
    """What you began from. Without it, you replace only words that you alone wrote."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        if not 1 <= self.session <= context.session:
            raise Refusal("no_such_session", "That session has not been played.", "session")
        id, me = str(self.session), context.actor
        old = state.records.of(Summary).get(id) or Summary(id=id, author=me)
        base = self.base or SummaryBase(
            title=old.title if self.title and old.author == me else "",
            summary=old.text if self.summary and old.author == me else "",
        )
        title = merge(base.title, old.title, self.title).text.replace("\n", " / ")
        text = merge(base.summary, old.text, self.summary).text
        if len(title) > limits.NAME_LENGTH or len(text) > limits.TEXT_LENGTH:
            cause = "Together with what someone else has written, that is too long. Shorten yours."
            raise Refusal("summary_too_long", cause, "summary")
        yield Summary(id=id, title=title, text=text, author=me if old.author == me else "")
        yield from published_in(self.summary, state, context)


class MarkPresent(SharedCommand):
    """Join the running session late, or leave it early. Nobody is recast."""

    type: Literal["mark_present"] = "mark_present"
    seat: Id | None = None
    """By default, your own."""
    present: bool = True

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        context.must_be_in_session()
        player = context.seated(context.act_for(self.seat))
        if player.present == self.present:
            where = "present" if self.present else "absent"
            raise Refusal("attendance_unchanged", f"{player.name} is already marked {where}.")
        if not self.present and context.present == [player]:
            raise Refusal("last_present", "Nobody would be left. End the session instead.")
        yield AttendanceMarked(seat=player.id, present=self.present)


class MarkAway(SharedCommand):
    """Mark a seat away, such as a one-off guest's. Playing again clears the mark."""

    type: Literal["mark_away"] = "mark_away"
    seat: Id | None = None
    """By default, your own."""
    away: bool = True

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        player = context.seated(context.act_for(self.seat))
        if self.away and player.present:
            raise Refusal("seat_present", f"{player.name} is present. Mark them absent first.")
        if player.away == self.away:
            raise Refusal("attendance_unchanged", f"{player.name} is already marked so.")
        yield AwayMarked(seat=player.id, away=self.away)
