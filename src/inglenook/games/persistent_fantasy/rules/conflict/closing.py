"""What a conflict comes to: the verdict, and the close, at which all else takes effect."""

from collections.abc import Iterable, Iterator
from itertools import starmap
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name, Phrase
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.games.persistent_fantasy.rules.characters.harm import (
    Died,
    HarmSet,
    WentOut,
    is_overcome,
)
from inglenook.games.persistent_fantasy.rules.characters.traits import trait_named, trait_set
from inglenook.games.persistent_fantasy.rules.conflict.readings import Verdict
from inglenook.games.persistent_fantasy.rules.finding import find_fighter, open_conflict
from inglenook.games.persistent_fantasy.rules.state import (
    PLAIN,
    Conflict,
    Ending,
    Entry,
    Exchange,
    Grant,
    State,
    Steps,
    Throw,
    Trait,
    happen,
)
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.the_list.entries import Listed
from inglenook.games.persistent_fantasy.rules.upgrades import Upgraded


def resolve(state: State, context: Context, throw: Throw) -> Iterator[Event[State]]:
    conflict = state.fight
    verdicts = conflict.settings.reading.verdicts(throw.hands, throw.opposed)
    if not verdicts:
        yield Tied()
        return
    yield Decided(exchanges=tuple(starmap(Exchange, verdicts)))
    losers = [c for verdict in verdicts for c in verdict.losers if not conflict.fighters[c].stake]
    yield from list_losers(state, context, losers)


def list_losers(state: State, context: Context, losers: Iterable[str]) -> list[Listed]:
    fighters = state.fight.fighters
    named = [loser for loser in losers if state.characters[loser].name]
    entries = tuple([Entry(context.new_id(), loser, fighters[loser].player) for loser in named])
    return [Listed(entries=entries)] if entries else []


class Tied(Event[State]):
    type: Literal["tied"] = "tied"
    rolls = True

    def evolve(self, state: State) -> State:
        old = state.fight
        fighters = {c: f._replace(invocations=(), luck=0) for c, f in old.fighters.items()}
        conflict = old._replace(
            phase="pools", fighters=fighters, ready=(), exchanges=(), paid_for=False
        )
        return state.with_conflict(conflict._replace(ties=old.ties + 1))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        text, about = "Every die cancelled: a tie.", tuple(state.fight.fighters)
        yield sentence(text, weight="story", kind="verdict", about=about)
        yield sentence("Nobody won, and nobody was listed.", about=about)


class Decided(Upgraded):
    type: Literal["decided"] = "decided"
    exchanges: tuple[Exchange, ...]

    def evolve(self, state: State) -> State:
        conflict = state.fight._replace(phase="outcome", ready=(), exchanges=self.exchanges)
        return state.with_conflict(conflict)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        conflict = state.fight
        for exchange in self.exchanges:
            verdict = Verdict(dict(exchange.winners), exchange.losers)
            for winners, text in conflict.settings.reading.tell(verdict, state.label):
                about = (*winners, *exchange.losers)
                yield sentence(text, weight="story", kind="verdict", about=about)


def undecided_fates(conflict: Conflict) -> list[str]:
    return [c for c, fighter in conflict.fighters.items() if fighter.stake and fighter.dies is None]


def close(state: State, context: Context, ending: Ending) -> Iterator[Event[State]]:
    """Close the conflict, unless it must first wait for someone to choose whether they die."""
    conflict = state.fight
    if undecided_fates(conflict):
        if conflict.phase != "fates":
            yield FatesAwaited(ending=ending)
        return
    for exchange in conflict.exchanges:
        if exchange.harm:
            victim, harm = exchange.harm
            harmed = HarmSet(character=victim, harm=state.in_play[victim].harm + harm)
            state = yield from happen(state, harmed)
        elif exchange.offer:
            for grant in exchange.offer.grants:
                state = yield from _grant(state, context, grant)
    dying = {character for character, fighter in conflict.fighters.items() if fighter.dies}
    yield from list_staked_losers(state, context, dying)
    yield from leave_the_field(state, ending, dying)


