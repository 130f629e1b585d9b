"""The library's campaign: a table over a store in memory, with no server."""

from collections.abc import Sequence
from typing import Any, Generic

from inglenook.campaign.records import CampaignInfo, Seat
from inglenook.campaign.sessions import EndSession, StartSession
from inglenook.campaign.state import CampaignState, SharedCommand
from inglenook.campaign.story.journal import LogEntry, read_entry
from inglenook.campaign.undo import Undo
from inglenook.core.dice import Dice
from inglenook.core.events import Command, S
from inglenook.core.game import Game, V
from inglenook.core.ids import id_source
from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row
from inglenook.store.memory import MemoryStore
from inglenook.table.chronicles import last_heard
from inglenook.table.table import DiceAndClock, Table

_ID = "campaign"


class Campaign(Generic[S, V]):
    """A campaign in memory. The first player is its host, and players are called by name.

    With a `seed`, the dice and the ids come out the same every time.
    """

    def __init__(
        self,
        game: Game[S, V],
        players: Sequence[str],
        *,
        gms: Sequence[str] = (),
        name: str = "A campaign",
        seed: int | None = None,
    ) -> None:
        if not players or len(set(players)) < len(players):
            raise Refusal("bad_players", "Name at least one player, and each only once.")
        self.dice = Dice(seed)
        self._game = game
        chance = DiceAndClock(self.dice, id_source(seed))
        self._seats = {player: chance.new_id() for player in players}
        self._host = players[0]
        gm_seats = [self.seat(gm) for gm in gms]
        seats = [
            Seat(id=seat, name=player, host=player == self._host, gm=seat in gm_seats)
            for player, seat in self._seats.items()
        ]
        store = MemoryStore()
        store.create(_ID, CampaignState.new(game, [CampaignInfo(name=name), *seats]), ())
        self._table = Table(store, _ID, chance, last_heard)
        self._log = store.campaigns[_ID].log.entries

    @property
    def _state(self) -> CampaignState:
        return self._table.live.state

    def seat(self, player: str) -> str:
        """The id by which commands and views know this player."""
        if player not in self._seats:
            raise Refusal("no_such_seat", f"{player} has no seat here; {in_a_row(self._seats)} do.")
        return self._seats[player]

    def play(self, player: str, command: Command[S] | SharedCommand) -> str:
        """Play a command, and return the id of what it made, or "" if it made nothing.

        Raises `Refusal`, and changes nothing, if the rules do not allow it.
        """
        return self._table.act(self.seat(player), command)

    def start_session(self, present: Sequence[str] | None = None) -> None:
        """Start a session with these players, by default all."""
        seats = map(self.seat, self._seats if present is None else present)
        self.play(self._host, StartSession(present=tuple(seats)))

    def end_session(self) -> None:
        self.play(self._host, EndSession())

    def undo(self, player: str | None = None) -> None:
        """Take back the latest action, by default on the host's word."""
        self._table.act(self.seat(player or self._host), Undo())

    def view(self, player: str) -> V:
        """The game as this player may see it now."""
        return self._game.view(self._state.game_state, self._state.context(self.seat(player)))

    def legal_actions(self, player: str) -> list[Command[S]]:
        """Ready-made commands that this player could play now."""
        return self._game.legal_actions(
            self._state.game_state, self._state.context(self.seat(player))
        )

    def journal(self, player: str) -> list[str]:
        """The story so far as this player may read it, less what was undone."""
        viewer = self._state.context(self.seat(player))
        standing = (entry for entry in self._log if not entry.undone and not entry.retracts)
        return [line.text for entry in standing for line in read_entry(entry, viewer).sentences]


def contents(campaign: Campaign[Any, Any]) -> tuple[CampaignState, list[LogEntry]]:
    """Its state and log, secrets included. Not part of the library's surface."""
    return campaign._state, list(campaign._log)
