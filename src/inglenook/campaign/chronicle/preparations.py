"""A viewer's secret preparations, as the chronicle lists and searches them."""

from collections.abc import Iterator
from typing import Any

from inglenook.campaign.chronicle.pages import Prepared
from inglenook.campaign.seats.secrets import secrets_of
from inglenook.campaign.state import CampaignState
from inglenook.campaign.world.preparing import Preparation, in_play, prepared_command
from inglenook.core.context import Context


def prepared_for(viewer: Context, state: CampaignState) -> list[Prepared]:
    found = []
    for id, p in secrets_of(viewer, Preparation, state).items():
        played = prepared_command(state, p.command)
        command = played.model_dump(mode="json")
        typed = played.model_dump(mode="json", exclude_defaults=True, exclude={"name"})
        name, revealed = command.get("name") or "Unnamed", in_play(p, state)
        words = tuple(_words_in(typed, command))
        readers, face = tuple(p.shared_with), p.picture(state)
        found.append(Prepared(id, name, p.author, readers, command, p.notes, revealed, words, face))
    return found


def _words_in(typed: Any, whole: Any) -> Iterator[str]:
    """`typed` is `whole` without its defaults. A rated name has its value even so."""
    if isinstance(typed, str):
        yield typed
    elif isinstance(typed, list):
        for each, whole_one in zip(typed, whole, strict=True):
            yield from _words_in(each, whole_one)
    elif isinstance(typed, dict):
        for key, each in typed.items():
            rated = key == "name" and whole.get("value") is not None
            yield from _words_in(f"{each} {whole['value']}" if rated else each, whole[key])
