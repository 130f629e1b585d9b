"""Settling what happens: who offers and who answers, under every kind of negotiation."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from inglenook.core.context import Context
from inglenook.core.events import Command, Event
from inglenook.core.fields import Name
from inglenook.core.refusal import Forbidden, Refusal
from inglenook.core.words import in_a_row
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.rules.conflict.negotiations import negotiation_of
from inglenook.games.persistent_fantasy.rules.finding import find_fighter, open_conflict
from inglenook.games.persistent_fantasy.rules.state import Conflict, Exchange, State

Place = Annotated[int, Field(ge=0, lt=limits.CHARACTERS_IN_CONFLICT)]


def offerers(conflict: Conflict, exchange: Exchange) -> list[str]:
    return negotiation_of(conflict).offerers(conflict, exchange)


def answerers(conflict: Conflict, exchange: Exchange) -> list[str]:
    """Those who have not accepted the standing offer."""
    if exchange.offer is None or exchange.answered:
        return []
    asked = negotiation_of(conflict).asked(conflict, exchange, exchange.offer)
    return [character for character in asked if character not in exchange.accepted]


def yet_to_answer(conflict: Conflict, exchange: Exchange) -> list[str]:
    """Nor have they asked for something else."""
    return [each for each in answerers(conflict, exchange) if each not in exchange.asks]


def negotiating(state: State) -> Conflict:
    conflict = open_conflict(state)
    if conflict.phase in ("pools", "fates"):
        raise Refusal("not_negotiating", "There is no outcome to settle just now.")
    return conflict


def speakers_of(
    state: State,
    context: Context,
    wanted: str | None,
    place: int | None,
    role: Callable[[Conflict, Exchange], list[str]],
    deed: str,
) -> tuple[int, list[str]]:
    """The exchange meant, and who speaks in it: `wanted`, or else the actor's characters."""
    conflict = negotiating(state)
    able = {
        number: speakers
        for number, exchange in enumerate(conflict.exchanges)
        if place in (None, number) and not exchange.answered
        if (speakers := role(conflict, exchange))
    }
    if wanted:
        character, fighter = find_fighter(state, wanted)
        context.act_for(fighter.player)
        mine = [character.id]
    else:
        mine = [c for c, fighter in conflict.fighters.items() if fighter.player == context.actor]
    found = [(n, ours) for n, them in able.items() if (ours := [c for c in them if c in mine])]
    if len(found) > 1:
        raise Refusal("which_exchange", "That fits several exchanges. Say which.", "exchange")
    if found:
        return found[0]
    if not able:
        raise Refusal("no_offer", f"There is nothing to {deed} just now.")
    names = in_a_row({state.label(c): None for them in able.values() for c in them}, "or")
    raise Forbidden("not_your_turn", f"It is for {names} to {deed}.")


class InExchange(Event[State]):
    exchange: Place

    def changed(self, exchange: Exchange) -> Exchange:
        raise NotImplementedError

    def evolve(self, state: State) -> State:
        changed = self.changed(state.fight.exchanges[self.exchange])
        return state._replace(conflict=state.fight.with_exchange(self.exchange, changed))


class Negotiate(Command[State]):
    character: Name | None = None
    """By default, yours."""
    exchange: Place | None = None
    """Under the pairwise reading, which one, counting from 0, if more than one would fit."""
