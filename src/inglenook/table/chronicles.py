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
from inglenook.campaign.story.telling import Placed, Telling, chapter_of, telling_of
from inglenook.core.context import Context
from inglenook.store.protocol import CampaignStore
from inglenook.table.replica import rebuild
from inglenook.table.table import Table


class _Read(NamedTuple):
    basis: object
    """All that the chapter was made from."""
    chapter: Chapter | None


class _Session(NamedTuple):
    basis: object
    end: int
    entries: Placed
    before: CampaignState
    """As its first action found the campaign, if it has one."""
    telling: Telling | None = None
    """Once it has been told, and until someone acts."""


# By session, and by all that `wording` asks about a reader: whether they are a GM.
_read: WeakKeyDictionary[Table, dict[tuple[int, bool], _Read]] = WeakKeyDictionary()
# Most often the running session, of which only the new entries then need be read.
_read_last: WeakKeyDictionary[Table, _Session] = WeakKeyDictionary()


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
    names = tuple((player.name, player.retired) for player in viewer.players.values())
    gone = table.live.state.records.derived(Dealt, withdrawn)
    carried: CampaignState | None = None
    for number, end in store.session_ends(table.id, sessions).items():
        basis = number, table.version.edition, times_amended(table.live.state, number), names, gone
        known = read.get((number, viewer.is_gm))
        if known is None or known.basis != (basis, end):
            session = _session(store, table, basis, number, end, carried)
            reader = _knowing(session.entries, table, viewer)
            telling = session.telling or telling_of(session.entries, session.before, reader.players)
            _read_last[table] = session._replace(telling=telling)
            chapter = chapter_of(number, session.entries, telling, reader)
            known = read[number, viewer.is_gm] = _Read((basis, end), chapter)
            carried = telling.after if _first_action(session.entries) else None
        else:
            carried = None
        if known.chapter:
            chapters.append(known.chapter)
    return chapters


def _session(
    store: CampaignStore,
    table: Table,
    basis: object,
    number: int,
    end: int,
    before: CampaignState | None,
) -> _Session:
    """Up to a place in the log. A post since it was read last needs no new telling."""
    with store.reading(table.id) as stored:
        log, last = stored.log, _read_last.get(table)
        if last and (last.basis != basis or last.end > end or log.retracted_since(last.end)):
            last = None
        stretch = log.stretch(range(last.end + 1 if last else log.start_of(number), end + 1))
        new = [(at, entry) for at, entry in stretch if entry.session == number]
        entries = [*last.entries, *new] if last else new
        first = _first_action(new)
        if last and not first:
            return last._replace(end=end, entries=entries)
        if last and _first_action(last.entries):
            before = last.before
        before = before or rebuild(stored, table.live.state, first).state
    return _Session(basis, end, entries, before)


def _first_action(entries: Placed) -> int:
    """Its place, or 0 if none stands."""
    return next((at for at, entry in entries if entry.events and not entry.undone), 0)
