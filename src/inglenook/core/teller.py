"""How a game's events read in a recap. It is told afresh, so old sessions get today's wording."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any, Generic, TypeVar

from inglenook.core.context import Players
from inglenook.core.events import Event, Line, S
from inglenook.core.words import capitalised

E = TypeVar("E", bound=Event[Any])


class Teller(Generic[S]):
    """Tells one session. It has every event from the start, so it knows what finally stood."""

    def __init__(self, steps: Sequence[tuple[Event[S], S]], last: S, players: Players) -> None:
        """`steps` are the events that were not undone, each with the state before it."""
        self.steps, self.last, self.players = steps, last, players
        self.first = steps[0][1] if steps else last

    def all_of(self, kind: type[E]) -> Iterator[E]:
        return (event for event, _ in self.steps if isinstance(event, kind))

    def tell(self, event: Event[S], state: S) -> Iterable[Line]:
        """By default as in the journal. A detail is left out, but what it `replaces` goes too."""
        return event.tell(state, self.players)

    def standing(self, state: S) -> Iterable[str]:
        """Where things stand as the session ends, a sentence each."""
        return ()


def prose(text: str, *about: str, **fields: Any) -> Line:
    return Line(text=capitalised(text), weight="story", about=about, **fields)


def small(text: str, *about: str, **fields: Any) -> Line:
    """Mechanics, for the small line under a conflict or a test. It has no full stop."""
    return prose(text, *about, **{"kind": "bookkeeping", **fields})


def spoken(text: str, name: str, character: str, **fields: Any) -> Line:
    return Line(
        text=text, weight="story", kind="narration", speaker=name, about=(character,), **fields
    )


def restating(fact: str) -> dict[str, Any]:
    """The fields of a line that takes the place of any earlier one on this fact."""
    return {"fact": fact, "replaces": (fact,)}


def retracting(fact: str) -> Line:
    return Line(text="", replaces=(fact,))


def literal(name: str) -> str:
    return re.sub(r"[*\[]", r"\\\g<0>", " ".join(name.split()))


def italic(name: str) -> str:
    return f"*{literal(name)}*"


def is_respelt(old: str, new: str) -> bool:
    """So alike that the change is a correction, and no event in the story."""
    return SequenceMatcher(None, old.casefold(), new.casefold()).ratio() >= 0.8
