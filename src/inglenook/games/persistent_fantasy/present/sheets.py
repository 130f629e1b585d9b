"""Characters' sheets."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from inglenook.core.context import Context
from inglenook.core.words import in_a_row
from inglenook.games.persistent_fantasy.rules.characters.kinds import trigger_of
from inglenook.games.persistent_fantasy.rules.characters.roles import why_group_waits
from inglenook.games.persistent_fantasy.rules.characters.traits import rank, towering
from inglenook.games.persistent_fantasy.rules.conflict.invocations import is_blocked
from inglenook.games.persistent_fantasy.rules.finding import player_of
from inglenook.games.persistent_fantasy.rules.state import Character, Group, Presence, State

Status = Literal["in play", "out", "resting", "offstage", "dead"]


@dataclass(frozen=True)
class TraitView:
    id: str
    name: str
    value: int
    rank: str
    kind: str
    kind_name: str
    """Empty for a plain trait."""
    trigger: str | None
    note: str
    contagious: bool
    blocked: bool


@dataclass(frozen=True)
class Sheet:
    id: str
    name: str
    """For the unnamed, the description."""
    named: bool
    description: str
    want: str
    traits: tuple[TraitView, ...]
    status: Status
    out: str
    player: str | None
    main: bool
    harm: int
    highest: int
    entries: int
    owners: tuple[str, ...]
    lent: str
    """To whom, in a sentence."""
    group: str
    fighting: bool
    warning: str
    group_waits: str = ""
    """Why its group cannot come into play just now."""


def _status(state: State, character: Character) -> Status:
    if character.dead:
        return "dead"
    if character.id in state.tonight.resting:
        return "resting"
    if character.id not in state.in_play:
        return "offstage"
    return "out" if state.in_play[character.id].out else "in play"


def sheets(state: State, context: Context, characters: Iterable[str]) -> dict[str, Sheet]:
    entries: dict[str, list[str]] = {}
    for entry in state.the_list + state.tonight.rejoining:
        entries.setdefault(entry.character, []).append(entry.player)
    groups = {member: group for group in state.groups.values() for member in group.characters}
    return {
        id: _sheet(state, context, state.characters[id], entries.get(id, []), groups.get(id))
        for id in characters
    }


def _sheet(
    state: State, context: Context, character: Character, entries: list[str], group: Group | None
) -> Sheet:
    id = character.id
    presence = state.in_play.get(id, Presence())
    traits = tuple(
        TraitView(
            trait.id,
            trait.name,
            trait.value,
            rank(trait.value),
            trait.kind,
            state.kinds[trait.kind].name if trait.kind in state.kinds else "",
            trigger_of(state, trait),
            trait.note,
            trait.contagious,
            is_blocked(trait, presence.harm),
        )
        for trait in character.traits
    )
    owners = tuple(dict.fromkeys(entries))
    loans = (loan for loan in state.tonight.loans if loan.character == id)
    borrowers = in_a_row(context.players[loan.player].name for loan in loans)
    brink = None if character.ripe else towering(state, character.traits)
    waits = why_group_waits(state, context, group) if group and id not in state.in_play else None
    return Sheet(
        id=id,
        name=character.label,
        named=bool(character.name),
        description=character.description if character.name else "",
        want=state.tonight.wants.get(id, "").rstrip("."),
        traits=traits,
        status=_status(state, character),
        out=presence.out,
        player=player_of(state, id),
        main=presence.main,
        harm=presence.harm,
        highest=character.highest,
        entries=0 if id in state.tonight.resting else len(entries),
        owners=owners,
        lent=f"Lent to {borrowers} for this session." if borrowers else "",
        group=group.name if group else "",
        fighting=state.is_fighting(id),
        warning=f"{brink.name} is above all else: one rise transforms it." if brink else "",
        group_waits=waits or "",
    )
