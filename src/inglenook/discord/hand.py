"""A seat's moves as buttons and menus: on the channel's cards, and on pages that it alone sees."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from inglenook.campaign.view.table_view import TableView
from inglenook.core.forms import Choice, Field
from inglenook.core.moves import Move, placed
from inglenook.core.words import for_short
from inglenook.discord import forms, pages
from inglenook.discord.members import Visit, stamp_of
from inglenook.discord.pages import Button, Controls, Page, Style, at
from inglenook.discord.table_moves import CARRY_ON, NARRATE, knock_moves, table_moves
from inglenook.plugins import briefing_of
from inglenook.table.outbox.discord_text import escaped
from inglenook.table.table import Table

_STYLES: dict[object, Style] = {"bad": "danger", True: "success"}
PAUSED = Page(
    "### ⏸️ The table is paused\nNobody need say why. Talk it over, and anyone can carry on.",
    [[Button(CARRY_ON.label, at("move", CARRY_ON.id))]],
    role="hand",
)
_BUTTONS = 3 * pages.BUTTONS_IN_ROW - 1


class Spread(NamedTuple):
    """A seat's moves: the one that leads, those that go with it, and the rest."""

    view: TableView
    main: Move | None
    likely: list[Move]
    rest: list[Move]


def spread_of(view: TableView, elsewhere: Collection[str] = ()) -> Spread:
    """While there are dice to add, a move that would draw a warning does not lead."""
    moves = [move for move in view.moves if not move.barred and move.subject not in elsewhere]
    main = (
        view.main_move if view.main_move in moves else next((m for m in moves if m.awaited), None)
    )
    if adding := [move for move in moves if move.dice]:
        main = None if main and main.confirm else main
        likely = [move for move in adding if move.group == adding[0].group]
    else:
        step = main.step if main and main.awaited else ""
        beside = (
            m for m in moves if m.awaited or (step and m.step == step) or (main and _narrates(m))
        )
        likely = [move for move in beside if move != main]
    return Spread(view, main, likely, [m for m in moves if m != main and m not in likely])


def closing_moves(view: TableView) -> list[Move]:
    return [] if view.session.running else placed(view.rare_moves, "closing")


def _narrates(move: Move) -> bool:
    return bool(move.command["type"] == "narrate")


class Dealer:
    """Draws controls for one moment at a table."""

    def __init__(self, table: Table) -> None:
        state, self._stamp = table.live.state, stamp_of(table)
        cast = briefing_of(state.game.id)(state, table.viewer("")).characters()
        self._names = {id: character.name for id, character in cast.items()}

    def buttons(
        self, moves: Sequence[Move], main: Move | None, owner: str = "", seat: str = ""
    ) -> Iterator[Button]:
        """In the channel, each names its `owner`. Anywhere, its character tells like from like."""
        labels, pools = Counter(m.label for m in moves), {m.subject for m in moves if m.dice}
        for move in moves:
            is_unclear = labels[move.label] > 1 or (move.dice and (owner or len(pools) > 1))
            name = for_short(self._names.get(move.subject, owner) if is_unclear else owner, 20)
            label, which = f"{name}: " * bool(name) + move.label, (move.id, self._stamp, seat)
            style = _STYLES.get(move.on or move.tone, "secondary")
            yield Button(label, at("move", *which), "primary" if move == main else style)
            if move == main and move.awaited and forms.can_be_said(move):
                yield Button(f"{label}, aloud", at("quick", *which))

    def options(
        self, moves: Sequence[Move], shown: Sequence[Move] = (), seat: str = ""
    ) -> list[Choice]:
        """For those `shown` as buttons, and then for these, also whatever a tap would not ask."""
        plain = (
            Choice(at("move", m.id, self._stamp, seat), m.label, self._about(m, m.barred or m.hint))
            for m in moves
        )
        return [*self._in_full(shown, seat), *plain, *self._in_full(moves, seat)]

    def for_all(self, spreads: Sequence[Spread], room: int) -> list[Controls]:
        """A row for each member who is awaited, one for what anyone may do, and menus that fit."""
        alike: dict[str, list[Spread]] = {}
        awaited = [each for each in spreads if each.view.my_turn]
        others = (each for each in spreads if not each.view.my_turn)
        for each in (each for each in (*awaited, *others) if each.main or each.likely):
            alike.setdefault(each.main.id if each.main else each.view.me.id, []).append(each)
        rows, loose, menus = list[Controls](), list[Button](), list[Field]()
        for sharing in alike.values():
            (view, main, likely, rest), is_own = sharing[0], len(sharing) == 1
            seat, owner = view.me.id * is_own, view.me.name * (is_own and len(spreads) > 1)
            leading, lit = [main] if main else [], main if view.my_turn or not awaited else None
            space = pages.BUTTONS_IN_ROW - len([*self.buttons(leading, lit)])
            shown = likely[:space] if is_own and len(alike) <= room else []
            # A button that comes once there are dice goes last, so that the others stay put.
            row = [*shown, *leading] if shown and shown[0].dice else [*leading, *shown]
            if shown:
                rows.append([*self.buttons(row, lit, owner, seat)])
            else:
                loose += self.buttons(row, lit, owner, seat)
            if lit and view.session.running:
                quick = (forms.sole_menu(e.main, self._stamp, seat) for e in sharing if e.main)
                menus += [*filter(None, quick)][:1]
            if is_own and (view.my_turn or any(move.dice for move in likely)):
                options = self.options([*likely[len(shown) :], *rest], row, seat)
                menus += pages.menus_of(f"{view.me.name}’s other moves", options)[:1]
        rows += pages.batches(loose, pages.BUTTONS_IN_ROW)
        return [*rows, *menus] if len(rows) + len(menus) <= room else rows[:room]

    def _in_full(self, moves: Iterable[Move], seat: str) -> Iterator[Choice]:
        for move in moves:
            if unasked := forms.unasked(move):
                about = self._about(move, *dict.fromkeys(field.label for field in unasked))
                yield Choice(at("full", move.id, seat), f"{move.label}…", about)

    def _about(self, move: Move, *words: str) -> str:
        return " · ".join(filter(None, (self._names.get(move.subject), *words)))


