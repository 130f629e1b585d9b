"""Pages to look things up on: a sheet, how things stand, the odds and the recap."""

from inglenook.campaign.view.briefing import Card
from inglenook.core.refusal import Refusal
from inglenook.discord.members import Visit
from inglenook.discord.pages import (
    OPTIONS_IN_MENU,
    ROWS,
    Button,
    Menu,
    Option,
    Page,
    at,
    batches,
    card_text,
    paged,
)
from inglenook.table.chronicles import chronicle_of
from inglenook.table.outbox.channel import recap_of


def sheet_page(visit: Visit, character: str = "", place: str = "0") -> Page:
    """By default, the member's own character's."""
    cast = visit.briefing.characters()
    if not cast:
        raise Refusal("no_characters", "Nobody has a sheet yet.")
    if character not in cast:
        character = min(cast, key=lambda id: cast[id].seat != visit.device.seat)
    others = [Option(each.name, at("sheet", id)) for id, each in cast.items() if id != character]
    menus = [Menu("Someone else…", some) for some in batches(others, OPTIONS_IN_MENU)]
    text = card_text(visit.briefing.sheet(character))
    return paged(text, int(place), at("sheet", character), menus[: ROWS - 1])


def overview_page(visit: Visit, place: str = "0") -> Page:
    card = Card(visit.view.campaign.name, tuple(visit.briefing.overview()))
    return paged(card_text(card), int(place), "overview")


def odds_page(visit: Visit, place: str = "0") -> Page:
    if text := "\n".join(map(card_text, visit.briefing.odds())):
        return paged(text, int(place), "odds")
    raise Refusal("no_odds", "There are no odds to show you just now.")


def recap_page(visit: Visit, session: str = "", place: str = "0") -> Page:
    latest = visit.view.session.number
    if not latest:
        raise Refusal("no_session", "No session has been played yet.")
    number = min(int(session or latest), latest)
    near = (n for n in (number - 1, number + 1) if 1 <= n <= latest)
    sessions = [Button(f"Session {n}", at("recap", n)) for n in near]
    text = recap_of(chronicle_of(visit.services.tables.store, visit.table, ""), number)
    return paged(text, int(place), at("recap", number), [sessions])
