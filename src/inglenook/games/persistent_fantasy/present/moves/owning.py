"""What the list lets an owner decide, and groups."""

from collections.abc import Iterator
from functools import partial

from inglenook.core.context import Context
from inglenook.core.forms import menu
from inglenook.core.moves import Move, draft
from inglenook.games.persistent_fantasy.present.moves.menus import HOW, allowed, players
from inglenook.games.persistent_fantasy.rules.characters.groups import DeclareGroup, DissolveGroup
from inglenook.games.persistent_fantasy.rules.characters.links import links_among
from inglenook.games.persistent_fantasy.rules.characters.roles import Lend, main_character
from inglenook.games.persistent_fantasy.rules.state import State
from inglenook.games.persistent_fantasy.rules.the_list.consent import GiveConsent, yet_to_consent
from inglenook.games.persistent_fantasy.rules.the_list.entries import Renounce, owners
from inglenook.games.persistent_fantasy.rules.the_list.respite import TakeRespite


def decisions(state: State, context: Context, seat: str) -> Iterator[Move]:
    for id in {entry.character: None for entry in state.the_list if entry.player == seat}:
        yield from _as_owner(state, context, seat, id)
    if main := main_character(state, seat):
        yield from _groups_with(state, main)
    for group in state.groups.values():
        if any(member.player == seat for member in group.members):
            yield Move(f"Dissolve {group.name}", draft(DissolveGroup, group=group.id), rank="rare")


def _as_owner(state: State, context: Context, seat: str, id: str) -> Iterator[Move]:
    name, move = state.brief(id), partial(Move, rank="rare", subject=id)
    to = allowed(state, context, players(context), lambda to: Lend(character=id, to=to, owner=seat))
    yield move(f"Lend {name}", draft(Lend, character=id, owner=seat), (menu("to", "To", to),))
    if set(yet_to_consent(state, id, "respite")) - {seat}:
        command = draft(GiveConsent, character=id, to="respite", owner=seat)
        yield move(f"Agree to a respite for {name}", command)
    else:
        yield move(f"A respite for {name}", draft(TakeRespite, character=id, owner=seat), (HOW,))
    risk = "" if set(owners(state, id)) - {seat} else " With none, they can die for good."
    question = f"Give up every entry that {context.players[seat].name} has for {name}?{risk}"
    yield move(f"Renounce {name}", draft(Renounce, character=id, player=seat), confirm=question)


def _groups_with(state: State, id: str) -> Iterator[Move]:
    for other in filter(state.is_active, state.in_play):
        if other != id and state.characters[other].name and any(links_among(state, [id, other])):
            yield Move(
                f"{state.brief(id)} and {state.brief(other)} form a group",
                draft(DeclareGroup, members=[{"character": each} for each in sorted((id, other))]),
                rank="rare",
                subject=id,
            )
