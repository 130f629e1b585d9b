"""The ways of reading a roll. The table, its screens, the odds and `resolve` ask nothing else."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row, possessive
from inglenook.games.persistent_fantasy.rules.conflict.reading import (
    Hand,
    Pair,
    camps,
    cancellations,
    opponents,
    read,
    successes,
)

Hands = Mapping[str, Sequence[int]]
Parties = Mapping[str, tuple[str, ...]]
"""The characters whose dice are read as one hand, by the first of them."""
Label = Callable[[str], str]
"""What to call a character."""


def party_names(parties: Parties, label: Label = str) -> dict[str, str]:
    return {
        first: f"{possessive(label(first))} side" if members[1:] else label(first)
        for first, members in parties.items()
    }


class Contest(NamedTuple):
    """Dice that are read against each other by the core rule."""

    parties: Parties
    opposed: tuple[Pair, ...]

    def hands(self, hands: Hands) -> dict[str, Hand]:
        return {
            party: tuple(sorted((face for c in members for face in hands[c]), reverse=True))
            for party, members in self.parties.items()
        }

    def pools(self, dice: Mapping[str, int]) -> dict[str, int]:
        return {party: sum(dice[c] for c in members) for party, members in self.parties.items()}

    def kept(self, hands: Hands, left: Mapping[str, Hand]) -> dict[str, Hand]:
        """Whose dice a party has left. Where several rolled a face, the first keep theirs."""
        kept = {}
        for party, members in self.parties.items():
            unclaimed = Counter(left[party])
            for character in members:
                own = unclaimed & Counter(hands[character])
                kept[character] = tuple(own.elements())
                unclaimed -= own
        return kept


class Verdict(NamedTuple):
    """Winners and losers who have an outcome to settle."""

    winners: dict[str, int]
    """Each with their successes."""
    losers: tuple[str, ...]
    """Worst first."""


class Report(NamedTuple):
    data: dict[str, object]
    lines: list[str]


def _faces(hand: Sequence[int]) -> str:
    return " ".join(map(str, hand)) or "nothing"


class WayOfReading:
    """The designer's: one contest for all, and whoever holds the highest die left wins."""

    name = "core"
    """Also the name of the switch that turns it on."""
    title = ""
    """What a conflict says of it."""
    in_duels = False
    """Its contests are pairs, so each result is told with both names, and nobody leads them all."""
    needs_sides = False
    """Allies must share all their opponents, so a character changes sides whole."""

    def must_suit(self, characters: Collection[str], opposed: Sequence[Pair], label: Label) -> None:
        """Raises a `Refusal` for alliances that it cannot read."""

    def parties(self, characters: Collection[str], opposed: Sequence[Pair]) -> Parties:
        return {each: (each,) for each in characters}

    def contests(self, characters: Collection[str], opposed: Sequence[Pair]) -> list[Contest]:
        return [Contest(self.parties(characters, opposed), tuple(opposed))]

    def dice_to_roll(self, pools: Mapping[str, int], opposed: Sequence[Pair]) -> dict[str, int]:
        """If any pool is empty it becomes one die, and every other pool doubles, once."""
        if all(pools.values()):
            return dict(pools)
        return {name: 2 * dice or 1 for name, dice in pools.items()}

    def verdicts(self, hands: Hands, opposed: Sequence[Pair]) -> list[Verdict]:
        """None for a tie."""
        winners, left = read(hands, opposed)
        losers = [each for each in left if each not in winners]
        losers.sort(key=lambda each: (left[each][:1], len(left[each])))
        return [Verdict(winners, tuple(losers))] if winners else []

    def tell(self, verdict: Verdict, label: Label) -> Iterator[tuple[tuple[str, ...], str]]:
        """The journal's sentences for a verdict, each after the winners that it names."""
        for winner, count in verdict.winners.items():
            yield (winner,), f"{label(winner)} won with {successes(count)}."

    def report(self, hands: Hands, opposed: Sequence[Pair]) -> Report:
        """The roll as `resolve` prints it, in JSON and in words."""
        [contest] = self.contests(hands, opposed)
        name, held = party_names(contest.parties), contest.hands(hands)
        won, left = read(held, contest.opposed)
        lines = [
            f"{in_a_row(members)} pool their dice: {_faces(held[party])}."
            for party, members in contest.parties.items()
            if members[1:]
        ]
        for face, match, dropped in cancellations(held, contest.opposed):
            drops = in_a_row(f"{name[party]} drops {count}" for party, count in dropped.items())
            lines.append(f"{face}s match between {in_a_row(map(name.get, match))}: {drops}.")
        for party, hand in left.items():
            lines.append(f"{name[party]} keeps {_faces(hand)}.")
        wins = [f"{name[party]} wins with {successes(count)}." for party, count in won.items()]
        lines += wins or ["No dice are left: a tie."]
        winners = {c: count for party, count in won.items() for c in contest.parties[party]}
        data = {"tie": not won, "winners": winners, "remaining": contest.kept(hands, left)}
        return Report(data, lines)


class PairReading(NamedTuple):
    between: Pair
    winner: str | None
    successes: int

    @property
    def loser(self) -> str:
        return self.between[self.between[0] == self.winner]


