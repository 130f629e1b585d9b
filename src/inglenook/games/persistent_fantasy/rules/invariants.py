"""What is true of every state that play can reach. An imported campaign is held to it."""

from collections.abc import Collection, Iterable, Iterator
from itertools import combinations

from inglenook.core.context import Context
from inglenook.core.refusal import Refusal
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.rules.conflict.closing import undecided_fates
from inglenook.games.persistent_fantasy.rules.conflict.offers import offerers
from inglenook.games.persistent_fantasy.rules.state import (
    PLAIN,
    Conflict,
    Exchange,
    State,
    Throw,
    Tonight,
)

Claims = Iterator[tuple[str, bool]]


def check(state: State, context: Context) -> None:
    state.settings.must_agree()
    chapters = [_characters(state), _list(state, context), _tonight(state, context)]
    chapters += [_conflict(state, context, c) for c in (state.conflict, state.previous) if c]
    if state.conflict:
        chapters.append(_open_conflict(state, state.conflict))
    for chapter in chapters:
        for claim, holds in chapter:
            if not holds:
                raise Refusal("broken_invariant", f"This breaks a rule of the game: {claim}.")


def _all_in(ids: Iterable[str | None], known: Collection[str | None]) -> bool:
    return all(each in known for each in ids)


def _distinct(ids: list[str]) -> bool:
    return len(set(ids)) == len(ids)


def _characters(state: State) -> Claims:
    everyone = state.characters.values()
    traits = [trait for character in everyone for trait in character.traits]
    yield "a character has a name or a description", all(c.label for c in everyone)
    yield "the unnamed last one session", all(c.name or c.id in state.in_play for c in everyone)
    yield "every trait has an id of its own", _distinct([trait.id for trait in traits])
    yield "a trait at 0 is gone", all(trait.value for trait in traits)
    yield "plain traits do nothing special", PLAIN not in state.kinds
    traits += [trait for presence in state.in_play.values() for trait in presence.exposed]
    yield "a trait is of a known kind", _all_in((t.kind for t in traits), {PLAIN, *state.kinds})
    for character in everyone:
        special = [trait.id for trait in character.traits if trait.kind != PLAIN]
        yield "only a special trait transforms", _all_in(character.ripe, special)


def _list(state: State, context: Context) -> Claims:
    entries = state.the_list + state.tonight.rejoining
    named = {character.id for character in state.characters.values() if character.name}
    living = {each for each in named if not state.characters[each].dead}
    yield "every entry has an id of its own", _distinct([entry.id for entry in entries])
    yield "only the named and living are listed", _all_in((e.character for e in entries), living)
    yield "an entry belongs to a seat", _all_in((e.player for e in entries), context.players)
    yield "only the named and living rest", _all_in(state.tonight.resting, living)
    members = [member for group in state.groups.values() for member in group.members]
    yield "a group's members are named", _all_in((m.character for m in members), named)
    yield "a group's players have seats", _all_in((m.player for m in members), context.players)
    yield "nobody is in two groups", _distinct([m.character for m in members])
    for group in state.groups.values():
        yield "a group has a fit size", 2 <= len(group.members) <= limits.CHARACTERS_IN_GROUP
        yield "links name members", _all_in((link.names for link in group.links), group.characters)


def _tonight(state: State, context: Context) -> Claims:
    tonight, presences = state.tonight, state.in_play.values()
    afoot = tonight != Tonight(), state.in_play, state.conflict, state.previous, state.details
    yield "nothing is in play between sessions", context.in_session or not any(afoot)
    characters = [*state.in_play, *tonight.wants]
    characters += [each.character for each in tonight.loans + tonight.consents]
    yield "tonight's characters exist", _all_in(characters, state.characters)
    seats = [*tonight.considered, *tonight.cast, *tonight.passed]
    seats += [loan.player for loan in tonight.loans] + [c.owner for c in tonight.consents]
    seats += [presence.player for presence in presences if presence.player]
    yield "tonight's players have seats", _all_in(seats, context.players)
    dead = (p for id, p in state.in_play.items() if state.characters[id].dead)
    yield "the dead are out", all(presence.out for presence in dead)
    resting = set(tonight.resting)
    yield "only the resting rejoin", _all_in((e.character for e in tonight.rejoining), resting)
    yield "the resting are off the list", resting.isdisjoint(e.character for e in state.the_list)
    yield "a closed conflict has an ending", not state.previous or bool(state.previous.ending)