def list_staked_losers(state: State, context: Context, dying: set[str]) -> list[Listed]:
    """Their listing has waited to see whether they survive."""
    conflict = state.fight
    if conflict.settings.death == "off":
        return []
    losers = (c for c in conflict.losers if conflict.fighters[c].stake and c not in dying)
    return list_losers(state, context, losers)


def leave_the_field(state: State, ending: Ending, dying: set[str]) -> Iterator[Event[State]]:
    yield ConflictClosed(ending=ending)
    for character, fighter in state.fight.fighters.items():
        if character in dying:
            yield Died(character=character)
        elif fighter.falling or is_overcome(state, character):
            yield WentOut(character=character)


def _grant(state: State, context: Context, grant: Grant) -> Steps:
    old = trait_named(state.characters[grant.character], grant.name)
    if old:
        new = old._replace(value=grant.value, kind=grant.kind or old.kind)
    else:
        new = Trait(context.new_id(), grant.name, grant.value, grant.kind or PLAIN)
    if new == old or not (old or new.value):
        return state
    return (yield from happen(state, trait_set(state, grant.character, new)))


class FatesAwaited(Event[State]):
    type: Literal["fates_awaited"] = "fates_awaited"
    ending: Ending

    def evolve(self, state: State) -> State:
        return state.with_conflict(state.fight._replace(phase="fates", ending=self.ending))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        for character in undecided_fates(state.fight):
            text = f"The life of {state.label(character)} hangs in the balance."
            yield sentence(text, about=(character,))


class FateChosen(Event[State]):
    type: Literal["fate_chosen"] = "fate_chosen"
    character: Id
    dies: bool
    how: Phrase

    def evolve(self, state: State) -> State:
        fighter = state.fight.fighters[self.character]
        return state.with_fighter(self.character, fighter._replace(dies=self.dies))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        fate = "will not see the morning" if self.dies else "lived"
        text = f"{state.label(self.character)} {fate}. {self.how}".strip()
        yield sentence(text, weight="story", about=(self.character,))


class ConflictClosed(Event[State]):
    type: Literal["conflict_closed"] = "conflict_closed"
    ending: Ending

    def evolve(self, state: State) -> State:
        previous = state.fight._replace(ending=self.ending)
        voices = {character: fighter.player for character, fighter in previous.fighters.items()}
        kept = tuple([each for each in state.tonight.consents if each.to != "stake"])
        tonight = state.tonight._replace(voices={**state.tonight.voices, **voices}, consents=kept)
        return state._replace(conflict=None, previous=previous, tonight=tonight)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        about = tuple(state.fight.fighters)
        if self.ending == "dropped":
            yield sentence("The conflict was dropped.", weight="story", about=about)
        elif self.ending == "unresolved":
            yield sentence("The conflict ended unresolved.", weight="story", about=about)


class ChooseFate(Command[State]):
    """Under "may die": as the conflict closes, choose whether a staked life is lost."""

    type: Literal["choose_fate"] = "choose_fate"
    character: Name
    dies: bool
    how: Annotated[Phrase, asks("How?")] = ""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        character, fighter = find_fighter(state, self.character)
        seat, ending = context.act_for(fighter.player), state.fight.ending
        if ending is None or character.id not in undecided_fates(state.fight):
            raise Refusal("no_fate_to_choose", f"The fate of {character.label} is not in question.")
        chosen = FateChosen(seat=seat, character=character.id, dies=self.dies, how=self.how)
        state = yield from happen(state, chosen)
        yield from close(state, context, ending)


class LetGo(Command[State]):
    """Drop the conflict before the roll or after a tie, unless entries ride on the next roll."""

    type: Literal["let_go"] = "let_go"

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        conflict = open_conflict(state)
        if conflict.phase != "pools" or conflict.paid_for:
            raise Refusal(
                "committed",
                "Dice or entries are on the table. Play it out, or drop it by a ruling.",
            )
        yield from close(state, context, "dropped")
