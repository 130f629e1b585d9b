"""From a press to its private reply. It waits on the database, so it runs in a thread."""

from collections.abc import Callable
from contextlib import suppress

from inglenook.campaign.seats.devices import NoteUse, is_let_in
from inglenook.core.refusal import Refusal, Unavailable
from inglenook.discord import hand, joining, playing, reference
from inglenook.discord.members import Press, Services, Visit, members_of
from inglenook.discord.pages import CARD_LENGTH, MY_MOVES, Page, Reply
from inglenook.table.outbox.discord_text import escaped, quoted, split
from inglenook.table.table import Table

_VERBS: dict[str, Callable[..., Reply]] = {
    "more": hand.more_page,
    "move": playing.press_move,
    "undo": playing.press_undo,
    "form": playing.open_form,
    "filled": playing.take_form,
    "picked": playing.take_picks,
    "review": playing.review,
    "send": playing.send_reviewed,
    "sheet": reference.sheet_page,
    "overview": reference.overview_page,
    "odds": reference.odds_page,
    "recap": reference.recap_page,
}


def answer(services: Services, press: Press) -> Reply:
    try:
        return _answer(services, press)
    except Refusal as refusal:
        lines = [escaped(refusal.message), *_words_typed(press)]
        text = split("\n".join(lines), CARD_LENGTH)[0]
        return Page(text, [[MY_MOVES]], role="aside")


def _answer(services: Services, press: Press) -> Reply:
    table = services.table_in(press.channel) or joining.in_free_channel(services, press)
    if not isinstance(table, Table):
        return table
    visit = _visit(services, press, table)
    if visit is None and (reply := joining.without_a_seat(services, press, table)):
        return reply
    visit = visit or _visit(services, press, table)
    assert visit
    verb, *arguments = press.address.split(":")
    return _VERBS[verb](visit, *arguments) if verb in _VERBS else hand.hand_page(visit)


def _visit(services: Services, press: Press, table: Table) -> Visit | None:
    state, today = table.live.state, services.today
    device = members_of(state).get(press.member)
    if device is None or not is_let_in(device, state):
        return None
    if device.last_used != today:
        with suppress(Unavailable):
            table.act("", NoteUse(device=device.id, day=today))
    return Visit(services, press, table, device)


def _words_typed(press: Press) -> list[str]:
    """A form closes as it is sent, so a move's words are handed back to be copied."""
    typed = [words for words in press.entries.values() if words and isinstance(words, str)]
    is_move = press.address.startswith("filled:")
    return ["You wrote:", *map(quoted, typed)] if typed and is_move else []
