"""A table's chronicle. A session is read from the log again only once it has changed."""

from datetime import tzinfo
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from inglenook.campaign.chronicle.reading import Chronicle
from inglenook.campaign.chronicle.version import version_of
from inglenook.campaign.records import Dealt, withdrawn
from inglenook.campaign.state import CampaignState
from inglenook.campaign.story.amending import times_amended
from inglenook.campaign.story.chapters import Chapter
from inglenook.campaign.story.telling import Placed, chapter_of
from inglenook.core.context import Context
from inglenook.store.protocol import CampaignStore
from inglenook.table.replica import rebuild
from inglenook.table.table import Table


class _Read(NamedTuple):
    basis: object
    """All that the chapter was made from."""
    chapter: Chapter | None
    first_action: str
    before: CampaignState
    """As that action found it, so that a running session is not replayed from a snapshot."""


# By session, and by all that `wording` asks about a reader: whether they are a GM.
_read: WeakKeyDictionary[Table, dict[tuple[int, bool], _Read]] = WeakKeyDictionary()


def chronicle_of(
    store: CampaignStore, table: Table, seat: str, device: str = "", zone: tzinfo | None = None
) -> Chronicle:
    """Its pages wait on the database. With "" for a seat, it holds only what everyone may see."""
    live, viewer = table.live, table.viewer(seat, device)
    return Chronicle(
        live.state,
        viewer,
        chapters=partial(_chapters, store, table, viewer),
        pictures=partial(_picture, store, table.id),
        zone=zone,
        version=partial(version_of, live, viewer),
        entries=partial(_entries, store, table, viewer),
    )


def last_heard(store: CampaignStore, table: Table, page: str) -> tuple[int, str]:
    """Everyone hears a draw, so it is read as a display would."""
    return chronicle_of(store, table, "").last_heard(page)


def _picture(store: CampaignStore, campaign: str, id: str) -> bytes:
    with store.reading(campaign) as stored:
        return stored.picture(id)


def _entries(
    store: CampaignStore, table: Table, viewer: Context, places: range
) -> tuple[Placed, Context]:
    with store.reading(table.id) as stored:
        entries = stored.log.stretch(places)
    return entries, _knowing(entries, table, viewer)


def _knowing(entries: Placed, table: Table, viewer: Context) -> Context:
    """Someone may have taken a seat, and acted, since the viewer's moment."""
    if entries and entries[-1][1].id not in (entry.id for entry in table.live.recent):
        table.refresh()
    now = table.live.state.context("")
    return viewer._replace(players={**now.players, **viewer.players}, dealt=now.dealt)


def _chapters(
    store: CampaignStore, table: Table, viewer: Context, sessions: range
) -> list[Chapter]:
    read, chapters = _read.setdefault(table, {}), []
    names = tuple(player.name for player in viewer.players.values())
    gone = table.live.state.records.derived(Dealt, withdrawn)
    carried: CampaignState | None = None
    for number, end in store.session_ends(table.id, sessions).items():
        known, state = read.get((number, viewer.is_gm)), table.live.state
        basis = table.version.edition, end, times_amended(state, number), names, gone
        if known is None or known.basis != basis:
            with store.reading(table.id) as stored:
                stretch = stored.log.stretch(range(stored.log.start_of(number), end + 1))
                entries = [(at, each) for at, each in stretch if each.session == number]
                actions = [(at, each) for at, each in entries if each.events and not each.undone]
                place, first = (actions[0][0], actions[0][1].id) if actions else (0, "")
                if known and known.first_action == first:
                    carried = known.before
                before = carried or rebuild(stored, state, before=place).state
            chapter = chapter_of(number, entries, before, _knowing(entries, table, viewer))
            known = read[number, viewer.is_gm] = _Read(basis, chapter, first, before)
            events = (event for _, action in actions for event in action.events)
            carried = before.evolve(events) if actions else None
        else:
            carried = None
        if known.chapter:
            chapters.append(known.chapter)
    return chapters
