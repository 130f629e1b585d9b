"""What stands in the channel. Anyone may read it, so it is made from views that hold no secret."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from inglenook.campaign.by_post.pace import waits_of
from inglenook.campaign.seats.devices import Device, is_let_in
from inglenook.campaign.story.recap_text import part_text
from inglenook.campaign.view.briefing import Card
from inglenook.campaign.view.table_view import TableView
from inglenook.core.board import Board, BoardRow, Die, Fact, Words
from inglenook.core.words import count_of, in_a_row
from inglenook.discord import pages
from inglenook.discord.hand import PAUSED, Dealer, closing_moves, spread_of
from inglenook.discord.members import members_of, stamp_of
from inglenook.discord.pages import MY_MOVES, Button, Page, at, card_text, fact_text
from inglenook.discord.table_moves import END_SESSION, NARRATE
from inglenook.plugins import briefing_of
from inglenook.store.campaigns import Store
from inglenook.table.chronicles import chronicle_of
from inglenook.table.outbox.channel import text_of
from inglenook.table.outbox.discord_text import DISCORD, escaped, split
from inglenook.table.table import Table

_PAUSE = Button("Pause", at("move", "pause"), "danger")
_OVERVIEW_LINES = 15
_FACTS_SHOWN = 10
"""Twenty characters read in pairs have a hundred outcomes. The rest take their turn."""


def pages_of(store: Store, table: Table, body: Mapping[str, Any]) -> list[Page]:
    """What is to stand for one message of the outbox. With no page, it is taken down."""
    match body:
        case {"text": text}:
            return _plain(text)
        case {"step": id, "session": session}:
            if board := next((each for each in table.view("").boards if each.id == id), None):
                return _board(table, board)
            chapters = chronicle_of(store, table, "").chapters_of(session)
            return _cards(part_text(chapters, id, DISCORD))
        case {"call": seat}:
            return _call(table, seat, body.get("mentioned", False))
        case {"knocks": _}:
            return _knocks(table)
        case {"table": _}:
            return _between_boards(table)
    return _cards(text_of(chronicle_of(store, table, ""), body))


def _plain(text: str) -> list[Page]:
    return [Page(part, look="plain") for part in split(text)]


def _cards(text: str) -> list[Page]:
    return [Page(part) for part in split(text, pages.CARD_LENGTH)]


def _board(table: Table, board: Board) -> list[Page]:
    """People's words stand above the card, where Discord's type is larger."""
    *words, last_words = _plain(
        "\n".join([f"## {escaped(board.title)}", *map(_words_text, board.words)])
    )
    sides = ("\n".join(map(_row_text, rows)) for _, rows in groupby(board.rows, lambda r: r.side))
    lines = ["\n-# against\n".join(sides), board.verdict and f"### {escaped(board.verdict)}"]
    lines += map(fact_text, board.facts[:_FACTS_SHOWN])
    lines += [f"-# And {len(later)} more."] if (later := board.facts[_FACTS_SHOWN:]) else []
    text = "\n".join(filter(None, lines)) or "…"
    if board.open:
        others = (each for each in table.view("").boards if each.open)
        elsewhere = {row.character for each in others for row in each.rows}
        elsewhere -= {row.character for row in board.rows}
        first, *rest = _with_moves(table, text, elsewhere, [Button("Odds", "odds")])
    else:
        first, *rest = _cards(text)
    whole = [*words, replace(first, above=last_words.text), *rest]
    return [replace(page, stage=f"{board.stage} {board.open}") for page in whole]


def _words_text(words: Words) -> str:
    text, source = escaped(words.text), escaped(words.source)
    said = f"{text} *({source})*" if text and source else text or f"*{source}*"
    return f"> **{escaped(words.name)}:** {said}"


def _row_text(row: BoardRow) -> str:
    name = f"**{escaped(row.name)}**" + (row.player and f" ({escaped(row.player)})")
    dice = " ".join(map(_face, row.dice)), row.pool and f"🎲 {count_of(row.pool, 'die', 'dice')}"
    # After a roll, the sum comes before what it means.
    statuses = sorted(row.statuses, key=lambda status: bool(row.dice and status.tone))
    line = " · ".join(map(str, filter(None, (name, *dice, *(escaped(s.text) for s in statuses)))))
    return line + (row.detail and f"\n-# {escaped(row.detail)}")


def _face(die: Die) -> str:
    """An emoji cannot be struck through, so only a die that counts is one."""
    if die.fate == "scored" and die.face < 10:
        return f"{die.face}\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}"
    mark = {"cancelled": "~~", "scored": "**", "": ""}[die.fate]
    return f"{mark}` {die.face} `{mark}"


def _between_boards(table: Table) -> list[Page]:
    view, state = table.view(""), table.live.state
    if any(board.open for board in view.boards):
        return []
    # The channel was told only their names, since it would keep a quotation for good.
    hooks = (Fact(each.table, each.text) for each in view.omens if each.source)
    facts = (*hooks, *briefing_of(state.game.id)(state, table.viewer("")).overview())
    title = view.campaign.name + f" · session {view.session.number}" * view.session.running
    text = card_text(Card(title, facts[:_OVERVIEW_LINES]))
    text += "\n-# `/list` has the rest." * bool(facts[_OVERVIEW_LINES:])
    draw = Button("Draw", at("move", "draw", stamp_of(table)))
    return _with_moves(table, text, set(), [draw, END_SESSION] if view.session.running else [draw])


def _with_moves(
    table: Table, text: str, elsewhere: set[str], tools: Sequence[Button]
) -> list[Page]:
    """`elsewhere` are the characters whose moves are on another card."""
    view = table.view("")
    if view.paused:
        *earlier, last = _cards(f"{text}\n{PAUSED.text}")
        return [*earlier, replace(last, rows=PAUSED.rows)]
    *earlier, last = _cards(f"{text}\n\n⏳ **{escaped(view.part('prompt').text)}**")
    way_in = MY_MOVES if view.session.running else replace(MY_MOVES, label="Join, or my moves")
    views = [*_members_views(table)]
    dealer, closing = Dealer(table), next(filter(None, map(closing_moves, views)), [])
    room = pages.ROWS - 1 - bool(closing)
    rows = dealer.for_all([spread_of(each, elsewhere) for each in views], room)
    rows.append([*dealer.buttons(closing, None)])
    return [*earlier, replace(last, rows=[*rows, [way_in, NARRATE, *tools, _PAUSE]], look="lit")]


def _members_views(table: Table) -> Iterator[TableView]:
    state = table.live.state
    seated = {device.seat for device in members_of(state).values() if is_let_in(device, state)}
    for seat in filter(seated.__contains__, state.players()):
        yield TableView(table.live, table.viewer(seat)._replace(public=True), table.view(""))


def _call(table: Table, seat: str, mentioned: bool) -> list[Page]:
    """The one message that pings, and only those who are awaited or mentioned."""
    state = table.live.state
    members = [id for id, d in members_of(state).items() if d.seat == seat and d.admitted]
    text = " ".join(f"<@{id}>" for id in members) + " You are mentioned above." * mentioned
    if wait := waits_of(state).seats.get(seat):
        text += f" The table is waiting for you {escaped(wait.deed)}".rstrip() + "."
    return [Page(text, [[MY_MOVES]], "plain", members)] if members and (wait or mentioned) else []


def _knocks(table: Table) -> list[Page]:
    state = table.live.state
    seats = {d.seat: None for d in state.records.of(Device).values() if d.is_knocking}
    names = in_a_row(escaped(state.players()[seat].name) for seat in seats)
    text = f"🚪 Someone is knocking, as **{names}**. A host can answer."
    return [Page(text, [[replace(MY_MOVES, label="Answer")]], "plain")] if seats else []
