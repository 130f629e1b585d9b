"""A panel is the piece of a screen that the socket keeps up to date: what it needs, and its HTML.

benchmarks/caches.py measures what each way of drawing less saves.
"""

from collections import defaultdict, deque
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from inglenook.campaign.view.table_view import TableView, parts_for_all, template_parts
from inglenook.core.view import parts_of
from inglenook.plugins import game_named
from inglenook.table.table import Table
from inglenook.web.templating import catalogue, names_in, templates

_GAME_PARTS = "game_parts"
"""What a template names to get all the game's own parts but its prompt, as a mapping."""
_OF_THE_SUBJECT = {"moves_about": TableView.moves_about, "subject_move": TableView.move}
_ASKS_THE_VIEW = "moves_to"
"""It never equals another view's, so nothing is gained by keeping it."""
_VERSIONS_OF_A_PANEL = 8

Facts = tuple[Any, ...]


def _same(old: object, new: object) -> bool:
    return old is new or old == new


class _Shared:
    """What the screens of a table share until it next changes."""

    def __init__(self, public: TableView, earlier: dict[str, Any]) -> None:
        self.public, self._earlier = public, earlier
        self.parts: dict[str, Any] = {}
        self.renderings = defaultdict[str, deque[tuple[Facts, str]]](
            lambda: deque(maxlen=_VERSIONS_OF_A_PANEL)
        )

    def part(self, name: str) -> Any:
        """One that has not changed stays the same object, which every screen compares at once."""
        new = self.public.part(name)
        old = self._earlier.get(name, new)
        return self.parts.setdefault(name, old if _same(old, new) else new)


_shared_at: WeakKeyDictionary[Table, _Shared] = WeakKeyDictionary()


def _shared_by(table: Table, view: TableView) -> _Shared:
    shared = _shared_at.get(table)
    if shared is None or shared.public is not view.public():
        shared = _shared_at[table] = _Shared(view.public(), shared.parts if shared else {})
    return shared


class Parts(dict[str, Any]):
    """What a template may name, each built when it is first asked for."""

    def __init__(self, view: TableView, subject: str = "", shared: _Shared | None = None) -> None:
        self.game, self.shared = view.game, shared or _Shared(view.public(), {})
        self._view, self._for_all = view, parts_for_all(view.game)
        super().__init__(self.shared.parts, subject=subject)

    def __missing__(self, name: str) -> Any:
        if name == _GAME_PARTS:
            kind: type = self.game.view
            return {own: self[own] for own in parts_of(kind) if own != "prompt"}
        if name in _OF_THE_SUBJECT:
            return self.setdefault(name, _OF_THE_SUBJECT[name](self._view, self["subject"]))
        part = self[name] = (self.shared if name in self._for_all else self._view).part(name)
        return part

    def named_in(self, template: str) -> dict[str, Any]:
        return {name: self[name] for name in _parts_in(self.game.id, template)}


def parts_at(table: Table, view: TableView, subject: str) -> Parts:
    return Parts(view, subject, _shared_by(table, view))


@cache
def _parts_in(game: str, template: str) -> tuple[str, ...]:
    known = template_parts(game_named(game)) | {_GAME_PARTS, "subject", *_OF_THE_SUBJECT}
    return tuple(sorted(known & names_in(game, template)))


class _Panel(NamedTuple):
    template: str
    parts: tuple[str, ...]

    def html(self, parts: Parts) -> str:
        """It is given nothing but its facts, so equal facts can share one rendering."""
        facts = tuple(map(parts.__getitem__, self.parts))
        versions = parts.shared.renderings[self.template]
        for known, html in tuple(versions):
            if known == facts:
                return html
        template = templates(parts.game.id).get_template(self.template)
        html = template.render(zip(self.parts, facts, strict=True)).strip()
        if _ASKS_THE_VIEW not in self.parts:
            versions.appendleft((facts, html))
        return html


@cache
def _panel(game: str, name: str) -> _Panel:
    template = catalogue(game, "panels")[name]
    return _Panel(template, _parts_in(game, template))


def render_panel(parts: Parts, name: str) -> str:
    return _panel(parts.game.id, name).html(parts)


class ShownPanels:
    """The panels on one screen. A panel whose facts are as they were is not looked at."""

    def __init__(self, table: Table, names: Iterable[str], subject: str) -> None:
        game = table.live.state.game.id
        known = catalogue(game, "panels")
        self._table, self._subject = table, subject
        self._panels = {name: _panel(game, name) for name in names if name in known}
        self._needed = {part for panel in self._panels.values() for part in panel.parts}
        self._facts: dict[str, Any] = {}
        self._html: dict[str, str] = {}

    def changes(self, view: TableView) -> dict[str, str]:
        """By name, the HTML of each that is not as it was when last asked."""
        parts, known = parts_at(self._table, view, self._subject), self._facts
        news = {n for n in self._needed if n not in known or not _same(known[n], parts[n])}
        changed = {}
        for name, panel in self._panels.items():
            if name not in self._html or not news.isdisjoint(panel.parts):
                html = panel.html(parts)
                if html != self._html.get(name):
                    changed[name] = self._html[name] = html
        known.update({name: parts[name] for name in news - {_ASKS_THE_VIEW}})
        return changed
