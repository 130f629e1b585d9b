"""The ways of reading a roll."""

from collections.abc import Mapping

from inglenook.core.refusal import Refusal
from inglenook.games.persistent_fantasy.rules.conflict.readings.core import Core
from inglenook.games.persistent_fantasy.rules.conflict.readings.pairwise import Pairwise
from inglenook.games.persistent_fantasy.rules.conflict.readings.protocol import WayOfReading
from inglenook.games.persistent_fantasy.rules.conflict.readings.together import Together

READINGS: dict[str, WayOfReading] = {way.name: way for way in (Core(), Pairwise(), Together())}


def switched_on(switches: Mapping[str, object]) -> WayOfReading:
    """Settings, flags and questions each turn a reading on by a switch of its name."""
    on = [name for name in READINGS if switches.get(name)]
    if on[1:]:
        cause = f"The {on[0]} and {on[1]} readings can't both be on."
        raise Refusal("settings_clash", f"{cause} Choose one.")
    return READINGS[on[0] if on else "core"]
