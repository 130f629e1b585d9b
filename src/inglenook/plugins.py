"""The installed games, found by entry point. Shared code reaches a game through this alone."""

import logging
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from inglenook.campaign.catalogue import SHARED_COMMANDS, SHARED_EVENTS
from inglenook.campaign.view.briefing import Briefing
from inglenook.campaign.view.model import view_model
from inglenook.core.game import Game
from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row

if TYPE_CHECKING:
    from fastapi import APIRouter

GROUP = "inglenook.games"
_log = logging.getLogger("inglenook")


@dataclass(frozen=True, kw_only=True)
class Plugin:
    """A game and what comes with it. An entry point names one of these, or just a `Game`.

    Its parts are functions, so that one which needs a heavy library can import it when called.
    """

    game: Callable[[], Game[Any, Any]]
    screens: Path | None = None
    """The folder that holds its `templates/` and `static/`."""
    limits: ModuleType | None = None
    """Its templates read these as `limits`, beside the shared ones."""
    routes: Callable[[], Sequence["APIRouter"]] = tuple
    commands: Mapping[str, Callable[..., None]] = field(default_factory=dict)
    """Typer commands, by the words after `inglenook`: a name, or `odds` and a name."""
    demo: Callable[[], Any] | None = None
    lesson: Callable[[], Any] | None = None
    """Each gives a library `Campaign`."""
    lab: Callable[[], Any] | None = None
    """Its bots and studies, for the lab."""
    briefing: Callable[[], type[Briefing[Any]]] | None = None
    """Its view in a few lines, for Discord."""


class GameNotInstalled(Refusal):
    """A stored campaign's game is gone, or failed to load."""

    def __init__(self, game: str) -> None:
        super().__init__(
            "game_not_installed",
            f"This campaign plays “{game}”, which is not installed here or failed to load. "
            "Nothing is lost: the server's owner can install the game, or export the campaign.",
        )


@contextmanager
def reporting(game: str, part: str = "rules") -> Iterator[None]:
    """A fault in one plugin is logged, and stops nothing else."""
    try:
        yield
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        _log.warning("The %s of the game %r failed to load. %s", part, game, cause)


@cache
def all_plugins() -> dict[str, Plugin]:
    """By their game's id."""
    found: dict[str, Plugin] = {}
    # Inglenook's own come first, so that no other package can take their ids.
    for entry in sorted(entry_points(group=GROUP), key=lambda entry: not _is_shipped(entry)):
        with reporting(entry.name, "plugin"):
            if entry.name in found:
                raise ValueError(f"{entry.value} repeats the id of another game")
            found[entry.name] = _plugin_at(entry)
    return found


def _is_shipped(entry: EntryPoint) -> bool:
    return entry.module.startswith(f"{GROUP}.")


def _plugin_at(entry: EntryPoint) -> Plugin:
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", entry.name):
        raise ValueError("a game's id is up to 64 letters, digits, dashes and underscores")
    loaded = entry.load()
    return loaded if isinstance(loaded, Plugin) else Plugin(game=lambda: loaded)


@cache
def all_games() -> dict[str, Game[Any, Any]]:
    """Those whose rules load, by id: Inglenook's own first, and of those the ones with no GM."""
    found = {}
    for id, plugin in all_plugins().items():
        with reporting(id):
            found[id] = _checked(plugin.game(), id, id in _shipped())
    order = sorted(found, key=lambda id: (id not in _shipped(), found[id].needs_gm, id))
    return {id: found[id] for id in order}


@cache
def _shipped() -> set[str]:
    return {entry.name for entry in entry_points(group=GROUP) if _is_shipped(entry)}


def _checked(game: object, id: str, shipped: bool) -> Game[Any, Any]:
    """Faults that would otherwise break the server's start, or a table in play."""
    if not isinstance(game, Game):
        raise TypeError(f"its entry point gives a {type(game).__name__}, not a Game or a Plugin")
    if game.id != id:
        raise ValueError(f"its entry point must be named by its id, {game.id!r}")
    if taken := game.commands.keys() & SHARED_COMMANDS | game.events.keys() & SHARED_EVENTS:
        raise ValueError(f"every game already has {in_a_row(sorted(taken))}")
    # Building these takes time, so ours, which the tests cover, wait until they are used.
    if not shipped:
        view_model(game)
        for kind in (*game.commands.values(), *game.events.values()):
            kind.model_rebuild()
    return game


def game_named(name: str) -> Game[Any, Any]:
    """The game that someone asks for."""
    if name not in all_games():
        choices = in_a_row(all_games(), "or")
        raise Refusal("no_such_game", f"There is no game {name!r}. Choose {choices}.", "game")
    return all_games()[name]


def game_of_campaign(id: str) -> Game[Any, Any]:
    """The game that a stored campaign plays."""
    if id not in all_games():
        raise GameNotInstalled(id)
    return all_games()[id]


def briefing_of(id: str) -> type[Briefing[Any]]:
    """A game's own, or else the one that suits any game."""
    own = all_plugins()[id].briefing
    return own() if own else Briefing


def game_title(id: str) -> str:
    """What a list of campaigns calls a game, installed or not."""
    return all_games()[id].name if id in all_games() else f"{id} (not installed)"
