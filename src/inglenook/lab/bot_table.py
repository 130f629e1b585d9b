"""A table for bots: the real one, with no journal to word and no log to keep."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from random import Random
from typing import Any, Generic

from inglenook.campaign.records import Seat
from inglenook.campaign.sessions import EndSession, StartSession
from inglenook.campaign.state import CampaignState, SharedCommand
from inglenook.core.context import Context
from inglenook.core.dice import Dice
from inglenook.core.events import Command, S
from inglenook.core.game import Game
from inglenook.core.ids import id_source
from inglenook.store.memory import MemoryStore
from inglenook.store.protocol import Commit
from inglenook.table.table import DiceAndClock, Table

GM = "gm"
_TIMELESS = datetime(2000, 1, 1, tzinfo=UTC)


class _ForgetfulStore(MemoryStore):
    """Bots never look back, and the lab's memory must not grow with a campaign's length."""

    def commit(self, campaign: str, commit: Commit) -> None:
        # Or a refusal would find the store behind the table, and start the campaign afresh.
        self.campaigns[campaign].version = commit.decided_on.next()


class BotTable(Generic[S]):
    """A GM, who hosts, and some players.

    Who comes, what the story brings and how the dice fall are separate streams of chance, so
    variants with the same seed share as much luck as their rules allow.
    """

    def __init__(self, game: Game[S, Any], players: int, seed: int) -> None:
        self.state = game.initial_state
        self.players = [f"player-{number}" for number in range(1, players + 1)]
        self.calendar = Random(f"calendar {seed}")
        self.story = Random(f"story {seed}")
        self._game = game
        seats = [Seat(id=GM, name=GM, host=True, gm=True)]
        seats += [Seat(id=seat, name=seat) for seat in self.players]
        store = _ForgetfulStore()
        store.create("bots", CampaignState.new(game, seats), ())
        chance = DiceAndClock(Dice(seed), id_source(seed), now=lambda: _TIMELESS)
        self._table = Table(store, "bots", chance, worded=False)

    def context(self, seat: str) -> Context:
        return self._table.live.state.context(seat)

    def play(self, seat: str, command: Command[S] | SharedCommand) -> str:
        """Returns the id of what the command made."""
        made = self._table.act(seat, command)
        self.state = self._table.live.state.game_state
        return made

    def change_settings(self, values: Mapping[str, object]) -> None:
        self.play(GM, self._game.commands["change_settings"].model_validate(values))

    def start_session(self, players: Sequence[str]) -> None:
        self.play(GM, StartSession(present=(GM, *players)))

    def end_session(self) -> None:
        self.play(GM, EndSession())
