"""Bots play one conflict, from its opening to its close."""

from collections.abc import Sequence

from inglenook.games.persistent_fantasy.lab.assumptions import STYLES, Assumptions
from inglenook.games.persistent_fantasy.lab.talks import HOW, Talks
from inglenook.games.persistent_fantasy.rules.conflict.invocations import is_blocked
from inglenook.games.persistent_fantasy.rules.conflict.line_up import Opponent
from inglenook.games.persistent_fantasy.rules.conflict.negotiations import negotiation_of
from inglenook.games.persistent_fantasy.rules.conflict.opening import OpenConflict
from inglenook.games.persistent_fantasy.rules.conflict.pools import Invoke
from inglenook.games.persistent_fantasy.rules.conflict.reading import opponents
from inglenook.games.persistent_fantasy.rules.conflict.readings.pairwise import read_pairwise
from inglenook.games.persistent_fantasy.rules.conflict.rolling import Roll
from inglenook.games.persistent_fantasy.rules.conflict.spending import SpendEntry, StakeLife
from inglenook.games.persistent_fantasy.rules.state import Conflict, State
from inglenook.games.persistent_fantasy.rules.the_list.entries import entries_of
from inglenook.lab.bot_table import GM, BotTable
from inglenook.lab.tally import Tally

_ROLL = Roll(anyway=True)
_LARGEST_POOL_CHARTED = 8


class Fights:
    def __init__(self, table: BotTable[State], assumed: Assumptions, tally: Tally) -> None:
        self.table, self.assumed, self.tally = table, assumed, tally
        self.style = STYLES[assumed.style]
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
        table = self.table
        for character, fighter in table.state.fight.fighters.items():
            if not fighter.invocations:
                self._invoke(character, fighter.player)
        live = negotiation_of(table.state.fight).keeps_dice_live
        waits_to_see = live and self.assumed.spending is None
        if not waits_to_see:
            self._push_luck(list(table.state.fight.fighters))
        table.play(GM, _ROLL)
        if waits_to_see:
            self._push_luck(table.state.fight.exchanges[0].losers, trailing=True)
        return self.talks.offer_while_running() if live else None

    def _invoke(self, character: str, seat: str) -> None:
        table = self.table
        sheet, harm = table.state.characters[character], table.state.in_play[character].harm
        for trait in sheet.traits:
            halves = self.assumed.halves_applying(table.story) if sheet.name else 2
            if halves and not is_blocked(trait, harm):
                table.play(
                    seat, Invoke(character=character, trait=trait.id, half=halves == 1, how=HOW)
                )

    def _push_luck(self, characters: Sequence[str], trailing: bool = False) -> None:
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
        entries = len(entries_of(self.table.state, character))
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
        tally.add("harm", sum(each.harm[1] for each in conflict.exchanges if each.harm))
        for exchange in conflict.exchanges:
            if exchange.harm:
                tally.add("veto_cost", exchange.harm.amount)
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
            pairs = read_pairwise(throw.hands, throw.opposed) if conflict.listed else ()
            beaten = {pair.loser for pair in pairs if pair.winner}
            for entry in conflict.listed:
                tally.add("listed_unbeaten", entry.character not in beaten)
