"""Making a move: its button, its forms, and sending it once."""

from dataclasses import replace

from inglenook.campaign.by_post.channels import BotChannel
from inglenook.campaign.catalogue import read_command
from inglenook.campaign.state import SharedCommand
from inglenook.core.moves import Move
from inglenook.core.refusal import Refusal
from inglenook.discord import forms
from inglenook.discord.hand import hand_page
from inglenook.discord.members import Entries, Visit, members_of, stamp_of
from inglenook.discord.pages import Page, Reply, at
from inglenook.discord.table_moves import table_moves
from inglenook.table.outbox.discord_text import digest


def press_move(visit: Visit, id: str, stamp: str = "", seat: str = "") -> Reply:
    """`seat` is whose button it is, in the channel."""
    move = find_move(visit, id, stamp, seat)
    if any(field.required for field in forms.long_menus(move)):
        return review(visit, move.id)
    if forms.asks_first(move):
        return _form(visit, move)
    if move.confirm:
        return review(visit, move.id)
    return _send(visit, move, {}, stamp or stamp_of(visit.table))


def press_quick(visit: Visit, id: str, stamp: str, seat: str) -> Page:
    """Without its form: as it stands, or with one choice from the menu that was pressed."""
    move, picks = find_move(visit, id, stamp, seat), visit.press.entries["picks"]
    return _send(visit, move, {forms.key_of(f): picks for f in forms.needed(move)[-1:]}, stamp)


def press_roll(visit: Visit) -> Reply:
    rolls = (m for m in visit.view.moves if m.awaited and any(f.kind == "faces" for f in m.fields))
    return press_move(visit, next((move.id for move in rolls), "dice"))


def take_arguments(visit: Visit, id: str) -> Reply:
    """A slash command's. If they are not enough, the form asks for the rest."""
    move = find_move(visit, id)
    entries = forms.entries_from(move, visit.press.entries)
    if all(forms.key_of(field) in entries for field in forms.needed(move)):
        return _send(visit, move, entries, _form_stamp(visit))
    return open_quoted(visit, id)


def open_quoted(visit: Visit, id: str) -> Reply:
    move = find_move(visit, id)
    _draft(visit, id, {**_drafted(visit, id), **forms.entries_from(move, visit.press.entries)})
    return _form(visit, move)


def open_in_full(visit: Visit, id: str, seat: str = "") -> Reply:
    move = find_move(visit, id, seat=seat)
    return _form(visit, move) if forms.is_one_form(move) else review(visit, id)


def open_form(visit: Visit, id: str, part: str) -> Reply:
    """From the page on which its answers are gathered, to which a part of them leads back."""
    move = find_move(visit, id)
    if forms.is_one_form(move):
        return _form(visit, move)
    if int(part) >= len(forms.parts_of(move)):
        return review(visit, id)
    return forms.form_of(move, int(part), _drafted(visit, id), at("filled", id, ""))


def _form(visit: Visit, move: Move) -> Reply:
    """The first form, which sends the move."""
    address = at("filled", move.id, _form_stamp(visit))
    return forms.form_of(move, 0, _drafted(visit, move.id), address)


def take_form(visit: Visit, id: str, stamp: str) -> Page:
    if not stamp:
        _draft(visit, id, {**_drafted(visit, id), **visit.press.entries})
        return review(visit, id)
    entries, move = _draft(visit, id, visit.press.entries), find_move(visit, id, stamp)
    if move.confirm and not forms.has_room_for_words(move, 0):
        return review(visit, id)
    return _send(visit, move, entries, stamp)


def take_picks(visit: Visit, id: str, key: str, place: str) -> Page:
    picks, move = list(visit.press.entries["picks"]), find_move(visit, id)
    _draft(visit, id, forms.with_picks(move, _drafted(visit, id), key, int(place), picks))
    return review(visit, id, place)


def review(visit: Visit, id: str, place: str = "0") -> Page:
    return _review(visit, find_move(visit, id), _drafted(visit, id), int(place))


def send_reviewed(visit: Visit, id: str, stamp: str) -> Page:
    move, entries = find_move(visit, id, stamp), _drafted(visit, id)
    if not stamp.endswith(digest(entries)):
        fault = "This form has changed, or the bot has restarted. Look it over again."
        return _review(visit, move, entries, fault=fault)
    return _send(visit, move, entries, stamp)


def _review(visit: Visit, move: Move, entries: Entries, place: int = 0, fault: str = "") -> Page:
    """Its button is good only for the answers that it stands under."""
    return forms.review_of(move, entries, _form_stamp(visit) + digest(entries), place, fault)


def _form_stamp(visit: Visit) -> str:
    """Some moves leave the log as it was, and may still be made again."""
    return digest(stamp_of(visit.table), visit.services.sent[visit.device.id])


def _drafted(visit: Visit, id: str) -> Entries:
    move, entries = visit.services.drafts.get(visit.device.id, ("", {}))
    return entries if move == id else {}


def _draft(visit: Visit, id: str, entries: Entries) -> Entries:
    visit.services.drafts[visit.device.id] = id, entries
    return entries


def _command_id(visit: Visit, id: str, stamp: str) -> str:
    return digest(visit.table.id, visit.device.id, id, stamp) + digest(stamp, id)


def find_move(visit: Visit, id: str, stamp: str = "", seat: str = "") -> Move:
    """By its id, or else by its kind, such as `undo` or `end_session`."""
    view, store = visit.view, visit.services.tables.store
    if stamp and store.receipts(visit.table.id, {_command_id(visit, id, stamp)}):
        raise Refusal("done_already", "You have done that already. It counted once.")
    tools = (each for each in table_moves(visit) if id in (each.id, each.id.partition("-")[0]))
    move = next(tools, None) or view.move(id)
    # The channel's buttons are made without secrets, and so may lack one of the seat's fields.
    move = move or replace(visit, public=True).view.move(id)
    move = move or next((m for m in view.moves + view.rare_moves if m.command["type"] == id), None)
    if move is None and seat in view.seats and seat != view.me.id:
        raise Refusal("not_yours", f"That button is {view.seats[seat].name}’s.")
    if move is None and id == "end_session":
        visit.viewer.must_run_table()
    if move is None:
        raise Refusal("stale", "That is not yours to do just now: the table may have moved on.")
    if move.barred:
        raise Refusal("barred", move.barred)
    return move


def _send(visit: Visit, move: Move, entries: Entries, stamp: str) -> Page:
    table, device = visit.table, visit.device
    try:
        command = read_command(table.live.state.game, move.filled(forms.answers_of(move, entries)))
        # An id made from the device would tell who sent it.
        anonymous = isinstance(command, SharedCommand) and command.anonymous
        id = None if anonymous else _command_id(visit, move.id, stamp)
        table.act(device.seat, command, id, device.id)
    except Refusal as refusal:
        if not move.fields:
            raise
        return _review(visit, move, _draft(visit, move.id, entries), fault=refusal.message)
    visit.services.sent[device.id] += 1
    if _drafted(visit, move.id):
        del visit.services.drafts[device.id]
    state, press = table.live.state, visit.press
    if press.member in members_of(state) and press.channel in state.records.of(BotChannel):
        return replace(hand_page(replace(visit)), role="done")
    return Page("Done. `/play` is the way back.")
