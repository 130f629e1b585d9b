"""Jinja, set up once per game: shared templates by their names, the game's under `game/`.

Any `game/` template that a game leaves out comes from `game_defaults/`.
"""

import json
import re
from collections.abc import Iterable, MutableMapping
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PrefixLoader,
    StrictUndefined,
    meta,
)
from jinja2.ext import Extension
from markupsafe import Markup, escape

from inglenook.campaign.view.outline import outline
from inglenook.core import limits
from inglenook.core.forms import plain_fields
from inglenook.core.moves import Move, placed
from inglenook.core.words import count_of, day_of, for_short, in_a_row, percent
from inglenook.plugins import all_plugins, game_named, game_title
from inglenook.web.manual import pages_of_game
from inglenook.web.markdown import address_of, for_pages
from inglenook.web.static_files import static_root, with_versions
from inglenook.web.zones import day_in, moment_in

WEB = Path(__file__).parent
_COVER = WEB / "static" / "cover.svg"


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every rendering copies them, and Jinja's own ChainMap is slow to copy."""
        return {**self.globals, **d} if d else self.globals


class _Prepared(Extension):
    """To a browser one space is as good as many, and every tap would send the indentation."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +(?=<|\{\{)", " ", with_versions(source))


def command(type: str | None = None, /, **fields: object) -> Markup:
    """The attribute that makes a button or a form send a command."""
    data = {"type": type, **fields} if type else fields
    return Markup(f'data-command="{escape(json.dumps(data))}"')


def one_placed(moves: Iterable[Move], *groups: str, **having: object) -> Move | None:
    return next(iter(placed(moves, *groups, **having)), None)


def cover_file(game: str) -> Path:
    """A game's picture, or else ours."""
    plugin = all_plugins().get(game)
    own = plugin.screens / "static" / "cover.svg" if plugin and plugin.screens else None
    return own if own and own.is_file() else _COVER


def cover_of(game: str) -> str:
    """The address of that picture."""
    return static_root() + ("cover.svg" if cover_file(game) == _COVER else f"{game}/cover.svg")


def has_lesson(game: str) -> bool:
    plugin = all_plugins().get(game)
    return bool(plugin and plugin.lesson)


@cache
def templates(game: str | None = None) -> Environment:
    plugin = all_plugins()[game] if game else None
    own = [plugin.screens / "templates"] if plugin and plugin.screens else []
    game_loader = PrefixLoader({"game": FileSystemLoader([*own, WEB / "game_defaults"])})
    environment = _Environment(
        loader=ChoiceLoader([game_loader, FileSystemLoader(WEB / "templates")]),
        extensions=[_Prepared],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
    )
    wordings = count_of, day_of, for_short, in_a_row, percent, day_in, moment_in, for_pages
    about_games = cover_of, game_title, has_lesson, pages_of_game, outline, address_of
    about_moves = plain_fields, placed, one_placed
    environment.filters.update(
        {each.__name__: each for each in (*wordings, *about_games, *about_moves)}
    )
    environment.globals.update(
        command=command,
        limits=vars(limits) | (vars(plugin.limits) if plugin and plugin.limits else {}),
        rules=game_named(game) if game else None,
    )
    environment.globals["ui"] = environment.get_template("ui.html").module
    if game:
        environment.globals["draw"] = environment.get_template("moves.html").module
    return environment


@cache
def names_in(game: str, template: str) -> frozenset[str]:
    """Every variable that a template, or one that it includes or extends, could read."""
    environment = templates(game)
    assert environment.loader
    tree = environment.parse(environment.loader.get_source(environment, template)[0])
    included = (names_in(game, other) for other in meta.find_referenced_templates(tree) if other)
    return frozenset(meta.find_undeclared_variables(tree)).union(*included)


@cache
def catalogue(game: str, folder: str) -> dict[str, str]:
    """The `screens` or the `panels` of a game, by name. Its own replace the shared ones."""
    found = templates(game).list_templates(extensions=["html"])
    return {
        template.removeprefix(prefix).removesuffix(".html"): template
        for prefix in (f"{folder}/", f"game/{folder}/")
        for template in found
        if template.startswith(prefix)
    }
