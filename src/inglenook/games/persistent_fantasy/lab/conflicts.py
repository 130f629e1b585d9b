"""Bots play one conflict: they build pools, roll, offer, object and veto."""

from bisect import bisect
from collections.abc import Collection, Sequence
from functools import lru_cache

from inglenook.core.events import Command
from inglenook.games.persistent_fantasy.lab.assumptions import STYLES, Assumptions
from inglenook.games.persistent_fantasy.rules.characters.harm import is_overcome
from inglenook.games.persistent_fantasy.rules.conflict.answers import AcceptOffer, Veto
from inglenook.games.persistent_fantasy.rules.conflict.closing import ChooseFate, undecided_fates
from inglenook.games.persistent_fantasy.rules.conflict.invocations import is_blocked
from inglenook.games.persistent_fantasy.rules.conflict.negotiations import negotiation_of
from inglenook.games.persistent_fantasy.rules.conflict.offers import (
    MakeOffer,
    Propose,
    answerers,
    offerers,
)
from inglenook.games.persistent_fantasy.rules.conflict.opening import OpenConflict, Opponent
from inglenook.games.persistent_fantasy.rules.conflict.pools import Invoke, SpendEntry, StakeLife
from inglenook.games.persistent_fantasy.rules.conflict.reading import opponents
from inglenook.games.persistent_fantasy.rules.conflict.rolling import Ready, Roll, not_ready
from inglenook.games.persistent_fantasy.rules.state import Conflict, Exchange, State
from inglenook.games.persistent_fantasy.rules.the_list.entries import entries_of
from inglenook.lab.bot_table import GM, BotTable
from inglenook.lab.tally import Tally

HOW = "As bots do."


def would_fall(state: State, exchange: Exchange, character: str) -> bool:
    """A veto would put this character out. A winner who refuses risks nothing."""
    assert exchange.offer
    conflict = state.fight
    victim, harm = negotiation_of(conflict).veto_harm(conflict, exchange, exchange.offer, character)
    return victim == character and is_overcome(state, character, harm)


@lru_cache
def _invoking(character: str, trait: str, half: bool) -> Invoke:
    return Invoke(character=character, trait=trait, half=half, how=HOW)


class Talks:
    """Bots cannot judge an idea, so each objects as often to anyone's."""

    def __init__(self, table: BotTable[State], assumed: Assumptions, tally: Tally) -> None:
        self.table, self.assumed, self.tally = table, assumed, tally
        self.style = STYLES[assumed.style]
        self.objecting = self.style.vetoes if assumed.vetoes is None else assumed.vetoes

    def offer_while_running(self) -> list[str]:
        """One offer is made. Losers who object stretch their unused traits, and then all pass."""
        table = self.table
        [standing] = table.state.fight.exchanges
        objectors = [each for each in standing.losers if self._objects()]
        if standing.winners:
            self._offer(0)
        if standing.winners and not objectors:
            self._answer(0, vetoers=())
            return []
        for character in objectors:
            self._stretch(character)
        for seat in not_ready(table.state.fight, table.context(GM)):
            self._step(seat, Ready())
        return objectors

    def settle(self, objectors: Collection[str] | None) -> None:
        """`objectors` are given where minds are made up already."""
        table = self.table
        self.tally.add("steps", 0)
        if (conflict := table.state.conflict) and conflict.phase == "outcome":
            for place in range(len(conflict.exchanges)):
                self._offer(place)
                self._answer(place, objectors)
        if conflict := table.state.conflict:
            for character in undecided_fates(conflict):
                dies = table.story.random() < self.assumed.chosen_deaths
                seat = conflict.fighters[character].player
                table.play(seat, ChooseFate(character=character, dies=dies))

    def _offer(self, place: int) -> None:
        conflict, chosen = self.table.state.fight, None
        if negotiation_of(conflict).takes_ideas:
            seats = dict.fromkeys(fighter.player for fighter in conflict.fighters.values())
            ideas = [self._step(seat, Propose(text=HOW, exchange=place)) for seat in seats]
            chosen = self.table.story.choice(ideas)
        by = offerers(conflict, conflict.exchanges[place])[0]
        offer = MakeOffer(character=by, exchange=place, proposal=chosen)
        self._step(conflict.fighters[by].player, offer)

    def _answer(self, place: int, vetoers: Collection[str] | None) -> None:
        table = self.table
        while (conflict := table.state.conflict) and (
            waiting := answerers(conflict, conflict.exchanges[place])
        ):
            character, exchange = waiting[0], conflict.exchanges[place]
            objects = self._objects() if vetoers is None else character in vetoers
            dares = objects and (
                self.style.careless or not would_fall(table.state, exchange, character)
            )
            answer = (Veto if dares else AcceptOffer)(character=character, exchange=place)
            self._step(conflict.fighters[character].player, answer)

    def _stretch(self, character: str) -> None:
        state = self.table.state
        fighter, harm = state.fight.fighters[character], state.in_play[character].harm
        for trait in state.characters[character].traits:
            if not fighter.invoking(trait.id) and not is_blocked(trait, harm):
                self.table.play(fighter.player, _invoking(character, trait.id, True))

    def _objects(self) -> bool:
        return self.table.story.random() < self.objecting

    def _step(self, seat: str, command: Command[State]) -> str:
        self.tally.add("steps", 1, per=0)
        return self.table.play(seat, command)


