from functools import partial

from inglenook.campaign.catalogue import read_command
from inglenook.campaign.chronicle.reading import Chronicle
from inglenook.campaign.state import CampaignState
from inglenook.campaign.story.formats import PLAIN
from inglenook.campaign.story.recap_text import recap_text
from inglenook.campaign.story.telling import chapter_of, telling_of
from inglenook.campaign.world.notes import Note
from inglenook.campaign.world.returning import own_past
from inglenook.plugins import game_named
from inglenook.table.library import Campaign, contents


class Book(Campaign):
    """Hana hosts, Gwen and Gus are GMs, and Ann and Ben play. Commands are given as in the API."""

    def __init__(self, game="endure"):
        players = ["Hana", "Gwen", "Gus", "Ann", "Ben"]
        super().__init__(game_named(game), players, gms=["Gwen", "Gus"], name="Salt", seed=1)

    def send(self, by, type, **fields):
        return self.play(by, read_command(contents(self)[0].game, {"type": type, **fields}))

    def note(self, title, body="", kind="place", by="Ann", **fields):
        return self.send(by, "add_note", kind=kind, title=title, body=body, **fields)

    def hero(self, player, name):
        traits = [{"name": trait, "value": 2} for trait in ("Wits", "Grit", "Luck")]
        return self.send(player, "create_character", name=name, traits=traits)

    def survivor(self, player, name):
        sheet = {"background": "a nurse", "traits": ["calm", "tall"], "fault": "proud"}
        goals = [{"name": "Shepherd", "fulfilled_by": "protect someone", "broken_by": "leave them"}]
        return self.send(player, "make_survivor", name=name, goals=goals, **sheet)

    def read(self, player="Ann"):
        return chronicle_of(self, self.seat(player))


def chronicle_of(campaign, seat=""):
    state, log = campaign if isinstance(campaign, tuple) else contents(campaign)
    viewer = state.context(seat)
    return Chronicle(state, viewer, partial(_chapters, state.game, log, viewer))


def drawable(book):
    """The titles of the pages that the oracle could deal back."""
    state = contents(book)[0]
    notes = state.records.of(Note)
    return [notes[offer.source].now.title for offer in own_past(state, state.context(""))]


def recap_of(campaign, session=1):
    """The recap's bare words, without its title and date."""
    return recap_text("", chronicle_of(campaign).session(session), PLAIN).partition("\n\n")[2]


def _chapters(game, log, viewer, sessions):
    chapters = []
    for number in sessions:
        earlier = (e for e in log if e.session < number and not e.undone)
        before = CampaignState.new(game, ()).evolve(event for e in earlier for event in e.events)
        entries = [(place, e) for place, e in enumerate(log, 1) if e.session == number]
        telling = telling_of(entries, before, viewer.players)
        chapters.append(chapter_of(number, entries, telling, viewer))
    return list(filter(None, chapters))


def moves_of(book, player, type):
    view = book._table.view(book.seat(player))
    return [move for move in view.moves if move.command["type"] == type]
