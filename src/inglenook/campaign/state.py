"""A campaign at one moment: the session and the game from the log, and its records."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, NamedTuple

from inglenook.campaign.records import (
    CAMPAIGN,
    CampaignInfo,
    Dealt,
    PictureFile,
    Record,
    Records,
    Removal,
    Seat,
    titles_of,
)
from inglenook.core.context import Context, Player
from inglenook.core.dice import Dice
from inglenook.core.events import Event, Line
from inglenook.core.fields import Id, Model
from inglenook.core.game import Game
from inglenook.core.ids import NewId
from inglenook.core.limits import RESULTS_KEPT

_INERT_DICE = Dice(seed=0)


class Suggestion(Model):
    """A character that a drawn result suggests, ready to play in one tap."""

    role: str
    name: str
    traits: tuple[str, ...]
    """Three, the most telling first."""
    values: tuple[int, ...] = (4, 3, 2)
    """Those of its traits."""


class Result(Model):
    """One thing that the oracle said."""

    id: Id
    table: str
    text: str
    suggestions: tuple[Suggestion, ...] = ()
    characters: tuple[Id, ...] = ()
    """The campaign's own characters that it brings back."""
    source: str = ""
    """The id of the page or the player's line that it deals back."""


class OracleAnswer(Model):
    """What the oracle said to a question of yes or no."""

    id: Id
    question: str
    yes: bool
    words: str


class Revealed(NamedTuple):
    made: str
    session: int


class SessionState(NamedTuple):
    """The session, as both games have it."""

    session: int = 0
    in_session: bool = False
    present: frozenset[str] = frozenset()
    away: frozenset[str] = frozenset()
    last_played: Mapping[str, int] = {}
    """By seat, the latest ended session that it took part in."""
    attended: frozenset[str] = frozenset()
    """Everyone who has been present in this session while a player decided something."""
    draws: tuple[Result, ...] = ()
    omens: tuple[Result, ...] = ()
    """The latest of those, which are on the stage until they are put away."""
    struck: tuple[Result, ...] = ()
    answer: OracleAnswer | None = None
    revealed: Mapping[str, Revealed] = {}
    """The preparations that have been brought into game_state."""

    def striking(self, id: str, *instead: Result) -> "SessionState":
        """Without one result, whose place others may take."""

        def after(results: tuple[Result, ...]) -> tuple[Result, ...]:
            return tuple(new for old in results for new in (instead if old.id == id else (old,)))

        struck = (*self.struck, *(old for old in self.draws if old.id == id))[-RESULTS_KEPT:]
        return self._replace(draws=after(self.draws), omens=after(self.omens), struck=struck)

    def missed_by(self, seat: str) -> range:
        """The sessions that have ended since this seat last played."""
        return range(self.last_played.get(seat, 0) + 1, self.session + (not self.in_session))


class SessionEvent(Event[SessionState]):
    """An event of the shared session, not of a game."""


class CampaignState(NamedTuple):
    game: Game[Any, Any]
    session_state: SessionState
    game_state: Any
    """The game's own state."""
    records: Records

    @classmethod
    def new(cls, game: Game[Any, Any], records: Iterable[Record]) -> "CampaignState":
        return cls(game, SessionState(), game.initial_state, Records().after(records))

    @property
    def info(self) -> CampaignInfo:
        return self.records.of(CampaignInfo)[CAMPAIGN]

    def players(self) -> dict[str, Player]:
        present, away = self.session_state.present, self.session_state.away
        return {
            seat.id: Player(seat.id, seat.name, away=True, retired=True)
            if seat.retired
            else Player(seat.id, seat.name, seat.host, seat.gm, seat.id in present, seat.id in away)
            for seat in self.records.of(Seat).values()
        }

    def context(
        self, actor: str, dice: Dice = _INERT_DICE, new_id: NewId = lambda: "unmade"
    ) -> Context:
        """Without dice and ids of its own, a context is for looking, not for acting."""
        now, dealt = self.session_state, self.records.derived(Dealt, titles_of)
        return Context(
            actor, self.players(), now.session, now.in_session, dice, new_id, dealt=dealt
        )

    def with_records(self, changes: Iterable[Record | Removal]) -> "CampaignState":
        return self._replace(records=self.records.after(changes))

    def evolve(self, events: Iterable[Event[Any]]) -> "CampaignState":
        session_state, game_state = self.session_state, self.game_state
        for event in events:
            if isinstance(event, SessionEvent):
                session_state = event.evolve(session_state)
            else:
                game_state = event.evolve(game_state)
                if event.seat and not session_state.present <= session_state.attended:
                    session_state = session_state._replace(
                        attended=session_state.attended | session_state.present
                    )
        return CampaignState(self.game, session_state, game_state, self.records)


Change = Event[Any] | Record | Removal | PictureFile | Line


class SharedCommand(Model, defer_build=True):
    """A command of either game. Only its events can be undone; a bare line is table talk."""

    needs_seat: ClassVar[bool] = True
    anonymous: ClassVar[bool] = False
    """Nothing that is stored may say who sent it."""

    type: str

    def decide(self, state: CampaignState, context: Context) -> Iterable[Change]:
        raise NotImplementedError