def read_pairwise(hands: Hands, opposed: Sequence[Pair]) -> list[PairReading]:
    """Each opposed pair as a conflict of its own, from the same hands."""
    pairs = []
    for a, b in opposed:
        winners = read({a: hands[a], b: hands[b]}, [(a, b)]).winners
        winner, count = winners.popitem() if winners else (None, 0)
        pairs.append(PairReading((a, b), winner, count))
    return pairs


class Pairwise(WayOfReading):
    """Our own answer to many-sided conflicts: each opposed pair is read separately."""

    name = "pairwise"
    title = "Pairwise: Inglenook’s own reading"
    in_duels = True

    def contests(self, characters: Collection[str], opposed: Sequence[Pair]) -> list[Contest]:
        return [Contest({a: (a,), b: (b,)}, ((a, b),)) for a, b in opposed]

    def verdicts(self, hands: Hands, opposed: Sequence[Pair]) -> list[Verdict]:
        """One for each loser, weakest hand first, with the opponent who beat them worst."""
        beaten: dict[str, dict[str, int]] = {}
        for pair in read_pairwise(hands, opposed):
            if pair.winner:
                beaten.setdefault(pair.loser, {})[pair.winner] = pair.successes
        verdicts = []
        for loser in sorted((c for c in hands if c in beaten), key=lambda c: tuple(hands[c])):
            by = beaten[loser]
            victor = max((c for c in hands if c in by), key=lambda c: (by[c], hands[c]))
            verdicts.append(Verdict({victor: by[victor]}, (loser,)))
        return verdicts

    def tell(self, verdict: Verdict, label: Label) -> Iterator[tuple[tuple[str, ...], str]]:
        [(winner, count)], [loser] = verdict.winners.items(), verdict.losers
        yield (winner,), f"{label(winner)} beat {label(loser)} with {successes(count)}."

    def report(self, hands: Hands, opposed: Sequence[Pair]) -> Report:
        pairs = read_pairwise(hands, opposed)
        lines = [
            f"{pair.winner} beats {pair.loser} with {successes(pair.successes)}."
            if pair.winner
            else f"{' and '.join(pair.between)} tie."
            for pair in pairs
        ]
        return Report({"pairs": [pair._asdict() for pair in pairs]}, lines)


def _no_sides(characters: Collection[str], opposed: Sequence[Pair], label: Label) -> Refusal:
    """Wherever alliances form no sides, someone is allied with two who oppose each other."""
    foes = {each: opponents(each, opposed) for each in characters}
    torn, one, other = next(
        map(label, (torn, one, other))
        for torn, one, other in permutations(characters, 3)
        if other in foes[one] and torn not in foes[one] + foes[other]
    )
    return Refusal(
        "no_sides",
        f"Allies roll together, so they must form sides. {torn} would be allied with both {one} "
        f"and {other}, who are opposed. Put {torn} on one side, or all three on the same.",
    )


class Together(WayOfReading):
    """Our own answer to helping a friend: allies roll as one pool, and win or lose as one."""

    name = "together"
    title = "Allies roll together: Inglenook’s own rule"
    needs_sides = True

    def must_suit(self, characters: Collection[str], opposed: Sequence[Pair], label: Label) -> None:
        if not camps(characters, opposed):
            raise _no_sides(characters, opposed, label)

    def parties(self, characters: Collection[str], opposed: Sequence[Pair]) -> Parties:
        if sides := camps(characters, opposed):
            return {side[0]: tuple(side) for side in sides}
        raise _no_sides(characters, opposed, str)

    def contests(self, characters: Collection[str], opposed: Sequence[Pair]) -> list[Contest]:
        sides = self.parties(characters, opposed)
        return [Contest(sides, tuple(combinations(sides, 2)))]

    def dice_to_roll(self, pools: Mapping[str, int], opposed: Sequence[Pair]) -> dict[str, int]:
        """An empty side's one die is rolled by its first member. An ally may roll none."""
        [contest] = self.contests(pools, opposed)
        by_side = contest.pools(pools)
        if all(by_side.values()):
            return dict(pools)
        lone_die = {first: 1 for first, dice in by_side.items() if not dice}
        return {character: 2 * dice for character, dice in pools.items()} | lone_die

    def verdicts(self, hands: Hands, opposed: Sequence[Pair]) -> list[Verdict]:
        [contest] = self.contests(hands, opposed)
        for won, lost in super().verdicts(contest.hands(hands), contest.opposed):
            winners = {c: count for side, count in won.items() for c in contest.parties[side]}
            return [Verdict(winners, tuple(c for side in lost for c in contest.parties[side]))]
        return []

    def tell(self, verdict: Verdict, label: Label) -> Iterator[tuple[tuple[str, ...], str]]:
        side = tuple(verdict.winners)
        won = "won together" if side[1:] else "won"
        count = successes(verdict.winners[side[0]])
        yield side, f"{in_a_row(map(label, side))} {won} with {count}."


READINGS = {way.name: way for way in (WayOfReading(), Pairwise(), Together())}


def switched_on(switches: Mapping[str, object]) -> WayOfReading:
    """Settings, flags and questions each turn a reading on by a switch of its name."""
    on = list(filter(switches.get, READINGS))
    if len(on) > 1:
        cause = f"The {on[0]} and {on[1]} readings can't both be on."
        raise Refusal("settings_clash", f"{cause} Choose one.")
    return READINGS[on[0] if on else "core"]
