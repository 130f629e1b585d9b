"""A member's own moves, on pages that they alone see."""

from collections.abc import Iterator, Sequence

from inglenook.core.moves import Move
from inglenook.discord.controls import Dealer, closing_moves, spread_of
from inglenook.discord.members import Visit
from inglenook.discord.pages import (
    BUTTONS_IN_ROW,
    CARD_LENGTH,
    OPTIONS_IN_MENU,
    Button,
    Controls,
    Menu,
    Page,
    at,
    batches,
    fact_text,
    menus_of,
    paged,
)
from inglenook.discord.table_moves import CARRY_ON, NARRATE, knock_moves, table_moves
from inglenook.table.outbox.discord_text import escaped, split

PAUSED = Page(
    "### ⏸️ The table is paused\nNobody need say why. Talk it over, and anyone can carry on.",
    [[Button(CARRY_ON.label, at("move", CARRY_ON.id))]],
    role="hand",
)
_BUTTONS = 3 * BUTTONS_IN_ROW - 1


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
    tools = [Button("Sheet", "sheet"), Button(visit.briefing.overview_title, "overview"), NARRATE]
    rows: Sequence[Controls] = (
        *batches([*dealer.buttons(shown, main)], BUTTONS_IN_ROW),
        *menus_of("Other moves, words or real dice", options[:OPTIONS_IN_MENU]),
        [*tools, Button("Undo", "undo"), Button("More…", "more")],
    )
    return Page(split("\n".join(_lines(visit, shown)), CARD_LENGTH)[0], rows, role="hand")


def more_page(visit: Visit, place: str = "0") -> Page:
    """Every move, the rare ones too."""
    view, dealer = visit.view, Dealer(visit.table)
    kinds = {
        "At the table": [*table_moves(visit)],
        "In the game": view.rare_moves,
        "In this step": [move for move in view.moves if not move.barred],
    }
    menus: list[Menu] = []
    for label, moves in kinds.items():
        menus += menus_of(label, dealer.options(moves))
    lines = ["### More", *(f"A {each.kind}: {escaped(each.text)}" for each in view.boundaries)]
    return paged(
        "\n".join(lines),
        int(place),
        "more",
        menus,
        Button("Odds", "odds"),
        Button("Recap", "recap"),
    )


def _lines(visit: Visit, shown: Sequence[Move]) -> Iterator[str]:
    view = visit.view
    mine = view.session.running and view.my_turn
    yield f"**{'Your move, ' * mine}{escaped(view.me.name)}.** {escaped(view.part('prompt').text)}"
    yield from (f"🔒 {fact_text(secret)}" for secret in view.secrets())
    for move in (m for m in view.moves if m.barred or (m in shown and m.hint and not m.dice)):
        yield f"-# {escaped(move.label)}: {escaped(move.barred or move.hint)}"
