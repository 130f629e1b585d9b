"""The messy conflict: set pools, rolled again and again and read by the table's own reading.

In each, the first side has as many dice in all as any other. Its first member is the one helped.
"""

from collections.abc import Mapping, Sequence
from random import Random

from inglenook.core.dice import Dice
from inglenook.games.persistent_fantasy.lab.assumptions import Assumptions
from inglenook.games.persistent_fantasy.rules.conflict.reading import Hand, unallied
from inglenook.games.persistent_fantasy.rules.conflict.readings.protocol import Verdict
from inglenook.games.persistent_fantasy.rules.house_rules import Settings
from inglenook.lab.tally import Tally

STAGES: Mapping[str, Sequence[Mapping[str, int]]] = {
    "duel": [{"A": 5}, {"X": 5}],
    "two_on_one": [{"A": 5, "B": 5}, {"X": 10}],
    "brawl": [{"A": 4, "B": 4}, {"X": 4, "Y": 4}, {"Z": 8}],
    "fireball": [{"A": 3, "B": 3, "C": 3, "D": 3}, {"X": 12}],
}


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
