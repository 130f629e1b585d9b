"""Simulated players and their GM play a campaign, or roll one staged conflict again and again."""

from collections.abc import Mapping, Sequence
from functools import cache
from random import Random

from inglenook.core.dice import Dice
from inglenook.games.persistent_fantasy.lab.assumptions import Assumptions
from inglenook.games.persistent_fantasy.lab.company import Returns, could_return, keep_company
from inglenook.games.persistent_fantasy.lab.conflicts import Fights
from inglenook.games.persistent_fantasy.rules.characters.making import CreateCharacter, CreateNpc
from inglenook.games.persistent_fantasy.rules.characters.roles import TakeCharacter, main_character
from inglenook.games.persistent_fantasy.rules.characters.traits import NewTrait
from inglenook.games.persistent_fantasy.rules.conflict.reading import Hand, unallied
from inglenook.games.persistent_fantasy.rules.conflict.readings import Verdict
from inglenook.games.persistent_fantasy.rules.game import GAME
from inglenook.games.persistent_fantasy.rules.house_rules import Settings
from inglenook.games.persistent_fantasy.rules.state import State
from inglenook.games.persistent_fantasy.rules.the_list.casting import ConfirmCast, is_casting
from inglenook.lab.bot_table import GM, BotTable
from inglenook.lab.game_lab import campaigns_in
from inglenook.lab.tally import Tally

STAGES: Mapping[str, Sequence[Mapping[str, int]]] = {
    "duel": [{"A": 5}, {"X": 5}],
    "two_on_one": [{"A": 5, "B": 5}, {"X": 10}],
    "brawl": [{"A": 4, "B": 4}, {"X": 4, "Y": 4}, {"Z": 8}],
    "fireball": [{"A": 3, "B": 3, "C": 3, "D": 3}, {"X": 12}],
}
"""In each, the first side has as many dice in all as any other. Its first member is helped."""


def roll_staged(
    settings: Settings, assumed: Assumptions, rolls: int, seed: int, tally: Tally
) -> None:
    dice, story, reading = Dice(seed), Random(f"story {seed}"), settings.reading
    sides = STAGES[assumed.staged]
    helped, *allies = ours = list(sides[0])

    def read(hands: Mapping[str, Hand]) -> list[Verdict]:
        return reading.verdicts(hands, unallied(hands, sides))

    def we_win(verdicts: list[Verdict]) -> bool:
        return any(each in verdict.winners for verdict in verdicts for each in ours)

    for _ in range(rolls):
        hands = {each: dice.roll(n, settings.sides) for side in sides for each, n in side.items()}
        verdicts = read(hands)
        won = we_win(verdicts)
        tally.add("allies_win", won)
        for verdict in verdicts:
            harm = settings.harm_for(next(iter(verdict.winners.values())))
            tally.add("veto_cost", harm)
            tally.add("veto_puts_out", harm >= max(assumed.trait_values(story)))
        if not allies:
            continue
        if won:
            listed = any(each in verdict.losers for verdict in verdicts for each in ours)
            tally.add("ally_listed", listed)
        # The same faces, with the allies gone, and with their dice in the helped one's own hand.
        alone = {each: hand for each, hand in hands.items() if each not in allies}
        own = tuple(sorted((face for each in ours for face in hands[each]), reverse=True))
        unaided, with_own = we_win(read(alone)), we_win(read(alone | {helped: own}))
        tally.add("ally_worth", won - unaided, per=with_own - unaided)


_NAME = "Someone"
_PLAYER_AGAINST_PLAYER = 1 / 5
_PER_SESSION = ("spent", "stakes", "deaths", "respites")


def weigh(settings: Settings, assumed: Assumptions, sessions: int) -> int:
    return assumed.conflicts * sessions


