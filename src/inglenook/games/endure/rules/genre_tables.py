"""What Endure gives the oracle: hazards, finds, strangers and turns for the worse, by genre."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from inglenook.core.game import GameTable
from inglenook.games.endure.rules.pack_format import Pack
from inglenook.games.endure.rules.packs import SHIPPED, shipped
from inglenook.games.endure.rules.state import State

_Themes = dict[str, tuple[str, ...]]
"""The rows of each table, by its name."""


def genre_tables(state: State) -> Iterator[GameTable]:
    """Those of the pack in use start switched on."""
    chosen = state.settings.pack
    for genre in SHIPPED:
        yield from _tables(genre, shipped(genre).name, _written(genre), on=genre == chosen)
    if pack := state.packs.get(chosen):
        yield from _tables("own-pack", pack.name, _made_from(pack), on=True)


def _tables(id: str, pack: str, themes: _Themes, on: bool) -> Iterator[GameTable]:
    for theme, rows in themes.items():
        if rows:
            yield GameTable(f"{id}-{theme.split()[0].lower()}", pack, theme, rows, on)


@cache
def _written(genre: str) -> _Themes:
    text = (files(__package__) / "data" / "oracle" / f"{genre}.txt").read_text(encoding="utf-8")
    sections = (section.strip().splitlines() for section in text.split("## ")[1:])
    return {theme: tuple(rows) for theme, *rows in sections}


def _made_from(pack: Pack) -> _Themes:
    """A table's own pack has no oracle, but its obstacles and items can serve as one."""
    return {
        "Hazards": tuple(obstacle.name for obstacle in pack.obstacles if not obstacle.npc),
        "Finds": tuple(pack.items),
        "Strangers": tuple(obstacle.name for obstacle in pack.obstacles if obstacle.npc),
    }
