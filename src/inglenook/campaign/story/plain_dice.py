"""Dice that no rule reads, such as `2d6`, so that a house rule can be played once it is agreed."""

import re
from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from inglenook.campaign.state import (
    CampaignState,
    Change,
    SessionEvent,
    SessionState,
    SharedCommand,
)
from inglenook.core import limits
from inglenook.core.context import Context, Players
from inglenook.core.events import Line
from inglenook.core.fields import Name, Phrase
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal

_DICE = re.compile(r"(\d{1,6})?\s*d\s*(\d{1,6}|%)\s*(?:([-+−–])\s*(\d{1,6}))?", re.IGNORECASE)


class PlainDiceRolled(SessionEvent):
    rolls: ClassVar[bool] = True

    type: Literal["plain_dice_rolled"] = "plain_dice_rolled"
    sides: int
    faces: tuple[int, ...]
    bonus: int = 0
    reason: str = ""

    def evolve(self, state: SessionState) -> SessionState:
        return state

    def tell(self, state: SessionState, players: Players) -> Iterator[Line]:
        assert self.seat
        count, bonus = len(self.faces), f"{self.bonus:+}" if self.bonus else ""
        text = f"{players[self.seat].name} rolled {sum(self.faces) + self.bonus}"
        text += f" on {count if count > 1 else 'a '}d{self.sides}{bonus}"
        if count > 1 or bonus:
            text += f" ({', '.join(map(str, self.faces))})"
        if self.reason:
            text = f"{self.reason}{':' * self.reason[-1].isalnum()} {text}"
        yield Line(text=f"{text}.", weight="story")


class RollDice(SharedCommand):
    """Roll plain dice into the story. They change nothing in the game."""

    type: Literal["roll_dice"] = "roll_dice"
    dice: Annotated[Name, asks("Dice", "Such as d20, 2d6 or 3d8+1.", example="2d6")]
    reason: Annotated[Phrase, asks("What for?")] = ""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        found = _DICE.fullmatch(self.dice)
        if found is None:
            raise Refusal("no_such_dice", "Give one kind of dice, as in d20, 2d6 or 3d8+1.", "dice")
        count, sides = int(found[1] or 1), int(found[2].replace("%", "100"))
        if not (1 <= count <= limits.PLAIN_DICE and 2 <= sides <= limits.PLAIN_SIDES):
            message = f"Roll 1 to {limits.PLAIN_DICE} dice, of 2 to {limits.PLAIN_SIDES:,} sides."
            raise Refusal("no_such_dice", message, "dice")
        yield PlainDiceRolled(
            seat=context.actor,
            sides=sides,
            faces=context.dice.roll(count, sides),
            bonus=int(found[4] or 0) * (1 if found[3] == "+" else -1),
            reason=self.reason,
        )
