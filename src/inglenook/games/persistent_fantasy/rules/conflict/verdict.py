"""What a roll comes to: a tie, or winners and losers, who go on the list."""

from collections.abc import Iterable, Iterator
from typing import Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Event, Line
from inglenook.games.persistent_fantasy.rules.conflict.readings.protocol import Verdict
from inglenook.games.persistent_fantasy.rules.state import (
    Entry,
    Exchange,
    State,
    Steps,
    Throw,
    happen,
)
from inglenook.games.persistent_fantasy.rules.telling import pending, sentence, tie
from inglenook.games.persistent_fantasy.rules.the_list.entries import Listed
from inglenook.games.persistent_fantasy.rules.upgrades import name_fields


def resolve(state: State, context: Context, throw: Throw) -> Iterator[Event[State]]:
    conflict = state.fight
    verdicts = conflict.settings.reading.verdicts(throw.hands, throw.opposed)
    if not verdicts:
        yield Tied()
        return
    yield Decided(exchanges=tuple(Exchange(*verdict) for verdict in verdicts))
    losers = (loser for verdict in verdicts for loser in verdict.losers)
    yield from list_losers(state, context, (c for c in losers if not conflict.fighters[c].stake))


def list_losers(state: State, context: Context, losers: Iterable[str]) -> Steps:
    fighters = state.fight.fighters
    entries = tuple(
        Entry(context.new_id(), loser, fighters[loser].player)
        for loser in losers
        if state.characters[loser].name
    )
    return (yield from happen(state, Listed(entries=entries))) if entries else state


class Tied(Event[State]):
    type: Literal["tied"] = "tied"
    rolls = True

    def evolve(self, state: State) -> State:
        old = state.fight
        fighters = {c: f._replace(invocations=(), luck=0) for c, f in old.fighters.items()}
        conflict = old._replace(
            phase="pools", fighters=fighters, ready=(), exchanges=(), paid_for=False
        )
        return state._replace(conflict=conflict._replace(ties=old.ties + 1))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        text, about = "Every die cancelled: a tie.", tuple(state.fight.fighters)
        yield sentence(text, weight="story", kind="verdict", about=about, fact=tie(state.fight.id))
        yield sentence("Nobody won, and nobody was listed.", about=about)


class Decided(Event[State]):
    version = 2
    upgrade = name_fields

    type: Literal["decided"] = "decided"
    exchanges: tuple[Exchange, ...]

    def evolve(self, state: State) -> State:
        conflict = state.fight._replace(phase="outcome", ready=(), exchanges=self.exchanges)
        return state._replace(conflict=conflict)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        conflict = state.fight
        for exchange in self.exchanges:
            verdict = Verdict(dict(exchange.winners), exchange.losers)
            for winners, text in conflict.settings.reading.tell(verdict, state.label):
                about, fact = (*winners, *exchange.losers), pending(conflict.id)
                line = sentence(text, weight="story", kind="verdict", about=about, fact=fact)
                yield line.having(replaces=(tie(conflict.id),))