def hand_page(visit: Visit) -> Page:
    """The moves of the present step. The main one leads, and what overflows is in a menu."""
    view, dealer = visit.view, Dealer(visit.table)
    if view.paused:
        return PAUSED
    _, main, likely, rest = spread_of(view)
    moves = [*filter(None, [main]), *knock_moves(view), *likely, *closing_moves(view)]
    moves += sorted(rest, key=lambda move: not move.awaited)
    lesser = [move for move in rest if move.dice or move == view.main_move]
    shown = [move for move in moves if move not in lesser][:_BUTTONS]
    options = dealer.options([move for move in moves if move not in shown], shown)
    tools = [Button("Sheet", "sheet"), Button(visit.briefing.overview_title, "list"), NARRATE]
    rows: Sequence[Controls] = (
        *pages.batches([*dealer.buttons(shown, main)], pages.BUTTONS_IN_ROW),
        *pages.menus_of("Other moves, words or real dice", options[: pages.OPTIONS_IN_MENU]),
        [*tools, Button("Undo", at("move", "undo")), Button("More…", "more")],
    )
    return Page("\n".join(_lines(visit, shown)), rows, role="hand")


def more_page(visit: Visit, place: str = "0") -> Page:
    """Every move, the rare ones too."""
    view, options = visit.view, Dealer(visit.table).options
    kinds = {
        "At the table": [*table_moves(visit)],
        "In the game": view.rare_moves,
        "In this step": [move for move in view.moves if not move.barred],
    }
    menus = [menu for each, moves in kinds.items() for menu in pages.menus_of(each, options(moves))]
    lines = ["### More", *(f"A {each.kind}: {escaped(each.text)}" for each in view.boundaries)]
    tools = Button("Odds", "odds"), Button("Recap", "recap")
    return pages.paged("\n".join(lines), int(place), "more", menus, *tools)


def _lines(visit: Visit, shown: Sequence[Move]) -> Iterator[str]:
    view = visit.view
    mine = view.session.running and view.my_turn
    yield f"**{'Your move, ' * mine}{escaped(view.me.name)}.** {escaped(view.part('prompt').text)}"
    for wait in (each for each in view.pace.waits if each.seat != view.me.id):
        more = " Nudged." * wait.nudged + " You may act for them." * (wait.late and view.me.present)
        yield f"-# Waiting {wait.waited} for {escaped(wait.name)}.{more}"
    yield from (f"🔒 {pages.fact_text(secret)}" for secret in view.secrets())
    for move in (m for m in view.moves if m.barred or (m in shown and m.hint and not m.dice)):
        yield f"-# {escaped(move.label)}: {escaped(move.barred or move.hint)}"
