"""The open conflict for programs, and a roll as it is shown: each die's fate, and why."""

from collections.abc import Mapping
from dataclasses import dataclass

from inglenook.core.board import Die
from inglenook.core.context import Context
from inglenook.core.words import count_of, in_a_row
from inglenook.games.persistent_fantasy.rules.conflict.offers import describe_grants
from inglenook.games.persistent_fantasy.rules.conflict.opening import describe_sides
from inglenook.games.persistent_fantasy.rules.conflict.reading import (
    cancellations,
    opponents,
    read,
    successes,
)
from inglenook.games.persistent_fantasy.rules.conflict.readings import Contest, party_names
from inglenook.games.persistent_fantasy.rules.conflict.rolling import dice_to_roll, not_ready
from inglenook.games.persistent_fantasy.rules.state import Conflict, Exchange, Hand, State, Throw

_IN_ANY_NUMBER = {"win": "won", "beat": "beat", "lead": "took the lead"}


@dataclass(frozen=True)
class HandView:
    character: str
    name: str
    dice: tuple[Die, ...]
    successes: int
    """Where allies roll together, those of the whole side."""
    real: bool


@dataclass(frozen=True)
class Match:
    face: int
    text: str


@dataclass(frozen=True)
class ReadingView:
    hands: tuple[HandView, ...]
    matches: tuple[Match, ...]
    verdict: str
    """For programs that know its wording. It takes every name as singular."""
    headline: str
    """The verdict as players read it."""
    why: str


def readings(state: State, conflict: Conflict) -> tuple[ReadingView, ...]:
    """One for each contest that the roll is read as."""
    way, throw = conflict.settings.reading, conflict.throw
    if throw is None:
        return ()
    undecided = conflict.dice_are_live and not conflict.ending
    verb = "beat" if way.in_duels else "lead" if undecided else "win"
    contests = way.contests(throw.hands, throw.opposed)
    return tuple(_reading(state, throw, contest, verb) for contest in contests)


def _reading(state: State, throw: Throw, contest: Contest, verb: str) -> ReadingView:
    held, opposed = contest.hands(throw.hands), contest.opposed
    brief = party_names(contest.parties, state.brief)
    winners, left = read(held, opposed)
    kept = contest.kept(throw.hands, left)
    matches = tuple(
        Match(face, _tell_match(brief, dropped))
        for face, _, dropped in cancellations(held, opposed)
    )
    beats = [match.face for match in matches]
    hands = tuple(
        HandView(
            character,
            state.label(character),
            _dice(
                throw.hands[character], kept[character], left[party][: winners.get(party, 0)], beats
            ),
            winners.get(party, 0),
            character in throw.real,
        )
        for party, members in contest.parties.items()
        for character in members
    )
    if not winners:
        who = in_a_row(brief.values())
        verdict = {"beat": f"{who} tie", "lead": "The dice stand tied"}.get(verb, "A tie")
        headline = f"{who} tied" if verb == "beat" else verdict
        return ReadingView(hands, matches, verdict, headline, "Every die found its match.")
    victors = [state.brief(each) for party in winners for each in contest.parties[party]]
    names, rest = in_a_row(victors), ""
    if verb == "beat":
        rest += " " + next(brief[c] for c in held if c not in winners)
    if len(winners) == 1:
        rest += f" with {successes(*winners.values())}"
    verdict = f"{names} {verb}{'s' * (len(victors) == 1)}{rest}"
    headline = f"{names} {_IN_ANY_NUMBER[verb]}{rest}"
    if len(winners) > 1:
        (first, most), *others = winners.items()
        opening = f"{brief[first]} {_IN_ANY_NUMBER[verb]} with {successes(most)}"
        headline = in_a_row([opening, *(f"{brief[party]} with {by}" for party, by in others)])
    top = max(hand[:1] for hand in left.values())[0]
    pooled = (members for members in contest.parties.values() if members[1:])
    why = [f"{in_a_row(map(state.brief, members))} rolled as one pool." for members in pooled]
    why += ["An empty pool became one die, and the others doubled."] * throw.doubled
    why.append(f"The highest die left is a {top}.")
    for winner, count in winners.items():
        best = max(left[other][:1] for other in opponents(winner, opposed))
        bar = f"above the best opposing die, a {best[0]}" if best else "and no opponent kept any"
        why.append(f"{brief[winner]} kept {count_of(count, 'die', 'dice')} {bar}.")
    return ReadingView(hands, matches, verdict, headline, " ".join(why))


def _dice(hand: Hand, left: Hand, scored: Hand, beats: list[int]) -> tuple[Die, ...]:
    dice: list[Die] = []
    for face in dict.fromkeys(hand):
        kept = left.count(face)
        if dropped := hand.count(face) - kept:
            dice += [Die(face, "cancelled", beats.index(face))] * dropped
        dice += [Die(face, "scored" if face in scored else "")] * kept
    return tuple(dice)


def _tell_match(brief: Mapping[str, str], dropped: Mapping[str, int]) -> str:
    """One sentence for a face, naming each who lost dice to it once."""
    by_count: dict[int, list[str]] = {}
    for party, count in dropped.items():
        by_count.setdefault(count, []).append(brief[party])
    losses = (
        f"{in_a_row(names)} {'each ' * (len(names) > 1)}dropped {count_of(count, 'die', 'dice')}"
        for count, names in sorted(by_count.items(), reverse=True)
    )
    return f"{'; '.join(losses)}."


@dataclass(frozen=True)
class FighterView:
    id: str
    name: str
    player: str
    opponents: tuple[str, ...]
    harm: int
    pool: int
    rolls: int
    """Its dice once the empty-pool rule has had its say."""


@dataclass(frozen=True)
class OfferView:
    id: str
    by: str
    text: str
    grants: str


@dataclass(frozen=True)
class ExchangeView:
    winners: dict[str, int]
    losers: tuple[str, ...]
    offer: OfferView | None
    accepted: tuple[str, ...]


@dataclass(frozen=True)
class ConflictView:
    id: str
    title: str
    stakes: str
    phase: str
    fighters: dict[str, FighterView]
    not_ready: tuple[str, ...]
    readings: tuple[ReadingView, ...]
    """While pools are being built, the tie before them."""
    exchanges: tuple[ExchangeView, ...]


def conflict_view(state: State, context: Context) -> ConflictView:
    conflict, rolls = state.fight, dice_to_roll(state.fight)
    fighters = {
        id: FighterView(
            id,
            state.label(id),
            fighter.player,
            tuple(opponents(id, conflict.opposed)),
            state.in_play[id].harm,
            fighter.pool,
            rolls[id],
        )
        for id, fighter in conflict.fighters.items()
    }
    return ConflictView(
        id=conflict.id,
        title=describe_sides(state, fighters, conflict.opposed),
        stakes=conflict.stakes,
        phase=conflict.phase,
        fighters=fighters,
        not_ready=tuple(not_ready(conflict, context)),
        readings=readings(state, conflict),
        exchanges=tuple(_exchange(state, each) for each in conflict.exchanges),
    )


def _exchange(state: State, exchange: Exchange) -> ExchangeView:
    offer = exchange.offer
    shown = offer and OfferView(offer.id, offer.by, offer.text, describe_grants(state, offer))
    return ExchangeView(dict(exchange.winners), exchange.losers, shown or None, exchange.accepted)
