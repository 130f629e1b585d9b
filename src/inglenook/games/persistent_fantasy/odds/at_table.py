"""The odds of the open conflict. The game wants detail, not tactics, so numbers come second."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from inglenook.core.context import Players
from inglenook.core.words import capitalised, in_a_row, percent
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.odds.asking import Odds, odds_by_contest
from inglenook.games.persistent_fantasy.rules.conflict.pools import spendable, stake_dice
from inglenook.games.persistent_fantasy.rules.conflict.reading import Pair, opponents
from inglenook.games.persistent_fantasy.rules.conflict.readings import (
    READINGS,
    WayOfReading,
    party_names,
)
from inglenook.games.persistent_fantasy.rules.house_rules import Settings
from inglenook.games.persistent_fantasy.rules.state import State

_TOO_CLOSE = "Too close to call."
_DEGREES = ((0.85, "heavily favour"), (0.65, "favour"), (0.55, "slightly favour"))


def who_is_favoured(
    way: WayOfReading,
    answers: Mapping[tuple[str, ...], Odds],
    opposed: Sequence[Pair],
    names: Mapping[str, str],
) -> str:
    if way.in_duels:
        return _over_whom({(a, b): odds for (a, b), odds in answers.items()}, names)
    [odds] = answers.values()
    side, degree = _favourites(odds, opposed)
    if not side:
        return _TOO_CLOSE
    return f"The odds {degree} {in_a_row(names[each] for each in side)}."


def _over_whom(pairs: Mapping[Pair, Odds], names: Mapping[str, str]) -> str:
    over: dict[str, list[str]] = {}
    for pair, odds in pairs.items():
        for favourite in _favourites(odds, [pair])[0]:
            over.setdefault(favourite, []).extend(names[o] for o in opponents(favourite, [pair]))
    favourites = "; ".join(f"{names[who]} over {in_a_row(them)}" for who, them in over.items())
    return f"The odds favour {favourites}." if favourites else _TOO_CLOSE


def _favourites(odds: Odds, opposed: Sequence[Pair]) -> tuple[list[str], str]:
    """The side likeliest to win, judged against its nearest rival."""
    chances = odds.side_wins
    best = max(chances, key=chances.__getitem__)
    foes = opponents(best, opposed)
    rival = max(chances[foe] for foe in foes)
    if chances[best] - rival > 2 * odds.error:
        for least, degree in _DEGREES:
            if chances[best] >= least * (chances[best] + rival):
                return [c for c in chances if opponents(c, opposed) == foes], degree
    return [], ""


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


class Pools(NamedTuple):
    """All that the odds need of a conflict, small enough to send to another process."""

    names: dict[str, str]
    dice: dict[str, int]
    opposed: tuple[tuple[str, str], ...]
    settings: Settings
    for_sale: list[tuple[str, str, int]]
    """Who could get how many more dice, and from what."""

    @property
    def allies(self) -> Allies:
        return tuple(pair for pair in combinations(self.dice, 2) if pair not in self.opposed)


def pools_being_built(state: State, players: Players) -> Pools | None:
    conflict, for_sale = state.conflict, []
    if conflict is None or conflict.phase != "pools":
        return None
    for id, fighter in conflict.fighters.items():
        worth = () if fighter.luck else sorted(set(spendable(state, players, id).values()))
        for_sale += [(id, "an entry", dice) for dice in worth]
        if stake := stake_dice(state, id):
            for_sale.append((id, "staking their life", stake))
    names = {id: state.label(id) for id in conflict.fighters}
    dice = {id: fighter.pool for id, fighter in conflict.fighters.items()}
    return Pools(names, dice, conflict.opposed, conflict.settings, for_sale)


def _ask(pools: Pools, dice: dict[str, int], allies: Allies, seconds: float) -> Answers:
    sides, reading = pools.settings.sides, pools.settings.reading.name
    return _answers(tuple(dice.items()), allies, sides, reading, seconds)


def weigh(pools: Pools, with_purchases: bool) -> tuple[Answers, list[Purchase]]:
    answers = _ask(pools, pools.dice, pools.allies, SECONDS)
    return answers, list(_purchases(pools, answers)) if with_purchases else []


def _purchases(pools: Pools, before: Answers) -> Iterator[Purchase]:
    offers = [each for each in pools.for_sale if pools.dice[each[0]] + each[2] <= limits.POOL_DICE]
    in_duels = pools.settings.reading.in_duels
    for id, source, more in offers:
        # In duels, allying everyone else leaves only its own pairs to work out.
        allies = (tuple(c for c in pools.dice if c != id),) if in_duels else pools.allies
        dice = {**pools.dice, id: pools.dice[id] + more}
        for between, odds in _ask(pools, dice, allies, SECONDS / len(offers)).items():
            if between in before:
                against = next(c for c in between if c != id) if in_duels else None
                now = before[between].wins[id]
                yield Purchase(id, source, more, against, now, odds.wins[id], odds.error)


def verdict_of(pools: Pools, answers: Answers) -> str:
    if not any(pools.dice.values()):
        return "No dice yet, so nobody is favoured."
    return who_is_favoured(pools.settings.reading, answers, pools.opposed, pools.names)


def parties_of(pools: Pools) -> dict[str, str]:
    """What to call each pool that has odds of its own, by its first character."""
    parties = pools.settings.reading.parties(pools.dice, pools.opposed)
    return party_names(parties, pools.names.__getitem__)


def chances_in_words(pools: Pools) -> Iterator[str]:
    """Who is favoured and, unless the table hides them, a line of figures for each contest."""
    answers, parties = weigh(pools, False)[0], parties_of(pools)
    yield verdict_of(pools, answers)
    for odds in () if pools.settings.hide_odds else answers.values():
        wins = (f"{parties[id]} {percent(p, 0)}" for id, p in odds.wins.items() if id in parties)
        about = "" if odds.method == "exact" else " (sampled)"
        yield capitalised(f"{' · '.join(wins)} · a tie {percent(odds.tie, 0)}{about}")


@lru_cache(maxsize=32)
def _answers(
    pools: tuple[tuple[str, int], ...], allies: Allies, sides: int, reading: str, seconds: float
) -> Answers:
    """Cached, since every phone at a table asks the same."""
    return odds_by_contest(READINGS[reading], dict(pools), allies, sides, seconds)
