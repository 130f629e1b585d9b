"""From a press to its private reply. It waits on the database, so it runs in a thread."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from inglenook.campaign.seats.devices import NoteUse, is_let_in
from inglenook.core.forms import Choice
from inglenook.core.refusal import Refusal, Unavailable
from inglenook.core.words import in_a_row
from inglenook.discord import hand, joining, playing, reference
from inglenook.discord.members import Press, Services, Visit, members_of
from inglenook.discord.pages import MY_MOVES, OPTIONS_IN_MENU, Page, Reply
from inglenook.discord.table_moves import speakers, tables
from inglenook.table.outbox.discord_text import escaped, quoted
from inglenook.table.table import Table

_VERBS: dict[str, Callable[..., Reply]] = {
    "more": hand.more_page,
    "move": playing.press_move,
    "quick": playing.press_quick,
    "roll": playing.press_roll,
    "told": playing.take_arguments,
    "quoted": playing.open_quoted,
    "full": playing.open_in_full,
    "form": playing.open_form,
    "filled": playing.take_form,
    "picked": playing.take_picks,
    "review": playing.review,
    "send": playing.send_reviewed,
    "show": reference.shown_page,
    **reference.PAGES,
}
_CHOICES = {"sheet": reference.subjects, "narrate": speakers, "draw": tables}


def answer(services: Services, press: Press) -> Reply:
    try:
        reply = reference.HELP if press.address == "help" else _answer(services, press)
    except Refusal as refusal:
        lines = [escaped(refusal.message), *_words_typed(press)]
        reply = Page("\n".join(lines), [[MY_MOVES]], role="aside")
    if isinstance(reply, Page) and press.lacking:
        services.shut_out.add(press.channel)
        warning = (
            "⚠️ **The bot cannot post cards or the story here.** Under Edit Channel, Permissions, "
            f"add the bot and allow it {in_a_row(press.lacking)}. Then type `/play`."
        )
        return replace(reply, above=warning, role="page")
    return reply


def suggestions(services: Services, press: Press) -> list[Choice]:
    """For the argument of the command that is being typed."""
    table, typed = services.table_in(press.channel), press.typed("typed").casefold()
    visit = table and _visit(services, press, table)
    choices = _CHOICES[press.address](visit) if visit else ()
    return [choice for choice in choices if typed in choice.label.casefold()][:OPTIONS_IN_MENU]


def _answer(services: Services, press: Press) -> Reply:
    table = services.table_in(press.channel) or joining.in_free_channel(services, press)
    if not isinstance(table, Table):
        return table
    if press.channel in services.shut_out and not press.lacking:
        services.shut_out.discard(press.channel)
        services.tables.store.outbox.retry(table.id)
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
    is_move = press.address.startswith(("filled:", "told:"))
    return ["You wrote:", *map(quoted, typed)] if typed and is_move else []