_ROLL = Roll(anyway=True)
_LARGEST_POOL_CHARTED = 8


class Fights:
    def __init__(self, table: BotTable[State], assumed: Assumptions, tally: Tally) -> None:
        self.table, self.assumed, self.tally = table, assumed, tally
        self.style = STYLES[assumed.style]
        self.applying = assumed.cutoffs_of_applying()
        self.talks = Talks(table, assumed, tally)

    def play(self, sides: Sequence[tuple[str, ...]], unnamed_dice: int = 0) -> None:
        table = self.table
        opponent = None
        if unnamed_dice:
            opponent = Opponent(value=unnamed_dice, description="a foe", how=HOW)
        table.play(GM, OpenConflict(sides=tuple(sides), opponent=opponent))
        objectors = self._roll()
        self._count_first_roll(table.state.conflict or table.state.previous)
        while table.state.conflict and table.state.conflict.phase == "pools":
            objectors = self._roll()
        self.talks.settle(objectors)
        assert table.state.previous
        self._count_close(table.state.previous)

    def _roll(self) -> list[str] | None:
        """Under running offers, returns those who objected to the one made."""
        table, conflict = self.table, self.table.state.fight
        for character, fighter in conflict.fighters.items():
            if not fighter.invocations:
                self._invoke(character, fighter.player)
        live = negotiation_of(conflict).keeps_dice_live
        waits_to_see = live and self.assumed.spending is None
        if not waits_to_see:
            self._push_luck(conflict.fighters)
        table.play(GM, _ROLL)
        if waits_to_see:
            self._push_luck(table.state.fight.exchanges[0].losers, trailing=True)
        return self.talks.offer_while_running() if live else None

    def _invoke(self, character: str, seat: str) -> None:
        table = self.table
        sheet, harm = table.state.characters[character], table.state.in_play[character].harm
        for trait in sheet.traits:
            halves = bisect(self.applying, table.story.random()) if sheet.name else 2
            if halves and not is_blocked(trait, harm):
                table.play(seat, _invoking(character, trait.id, halves == 1))

    def _push_luck(self, characters: Collection[str], trailing: bool = False) -> None:
        table, style = self.table, self.style
        for character in characters:
            if not self._spends(character, trailing):
                continue
            seat = table.state.fight.fighters[character].player
            table.play(seat, SpendEntry(character=character))
            self.tally.add("spent", 1, per=0)
            if (
                table.state.settings.death != "off"
                and self._lead(character) < style.stakes_below
                and entries_of(table.state, character)
            ):
                table.play(seat, StakeLife(character=character))

    def _spends(self, character: str, trailing: bool) -> bool:
        state = self.table.state
        entries = len(entries_of(state, character)) if state.characters[character].name else 0
        if self.assumed.spending is not None:
            return entries > 0 and self.table.story.random() < self.assumed.spending
        if entries <= self.style.keeps:
            return False
        return (-1 if trailing else self._lead(character)) < self.style.spends_below

    def _lead(self, character: str) -> int:
        conflict = self.table.state.fight
        fighters, foes = conflict.fighters, opponents(character, conflict.opposed)
        if conflict.settings.together:
            return sum(-each.pool if id in foes else each.pool for id, each in fighters.items())
        return fighters[character].pool - max([fighters[foe].pool for foe in foes])

    def _count_first_roll(self, conflict: Conflict | None) -> None:
        assert conflict
        assert conflict.throw
        tied = conflict.phase == "pools"
        self.tally.add("tied", tied)
        first, second, *others = map(len, conflict.throw.hands.values())
        if first == second <= _LARGEST_POOL_CHARTED and not others:
            self.tally.add("tied_by_pool", tied, at=first)

    def _count_close(self, conflict: Conflict) -> None:
        tally, throw = self.tally, conflict.throw
        assert throw
        tally.add("listed", len(conflict.listed))
        tally.add("unresolved", conflict.ending == "unresolved")
        harms = [each.harm.amount for each in conflict.exchanges if each.harm]
        tally.add("harm", sum(harms))
        if harms:
            tally.add("veto_cost", sum(harms), per=len(harms))
        for character, fighter in conflict.fighters.items():
            if fighter.stake:
                tally.add("stakes", 1, per=0)
                tally.add("deaths", bool(fighter.dies), per=0)
                lost = any(character in each.losers for each in conflict.exchanges)
                tally.add("stakes_won", not lost)
        if len(conflict.fighters) > 2:
            tally.add("listed_in_crowds", len(conflict.listed))
            *allies, _ = conflict.fighters
            won = any(ally in each.winners for each in conflict.exchanges for ally in allies)
            tally.add("allies_win", won)
            for _, listed, _ in conflict.listed:
                # Faces lie highest first, so of two hands the greater tuple wins a duel.
                best = max(map(throw.hands.__getitem__, opponents(listed, throw.opposed)))
                tally.add("listed_unbeaten", throw.hands[listed] >= best)
