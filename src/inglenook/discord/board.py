"""What stands in the channel. Anyone may read it, so it is made from views that hold no secret."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from inglenook.campaign.by_post.pace import waits_of
from inglenook.campaign.seats.devices import Device, is_let_in
from inglenook.campaign.story.journal import LogEntry, wording
from inglenook.campaign.story.recap_text import part_text
from inglenook.campaign.view.briefing import Briefing, Card
from inglenook.campaign.view.table_view import TableView
from inglenook.core.moves import Move
from inglenook.core.words import for_short, in_a_row
from inglenook.discord.hand import PAUSED
from inglenook.discord.members import members_of, stamp_of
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
)
from inglenook.discord.table_moves import CARRY_ON
from inglenook.plugins import briefing_of
from inglenook.store.campaigns import Store
from inglenook.table.chronicles import chronicle_of
from inglenook.table.outbox.channel import recap_of
from inglenook.table.outbox.discord_text import DISCORD, escaped, split
from inglenook.table.table import Table

_PAUSE = Button("Pause", at("move", "pause"), "danger")
_NARRATE = Button("Narrate", at("move", "narrate"))
_OVERVIEW_ROWS = 15


def pages_of(store: Store, table: Table, body: Mapping[str, Any]) -> list[Page]:
    """What is to stand for one message of the outbox. With no page, it is taken down."""
    match body:
        case {"text": text}:
            return [Page(part, look="plain") for part in split(text)]
        case {"recap": session}:
            return _cards(recap_of(chronicle_of(store, table, ""), session))
        case {"step": id, "session": session}:
            if id not in _briefing(table).steps():
                chapters = chronicle_of(store, table, "").chapters_of(session)
                return _cards(part_text(chapters, id, DISCORD))
            entries = store.entries(table.live, range(session, session + 1))
            return _step(table, id, [entry for entry in entries if not entry.undone])
        case {"call": seat}:
            return _call(table, seat)
        case {"knocks": _}:
            return _knocks(table)
    return _between_steps(table)


def _briefing(table: Table) -> Briefing[Any]:
    state = table.live.state
    return briefing_of(state.game.id)(state, table.viewer(""))


def _cards(text: str) -> list[Page]:
    return [Page(part) for part in split(text, CARD_LENGTH)]


def _step(table: Table, id: str, entries: list[LogEntry]) -> list[Page]:
    """How it stands while it is open."""
    briefing, public = _briefing(table), table.viewer("")
    steps = briefing.steps()
    lines = [line for entry in entries for line in entry.lines if line.part_of == id][1:]
    latest = (f"-# {escaped(wording(line, public))}" for line in lines[-1:])
    elsewhere = {each for cast in steps.values() for each in cast} - set(steps[id])
    return _with_moves(
        table,
        "\n".join([card_text(briefing.step(id)), *latest]),
        lambda move: move.subject not in elsewhere,
        Button("Odds", "odds"),
    )


def _between_steps(table: Table) -> list[Page]:
    briefing, view = _briefing(table), table.view("")
    if briefing.steps():
        return []
    rows, session = tuple(briefing.overview()), view.session
    title = view.campaign.name + f" · session {session.number}" * session.running
    text = card_text(Card(title, rows[:_OVERVIEW_ROWS]))
    text += "\n-# `/list` has the rest." * bool(rows[_OVERVIEW_ROWS:])
    return _with_moves(
        table, text, lambda move: True, Button("Draw", at("move", "draw", stamp_of(table)))
    )


def _with_moves(
    table: Table, text: str, belongs: Callable[[Move], bool], tool: Button
) -> list[Page]:
    view = table.view("")
    if view.paused:
        carry_on = Button(CARRY_ON.label, at("move", CARRY_ON.id))
        *earlier, last = _cards(f"{text}\n{PAUSED}")
        return [*earlier, replace(last, rows=[[carry_on]])]
    *earlier, last = _cards(f"{text}\n\n⏳ **{escaped(view.part('prompt').text)}**")
    way_in = MY_MOVES if view.session.running else replace(MY_MOVES, label="Join, or my moves")
    rows = [*_moves(table, belongs)][: ROWS - 1]
    return [*earlier, replace(last, rows=[*rows, [way_in, tool, _NARRATE, _PAUSE]], look="lit")]


def _moves(table: Table, belongs: Callable[[Move], bool]) -> Iterator[Controls]:
    """Each member's main move as a button, and the other moves of those awaited as menus."""
    state, stamp = table.live.state, stamp_of(table)
    seated = {device.seat for device in members_of(state).values() if is_let_in(device, state)}
    viewers = (table.viewer(seat) for seat in state.players() if seat in seated)
    views = [TableView(table.live, v._replace(public=True), table.view("")) for v in viewers]
    mains: dict[str, list[tuple[TableView, Move]]] = {}
    for view in views:
        awaited = (move for move in view.moves if move.awaited and belongs(move))
        if (move := next(awaited, view.main_move)) and belongs(move):
            mains.setdefault(move.id, []).append((view, move))
    buttons, menus, cast = [], [], _briefing(table).characters()
    for (view, move), *others in mains.values():
        name, seat = for_short(view.me.name, 20), "" if others else view.me.id
        label = f"{name}: {move.label}" if seat and views[1:] else move.label
        address, is_due = at("move", move.id, stamp, seat), move.awaited or others
        buttons.append(Button(label, address, "primary" if is_due else "secondary"))
        options = [
            Option(
                each.label,
                at("move", each.id, stamp, seat),
                cast[each.subject].name if each.subject in cast else "",
            )
            for each in view.moves
            if each.id != move.id and not each.barred and belongs(each)
        ]
        if seat and move.awaited and options:
            menus.append(Menu(f"{name}’s moves…", options[:OPTIONS_IN_MENU]))
    rows = batches(buttons, BUTTONS_IN_ROW)
    yield from menus if len(rows) + len(menus) < ROWS else ()
    yield from rows


def _call(table: Table, seat: str) -> list[Page]:
    """The one message that pings, and only those whose move it is."""
    state = table.live.state
    members = [id for id, d in members_of(state).items() if d.seat == seat and d.admitted]
    wait = waits_of(state).seats.get(seat)
    if not (members and wait):
        return []
    text = f"{' '.join(f'<@{id}>' for id in members)} The table is waiting for you {wait.deed}"
    return [Page(f"{text.rstrip()}.", [[MY_MOVES]], "plain", members)]


def _knocks(table: Table) -> list[Page]:
    state = table.live.state
    seats = {d.seat: None for d in state.records.of(Device).values() if d.is_knocking}
    names = in_a_row(escaped(state.players()[seat].name) for seat in seats)
    text = f"🚪 Someone is knocking, as **{names}**. A host can answer."
    return [Page(text, [[replace(MY_MOVES, label="Answer")]], "plain")] if seats else []
