"""Lending the Discord bot what it needs of a site: its tables, its keys and its limits."""

from functools import partial

from inglenook.discord.members import Services
from inglenook.discord.service import BotService
from inglenook.web.links import opened_by
from inglenook.web.site import Site


def bot_of(site: Site) -> BotService:
    def count_guess(member: str, seat: str) -> None:
        site.rates.guesses.spend(f"discord {member}")
        site.rates.guesses_at_seat.spend(seat)

    return BotService(Services(site.tables, partial(opened_by, site=site), count_guess))
