"""A table for bots: the real `decide` and `evolve`, with no journal, views or undo."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Generic

from inglenook.campaign.records import Seat
from inglenook.campaign.sessions import EndSession, StartSession
from inglenook.campaign.state import CampaignState, SharedCommand
from inglenook.core.context import Context
from inglenook.core.dice import Dice
from inglenook.core.events import Command, Event, S
from inglenook.core.game import Game
from inglenook.core.ids import id_source

GM = "gm"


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
        self._dice = Dice(seed)
        self._new_id = id_source(seed)
        seats = [Seat(id=seat, name=seat) for seat in self.players]
        self._campaign = CampaignState.new(game, [Seat(id=GM, name=GM, host=True, gm=True), *seats])
        self._contexts: dict[str, Context] = {}

    def context(self, seat: str) -> Context:
        if seat not in self._contexts:
            self._contexts[seat] = self._campaign.context(seat, self._dice, self._new_id)
        return self._contexts[seat]

    def play(self, seat: str, command: Command[S]) -> list[Event[S]]:
        events = self._game.decide(self.state, command, self.context(seat))
        self.state = self._game.evolve(self.state, events)
        return events

    def make(self, seat: str, command: Command[S]) -> str:
        """Play a command that makes something, and return its id."""
        return next(made for event in self.play(seat, command) if (made := event.made))

    def change_settings(self, values: Mapping[str, object]) -> None:
        self.play(GM, self._game.commands["change_settings"].model_validate(values))

    def start_session(self, players: Sequence[str]) -> None:
        self._share(StartSession(present=(GM, *players)))

    def end_session(self) -> None:
        self._share(EndSession())

    def _share(self, command: SharedCommand) -> None:
        campaign = self._campaign._replace(play=self.state)
        changes = command.decide(campaign, self.context(GM))
        self._campaign = campaign.evolve([event for event in changes if isinstance(event, Event)])
        self.state = self._campaign.play
        self._contexts.clear()
