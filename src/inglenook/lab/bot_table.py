"""A table for bots: the game's own `decide` and `evolve`, with no journal, store or undo."""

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
        seats = [Seat(id=GM, name=GM, host=True, gm=True)]
        seats += [Seat(id=seat, name=seat) for seat in self.players]
        self._campaign = CampaignState.new(game, seats)
        self._contexts = {GM: self._campaign.context(GM, Dice(seed), id_source(seed))}

    def context(self, seat: str) -> Context:
        if seat not in self._contexts:
            self._contexts[seat] = self._contexts[GM]._replace(actor=seat)
        return self._contexts[seat]

    def play(self, seat: str, command: Command[S]) -> str:
        """Returns the id of what the command made."""
        made = None
        for event in self._game.decide(self.state, command, self.context(seat)):
            self.state = event.evolve(self.state)
            made = made or event.made
        return made or ""

    def change_settings(self, values: Mapping[str, object]) -> None:
        self.play(GM, self._game.commands["change_settings"].model_validate(values))

    def start_session(self, players: Sequence[str]) -> None:
        self._play_shared(StartSession(present=(GM, *players)))

    def end_session(self) -> None:
        self._play_shared(EndSession())

    def _play_shared(self, command: SharedCommand) -> None:
        campaign, context = self._campaign._replace(game_state=self.state), self.context(GM)
        changes = command.decide(campaign, context)
        self._campaign = campaign.evolve([each for each in changes if isinstance(each, Event)])
        self.state = self._campaign.game_state
        self._contexts = {GM: self._campaign.context(GM, context.dice, context.new_id)}
