"""Characters' sheets, and the loose ends on them that wait for a word."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from inglenook.core.context import Context
from inglenook.core.words import possessive
from inglenook.games.persistent_fantasy.rules.characters.kinds import trigger_of
from inglenook.games.persistent_fantasy.rules.characters.links import broken_notice
from inglenook.games.persistent_fantasy.rules.characters.roles import why_group_waits
from inglenook.games.persistent_fantasy.rules.characters.traits import rank, towering
from inglenook.games.persistent_fantasy.rules.conflict.invocations import is_blocked
from inglenook.games.persistent_fantasy.rules.finding import player_of
from inglenook.games.persistent_fantasy.rules.state import Character, Group, Presence, State
from inglenook.games.persistent_fantasy.rules.the_list.consent import have_consented, yet_to_consent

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
    traits: tuple[TraitView, ...]
    status: Status
    out: str
    player: str | None
    main: bool
    harm: int
    highest: int
    entries: int
    owners: tuple[str, ...]
    borrowers: tuple[str, ...]
    respite_agreed: tuple[str, ...]
    respite_needs: tuple[str, ...]
    """The owners, its group's too, who have yet to consent to a respite."""
    group: str
    fighting: bool
    warning: str
    group_waits: str = ""
    """Why its group cannot come into play just now."""


@dataclass(frozen=True)
class LooseEnd:
    kind: Literal["transform", "consequence", "contagion", "return", "respite", "group"]
    subject: str
    """A character or, for a broken group, the group."""
    trait: str
    text: str
    seats: tuple[str, ...]
    """Whose word it needs. Empty if anyone's will do."""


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
    agreed = tuple(have_consented(state, id, "respite")) if state.tonight.consents else ()
    brink = None if character.ripe else towering(state, character.traits)
    waits = why_group_waits(state, context, group) if group and id not in state.in_play else None
    return Sheet(
        id=id,
        name=character.label,
        named=bool(character.name),
        description=character.description if character.name else "",
        traits=traits,
        status=_status(state, character),
        out=presence.out,
        player=player_of(state, id),
        main=presence.main,
        harm=presence.harm,
        highest=character.highest,
        entries=0 if id in state.tonight.resting else len(entries),
        owners=owners,
        borrowers=tuple(loan.player for loan in state.tonight.loans if loan.character == id),
        respite_agreed=agreed,
        respite_needs=tuple(yet_to_consent(state, id, "respite")) if group or agreed else owners,
        group=group.name if group else "",
        fighting=state.is_fighting(id),
        warning=f"{brink.name} is above all else: one rise transforms it." if brink else "",
        group_waits=waits or "",
    )


def loose_ends(state: State, context: Context) -> tuple[LooseEnd, ...]:
    """A trait ripens and a debt stays wherever its bearer is, so those are not only tonight's."""
    ends = [
        end
        for character in state.characters.values()
        if (character.ripe or character.owed or character.id in state.in_play)
        and not character.dead
        for end in _on_sheet(state, character)
    ]
    proposed = {c.character: None for c in state.tonight.consents if c.to == "respite"}
    for id in (each for each in proposed if have_consented(state, each, "respite")):
        waiting = tuple(yet_to_consent(state, id, "respite"))
        ends.append(
            LooseEnd("respite", id, "", f"A respite is proposed for {state.label(id)}.", waiting)
        )
    for group in state.groups.values():
        if notice := broken_notice(state, group):
            ends.append(LooseEnd("group", group.id, "", notice, ()))
    return tuple(ends)


def _on_sheet(state: State, character: Character) -> Iterator[LooseEnd]:
    id, name = character.id, character.label
    for trait in character.traits:
        if trait.id in character.ripe and not state.is_fighting(id):
            text = f"{trait.name} has outgrown all else in {name}. What does it become?"
            yield LooseEnd("transform", id, trait.id, text, ())
    for owed in character.owed:
        times = f" ({owed.times} times)" if owed.times > 1 else ""
        yield LooseEnd(
            "consequence", id, owed.trait, f"{possessive(name)} {owed.name}{times}: {owed.text}", ()
        )
    for trait in state.in_play.get(id, Presence()).exposed:
        text = f"{name} exploited {trait.name}, which is contagious. Does it spread?"
        yield LooseEnd("contagion", id, trait.id, text, ())
    if character.was_out and state.is_active(id):
        text = f"When last seen, {name} had gone out: {character.was_out}. How do they come back?"
        yield LooseEnd("return", id, "", text, tuple(filter(None, [player_of(state, id)])))
