"""Events as older versions stored them, brought up to date. None of this follows today's fields."""

from collections.abc import Callable
from typing import Any

from inglenook.core.events import Event
from inglenook.games.persistent_fantasy.rules.state import State

Convert = Callable[[Any], Any]


def _row(names: str, **inner: Convert) -> Convert:
    """From a bare array, whose items stood in this order, to named fields."""

    def convert(row: Any) -> Any:
        if not isinstance(row, list):
            return row
        fields = dict(zip(names.split(), row, strict=True))
        return fields | {name: each(fields[name]) for name, each in inner.items()}

    return convert


def _rows(convert: Convert) -> Convert:
    return lambda rows: [convert(row) for row in rows] if isinstance(rows, list) else rows


_SETTINGS = _row(
    "sides cast_removes_entry skip_gm_entries written_descriptions doom_needs_appearance"
    " death negotiation running_offerer pairwise hide_odds"
)
_TRAIT = _row("id name value kind note contagious")
_REMINDER = _row("trait name text times")
_CHARACTER = _row(
    "id name description traits dead ripe owed was_out", traits=_rows(_TRAIT), owed=_rows(_REMINDER)
)
_PRESENCE = _row("player main harm out exposed", exposed=_rows(_TRAIT))
_ENTRY = _row("id character player")
_MEMBERS = _rows(_row("character player"))
_GROUP = _row("id name members links", members=_MEMBERS, links=_rows(_row("trait wording names")))
_HARM = _row("character amount")
_OFFER = _row("id by text grants", grants=_rows(_row("character name value kind")))
_EXCHANGE = _row(
    "winners losers offer accepted asks proposals answered harm",
    offer=_OFFER,
    proposals=_rows(_OFFER),
    harm=_HARM,
)

_ARRAYS: dict[str, dict[str, Convert]] = {
    "brought_from_paper": {"characters": _rows(_CHARACTER), "entries": _rows(_ENTRY)},
    "cast_confirmed": {"cast": _MEMBERS},
    "character_made": {"character": _CHARACTER, "presence": _PRESENCE},
    "conflict_opened": {"fighters": _MEMBERS},
    "consented": {"consent": _row("character owner to")},
    "consequence_told": {"left": _REMINDER},
    "decided": {"exchanges": _rows(_EXCHANGE)},
    "entry_placed": {"entry": _ENTRY},
    "entry_spent": {"entry": _ENTRY},
    "entry_struck": {"entry": _ENTRY},
    "exposed": {"trait": _TRAIT},
    "exposure_settled": {"trait": _TRAIT},
    "group_declared": {"group": _GROUP},
    "invoked": {"invocation": _row("trait bearer name value half dice how")},
    "kind_defined": {"kind": _row("id name trigger change reminder transforms")},
    "lead_taken": {"standing": _EXCHANGE},
    "life_staked": {"entries": _rows(_ENTRY)},
    "listed": {"entries": _rows(_ENTRY)},
    # Its `fallen` also said how each went out, which the state knows.
    "night_fell": {"rejoining": _rows(_ENTRY), "fallen": list},
    "offered": {"offer": _OFFER},
    "proposed": {"proposal": _OFFER},
    "reminded": {"reminder": _REMINDER},
    "rested": {"rejoining": _rows(_ENTRY)},
    "rolled": {"throw": _row("hands opposed real doubled")},
    "settings_changed": {"settings": _SETTINGS},
    "sides_changed": {"fighters": _MEMBERS},
    "trait_set": {"trait": _TRAIT},
    "vetoed": {"harm": _HARM},
}


def name_fields(data: dict[str, Any], version: int) -> dict[str, Any]:
    """From version 1, which stored named tuples as bare arrays, to version 2."""
    arrays = _ARRAYS[data["type"]]
    return data | {name: convert(data[name]) for name, convert in arrays.items() if name in data}


class Upgraded(Event[State]):
    """An event of those above, which was already stored in version 1."""

    version = 2
    upgrade = name_fields


def unword_harm(data: dict[str, Any], version: int) -> dict[str, Any]:
    """Version 1 of `went_out` stored the rules' own words as if they were a player's."""
    return {**data, "how": None} if data.get("how") == "overcome by harm" else data
