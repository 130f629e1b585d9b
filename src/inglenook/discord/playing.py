"""Making a move: its button, its forms, and sending it once."""

from dataclasses import replace
from itertools import chain

from inglenook.campaign.catalogue import read_command
from inglenook.campaign.state import SharedCommand
from inglenook.core.moves import Move
from inglenook.core.refusal import Refusal
from inglenook.discord import forms
from inglenook.discord.hand import hand_page
from inglenook.discord.members import Draft, Entries, Visit, members_of, stamp_of
from inglenook.discord.pages import Page, Reply, digest
from inglenook.discord.table_moves import table_moves, undoing


def press_move(visit: Visit, id: str, stamp: str = "", seat: str = "") -> Reply:
    """`seat` is whose button it is, in the channel."""
    move = _find(visit, id, stamp, seat)
    if any(field.required for field in forms.long_menus(move)):
        return review(visit, id)
    if forms.asks_first(move):
        return open_form(visit, id, "0")
    if move.confirm:
        return review(visit, id)
    return _send(visit, move, {}, stamp or stamp_of(visit.table))


def press_undo(visit: Visit) -> Reply:
    if move := undoing(visit.view):
        return press_move(visit, move.id)
    raise Refusal("nothing_to_undo", "There is nothing to undo.")


def open_form(visit: Visit, id: str, part: str) -> Reply:
    move = _find(visit, id)
    if int(part) >= len(forms.parts_of(move)):
        return review(visit, id)
    return forms.form_of(move, int(part), _drafted(visit, id), _form_stamp(visit))


def take_form(visit: Visit, id: str, stamp: str) -> Page:
    entries = _draft(visit, id, {**_drafted(visit, id), **visit.press.entries})
    move = _find(visit, id, stamp)
    if move.confirm or forms.long_menus(move) or forms.parts_of(move)[1:]:
        return review(visit, id)
    return _send(visit, move, entries, stamp)


def take_picks(visit: Visit, id: str, key: str, place: str) -> Page:
    picks, move = list(visit.press.entries["picks"]), _find(visit, id)
    _draft(visit, id, forms.with_picks(move, _drafted(visit, id), key, int(place), picks))
    return review(visit, id, place)


def review(visit: Visit, id: str, place: str = "0") -> Page:
    move, entries = _find(visit, id), _drafted(visit, id)
    return _review(visit, move, entries, int(place))


def send_reviewed(visit: Visit, id: str, stamp: str) -> Page:
    move, entries = _find(visit, id, stamp), _drafted(visit, id)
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
    draft = visit.services.drafts.get(visit.device.id)
    return draft.entries if draft and draft.move == id else {}


def _draft(visit: Visit, id: str, entries: Entries) -> Entries:
    visit.services.drafts[visit.device.id] = Draft(id, entries)
    return entries


def _command_id(visit: Visit, id: str, stamp: str) -> str:
    return digest(visit.table.id, visit.device.id, id, stamp) + digest(stamp, id)


def _find(visit: Visit, id: str, stamp: str = "", seat: str = "") -> Move:
    view, store = visit.view, visit.services.tables.store
    if stamp and store.receipts(visit.table.id, {_command_id(visit, id, stamp)}):
        raise Refusal("done_already", "You have done that already. It counted once.")
    move = next((each for each in chain(view.moves, table_moves(visit)) if each.id == id), None)
    move = move or next((each for each in view.rare_moves if each.id == id), None)
    if move is None and seat in view.seats and seat != view.me.id:
        raise Refusal("not_yours", f"That button is {view.seats[seat].name}’s.")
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
        return _review(visit, move, entries, fault=refusal.message)
    visit.services.sent[device.id] += 1
    if _drafted(visit, move.id):
        del visit.services.drafts[device.id]
    if visit.press.member in members_of(table.live.state) and visit.is_bound:
        return replace(hand_page(visit.afresh()), role="done")
    return Page("Done. `/play` is the way back.")
