"""What the list lets an owner decide, and groups."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from inglenook.core.context import Context
from inglenook.core.forms import Ask, Choice
from inglenook.core.moves import Move, draft
from inglenook.core.words import in_a_row
from inglenook.games.persistent_fantasy.present.moves.menus import (
    allowed,
    characters,
    for_whom,
    players,
)
from inglenook.games.persistent_fantasy.rules.characters.groups import DeclareGroup, DissolveGroup
from inglenook.games.persistent_fantasy.rules.characters.links import (
    broken_notice,
    links_among,
    with_companions,
)
from inglenook.games.persistent_fantasy.rules.characters.roles import Lend
from inglenook.games.persistent_fantasy.rules.state import Group, State
from inglenook.games.persistent_fantasy.rules.the_list.consent import (
    GiveConsent,
    TakeRespite,
    have_consented,
    yet_to_consent,
)
from inglenook.games.persistent_fantasy.rules.the_list.entries import Renounce, owners

_NEW_MEMBERS = 6


def as_owner(state: State, context: Context, seat: str, id: str) -> Iterator[Move]:
    name, whose = state.brief(id), for_whom(context, seat)
    move = partial(Move, rank="rare", group="owning", subject=id)
    it = {"character": id, "owner": seat, **_reason(context, seat)}
    lent = allowed(
        state, context, players(context.present), lambda to: Lend(character=id, to=to, owner=seat)
    )
    yield move(f"Lend {name}{whose}", draft(Lend, to=lent, **it))
    if not is_proposed(state, id):
        yield respite(state, context, seat, id)
    elif seat in have_consented(state, id, "respite"):
        command = draft(GiveConsent, to="respite", given=False, **it)
        yield move(f"Take back consent{whose} to a respite for {name}", command)
    shared = set(owners(state, id)) - {seat}
    risk = "will stay on the list, under another owner" if shared else "can then die for good"
    question = f"Give up every entry that {context.players[seat].name} has for them? {name} {risk}."
    command = draft(Renounce, character=id, player=seat)
    yield move(f"Renounce {name}{whose}", command, tone="bad", confirm=question)


def _reason(context: Context, seat: str) -> dict[str, None]:
    """Only speaking for an absent owner is a ruling, which may have one."""
    return {"reason": None} if context.players[seat].present or seat == context.actor else {}


def respite(state: State, context: Context, seat: str, id: str) -> Move:
    """An owner's consent or, if it is the last that is needed, the respite itself."""
    who, whose = in_a_row(map(state.brief, with_companions(state, id))), for_whom(context, seat)
    proposed = is_proposed(state, id)
    move = partial(
        Move,
        rank="step" if proposed else "rare",
        group="loose end" if proposed else "owning",
        hint=f"A respite{' is proposed' * proposed}: {who} would leave play and the list, and each "
        "owner gets one entry at the bottom when the session ends.",
        subject=id,
        explained=seat in have_consented(state, id, "respite"),
    )
    if set(yet_to_consent(state, id, "respite")) - {seat}:
        command = draft(
            GiveConsent, character=id, to="respite", owner=seat, **_reason(context, seat)
        )
        return move(
            f"Agree{whose} to a respite for {who}", command, short=f"Agree{whose}" * proposed
        )
    rejoining = players(map(context.player, owners(state, id)))
    order = {
        f"order.{row}": Ask(label="And then" if row else "Who rejoins first", choices=rejoining)
        for row in range(len(rejoining) - 1)
    }
    command = draft(TakeRespite, character=id, owner=seat, **order)
    return move(
        f"A respite for {who}" + (whose and f",{whose}"), command, short="Begin it" * proposed
    )


def is_proposed(state: State, id: str) -> bool:
    return bool(have_consented(state, id, "respite"))


def proposed_respites(state: State) -> list[str]:
    """One character for each, since a group rests together."""
    asked = (each.character for each in state.tonight.consents if each.to == "respite")
    by_company = {frozenset(with_companions(state, id)): id for id in asked}
    return [id for id in by_company.values() if is_proposed(state, id)]


def pairing(state: State, id: str) -> Iterator[Move]:
    """A group of two, in one tap."""
    for other in filter(state.is_active, state.in_play):
        if other != id and state.characters[other].name and any(links_among(state, [id, other])):
            members = [{"character": each} for each in sorted((id, other))]
            label = f"{state.brief(id)} and {state.brief(other)} form a group"
            command = draft(DeclareGroup, members=members, name=None)
            yield Move(label, command, rank="rare", group="part", subject=id)


def broken_groups(state: State, context: Context) -> Iterator[Move]:
    for group in state.groups.values():
        if broken_notice(state, group):
            yield from _mending(state, context, group, "loose end")


def dissolving(state: State, seat: str) -> Iterator[Move]:
    for group in state.groups.values():
        if seat in dict(group.members).values() and not broken_notice(state, group):
            yield Move(f"Dissolve {group.name}", draft(DissolveGroup, group=group.id), rank="rare")


def grouping(state: State, context: Context) -> Iterator[Move]:
    yield Move("Declare a group", _declaring(state, context, None), rank="rare", group="declare")
    for group in state.groups.values():
        yield from _mending(state, context, group, "group")


def _mending(state: State, context: Context, old: Group, where: str) -> Iterator[Move]:
    move = partial(Move, subject=old.id, group=where, hint=broken_notice(state, old) or "")
    yield move(f"Mend or change {old.name}", _declaring(state, context, old), short="Mend it")
    yield move(f"Dissolve {old.name}", draft(DissolveGroup, group=old.id), short="Dissolve it")


def _declaring(state: State, context: Context, old: Group | None) -> dict[str, Any]:
    taken = {id for group in state.groups.values() if group != old for id in group.characters}
    free = (c.id for c in state.characters.values() if c.name and not c.dead and c.id not in taken)
    eligible = sorted(characters(state, free), key=lambda choice: choice.label)
    seats = (Choice(None, "Their player"), *players(context.players.values()))
    members = [m for m in (old.members if old else ()) if not state.characters[m.character].dead]
    asked = {}
    for row in range(min(len(members) + _NEW_MEMBERS, len(eligible))):
        character, player = members[row] if row < len(members) else (None, None)
        at = f"members.{row}"
        asked[f"{at}.character"] = Ask(
            label=f"Member {row + 1}", choices=eligible, default=character
        )
        asked[f"{at}.player"] = Ask(label="Played by", choices=seats, default=player, hint="")
    return draft(DeclareGroup, replaces=old and old.id, name=Ask(default=old and old.name), **asked)
