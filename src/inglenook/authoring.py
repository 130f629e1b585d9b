"""What a game of your own imports. docs/write-a-game.md walks through one."""

from inglenook.campaign.view.briefing import (
    Briefing as Briefing,
    Card as Card,
    Character as Character,
    Row as Row,
)
from inglenook.core.board import Board as Board, BoardRow as BoardRow
from inglenook.core.context import Context as Context
from inglenook.core.events import Command as Command, Event as Event, Line as Line
from inglenook.core.fields import Id as Id, Name as Name, Text as Text
from inglenook.core.forms import Ask as Ask, Choice as Choice, Field as Field, asks as asks
from inglenook.core.game import (
    Answer as Answer,
    Game as Game,
    GameTable as GameTable,
    Narration as Narration,
    Portrait as Portrait,
    Question as Question,
    Returning as Returning,
    by_type as by_type,
)
from inglenook.core.moves import Move as Move, Wait as Wait, draft as draft
from inglenook.core.refusal import Refusal as Refusal
from inglenook.core.view import Prompt as Prompt, View as View
from inglenook.plugins import Plugin as Plugin
