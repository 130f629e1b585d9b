"""What a game of your own imports. docs/write-a-game.md walks through one."""

from inglenook.campaign.view.briefing import Briefing, Card, Character, Row
from inglenook.core.board import Board, BoardRow
from inglenook.core.context import Context
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name, Text
from inglenook.core.forms import Ask, Choice, Field, asks
from inglenook.core.game import (
    Answer,
    Game,
    GameTable,
    Narration,
    Portrait,
    Question,
    Returning,
    by_type,
)
from inglenook.core.moves import Move, Wait, draft
from inglenook.core.refusal import Refusal
from inglenook.core.view import Prompt, View
from inglenook.plugins import Plugin

__all__ = [
    "Answer",
    "Ask",
    "Board",
    "BoardRow",
    "Briefing",
    "Card",
    "Character",
    "Choice",
    "Command",
    "Context",
    "Event",
    "Field",
    "Game",
    "GameTable",
    "Id",
    "Line",
    "Move",
    "Name",
    "Narration",
    "Plugin",
    "Portrait",
    "Prompt",
    "Question",
    "Refusal",
    "Returning",
    "Row",
    "Text",
    "View",
    "Wait",
    "asks",
    "by_type",
    "draft",
]
