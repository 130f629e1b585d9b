"""A member's own moves, on pages that they alone see."""

from collections.abc import Iterable, Iterator, Sequence

from inglenook.campaign.view.briefing import Character
from inglenook.core.moves import Move
from inglenook.core.words import for_short
from inglenook.discord.forms import asks_first
from inglenook.discord.members import Visit, stamp_of
from inglenook.discord.pages import (
    BUTTONS_IN_ROW,
    CARD_LENGTH,
    MY_MOVES,
    OPTIONS_IN_MENU,
    ROWS,
    Button,
    Controls,
    Menu,
    Option,
    Page,
    at,
    batches,
    card_text,
    turning,
)
from inglenook.discord.table_moves import CARRY_ON, knock_moves, table_moves
from inglenook.plugins import briefing_of
from inglenook.table.outbox.discord_text import escaped, split

PAUSED = "### ⏸️ The table is paused\nNobody need say why. Talk it over, and anyone can carry on."
_BUTTONS = 3 * BUTTONS_IN_ROW


def hand_page(visit: Visit) -> Page:
    """The moves of the present step. The main one leads, and what overflows is in a menu."""
    view, stamp = visit.view, stamp_of(visit.table)
    if view.paused:
        return Page(PAUSED, [[Button(CARRY_ON.label, at("move", CARRY_ON.id))]], role="hand")
    main, cast = view.main_move, visit.briefing.characters()
    ordered = sorted(view.moves, key=lambda move: (move != main, not move.awaited))
    moves = [*knock_moves(view), *(move for move in ordered if not move.barred)]
    several = len({move.subject for move in moves} - {""}) > 1
    buttons = [
        Button(
            _whose(move, cast) if several else move.label,
            at("move", move.id, stamp),
            "primary" if move == main else "secondary",
        )
        for move in moves[:_BUTTONS]
    ]
    options = [*_options(moves[_BUTTONS:], cast, stamp), *_in_full(moves, cast)]
    rows: list[Controls] = [*batches(buttons, BUTTONS_IN_ROW)]
    if options:
        label = "Other moves…" if moves[_BUTTONS:] else "With words or real dice…"
        rows.append(Menu(label, options[:OPTIONS_IN_MENU]))
    tools = {
        "Sheet": "sheet",
        visit.briefing.overview_title: "overview",
        "Narrate": at("move", "narrate"),
        "Undo": "undo",
        "More…": "more",
    }
    rows.append([Button(*tool) for tool in tools.items()])
    return Page(split("\n".join(_hand_lines(visit)), CARD_LENGTH)[0], rows, role="hand")


def more_page(visit: Visit, place: str = "0") -> Page:
    """Every move, the rare ones too."""
    view, stamp, cast = visit.view, stamp_of(visit.table), visit.briefing.characters()
    moves = [move for move in view.moves if not move.barred]
    present = [*_options(moves, cast, stamp), *_in_full(moves, cast)]
    kinds = {
        "At the table": list(_options(table_moves(visit), cast, stamp)),
        "In the game": [*_options(view.rare_moves, cast, stamp), *_in_full(view.rare_moves, cast)],
        "In this step": present if len(present) > _BUTTONS else [],
    }
    menus = [
        Menu(f"{label}, continued…" if number else f"{label}…", some)
        for label, options in kinds.items()
        for number, some in enumerate(batches(options, OPTIONS_IN_MENU))
    ]
    pages = batches(menus, ROWS - 1)
    number = min(int(place), len(pages) - 1)
    tools = [MY_MOVES, Button("Odds", "odds"), Button("Recap", "recap")]
    lines = ["### More", *(f"A {each.kind}: {escaped(each.text)}" for each in view.boundaries)]
    text = split("\n".join(lines), CARD_LENGTH)[0]
    return Page(text, [*pages[number], [*tools, *turning(number, len(pages), "more")]])


def _hand_lines(visit: Visit) -> Iterator[str]:
    view, state = visit.view, visit.table.live.state
    prompt = view.part("prompt")
    mine = view.session.running and view.me.id in prompt.waiting_for
    yield f"**{'Your move, ' * mine}{escaped(view.me.name)}.** {escaped(prompt.text)}"
    public = briefing_of(state.game.id)(state, state.context(""))
    for id in filter(public.steps().__contains__, visit.briefing.steps()):
        if (card := visit.briefing.step(id)) != public.step(id):
            yield f"{card_text(card)}\n-# The channel does not see all of this."
    for move in view.moves:
        if move.barred:
            yield f"-# {escaped(move.label)}: {escaped(move.barred)}"


def _whose(move: Move, cast: dict[str, Character]) -> str:
    name = cast[move.subject].name if move.subject in cast and not move.awaited else ""
    return move.label if name in move.label else f"{for_short(name, 20)}: {move.label}"


def _about(move: Move, cast: dict[str, Character]) -> str:
    return move.barred or (cast[move.subject].name if move.subject in cast else "")


def _options(moves: Iterable[Move], cast: dict[str, Character], stamp: str) -> Iterator[Option]:
    return (Option(move.label, at("move", move.id, stamp), _about(move, cast)) for move in moves)


def _in_full(moves: Sequence[Move], cast: dict[str, Character]) -> Iterator[Option]:
    """The forms of those moves that a tap would send as they are."""
    for move in moves:
        if move.fields and not asks_first(move):
            asked = " · ".join(filter(None, (_about(move, cast), *(f.label for f in move.fields))))
            yield Option(f"{move.label}…", at("form", move.id, 0), asked)
