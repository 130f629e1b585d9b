"""Journal sentences.

A name may be "Moh" or "wolves", so what characters do is told in the past tense, whose verbs do
not change with number. A sentence often begins with such a name, so it is given its capital here.
"""

from collections.abc import Sequence
from typing import Any

from inglenook.core.events import Event, Line
from inglenook.core.words import capitalised, in_a_row
from inglenook.games.persistent_fantasy.rules.state import Hand, State


def sentence(text: str, **fields: Any) -> Line:
    return Line(text=capitalised(text), **fields)


def tell_hand(name: str, hand: Hand, real: bool) -> str:
    return f"{name} rolled {in_a_row(hand)}{', on real dice' * real}."


def part_of(state: State, events: Sequence[Event[State]]) -> str:
    """A conflict holds all from its opening to its close, but for the night's situation.

    Its descriptions are part of it even when they are mended later.
    """
    if any(event.type == "situation_noted" for event in events):
        return ""
    if roll := getattr(events[0], "roll", ""):
        return next(each.conflict for each in state.details.values() if each.roll == roll)
    if state.conflict:
        return state.conflict.id
    return next((event.made or "" for event in events if event.type == "conflict_opened"), "")
