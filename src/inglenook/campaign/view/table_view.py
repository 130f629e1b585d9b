"""The one outbound filter: everything that a client is sent comes from a `TableView`."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import Any, Self

from inglenook.campaign.bin import in_bin
from inglenook.campaign.by_post.pace import PaceView, pace_view
from inglenook.campaign.chronicle.names import Names, names_of
from inglenook.campaign.live import LiveCampaign
from inglenook.campaign.practice import is_practice
from inglenook.campaign.seats.devices import Device, vouches_for, waiting_knocks
from inglenook.campaign.seats.passphrases import Passphrase
from inglenook.campaign.seats.safety import Boundary
from inglenook.campaign.state import CampaignState, Result
from inglenook.campaign.story.bookmarks import unread_posts
from inglenook.campaign.story.journal import JournalEntry, read_entry
from inglenook.campaign.story.narrating import Untold, untold
from inglenook.campaign.story.posts import Voice, voices
from inglenook.campaign.undo import undoable
from inglenook.campaign.view.hand import Hand
from inglenook.campaign.view.interlude import interlude_for
from inglenook.campaign.view.parts import (
    CampaignView,
    DeletedView,
    DeviceView,
    LatestAction,
    Me,
    Missed,
    OracleView,
    SeatView,
    SessionView,
    oracle_view,
)
from inglenook.campaign.world.keeping import OracleLine, lines_for
from inglenook.campaign.world.looks import Look, looks_of
from inglenook.campaign.world.notes import Note, standing_notes
from inglenook.campaign.world.pictures import address_of
from inglenook.campaign.world.redrawing import private_results
from inglenook.campaign.world.returning import with_hooks
from inglenook.campaign.world.showing import PictureView, portraits_of, shown_picture
from inglenook.core.board import Board, Fact
from inglenook.core.context import Context
from inglenook.core.game import Game
from inglenook.core.moves import Move
from inglenook.core.refusal import Refusal
from inglenook.core.view import View, parts_of, properties_of, same_for_all, same_for_all_in


class TableView(View[CampaignState]):
    """The parts that both games share, and the way to the game's own."""

    def __init__(self, live: LiveCampaign, viewer: Context, public: Self | None = None) -> None:
        super().__init__(live.state, viewer)
        self.game, self._live = live.state.game, live
        self._game_view = self.game.view(live.state.game_state, viewer)
        if public:
            self._public, self._game_view._public = public, public._game_view
        elif viewer.actor:
            self._public = type(self)(live, viewer._replace(actor=""))

    def public(self) -> Self:
        """The same moment as a display sees it."""
        return self._public if self._context.actor else self

    def rolls(self) -> Mapping[str, str]:
        """The conflict or test of each recent roll of the game's dice, by its entry in the log."""
        return self.public()._rolls

    @cached_property
    def _rolls(self) -> Mapping[str, str]:
        return {
            entry.id: next((line.part_of for line in entry.lines if line.part_of), "")
            for entry in self._live.recent
            if not entry.undone and entry.is_roll
        }

    def part(self, name: str) -> Any:
        return getattr(self if name in _NOT_THE_GAMES else self._game_view, name)

    @cached_property
    @same_for_all
    def campaign(self) -> CampaignView:
        """Its id, name and game."""
        game = self._state.game
        id, name = self._live.id, self._state.info.name
        return CampaignView(id, name, game.id, game.name, game.needs_gm, is_practice(id))

    @cached_property
    @same_for_all
    def session(self) -> SessionView:
        """The session that is running, or else the last one."""
        return SessionView(self._context.session, self._context.in_session, self._context.overdue)

    @cached_property
    @same_for_all
    def pace(self) -> PaceView:
        """Whether the table plays by post, and if so who is awaited."""
        return pace_view(self._state, self._context.now)

    @cached_property
    def me(self) -> Me:
        """The viewer."""
        viewer = self._context
        me = viewer.players.get(viewer.actor)
        if me is None:
            return Me("", "Display", host=False, gm=False, present=False, runs_table=False)
        return Me(me.id, me.name, viewer.is_host, me.gm, me.present, viewer.runs_table)

    @property
    def seated(self) -> bool:
        """This and the next two are all that many panels need of `me`, so viewers share them."""
        return bool(self.me.id)

    @property
    def takes_part(self) -> bool:
        return self.me.present or self.me.runs_table

    @property
    def my_turn(self) -> bool:
        return self.me.id in self.part("prompt").waiting_for

    @cached_property
    def missed(self) -> Missed | None:
        """The sessions that have ended since the viewer last played."""
        missed = self._state.session_state.missed_by(self._context.actor)
        return Missed(missed[0], missed[-1], len(missed)) if missed and self.me.id else None

    @cached_property
    @same_for_all
    def seats(self) -> dict[str, SeatView]:
        """Every seat by id, retired ones too."""
        return {seat: SeatView(*player) for seat, player in self._context.players.items()}

    @property
    @same_for_all
    def looks(self) -> dict[str, Look]:
        """Each character's colour, emblem and portrait, by id."""
        dealt = looks_of(tuple(self._state.game.characters(self._state.game_state)))
        return dealt.with_portraits(self.portraits)

    @property
    @same_for_all
    def page_names(self) -> Names:
        """Those that link for everyone."""
        return names_of(self._state)

    @property
    @same_for_all
    def written_rules(self) -> tuple[Note, ...]:
        return tuple(note for note in standing_notes(self._state) if note.kind == "house_rule")

    @property
    def oracle_lines(self) -> dict[str, OracleLine]:
        return lines_for(self._context, self._state)

    @property
    def interlude(self) -> str:
        return interlude_for(self._live, self._context)

    @cached_property
    @same_for_all
    def portraits(self) -> dict[str, str]:
        """The address of each character's portrait, by id."""
        pictures = portraits_of(self._state)
        return {id: address_of(picture, self._live.id) for id, picture in pictures.items()}

    @cached_property
    @same_for_all
    def shown_picture(self) -> PictureView | None:
        """The picture that is shown to the table."""
        return shown_picture(self._state, self._live.id)

    @cached_property
    def journal(self) -> tuple[JournalEntry, ...]:
        """The latest entries, newest first."""
        shown = (entry for entry in reversed(self._live.recent) if not entry.retracts)
        return tuple(read_entry(entry, self._context) for entry in shown)

    @property
    def unread(self) -> int:
        """How many posts by others the viewer has not read, of the latest hundred."""
        return unread_posts(self._live, self.me.id) if self.me.id else 0

    @cached_property
    def voices(self) -> tuple[Voice, ...]:
        """The characters in the story just now as whom the viewer may post."""
        return voices(self._state, self._context) if self.me.id else ()

    @property
    def narrations(self) -> tuple[Untold, ...]:
        """The outcomes that the viewer, or someone they speak for, is offered to narrate."""
        seats = filter(None, dict.fromkeys((self.me.id, *self.spoken_for)))
        asked = ((seat, untold(self._state, self._context, seat)) for seat in seats)
        return tuple(Untold(seat, each.outcome, each.cue) for seat, each in asked if each)

    @cached_property
    def latest(self) -> LatestAction | None:
        """The action that an undo would take back."""
        latest = self._live.latest
        if latest is None:
            return None
        barred = None
        try:
            undoable(latest, self._context)
        except Refusal as refusal:
            barred = refusal.message
        return LatestAction(self._latest_entry, barred)

    @cached_property
    def _latest_entry(self) -> JournalEntry:
        assert self._live.latest
        if self._context.actor and not self._context.is_gm:
            return self._public._latest_entry
        return read_entry(self._live.latest, self._context)

    @property
    @same_for_all
    def undone(self) -> bool:
        """The newest action in the journal has been undone."""
        return next((entry.undone for entry in reversed(self._live.recent) if entry.events), False)

    @cached_property
    @same_for_all
    def draws(self) -> tuple[Result, ...]:
        """What the oracle has said in this session."""
        return with_hooks(self._state.session_state.draws, self._state)

    @cached_property
    @same_for_all
    def omens(self) -> tuple[Result, ...]:
        """The latest of those, up to four, until they are put away."""
        return with_hooks(self._state.session_state.omens, self._state)

    @cached_property
    def private_draws(self) -> tuple[Result, ...]:
        """What the viewer has drawn in private, and not yet shown."""
        return with_hooks(private_results(self._state, self._context), self._state)

    @cached_property
    @same_for_all
    def oracle(self) -> OracleView:
        """The oracle's tables, and which are switched on."""
        return oracle_view(self._state)

    @cached_property
    @same_for_all
    def paused(self) -> bool:
        """Someone has paused the table."""
        return self._state.info.paused

    @cached_property
    @same_for_all
    def boundaries(self) -> tuple[Boundary, ...]:
        """The lines and veils."""
        return boundaries_of(self._live)

    @cached_property
    def knocks(self) -> tuple[DeviceView, ...]:
        """Returning players whom this viewer could let in."""
        waiting = waiting_knocks(self._state, self._context.now)
        return self._devices(lambda d: d.id in waiting and vouches_for(d.seat, self._context))

    @cached_property
    def spoken_for(self) -> tuple[str, ...]:
        """The viewer's seat and, if they run the table, those of players without a device."""
        if not self._context.runs_table:
            return (self.me.id,) if self.me.present else ()
        equipped = {d.seat for d in self._state.records.of(Device).values() if d.admitted}
        others = (p for p in self._context.players.values() if p.id != self.me.id)
        return (self.me.id, *(p.id for p in others if not p.host and p.id not in equipped))

    @cached_property
    @same_for_all
    def boards(self) -> tuple[Board, ...]:
        """The open conflicts or tests, as everyone sees them."""
        return tuple(self._game_view.build_boards())

    def secrets(self) -> tuple[Fact, ...]:
        return tuple(self._game_view.secrets())

    def moves_about(self, subject: str) -> tuple[Move, ...]:
        """The moves on the page of one character or thing."""
        return self._hand.about(subject)

    def move(self, id: str) -> Move | None:
        """Any of the viewer's moves, unless it is stale."""
        return self._hand.find(id)

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """The moves of the present step, for the viewer and those they speak for."""
        return self._hand.present()

    @cached_property
    def rare_moves(self) -> tuple[Move, ...]:
        """Their other moves, which belong a tap away."""
        return self._hand.rare()

    @cached_property
    def main_move(self) -> Move | None:
        """The move that belongs on the main button."""
        return self._hand.main()

    @cached_property
    def _hand(self) -> Hand:
        """Whoever runs the table also moves for anyone who is awaited and has left.

        Anyone present moves for those who are late, after their own moves.
        """
        awaited = self.part("prompt").waiting_for if self.me.runs_table else ()
        gone = (seat for seat in awaited if not self._context.players[seat].present)
        late = filter(self._context.may_act_for, self._context.late)
        seats = dict.fromkeys((self.me.id, *self.spoken_for, *gone, *late)) if self.me.id else ()
        return Hand(self._state, self._context._replace(spoken_for=tuple(seats)))

    @cached_property
    def devices(self) -> tuple[DeviceView, ...]:
        """Those in the viewer's seat. For a host, everyone's."""
        me = self.me
        return self._devices(lambda d: d.admitted and (me.host or d.seat == me.id != ""))

    @cached_property
    def deleted(self) -> tuple[DeletedView, ...]:
        """For a host, what `undelete` can bring back, newest first."""
        binned = in_bin(self._state, self._context.now) if self._context.is_host else {}
        return tuple(DeletedView(b.id, b.what, b.name, b.by, b.at) for b in binned.values())[::-1]

    @property
    def passphrases(self) -> tuple[str, ...]:
        """The seats that have one: the viewer's, or for a host any."""
        seats = self._state.records.of(Passphrase)
        return tuple(seat for seat in seats if self.me.host or seat == self.me.id)

    def _devices(self, wanted: Callable[[Device], bool]) -> tuple[DeviceView, ...]:
        me = self._context.device
        return tuple(
            DeviceView(
                d.id,
                d.seat,
                d.label,
                d.code,
                d.first_used,
                d.last_used,
                d.id == me,
                bool(d.owner),
            )
            for d in self._state.records.of(Device).values()
            if wanted(d)
        )


_SHARED_PARTS = parts_of(TableView)
_NOT_THE_GAMES = _SHARED_PARTS.keys() | properties_of(TableView)


def all_parts(game: Game[Any, Any]) -> dict[str, Any]:
    """The names and types of the shared parts and the game's own."""
    view: type = game.view
    own = parts_of(view)
    if twice := _NOT_THE_GAMES & own.keys():
        raise TypeError(f"{game.name} has parts named like shared ones: {twice}")
    return _SHARED_PARTS | own


@cache
def template_parts(game: Game[Any, Any]) -> set[str]:
    """All of a view that a template may name."""
    return all_parts(game).keys() | properties_of(TableView) | properties_of(game.view)


def parts_for_all(game: Game[Any, Any]) -> set[str]:
    return same_for_all_in(TableView) | same_for_all_in(game.view)


def boundaries_of(live: LiveCampaign) -> tuple[Boundary, ...]:
    """In alphabetical order, since the order of adding could tell who added which."""
    boundaries = live.state.records.of(Boundary).values()
    return tuple(sorted(boundaries, key=lambda boundary: boundary.text.casefold()))
