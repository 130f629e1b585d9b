"""What play leaves to the world: a draw that is kept, and each player's end of a session."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from inglenook.campaign.bin import binned
from inglenook.campaign.records import Record, Removal
from inglenook.campaign.sessions import Summarise, SummaryBase
from inglenook.campaign.state import CampaignState, Change, SharedCommand
from inglenook.campaign.world.notes import AddNote, FileNote, NoteKind, standing_notes
from inglenook.core.context import Context
from inglenook.core.fields import Id, Name, Phrase, Several, Text
from inglenook.core.forms import Choice, Field as Asked
from inglenook.core.moves import Move, draft
from inglenook.core.refusal import Missing, Refusal
from inglenook.core.words import shortened

KEPT_AS: tuple[NoteKind, ...] = ("place", "person", "thread")
_KIND_OF_THEME: dict[str, NoteKind] = {"people": "person", "places": "place"}
_TITLE_LENGTH = 120
# Not a colon, since every row of a table may open with one label, such as "Rumour:".
_BETWEEN_CLAUSES = re.compile(r",(?!\d)|[;!?(—\[\]|\n，。；！？]|\.(?!\S)")


def title_for(drawn: str) -> str:
    """Its first clause, so that the title is a link in the draw itself."""
    clause = next(filter(str.strip, _BETWEEN_CLAUSES.split(drawn)), "A draw")
    return shortened(clause, _TITLE_LENGTH, mark="")


class KeepDraw(SharedCommand):
    """Give one of this session's draws a page, named for its first clause."""

    type: Literal["keep_draw"] = "keep_draw"
    result: Id
    kind: NoteKind | None = None
    """By default a thread, unless it came from the shipped people or places."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        drawn = next((each for each in state.session_state.draws if each.id == self.result), None)
        if drawn is None:
            raise Missing("no_such_result", "That draw is no longer on the table.", "result")
        kind = self.kind or _KIND_OF_THEME.get(drawn.table.lower(), "thread")
        text = context.dealt.get(drawn.id, drawn.text)
        yield from AddNote(kind=kind, title=title_for(text), body=text).decide(state, context)


class OracleLine(Record):
    """A player's own row for the oracle, drawn in later sessions. Each has one a session."""

    type: Literal["oracle_line"] = "oracle_line"
    author: Id
    session: Annotated[int, Field(ge=1)]
    text: Name


class WrapUp(SharedCommand):
    """Say what a session leaves behind. What is left out stays as it is."""

    type: Literal["wrap_up"] = "wrap_up"
    session: int
    line: Phrase = ""
    """For the oracle to draw in a later session, under your name. It replaces any that you gave."""
    closed: Several[Id] = ()
    """The threads that closed."""
    summary: Text = ""
    """It is added to any that the session has."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        if not 1 <= self.session <= context.session:
            raise Refusal("no_such_session", "That session has not been played.", "session")
        if self.line:
            old = _own_line(state, context.actor, self.session)
            id = old.id if old else context.new_id()
            yield OracleLine(id=id, author=context.actor, session=self.session, text=self.line)
        for thread in dict.fromkeys(self.closed):
            yield from FileNote(note=thread, closed=True).decide(state, context)
        if self.summary:
            adding = Summarise(session=self.session, summary=self.summary, base=SummaryBase())
            yield from adding.decide(state, context)


def _own_line(state: CampaignState, seat: str, session: int) -> OracleLine | None:
    lines = state.records.of(OracleLine).values()
    return next((line for line in lines if (line.author, line.session) == (seat, session)), None)


def lines_for(viewer: Context, state: CampaignState) -> dict[str, OracleLine]:
    """One's own, and all for whoever runs the table. The others hear a line when it is drawn."""
    lines = state.records.of(OracleLine).items()
    return {id: line for id, line in lines if line.author == viewer.actor or viewer.runs_table}


class RemoveLine(SharedCommand):
    """Take a line out of the oracle: your own for good, or any if you run the table."""

    type: Literal["remove_line"] = "remove_line"
    line: Id

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        if self.line not in lines_for(context, state):
            raise Missing("no_such_line", "The oracle has no such line.", "line")
        line = state.records.of(OracleLine)[self.line]
        if line.author == context.actor:
            yield Removal.of(line)
        else:
            yield from binned("a line for the oracle", line.text, [line], context)


def closing_moves(state: CampaignState, viewer: Context) -> Iterator[Move]:
    """Between sessions, for those who played the last."""
    number = viewer.session
    if viewer.in_session or state.session_state.last_played.get(viewer.actor) != number:
        return
    threads = [n for n in standing_notes(state) if n.kind == "thread" and not n.closed]
    closed = tuple(Choice(note.id, note.now.title) for note in reversed(threads))
    line, hint = _own_line(state, viewer.actor, number), "It is drawn in a later session, as yours."
    ending = (
        Asked("line", "One line for the oracle", hint=hint, default=line and line.text),
        *[Asked("closed", "Which threads closed?", "several", choices=closed)] * bool(closed),
        Asked("summary", "What happened, in a few lines", "paragraph"),
    )
    kinds = tuple(Choice(kind, kind.capitalize()) for kind in KEPT_AS)
    keeping = (
        Asked("title", "Its name", required=True),
        Asked("kind", "Keep it as", "one", required=True, default=KEPT_AS[0], choices=kinds),
        Asked("body", "What is known of it", "paragraph"),
    )
    for label, command, fields in (
        (f"Wrap up session {number}", draft(WrapUp, session=number), ending),
        ("Keep a place, a person or a thread", draft(AddNote), keeping),
    ):
        yield Move(label, command, fields, rank="rare", group="closing", step=f"session-{number}")
