"""A scenario, and how it is typed: as a pack is, with bars between the parts of an entry."""

import re
from functools import cache, partial
from importlib.resources import files
from typing import Annotated, Any, Literal

from pydantic import Field

from inglenook.core.fields import Model, Name, Phrase
from inglenook.core.words import in_a_row, label_of
from inglenook.games.endure import limits
from inglenook.games.endure.rules.headed_text import HeadedText, checked, listed
from inglenook.games.endure.rules.house_rules import Scene
from inglenook.games.endure.rules.pack_format import GENRES, GoalIdea, Rows, read_goal

Written = Literal["person", "stage", "step", "trouble", "find", "stranger", "choice", "end"]
Derived = Literal["ordeal", "haven", "search"]
"""What a stage gives besides its place. Its ordeal is the test of what is to be achieved there."""
ANYWHERE = "anywhere"


class Card(Model):
    """One entry of a scenario. `_PARTS` says which of these each kind has."""

    kind: Written | Derived
    at: Phrase = ""
    """The place where it can come. Without one, anywhere."""
    name: Phrase = ""
    text: Scene = ""
    """What is read aloud."""
    deed: Phrase = ""
    """What its test is about."""
    traits: Annotated[tuple[Name, ...], Field(max_length=limits.OBSTACLES_IN_TEST)] = ()
    wound: Phrase = ""
    item: Phrase = ""
    haven: Phrase = ""
    goal: Phrase = ""
    safe: Phrase = ""
    """The other way out of a hard choice."""
    won: Scene = ""
    lost: Scene = ""
    """What follows the name of one who passes the last test, or fails it. " / " parts several."""
    rest: bool = False
    """Its item can be used up for a rest."""
    one: bool = False
    """One survivor takes its test for them all."""


class Scenario(Model):
    name: Name
    blurb: Scene = ""
    genre: Phrase = ""
    opening: Scene
    ties: Rows[Name] = ()
    goals: Rows[GoalIdea] = ()
    wounds: Rows[Name] = ()
    rests: Rows[Name] = ()
    """The questions that they ask."""
    cards: tuple[Card, ...]
    text: Annotated[str, Field(max_length=limits.PACK_CHARACTERS)]
    """As it was typed, for the GM to rewrite."""

    def all(self, *kinds: str) -> list[Card]:
        return [card for card in self.cards if card.kind in kinds]


# By heading: its cards' kind, their fields in the order typed, how many are needed, and in words.
_PARTS = {
    "people": ("person", "name item", 1, "a background | what is in their pockets"),
    "the_way_out": (
        *("stage", "name text deed traits haven", 3),
        "the place | what they see | what to achieve | its obstacles | a haven",
    ),
    "getting_worse": ("step", "text traits", 1, "what happens | a standing obstacle"),
    "trouble": (
        *("trouble", "at text deed traits wound", 3),
        "the stage | what goes wrong | the test | its obstacles | a wound",
    ),
    "finds": ("find", "at item", 2, "the stage | what is found"),
    "strangers": (
        *("stranger", "at name traits text deed", 5),
        "the stage | their name | their traits | their want, as they say it | how to help",
    ),
    "hard_choices": (
        *("choice", "at text goal deed safe", 5),
        "the stage | the moment | a goal | the hard way | the safe way",
    ),
    "the_end": (
        *("end", "text deed won lost", 2),
        "what they see | the last test | what one who passes does | what one who fails does",
    ),
}
_MOST = {"genre": 1, "the_end": 1, "the_way_out": limits.STAGES, "getting_worse": limits.STAGES}
_MARK = re.compile(r"\s*\((rest|one)\)", re.IGNORECASE)


def _card(kind: str, fields: str, needed: int, usage: str, line: str) -> object:
    marks = {mark.lower(): True for mark in _MARK.findall(line)}
    names = fields.split()
    parts = [part.strip() for part in _MARK.sub("", line).strip("| ").split("|")]
    if not needed <= len(parts) <= len(names) or not all(parts[:needed]):
        raise ValueError(f"write this as: {usage}.")
    card: dict[str, Any] = dict(zip(names, parts, strict=False))
    return checked(Card, {**card, **marks, "kind": kind, "traits": listed(card.get("traits", ""))})


def _genre(line: str) -> str:
    if (id := line.casefold().rstrip(".").replace(" ", "-")) not in GENRES:
        genres = in_a_row((genre.replace("-", " ") for genre in GENRES), "or")
        raise ValueError(f"the genre is {genres}. Or leave it out.")
    return id


_TEXT = HeadedText(
    "scenario",
    {
        "genre": _genre,
        "opening": partial(checked, Scene),
        **{heading: partial(_card, *parts) for heading, parts in _PARTS.items()},
        **dict.fromkeys(("ties", "wounds", "rests"), partial(checked, Name)),
        "goals": read_goal,
    },
    also_called={
        **{"way_out": "the_way_out", "stages": "the_way_out", "troubles": "trouble"},
        **{"clock": "getting_worse", "the_clock": "getting_worse", "end": "the_end"},
    },
    in_order=("the_way_out", "getting_worse"),
    labelled=("genre", "opening"),
)


def read_scenario(text: str) -> Scenario:
    """Raises a `Refusal` that names the line and the cause."""
    title, parts = _TEXT.read(text)
    for heading in ("opening", "the_way_out", "getting_worse"):
        if not parts.get(heading):
            raise _TEXT.malformed(f"The scenario needs something under “{label_of(heading)}”.")
    for heading, most in _MOST.items():
        if extra := [*parts.get(heading, {}).values()][most:]:
            cause = f"“{label_of(heading)}” has room for {most}, each on one line."
            raise _TEXT.malformed(f"Line {extra[0]}: {cause}")
    places = {ANYWHERE: ""}
    for number, (stage, line) in enumerate(parts["the_way_out"].items(), 1):
        if _place(stage.name) in places:
            raise _TEXT.malformed(f"Line {line}: give each stage a name of its own.")
        places |= dict.fromkeys((_place(stage.name), str(number)), stage.name)
    cards = []
    for card, line in (entry for heading in _PARTS for entry in parts.pop(heading, {}).items()):
        if card.at and _place(card.at) not in places:
            advice = f"Begin with a stage’s number or place, or with “{ANYWHERE}”."
            raise _TEXT.malformed(f"Line {line}: “{card.at}” is not on the way out. {advice}")
        cards.append(card.model_copy(update={"at": card.at and places[_place(card.at)]}))
    joined = {heading: " ".join(parts.pop(heading, ())) for heading in ("genre", "opening")}
    rows = {heading: tuple(entries) for heading, entries in parts.items()}
    scenario: Scenario = _TEXT.whole(
        Scenario, {**title, **joined, **rows, "cards": cards, "text": text}
    )
    return scenario


def _place(typed: str) -> str:
    return typed.casefold().replace("’", "'").removeprefix("the ").removeprefix("stage ")


@cache
def shelf() -> dict[str, Scenario]:
    """Those that come with the game, by id."""
    folder = files("inglenook.games.endure") / "scenarios"
    texts = {file.name.removesuffix(".txt"): file.read_text("utf-8") for file in folder.iterdir()}
    return {id: read_scenario(texts[id]) for id in sorted(texts)}
