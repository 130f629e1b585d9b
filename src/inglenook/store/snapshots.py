"""Snapshots: a cache of the folded log, safe to throw away."""

import hashlib
import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from inglenook.campaign.state import SessionState
from inglenook.core.game import Game
from inglenook.core.version import __version__
from inglenook.plugins import all_games
from inglenook.store.protocol import Snapshot
from inglenook.store.schema import snapshots

_KEPT = 10


@cache
def _stamp() -> str:
    """A digest of every game's package, since a checkout changes without a new version number."""
    kinds = [k for g in all_games().values() for k in (type(g.initial_state), *g.events.values())]
    packages = {kind.__module__.partition(".")[0] for kind in kinds} | {"inglenook"}
    digest = hashlib.sha256(__version__.encode())
    for package in sorted(packages):
        for file in _sources(sys.modules[package]):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def _sources(module: ModuleType) -> list[Path]:
    folders = getattr(module, "__path__", ())
    files = [file for folder in folders for file in sorted(Path(folder).rglob("*.py"))]
    return [file for file in files or [Path(getattr(module, "__file__", ""))] if file.is_file()]


@cache
def _adapter(game: Game[Any, Any]) -> TypeAdapter[tuple[SessionState, Any]]:
    game_state = type(game.initial_state)
    return TypeAdapter(tuple[SessionState, game_state])  # type: ignore[valid-type]


def newest(
    connection: sa.Connection, campaign: str, game: Game[Any, Any], before: int
) -> Snapshot | None:
    usable = sa.select(snapshots).filter_by(campaign=campaign, stamp=_stamp())
    usable = usable.where(snapshots.c.sequence < before)
    row = connection.execute(usable.order_by(snapshots.c.sequence.desc()).limit(1)).first()
    if row is None:
        return None
    return Snapshot(row.sequence, *_adapter(game).validate_json(row.body))


def keep(
    connection: sa.Connection, campaign: str, game: Game[Any, Any], snapshot: Snapshot
) -> None:
    place, session_state, game_state = snapshot
    body = _adapter(game).dump_json((session_state, game_state)).decode()
    drop_from(connection, campaign, place)
    row = {"campaign": campaign, "sequence": place, "stamp": _stamp(), "body": body}
    connection.execute(snapshots.insert().values(row))
    kept = sa.select(snapshots.c.sequence).filter_by(campaign=campaign, stamp=_stamp())
    kept = kept.order_by(snapshots.c.sequence.desc()).limit(_KEPT)
    own = snapshots.delete().filter_by(campaign=campaign)
    connection.execute(own.where(snapshots.c.sequence.not_in(kept.correlate(None))))


def drop_from(connection: sa.Connection, campaign: str, place: int) -> None:
    own = snapshots.delete().filter_by(campaign=campaign)
    connection.execute(own.where(snapshots.c.sequence >= place))
