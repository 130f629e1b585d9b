"""Changing the settings, less the choices that would clash with the others."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from inglenook.core.moves import Move
from inglenook.core.refusal import Refusal
from inglenook.core.settings import house_rules, setting_moves, setting_views
from inglenook.games.persistent_fantasy.rules.settings import WORDING, applies, changed
from inglenook.games.persistent_fantasy.rules.state import Settings


def changes(now: Settings) -> Iterator[Move]:
    suitable = (
        replace(each, choices=tuple(c for c in each.choices if _agree(now, each.name, c[0])))
        for each in setting_views(WORDING, now, applies)
    )
    return setting_moves(house_rules(WORDING, now), suitable)


def _agree(now: Settings, name: str, value: Any) -> bool:
    try:
        changed(now, **{name: value})
    except Refusal:
        return False
    return True
