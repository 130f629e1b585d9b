"""Panels: the one way in which a page is kept current. Each is drawn from the facts that it names.

A panel's address is its name, or "NAME/SUBJECT" if it is not about the page's own subject.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from operator import is_
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from markupsafe import Markup

from inglenook.campaign.chronicle.reading import Chronicle
from inglenook.campaign.view.table_view import TableView, parts_for_all, template_parts
from inglenook.core.refusal import Missing
from inglenook.core.view import parts_of
from inglenook.plugins import game_named
from inglenook.table.table import Table
from inglenook.web.markdown import ForTheStage, unbracketed
from inglenook.web.templating import catalogue, names_in, templates

MOST_ON_A_SCREEN = 200
_VERSIONS_OF_A_PANEL = 8
_CHRONICLES = frozenset(("chronicle", "public_chronicle"))
_OF_THE_SUBJECT: dict[str, Callable[[TableView, str], object]] = {
    "subject": lambda view, subject: subject,
    "moves_about": TableView.moves_about,
    "subject_move": TableView.move,
}

Facts = tuple[Any, ...]
OwnChronicle = Callable[[bool], Chronicle]
"""Given True, it holds only what everyone may see."""


class Parts(dict[tuple[str, str], Any]):
    """What one viewer's templates may name, by name and subject, each built when first asked for.

    One that equals its `earlier` self is that same object, so a panel sees at once that it stands.
    """

    def __init__(
        self,
        view: TableView,
        public: "Parts | None" = None,
        earlier: Mapping[tuple[str, str], Any] = {},
        chronicle: OwnChronicle | None = None,
    ) -> None:
        super().__init__(public or {})
        self.view, self._public, self._chronicle = view, public, chronicle
        self._earlier = earlier
        self._drawn: dict[str, deque[tuple[Facts, str]]] = (
            defaultdict(lambda: deque(maxlen=_VERSIONS_OF_A_PANEL))
            if public is None
            else public._drawn
        )

    def __missing__(self, key: tuple[str, str]) -> Any:
        if self._public is not None and key[0] in _the_same_for_all(self.view.game.id):
            return self.setdefault(key, self._public[key])
        new = self._build(*key)
        old = self._earlier.get(key, new)
        same = (
            old.version == new.version if isinstance(new, Chronicle) else old is new or old == new
        )
        return self.setdefault(key, old if same else new)

    def _build(self, name: str, subject: str) -> Any:
        if name in _OF_THE_SUBJECT:
            return _OF_THE_SUBJECT[name](self.view, subject)
        if name in _CHRONICLES:
            return self._chronicle and self._chronicle(name == "public_chronicle")
        if name == "linked":
            return ForTheStage(names=self.view.page_names, campaign=self.view.campaign.id)
        if name == "game_parts":
            kind: type = self.view.game.view
            return {own: self[own, ""] for own in parts_of(kind) if own != "prompt"}
        return self.view.part(name)

    def named_in(self, template: str, subject: str = "") -> dict[str, Any]:
        panel = _panel_of(self.view.game.id, template, subject)
        return dict(zip(panel.names, self.facts(panel), strict=True))

    def facts(self, panel: "_Panel") -> Facts:
        return tuple(map(self.__getitem__, panel.keys))

    def html(self, panel: "_Panel") -> str:
        """It is given nothing but its facts, so viewers with equal facts share one rendering."""
        facts, versions = self.facts(panel), self._drawn[panel.template]
        for known, html in tuple(versions):
            if known == facts:
                return html
        template = templates(self.view.game.id).get_template(panel.template)
        html = unbracketed(template.render(zip(panel.names, facts, strict=True)).strip())
        versions.appendleft((facts, html))
        return html


_public_at: WeakKeyDictionary[Table, Parts] = WeakKeyDictionary()


def parts_at(
    table: Table,
    view: TableView,
    chronicle: OwnChronicle | None = None,
    earlier: Mapping[tuple[str, str], Any] = {},
) -> Parts:
    public = _public_at.get(table)
    if public is None or public.view is not view.public():
        public = _public_at[table] = Parts(view.public(), earlier=public.copy() if public else {})
    return Parts(view, public, earlier, chronicle)


class _Panel(NamedTuple):
    template: str
    names: tuple[str, ...]
    keys: tuple[tuple[str, str], ...]


@cache
def _the_same_for_all(game: str) -> set[str]:
    return parts_for_all(game_named(game)) | {"linked"}


@cache
def _parts_in(game: str, template: str) -> tuple[str, ...]:
    known = template_parts(game_named(game)) | {
        "game_parts",
        "linked",
        *_CHRONICLES,
        *_OF_THE_SUBJECT,
    }
    return tuple(sorted(known & names_in(game, template)))


def _panel_of(game: str, template: str, subject: str) -> _Panel:
    names = _parts_in(game, template)
    return _Panel(template, names, tuple((n, subject * (n in _OF_THE_SUBJECT)) for n in names))


def _panel_at(game: str, address: str, subject: str) -> _Panel | None:
    name, slash, own = address.partition("/")
    template = catalogue(game, "panels").get(name)
    return _panel_of(game, template, own if slash else subject) if template else None


def render_panel(parts: Parts, address: str, subject: str = "") -> str:
    panel = _panel_at(parts.view.game.id, address, subject)
    if panel is None:
        raise LookupError(f"There is no panel {address!r}")
    return parts.html(panel)


def _drawn_or_gone(parts: Parts, panel: _Panel) -> str:
    try:
        return parts.html(panel)
    except Missing as gone:
        return Markup('<p class="empty" role="status">{}</p>').format(gone.message)


class LiveScreen:
    """What one open page is sent: those of its panels that have changed, and new rolls."""

    def __init__(
        self,
        table: Table,
        addresses: Iterable[str],
        subject: str = "",
        chronicle: OwnChronicle | None = None,
        seated: bool = True,
    ) -> None:
        self._table, self._subject, self._chronicle = table, subject, chronicle
        self._seated = seated
        self._parts: Mapping[tuple[str, str], Any] = {}
        self._shown: dict[str, tuple[Facts, str]] = {}
        self._rolls = table.view("").rolls()
        self.watch(addresses)

    def watch(self, addresses: Iterable[str]) -> None:
        """The page now has these, as when it opens a sheet. Only a seat has a chronicle."""
        game, wanted = self._table.live.state.game.id, list(addresses)[:MOST_ON_A_SCREEN]
        found = {address: _panel_at(game, address, self._subject) for address in wanted}
        self._panels = {
            address: panel
            for address, panel in found.items()
            if panel and (self._seated or "chronicle" not in panel.names)
        }
        self._shown = {address: s for address, s in self._shown.items() if address in found}
        self.waits_on_the_store = any(
            _CHRONICLES.intersection(p.names) for p in self._panels.values()
        )

    def changes(self, view: TableView) -> dict[str, object]:
        parts = parts_at(self._table, view, self._chronicle, self._parts)
        changed: dict[str, object] = {}
        for address, panel in self._panels.items():
            facts, shown = parts.facts(panel), self._shown.get(address)
            if shown is None or not all(map(is_, facts, shown[0])):
                html = _drawn_or_gone(parts, panel)
                self._shown[address] = facts, html
                if shown is None or html != shown[1]:
                    changed[address] = html
        known, self._rolls, self._parts = self._rolls, view.rolls(), dict(parts)
        fallen = (part_of for id, part_of in self._rolls.items() if id not in known)
        if rolls := [render_panel(parts, "roll", each) for each in fallen]:
            changed[":rolls"] = rolls
        return changed
