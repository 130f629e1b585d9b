"""Reading the dice, over plain names and faces."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from inglenook.core.refusal import Refusal
from inglenook.core.words import count_of, in_a_row
from inglenook.games.persistent_fantasy import limits

Hand = tuple[int, ...]
"""Faces, highest first."""
Pair = tuple[str, str]


class Reading(NamedTuple):
    winners: dict[str, int]
    """Each winner's successes. Nobody wins a tie."""
    remaining: dict[str, Hand]


class Cancellation(NamedTuple):
    """What one face cost: everyone drops up to as many as the best match between opponents."""

    face: int
    match: Pair
    dropped: dict[str, int]


def check_sides(sides: int) -> None:
    if sides not in range(limits.MIN_SIDES, limits.MAX_SIDES + 1):
        span = f"{limits.MIN_SIDES} to {limits.MAX_SIDES}"
        raise Refusal("no_such_die", f"Dice have {span} sides, not {sides}.", "sides")


def unallied(names: Iterable[str], allies: Sequence[Collection[str]]) -> tuple[Pair, ...]:
    """Every pair that no alliance names together."""
    pairs = list(combinations(names, 2))
    for side in allies:
        pairs = [(a, b) for a, b in pairs if a not in side or b not in side]
    return tuple(pairs)


def opposed_pairs(names: Collection[str], allies: Iterable[Collection[str]] = ()) -> list[Pair]:
    """As `unallied`, for sides typed by hand. Refuses those that make no conflict."""
    if not 2 <= len(names) <= limits.CHARACTERS_IN_CONFLICT:
        raise Refusal(
            "wrong_number_of_characters",
            f"A conflict takes 2 to {limits.CHARACTERS_IN_CONFLICT} characters, not {len(names)}.",
        )
    alliances = [set(alliance) for alliance in allies]
    for stranger in sorted(set().union(*alliances) - set(names)):
        raise Refusal(
            "not_in_conflict",
            f"The ally {stranger!r} is not in this conflict; {in_a_row(names)} are.",
        )
    pairs = list(unallied(names, alliances))
    for name in names:
        if not any(name in pair for pair in pairs):
            raise Refusal("no_opponent", f"{name} is allied with everyone, and needs an opponent.")
    return pairs


def camps(characters: Iterable[str], opposed: Iterable[Pair]) -> list[list[str]] | None:
    """The sides, if alliances are tidy enough to form any: allies share all their opponents."""
    by_foes: dict[frozenset[str], list[str]] = {}
    everyone = list(characters)
    for character in everyone:
        by_foes.setdefault(frozenset(opponents(character, opposed)), []).append(character)
    tidy = all(len(foes) + len(camp) == len(everyone) for foes, camp in by_foes.items())
    return list(by_foes.values()) if tidy else None


def cancellations(
    hands: Mapping[str, Sequence[int]], opposed: Sequence[Pair]
) -> list[Cancellation]:
    """What `read` cancels, face by face, highest first."""
    found = []
    matched = {face for a, b in opposed for face in set(hands[a]).intersection(hands[b])}
    for face in sorted(matched, reverse=True):
        held = {name: hand.count(face) for name, hand in hands.items()}
        most, match = 0, opposed[0]
        for a, b in opposed:
            if held[a] > most and held[b] > most:
                most, match = min(held[a], held[b]), (a, b)
        dropped = {name: min(count, most) for name, count in held.items() if count}
        found.append(Cancellation(face, match, dropped))
    return found


def read(hands: Mapping[str, Sequence[int]], opposed: Sequence[Pair]) -> Reading:
    """The core rule: cancel matches, and whoever holds the highest die left wins."""
    left = {name: sorted(hand, reverse=True) for name, hand in hands.items()}
    for a, b in opposed:
        for face in left[a].copy():
            if face in left[b]:
                for hand in left.values():
                    if face in hand:
                        hand.remove(face)

    highest, winners = max(left.values())[:1], {}
    for name, hand in left.items():
        if hand and hand[:1] == highest:
            to_beat, *_ = max(map(left.__getitem__, opponents(name, opposed))) or [0]
            winners[name] = sum(face > to_beat for face in hand)
    return Reading(winners, {name: tuple(hand) for name, hand in left.items()})


def opponents(name: str, opposed: Iterable[Pair]) -> list[str]:
    return [b if a == name else a for a, b in opposed if name in (a, b)]


def successes(count: int) -> str:
    return count_of(count, "success", "successes")
