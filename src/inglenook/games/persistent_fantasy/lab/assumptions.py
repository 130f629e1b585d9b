"""What the lab assumes about a Persistent Fantasy table, and how each style of bot chooses."""

from math import inf
from random import Random
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from inglenook.core.fields import Model
from inglenook.lab.game_lab import Share

_HIGHEST_TRAITS = (6, 5, 5)
_USUAL_TOTAL = 9.5


class Style(NamedTuple):
    """A lead is one's own dice less those of the strongest opponent."""

    habit: str
    spends_below: float
    stakes_below: float
    vetoes: float
    careless: bool = False
    keeps: int = 0


STYLES = {
    "hoarder": Style("Never spends an entry, and never vetoes.", -inf, -inf, 0),
    "saver": Style(
        "Like steady, but never spends a character's last entry, except to stake it.",
        spends_below=0,
        stakes_below=0,
        vetoes=1 / 4,
        keeps=1,
    ),
    "steady": Style(
        "Spends an entry when behind in dice, and stakes a life when still behind after that. "
        "Vetoes one offer in four, but never if the harm would put the loser out.",
        spends_below=0,
        stakes_below=0,
        vetoes=1 / 4,
    ),
    "reckless": Style(
        "Spends an entry whenever it can, and stakes a life unless ahead. "
        "Vetoes one offer in two, whatever the harm.",
        spends_below=inf,
        stakes_below=1,
        vetoes=1 / 2,
        careless=True,
    ),
}


class Assumptions(Model):
    style: Literal["hoarder", "saver", "steady", "reckless"] = "steady"
    """How the bots choose. Whatever the style, their offers grant no traits."""
    players: Annotated[int, Field(ge=0, le=12)] = 5
    """Players besides the GM, who always comes. With 0, one plays solo against unnamed foes."""
    attendance: Annotated[int, Field(ge=5, le=100)] = 70
    """Each player's chance of coming, in percent. A night with no players is not a session."""
    mixed_attendance: bool = False
    """Instead, the players' chances are evenly spread: 20, 40, 60, 80 and 100 for five."""
    loyalty: Share = 0
    """The chance that a player who is not cast brings back a listed character of their own, rather
    than making a new one."""
    conflicts: Annotated[int, Field(ge=1, le=50)] = 8
    """Conflicts in a session."""
    crowded: Share = 0.3
    """The share of conflicts in which two or three players' characters are allied against one of
    the GM's. Of the rest, one in five is between two players' characters."""
    villains: Share = 0.25
    """The share of the GM's conflicts that use a named villain, and not an unnamed opponent."""
    opposition: Annotated[int, Field(ge=1, le=50)] = 5
    """An unnamed opponent's dice, give or take up to 3."""
    chosen_deaths: Share = 0.25
    """Under "may die", how often a player chooses death."""
    trait_total: Annotated[float, Field(ge=3, le=16)] = _USUAL_TOTAL
    """A new character's three traits, added up, on average."""
    relevance: Share = 0.5
    """How far a trait applies on average: 1 is always in full. At 0.5 it is as likely to apply in
    full, in half or not at all."""
    spending: Share | None = None
    """The chance that a character with an entry spends it, ahead or behind. Unset, the style
    decides."""
    vetoes: Share | None = None
    """The chance of objecting to an offer, in place of the style's."""
    groups: Share = 0
    """The chance that two players' listed characters form a group as a session ends."""
    respites: Share = 0
    """The chance that a player's listed character takes a respite as a session ends."""
    one_shot: bool = False
    """Every session is the first of a new campaign."""
    staged: Literal["off", "duel", "two_on_one", "brawl", "fireball"] = "off"
    """In place of campaigns, roll one conflict again and again: 5 dice against 5; 5 and 5 against
    10; 4 and 4, 4 and 4, and 8; or four with 3 each against 12."""

    def trait_values(self, story: Random) -> list[int]:
        """Drawn evenly, and then some pushed to their highest or lowest to make the total."""
        values = [story.randint(1, highest) for highest in _HIGHEST_TRAITS]
        if self.trait_total == _USUAL_TOTAL:
            return values
        ends = _HIGHEST_TRAITS if self.trait_total > _USUAL_TOTAL else (1, 1, 1)
        pushed = (self.trait_total - _USUAL_TOTAL) / (sum(ends) - _USUAL_TOTAL)
        return [end if story.random() < pushed else n for n, end in zip(values, ends, strict=True)]

    def cutoffs_of_applying(self) -> tuple[float, float]:
        """The draws, between 0 and 1, from which a trait applies in half and in full."""
        in_half = 2 / 3 * min(self.relevance, 1 - self.relevance)
        in_full = 1 - self.relevance + in_half / 2
        return in_full - in_half, in_full

    def chances_of_coming(self) -> list[int]:
        if self.mixed_attendance:
            return [100 * place // self.players for place in range(1, self.players + 1)]
        return [self.attendance] * self.players