def play_campaign(settings: Settings, assumed: Assumptions, sessions: int, seed: int) -> Tally:
    tally = Tally()
    if assumed.staged != "off":
        roll_staged(settings, assumed, assumed.conflicts * sessions, seed, tally)
        return tally
    for length, own_seed in campaigns_in(sessions, seed, assumed.one_shot):
        table = BotTable(GAME, assumed.players, own_seed)
        table.change_settings(dict(settings))
        play_at(table, assumed, length, tally)
    return tally


def play_at(table: BotTable[State], assumed: Assumptions, sessions: int, tally: Tally) -> None:
    chances = dict(zip(table.players, assumed.chances_of_coming(), strict=True)) or {GM: 100}
    fights, returns = Fights(table, assumed, tally), Returns(tally, sessions, chances)
    last_cast: set[str] = set()
    ever_cast: set[str] = set()
    for session in range(1, sessions + 1):
        present: list[str] = []
        while not present:
            present = [seat for seat in chances if 100 * table.calendar.random() < chances[seat]]
        table.start_session(present)
        if is_casting(table.state, table.context(GM)):
            table.play(GM, ConfirmCast())
        cast = set(table.state.in_play)
        tally.add("cast_again", len(cast & last_cast), per=len(cast))
        last_cast = cast
        ever_cast |= cast

        night = _Night(table, assumed, present)
        for _ in range(assumed.conflicts):
            fights.play(*night.next_conflict())
        keep_company(table, assumed, present, tally)

        returns.note(table.state, session)
        tally.add("out", sum(bool(p.out and p.main) for p in table.state.in_play.values()))
        table.end_session()
        tally.add("list_length", len(table.state.the_list), at=session)
        for measure in _PER_SESSION:
            tally.add(measure, 0)
    tally.add("list_growth", len(table.state.the_list), per=sessions)
    tally.add("ever_cast", len(ever_cast))


@cache
def _traits(*values: int) -> tuple[NewTrait, ...]:
    names = ("Bold", "Wary", "Quick")
    return tuple(NewTrait(name=name, value=n) for name, n in zip(names, values, strict=True))


class _Night:
    def __init__(self, table: BotTable[State], assumed: Assumptions, present: list[str]) -> None:
        self.table, self.assumed, self.present = table, assumed, present
        self.villain = main_character(table.state, GM) if table.players else None
        for seat in present:
            self._character(seat)

    def next_conflict(self) -> tuple[list[tuple[str, ...]], int]:
        """Its sides, and the dice of an unnamed opponent if there is one."""
        story, assumed = self.table.story, self.assumed
        crowded = story.random() < assumed.crowded
        rivals = not crowded and story.random() < _PLAYER_AGAINST_PLAYER
        wanted = story.randint(2, 3) if crowded else 1 + rivals
        seats = story.sample(self.present, min(wanted, len(self.present)))
        heroes = tuple(map(self._character, seats))
        if rivals and len(heroes) == 2:
            return [heroes[:1], heroes[1:]], 0
        if story.random() < assumed.villains and self.table.players:
            return [heroes, (self._villain(),)], 0
        spread = min(3, assumed.opposition - 1)
        return [heroes], assumed.opposition + story.randint(-spread, spread)

    def _villain(self) -> str:
        if self.villain is None or not self.table.state.is_active(self.villain):
            self.villain = self.table.play(GM, CreateNpc(name=_NAME, traits=self._new_traits()))
        return self.villain

    def _character(self, seat: str) -> str:
        """The seat's character, or another if that one is out."""
        return (
            main_character(self.table.state, seat)
            or self._bring_back(seat)
            or self.table.play(seat, CreateCharacter(name=_NAME, traits=self._new_traits()))
        )

    def _bring_back(self, seat: str) -> str | None:
        table = self.table
        if table.story.random() < self.assumed.loyalty:
            for character in could_return(table.state, table.context(seat)):
                table.play(seat, TakeCharacter(character=character, main=True))
                return character
        return None

    def _new_traits(self) -> tuple[NewTrait, ...]:
        return _traits(*self.assumed.trait_values(self.table.story))
