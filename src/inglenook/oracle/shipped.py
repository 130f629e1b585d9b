"""The sword-and-sorcery oracle that comes with Inglenook, in three moods."""

from functools import cache
from importlib.resources import files
from typing import Literal

from inglenook.oracle.as_text import from_text
from inglenook.oracle.tables import RandomTable

PACK = "Sword and sorcery"
THEMES = ("people", "places", "events", "things")
NAMES, TRAITS = "names", "traits"
SHIPPED_IDS = (*THEMES, NAMES, TRAITS)

Mood = Literal["wry", "grim", "wondrous"]
MOODS: dict[Mood, str] = {
    "wry": "A tax collector is determined to assess the dragon.",
    "grim": "A frontier wall with all its arrow slits facing inward.",
    "wondrous": "A midwife is called out by night to the birth of an island.",
}
"""Each with one of its rows, to know it by."""


def shipped_tables(mood: Mood = "wry") -> dict[str, RandomTable]:
    """By id, which is the same in every mood. Campaigns store these ids, so they never change."""
    return {id: _table(id, "" if id == NAMES else mood) for id in SHIPPED_IDS}


@cache
def _table(id: str, folder: str) -> RandomTable:
    file = files("inglenook.oracle") / "sword_and_sorcery" / folder / f"{id}.txt"
    table = from_text(file.read_text("utf-8"), name=id.title())
    return table.model_copy(update={"pack": PACK, "leads": id in THEMES})
