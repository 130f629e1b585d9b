"""A viewer's hand of moves: the game's, and those that begin and end a session."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, dropwhile, takewhile
from typing import Any

from inglenook.campaign.catalogue import read_command
from inglenook.campaign.deciding import shared_changes
from inglenook.campaign.sessions import EndSession, MarkPresent, StartSession
from inglenook.campaign.state import CampaignState, SharedCommand
from inglenook.campaign.story.narrating import narrating_moves
from inglenook.campaign.world.keeping import closing_moves
from inglenook.core.context import Context
from inglenook.core.events import Command, decided
from inglenook.core.forms import Choice, Field
from inglenook.core.moves import Move, draft
from inglenook.core.offering import offer


class Hand:
    """The moves of the seats in `viewer.spoken_for`, of which the viewer's own is the first.

    They are listed once, and each is tried when it is first asked for.
    """

    def __init__(self, state: CampaignState, viewer: Context) -> None:
        self._state, self._viewer = state, viewer
        self._offers: dict[int, Move | None] = {}
        self._arriving = [(viewer.actor, m) for m in _arriving(viewer)] if viewer.spoken_for else []
        self._usual = [
            *self._arriving,
            *((seat, move) for seat in viewer.spoken_for for move in self._usual_of(seat)),
        ]

    def present(self) -> tuple[Move, ...]:
        return tuple(self._offered(self._usual))

    def rare(self) -> tuple[Move, ...]:
        return tuple(self._offered(self._rare))

    def about(self, subject: str) -> tuple[Move, ...]:
        state, viewer = self._state, self._viewer
        listed = state.game.moves_about(state.game_state, viewer, subject) if viewer.actor else ()
        return tuple(filter(None, (offer(m, viewer.actor, self._trial, subject) for m in listed)))

    def find(self, id: str) -> Move | None:
        if subject := id.partition("-")[2]:
            return next((move for move in self.about(subject) if move.id == id), None)
        for listed in (self.present, self.rare):
            if found := next((move for move in listed() if move.id == id), None):
                return found
        return None

    def main(self) -> Move | None:
        """Getting to the table, or else what it waits for, or else what the viewer likely wants."""
        actor = self._viewer.actor
        awaited = ((seat, move) for seat, move in self._usual if move.awaited)
        likely = ((seat, m) for seat, m in self._usual if seat == actor and m.rank == "main")
        moves = self._offered(chain(self._arriving, awaited, likely))
        return next((move for move in moves if not move.barred), None)

    def _usual_of(self, seat: str) -> Iterator[Move]:
        state, viewer = self._state, self._viewer
        yield from narrating_moves(state, viewer, seat)
        yield from takewhile(_is_usual, state.game.moves(state.game_state, viewer, seat))

    @cached_property
    def _rare(self) -> list[tuple[str, Move]]:
        return [(seat, move) for seat in self._viewer.spoken_for for move in self._rare_of(seat)]

    def _rare_of(self, seat: str) -> Iterator[Move]:
        state, viewer = self._state, self._viewer
        yield from dropwhile(_is_usual, state.game.moves(state.game_state, viewer, seat))
        if seat == viewer.actor and not viewer.overdue:
            yield _ending(viewer)
            yield from closing_moves(state, viewer)

    def _offered(self, listed: Iterable[tuple[str, Move]]) -> Iterator[Move]:
        """A move that several seats have is the first's."""
        seen = set()
        for seat, move in listed:
            if id(move) not in self._offers:
                self._offers[id(move)] = offer(move, seat, self._trial)
            if (offered := self._offers[id(move)]) and offered.id not in seen:
                seen.add(offered.id)
                yield offered

    def _trial(self, data: Mapping[str, Any]) -> None:
        """As far as its first event, since what follows, such as reading a roll, is costly."""
        state, viewer = self._state, self._viewer
        command = read_command(state.game, data)
        if isinstance(command, SharedCommand):
            shared_changes(state, command, viewer)
        elif isinstance(command, Command):
            next(iter(decided(command, state.game_state, viewer)), None)


def _is_usual(move: Move) -> bool:
    return move.rank != "rare"


def _step(viewer: Context) -> str:
    return f"session-{viewer.session}"


def _ending(viewer: Context) -> Move:
    label, question = f"End session {viewer.session}", "End the session for everyone?"
    summing_up = (
        Field("title", "A title for it"),
        Field("summary", "What happened, in a few lines", "paragraph"),
    )
    end = draft(EndSession)
    return Move(label, end, summing_up, rank="rare", step=_step(viewer), confirm=question)


def _arriving(viewer: Context) -> Iterator[Move]:
    if not viewer.in_session:
        seated = [player for player in viewer.players.values() if not player.retired]
        present = Field(
            "present",
            "Who is playing?",
            "several",
            required=True,
            default=[player.id for player in seated if not player.away] or None,
            choices=tuple(Choice(player.id, player.name) for player in seated),
        )
        label = f"Start session {viewer.session + 1}"
        yield Move(label, draft(StartSession), (present,), rank="main", step=_step(viewer))
        return
    if viewer.overdue:
        yield Move("End it, to start anew", draft(EndSession), rank="main", step=_step(viewer))
    # Even then, since a game may refuse to end in the middle of something.
    if not viewer.players[viewer.actor].present:
        yield Move("I’m here", draft(MarkPresent), rank="main", step=_step(viewer))
