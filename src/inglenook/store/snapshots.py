"""Snapshots: a cache of the folded log, safe to throw away."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

import inglenook
from inglenook.campaign.state import CampaignState, Evening
from inglenook.core.game import Game
from inglenook.store.schema import snapshots

EVERY = 100
_KEPT = 10


@cache
def _stamp() -> str:
    """A digest of the rules' source, since a checkout changes without a new version number."""
    package = Path(inglenook.__file__).parent
    digest = hashlib.sha256(inglenook.__version__.encode())
    for folder in ("core", "campaign", "games"):
        for file in sorted((package / folder).rglob("*.py")):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


@cache
def _adapter(game: Game[Any, Any]) -> TypeAdapter[tuple[Evening, Any]]:
    play = type(game.initial_state)
    return TypeAdapter(tuple[Evening, play])  # type: ignore[valid-type]


def newest(
    connection: sa.Connection, campaign: str, state: CampaignState
) -> tuple[int, CampaignState]:
    """Where the newest usable snapshot stands, and `state` set back to it; else to the start."""
    usable = sa.select(snapshots).filter_by(campaign=campaign, stamp=_stamp())
    row = connection.execute(usable.order_by(snapshots.c.sequence.desc()).limit(1)).first()
    if row is None:
        return 0, state._replace(evening=Evening(), play=state.game.initial_state)
    evening, play = _adapter(state.game).validate_json(row.body)
    return row.sequence, state._replace(evening=evening, play=play)


def keep(connection: sa.Connection, campaign: str, place: int, state: CampaignState) -> None:
    body = _adapter(state.game).dump_json((state.evening, state.play)).decode()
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
