"""The odds of the open conflict, as every door to the table asks for them."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from inglenook.core.words import capitalised, percent
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.odds.asking import Odds, odds_by_contest
from inglenook.games.persistent_fantasy.odds.favour import who_is_favoured
from inglenook.games.persistent_fantasy.present.conflict import ConflictView
from inglenook.games.persistent_fantasy.rules.conflict.readings import READINGS
from inglenook.games.persistent_fantasy.rules.conflict.readings.protocol import party_names

SECONDS = 0.2
Allies = tuple[tuple[str, ...], ...]
Answers = dict[tuple[str, ...], Odds]
"""By who is read together."""


class Purchase(NamedTuple):
    """What some more dice would do for a character's chance, against one opponent in a duel."""

    character: str
    source: str
    dice: int
    against: str | None
    now: float
    then: float
    error: float


def pools_of(conflict: ConflictView) -> dict[str, int]:
    return {id: fighter.pool for id, fighter in conflict.fighters.items()}


def ask(conflict: ConflictView, pools: dict[str, int], allies: Allies, seconds: float) -> Answers:
    return _answers(tuple(pools.items()), allies, conflict.sides, conflict.reading, seconds)


def weigh(conflict: ConflictView, with_purchases: bool) -> tuple[Answers, list[Purchase]]:
    answers = ask(conflict, pools_of(conflict), conflict.allies, SECONDS)
    return answers, list(_purchases(conflict, answers)) if with_purchases else []


def _purchases(conflict: ConflictView, before: Answers) -> Iterator[Purchase]:
    offers, in_duels = [], READINGS[conflict.reading].in_duels
    for id, fighter in conflict.fighters.items():
        sources = [("an entry", dice) for dice in sorted({spend.dice for spend in fighter.spends})]
        if fighter.may_stake:
            sources.append(("staking their life", fighter.may_stake.dice))
        offers += [(id, *each) for each in sources if fighter.pool + each[1] <= limits.POOL_DICE]
    for id, source, dice in offers:
        pools = pools_of(conflict)
        pools[id] += dice
        allies: Allies = conflict.allies
        if in_duels:
            # Allying everyone else leaves only its own pairs to work out.
            allies = (tuple(c for c in pools if c != id),)
        for between, odds in ask(conflict, pools, allies, SECONDS / len(offers)).items():
            if between in before:
                against = next(c for c in between if c != id) if in_duels else None
                now = before[between].wins[id]
                yield Purchase(id, source, dice, against, now, odds.wins[id], odds.error)


def verdict_of(conflict: ConflictView, answers: Answers) -> str:
    if not any(pools_of(conflict).values()):
        return "No dice yet, so nobody is favoured."
    names = {id: fighter.name for id, fighter in conflict.fighters.items()}
    return who_is_favoured(READINGS[conflict.reading], answers, _opposed(conflict), names)


def parties_of(conflict: ConflictView) -> dict[str, str]:
    """What to call each pool that has odds of its own, by its first character."""
    parties = READINGS[conflict.reading].parties(conflict.fighters, _opposed(conflict))
    return party_names(parties, lambda id: conflict.fighters[id].name)


def _opposed(conflict: ConflictView) -> list[tuple[str, str]]:
    return [pair for pair in combinations(conflict.fighters, 2) if pair not in conflict.allies]


def chances_in_words(conflict: ConflictView) -> Iterator[str]:
    """Who is favoured and, unless the table hides them, a line of figures for each contest."""
    answers = ask(conflict, pools_of(conflict), conflict.allies, SECONDS)
    yield verdict_of(conflict, answers)
    parties = parties_of(conflict)
    for odds in () if conflict.hide_odds else answers.values():
        wins = (f"{parties[id]} {percent(p, 0)}" for id, p in odds.wins.items() if id in parties)
        about = "" if odds.method == "exact" else " (sampled)"
        yield capitalised(f"{' · '.join(wins)} · a tie {percent(odds.tie, 0)}{about}")


@lru_cache(maxsize=32)
def _answers(
    pools: tuple[tuple[str, int], ...], allies: Allies, sides: int, reading: str, seconds: float
) -> Answers:
    """Cached, since every phone at a table asks the same."""
    return odds_by_contest(READINGS[reading], dict(pools), allies, sides, seconds)
