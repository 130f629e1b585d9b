"""A game's view in a few lines of plain text, for a chat, which cannot show its screens."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NamedTuple

from inglenook.campaign.state import CampaignState
from inglenook.campaign.view.outline import Outline, outline
from inglenook.core.board import Fact
from inglenook.core.context import Context
from inglenook.core.game import Portrait, V
from inglenook.core.view import parts_of

Row = Fact
"""A line of a card."""


@dataclass(frozen=True)
class Card:
    title: str
    rows: tuple[Fact, ...] = ()


class Character(NamedTuple):
    name: str
    seat: str
    """Who plays them now, if anyone does."""


class Briefing(Generic[V]):
    """Any game has this one. A subclass words `view` better, and reads nothing else."""

    overview_title = "Overview"

    def __init__(self, state: CampaignState, viewer: Context) -> None:
        self.view: V = state.game.view(state.game_state, viewer)
        self.players = viewer.players
        self._state, self._viewer = state, viewer

    def overview(self) -> Iterable[Fact]:
        """How things stand while no board is open."""
        kind: type = type(self.view)
        names = (name for name in parts_of(kind) if name != "prompt")
        parts = outline({name: getattr(self.view, name) for name in names}, self.players)
        return (Fact(label, _in_words(part)) for label, part in parts.items() if part)

    def characters(self) -> dict[str, Character]:
        """Whoever has a sheet, by id, those in play first."""
        return {id: Character(each.name, each.seat) for id, each in self._portraits.items()}

    def things(self) -> dict[str, str]:
        """The names of whatever else has a page of moves, by id."""
        return {}

    def sheet(self, character: str) -> Card:
        portrait = self._portraits[character]
        return Card(portrait.name, tuple(Fact("", t) for t in (portrait.summary, *portrait.facts)))

    def odds(self) -> Iterator[Card]:
        """Of whatever is about to be rolled. It may take a moment."""
        return iter(())

    @cached_property
    def _portraits(self) -> dict[str, Portrait]:
        portraits = self._state.game.portraits(self._state.game_state, self._viewer)
        return {portrait.id: portrait for portrait in portraits}


def _in_words(part: Outline) -> str:
    if isinstance(part, dict):
        return ", ".join(f"{label}: {_in_words(each)}" for label, each in part.items() if each)
    return part if isinstance(part, str) else "; ".join(map(_in_words, part))