def _sides(characters: Collection[str], opposed: Collection[tuple[str, str]]) -> Claims:
    yield "a conflict has a fit size", 2 <= len(characters) <= limits.CHARACTERS_IN_CONFLICT
    pairs = [pair for pair in combinations(characters, 2) if pair in opposed]
    yield "opponents are in the conflict", sorted(pairs) == sorted(opposed)
    yield "everyone has an opponent", _all_in(characters, {c for pair in opposed for c in pair})


def _conflict(state: State, context: Context, conflict: Conflict) -> Claims:
    conflict.settings.must_agree()
    fighters = conflict.fighters.values()
    yield from _sides(conflict.fighters, conflict.opposed)
    conflict.settings.reading.must_suit(conflict.fighters, conflict.opposed, str)
    entries = [*conflict.listed, *(entry for _, entry in conflict.spent)]
    involved = [*conflict.fighters, *(entry.character for entry in entries)]
    involved += [each.bearer for fighter in fighters for each in fighter.invocations]
    yield "a conflict's characters are in play", _all_in(involved, state.in_play)
    seats = [*conflict.ready, *(f.player for f in fighters), *(entry.player for entry in entries)]
    yield "a conflict's players have seats", _all_in(seats, context.players)
    yield "only names are listed", all(state.characters[entry.character].name for entry in entries)
    yield "no pool is past the limit", all(f.pool <= limits.POOL_DICE for f in fighters)
    faces = [face for fighter in fighters for face in fighter.typed]
    yield "faces fit the die", all(face <= conflict.settings.sides for face in faces)
    if conflict.throw:
        yield from _throw(state, conflict, conflict.throw)
    yield "an outcome follows a roll", conflict.phase == "pools" or bool(conflict.throw)
    for exchange in conflict.exchanges:
        yield from _exchange(state, context, conflict, exchange)


def _throw(state: State, conflict: Conflict, throw: Throw) -> Claims:
    yield from _sides(throw.hands, throw.opposed)
    yield "those who rolled are in play", _all_in(throw.hands, state.in_play)
    for members in conflict.settings.reading.parties(throw.hands, throw.opposed).values():
        yield "every pool has a die", any(throw.hands[each] for each in members)
    for hand in throw.hands.values():
        yield "a hand has a fit size", len(hand) <= 2 * limits.POOL_DICE + 1
        yield "faces fit the die", all(face <= conflict.settings.sides for face in hand)
    if conflict.exchanges:
        yield "everyone in the conflict rolled", list(throw.hands) == list(conflict.fighters)


def _exchange(state: State, context: Context, conflict: Conflict, exchange: Exchange) -> Claims:
    parties = [*exchange.winners, *exchange.losers]
    yield "an exchange has a loser", bool(exchange.losers) and _distinct(parties)
    yield "an exchange is within its conflict", _all_in(parties, conflict.fighters)
    offers = [*exchange.proposals, *filter(None, [exchange.offer])]
    grants = [grant for offer in offers for grant in offer.grants]
    named = [*exchange.accepted, *exchange.asks, *(grant.character for grant in grants)]
    named += [exchange.harm[0]] if exchange.harm else []
    named += [exchange.offer.by] if exchange.offer else []
    yield "an exchange concerns only its own parties", _all_in(named, parties)
    yield "a trait is of a known kind", {g.kind for g in grants} <= {None, PLAIN, *state.kinds}
    yield "proposals come from seats", _all_in((p.by for p in exchange.proposals), context.players)
    if conflict.phase == "outcome":
        yield "a decided conflict has a winner", bool(exchange.winners)
        by = [exchange.offer.by] if exchange.offer else []
        yield "an offer comes from the right side", _all_in(by, offerers(conflict, exchange))


def _open_conflict(state: State, conflict: Conflict) -> Claims:
    yield "nobody who is out is in a conflict", all(map(state.is_active, conflict.fighters))
    staked = {character for character, fighter in conflict.fighters.items() if fighter.stake}
    yield "a staked life has no entry", not any(e.character in staked for e in state.the_list)
    awaited = any(not exchange.answered for exchange in conflict.exchanges)
    yield "an outcome awaits an answer", awaited == (conflict.phase not in ("pools", "fates"))
    closing = conflict.phase == "fates"
    yield "a conflict closes when fates are chosen", closing == bool(conflict.ending)
    yield "a closing conflict awaits a fate", not closing or bool(undecided_fates(conflict))
