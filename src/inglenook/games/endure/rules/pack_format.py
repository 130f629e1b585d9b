"""A genre pack, and how its entries are typed."""

import re
from functools import partial
from typing import Annotated, TypeVar

from pydantic import Field

from inglenook.core.fields import Items, Model, Name
from inglenook.games.endure import limits
from inglenook.games.endure.rules.headed_text import HeadedText, checked, listed
from inglenook.games.endure.rules.house_rules import Scene

GENRES = ("desert-island", "city-disaster", "deep-space", "winter-wilderness")
T = TypeVar("T")
Rows = Annotated[tuple[T, ...], Field(max_length=limits.PACK_ROWS)]
ObstacleTraits = Annotated[Items[Name], Field(max_length=limits.OBSTACLES_IN_TEST)]


class GoalIdea(Model):
    name: Name
    fulfilled_by: Name
    """What restores Endurance, such as "put yourself between someone and harm"."""
    broken_by: Name
    """What refills every pool, once."""


class Obstacle(Model):
    """An NPC, a place or an object. Each of its traits that applies is a negative die."""

    name: Name
    traits: ObstacleTraits = ()
    npc: bool = False


class Pack(Model):
    """Suggestions for one genre, never limits."""

    name: Name
    blurb: Scene = ""
    names: Rows[Name] = ()
    backgrounds: Rows[Name] = ()
    traits: Rows[Name] = ()
    faults: Rows[Name] = ()
    skills: Rows[Name] = ()
    items: Rows[Name] = ()
    wounds: Rows[Name] = ()
    emotional_wounds: Rows[Name] = ()
    obstacles: Rows[Obstacle] = ()
    goals: Rows[GoalIdea] = ()
    openings: Rows[Scene] = ()


def _obstacle(line: str) -> object:
    name, _, traits = line.partition(":")
    plain = re.sub(r"\(npc\)", "", name, flags=re.IGNORECASE)
    return checked(Obstacle, {"name": plain, "traits": listed(traits), "npc": plain != name})


def read_goal(line: str) -> object:
    parts = line.strip("| ").split("|")
    if len(parts) != 3:
        raise ValueError("write a goal as: its name | what fulfils it | what breaks it.")
    return checked(GoalIdea, dict(zip(GoalIdea.model_fields, parts, strict=True)))


_PHRASES = {part: partial(checked, Name) for part in list(Pack.model_fields)[2:]}
_TEXT = HeadedText(
    "pack",
    {**_PHRASES, "obstacles": _obstacle, "goals": read_goal, "openings": partial(checked, Scene)},
    also_called={"equipment": "items", "physical_wounds": "wounds"},
)


def read_pack(text: str) -> Pack:
    """Raises a `Refusal` that names the line and the cause."""
    title, sections = _TEXT.read(text)
    pack: Pack = _TEXT.whole(Pack, title | {part: tuple(rows) for part, rows in sections.items()})
    return pack
