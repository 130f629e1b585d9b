"""When a chronicle has to be drawn again. That depends on no other seat's secret."""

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


def version_of(live: LiveCampaign, viewer: Context) -> str:
    state, records = live.state, live.state.records
    story = live.recent[-1].id if live.recent else "", records.of(Amended), records.of(Summary)
    names = [player.name for player in state.players().values()]
    private = secrets_of(viewer, PrivateText, state)
    mine = {text.note for text in private.values()}
    notes = [
        (note.id, note.now.number, len(note.withdrawn), note.kind, note.closed, note.is_public)
        for note in state.records.of(Note).values()
        if note.is_public or note.id in mine
    ]
    pictures = [id for id, one in state.records.of(Picture).items() if may_see(one, viewer, state)]
    prepared = secrets_of(viewer, Preparation, state)
    seen = story, names, viewer.is_gm, notes, private, prepared, pictures, portraits_of(state)
    return blake2b(repr(seen).encode(), digest_size=8).hexdigest()
