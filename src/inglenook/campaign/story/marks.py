"""Marks that change when a page has to be fetched again. They depend on no other seat's secret."""

from dataclasses import dataclass
from hashlib import blake2b

from inglenook.campaign.live import LiveCampaign
from inglenook.campaign.seats.secrets import secrets_of
from inglenook.campaign.sessions import Summary
from inglenook.campaign.story.amending import Amended
from inglenook.campaign.world.notes import Note, PrivateText
from inglenook.campaign.world.pictures import Picture, may_see
from inglenook.campaign.world.preparing import Preparation
from inglenook.campaign.world.showing import portraits_of
from inglenook.core.context import Context


@dataclass(frozen=True)
class StoryMark:
    end: str
    """Changes when the log grows."""
    past: str
    """Changes when something earlier reads differently."""


def story_mark(live: LiveCampaign) -> StoryMark:
    records = live.state.records
    amended = sum(each.times for each in records.of(Amended).values())
    summaries = [(each.title, each.text) for each in records.of(Summary).values()]
    names = [player.name for player in live.state.players().values()]
    pictures = [id for id, picture in records.of(Picture).items() if picture.public]
    past = _digest(amended, summaries, names, pictures)
    return StoryMark(live.recent[-1].id if live.recent else "", past)


def chronicle_mark(live: LiveCampaign, viewer: Context) -> str:
    state = live.state
    private = secrets_of(viewer, PrivateText, state)
    mine = {text.note for text in private.values()}
    notes = [
        (note.id, note.now.number, len(note.withdrawn), note.kind, note.closed, note.is_public)
        for note in state.records.of(Note).values()
        if note.is_public or note.id in mine
    ]
    pictures = [id for id, one in state.records.of(Picture).items() if may_see(one, viewer, state)]
    prepared = secrets_of(viewer, Preparation, state)
    return _digest(story_mark(live), notes, private, prepared, pictures, portraits_of(state))


def _digest(*seen: object) -> str:
    return blake2b(repr(seen).encode(), digest_size=8).hexdigest()
