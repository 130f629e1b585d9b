"""Pages to look things up on: a sheet, how things stand, the odds, the recap and help."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from inglenook.campaign.view.briefing import Card
from inglenook.core.forms import Choice
from inglenook.core.refusal import Refusal
from inglenook.discord.forms import choice_named
from inglenook.discord.hand import Dealer
from inglenook.discord.members import Visit
from inglenook.discord.pages import MY_MOVES, Button, Controls, Page, at, card_text, menus_of, paged
from inglenook.table.chronicles import chronicle_of
from inglenook.table.outbox.channel import recap_of
from inglenook.table.outbox.discord_text import escaped

COMMANDS = {
    "play": "Your moves. It is also the way to a seat, and to bring a campaign here",
    "roll": "Make the roll that the table waits for, or roll plain dice into the story",
    "narrate": "Add to the story, as its narrator or as a character",
    "draw": "Draw from the oracle",
    "ask": "Ask the oracle a question of yes or no",
    "sheet": "The page of a character or a thing, and what you can do there",
    "list": "How things stand: whatever this game keeps track of",
    "odds": "The odds of what is about to be rolled",
    "recap": "The story of a session",
    "undo": "Take back the latest action",
    "pause": "Pause the table. Nobody is told who asked",
    "help": "How to play here",
}
HELP = Page(
    "### How to play here\nPress your buttons on the newest card. Only you see the replies.\n"
    + "".join(f"`/{name}` {about}.\n" for name, about in COMMANDS.items())
    + "To keep something said in the channel, open its menu: **Apps**, **Add to the story**.",
    [[MY_MOVES]],
)


def subjects(visit: Visit) -> list[Choice]:
    """Whatever has a page. The member's own characters come first."""
    cast = sorted(visit.briefing.characters().items(), key=lambda c: c[1].seat != visit.device.seat)
    names = {id: character.name for id, character in cast} | visit.briefing.things()
    return [Choice(*each) for each in names.items()]


def sheet_page(visit: Visit, id: str = "", place: str = "0") -> Page:
    names = {choice.value: choice.label for choice in subjects(visit)}
    id = id or visit.press.typed("of")
    if not (id or visit.briefing.characters()):
        raise Refusal("no_characters", "Nobody has a sheet yet.")
    id = choice_named(subjects(visit), id or next(iter(names))).value
    card = visit.briefing.sheet(id) if id in visit.briefing.characters() else Card(names[id])
    others = [Choice(at("sheet", each), name) for each, name in names.items() if each != id]
    moves = Dealer(visit.table).options(visit.view.moves_about(id))
    menus = (*menus_of("Do something", moves), *menus_of("Another page", others))
    return _to_show(card_text(card), place, at("sheet", id), menus)


def overview_page(visit: Visit, place: str = "0") -> Page:
    card = Card(visit.view.campaign.name, tuple(visit.briefing.overview()))
    return _to_show(card_text(card), place, "list")


def odds_page(visit: Visit, place: str = "0") -> Page:
    if text := "\n".join(map(card_text, visit.briefing.odds())):
        return _to_show(text, place, "odds")
    raise Refusal("no_odds", "There are no odds to show just now.")


def recap_page(visit: Visit, session: str = "", place: str = "0") -> Page:
    latest = visit.view.session.number
    if not latest:
        raise Refusal("no_session", "No session has been played yet.")
    number = min(int(session or latest), latest)
    near = (n for n in (number - 1, number + 1) if 1 <= n <= latest)
    sessions = [Button(f"Session {n}", at("recap", n)) for n in near]
    text = recap_of(chronicle_of(visit.services.tables.store, visit.table, ""), number)
    return _to_show(text, place, at("recap", number), [sessions])


def shown_page(visit: Visit, verb: str, *arguments: str) -> Page:
    """It is drawn again without the member's secrets."""
    page = PAGES[verb](replace(visit, public=True), *arguments)
    return Page(page.text, above=f"-# Shown by {escaped(visit.view.me.name)}", role="shown")


def _to_show(text: str, place: str, address: str, rows: Sequence[Controls] = ()) -> Page:
    show = Button("Show the channel", at("show", address, place))
    return paged(text, int(place), address, rows, show)


PAGES: dict[str, Callable[..., Page]] = {
    "sheet": sheet_page,
    "list": overview_page,
    "odds": odds_page,
    "recap": recap_page,
}
