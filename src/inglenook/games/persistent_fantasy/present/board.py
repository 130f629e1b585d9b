"""A conflict as everyone sees it: its pools or its dice, its fiction, and what is on offer."""

from collections.abc import Iterator
from zlib import crc32

from inglenook.core.board import Board, BoardRow, Die, Fact, Status, Words
from inglenook.core.context import Context
from inglenook.core.words import capitalised, in_a_row
from inglenook.games.persistent_fantasy.present.conflict import ReadingView, readings
from inglenook.games.persistent_fantasy.rules.conflict.answers import as_agreed
from inglenook.games.persistent_fantasy.rules.conflict.closing import undecided_fates
from inglenook.games.persistent_fantasy.rules.conflict.offers import describe_grants, offerers
from inglenook.games.persistent_fantasy.rules.conflict.opening import describe_sides
from inglenook.games.persistent_fantasy.rules.conflict.reading import camps, opponents
from inglenook.games.persistent_fantasy.rules.conflict.rolling import not_ready
from inglenook.games.persistent_fantasy.rules.solo import played_by_oracle
from inglenook.games.persistent_fantasy.rules.state import Conflict, Exchange, Offer, State


def board_of(state: State, context: Context, conflict: Conflict) -> Board:
    """The open conflict, or the one just closed."""
    read, is_open = readings(state, conflict), conflict is state.conflict
    waiting = not_ready(conflict, context) if is_open and conflict.building else None
    offers = [(each.offer and each.offer.id, each.answered) for each in conflict.exchanges]
    turn = conflict.roll, conflict.phase, conflict.throw, offers, is_open
    facts = _standing(state, context, waiting) if is_open else _results(state, conflict)
    return Board(
        id=conflict.id,
        title=capitalised(
            conflict.stakes or describe_sides(state, conflict.fighters, conflict.opposed)
        ),
        rows=tuple(sorted(_rows(state, context, conflict, read, waiting), key=lambda r: r.side)),
        words=tuple(_words(state, conflict)),
        verdict=capitalised(_verdict(state, conflict, read)),
        facts=tuple(facts),
        sides=conflict.settings.sides,
        stage=f"{crc32(repr(turn).encode()):x}",
        open=is_open,
        tells_all=True,
    )


def _rows(
    state: State,
    context: Context,
    conflict: Conflict,
    read: tuple[ReadingView, ...],
    waiting: list[str] | None,
) -> Iterator[BoardRow]:
    sides = camps(conflict.fighters, conflict.opposed) or []
    side_of = {id: number for number, side in enumerate(sides, 1) for id in side}
    pooling = conflict.phase == "pools" and conflict is state.conflict
    hands = {} if pooling else {hand.character: hand for each in read for hand in each.hands}
    oracles = played_by_oracle(state.with_conflict(conflict))
    for id, fighter in conflict.fighters.items():
        dice = hands[id].dice if id in hands else ()
        real = bool(fighter.typed) or (id in hands and hands[id].real)
        foes = in_a_row(map(state.brief, opponents(id, conflict.opposed))) if not sides else ""
        yield BoardRow(
            character=id,
            name=state.label(id),
            player="The oracle" if id in oracles else context.players[fighter.player].name,
            side=side_of.get(id, 0),
            pool=fighter.pool if pooling else 0,
            # Where a roll is several contests, a die has a fate in each, so none is shown.
            dice=tuple(Die(die.face) for die in dice) if read[1:] else dice,
            statuses=tuple(_statuses(state, context, conflict, id, waiting, real)),
            detail=_defeat(state, conflict, id) or (foes and f"against {foes}"),
        )


def _statuses(
    state: State,
    context: Context,
    conflict: Conflict,
    id: str,
    waiting: list[str] | None,
    real: bool,
) -> Iterator[Status]:
    fighter = conflict.fighters[id]
    if not context.players[fighter.player].present:
        yield Status("not here")
    elif waiting is not None and fighter.player not in waiting:
        yield Status("passed" if conflict.dice_are_live else "ready", "good")
    if any(id in exchange.accepted for exchange in conflict.exchanges):
        yield Status("accepted", "good")
    if real:
        yield Status("real dice")
    if fighter.stake:
        yield Status("life staked", "bad")
    if harm := state.in_play[id].harm:
        yield Status(f"harm {harm}", "bad")
    if any(entry.character == id for entry in conflict.listed):
        yield Status("on the list", "luck")


def _defeat(state: State, conflict: Conflict, id: str) -> str:
    """Where each loser has an exchange of their own, its result."""
    for exchange in conflict.exchanges if conflict.settings.reading.in_duels else ():
        if id in exchange.losers:
            [(winner, count)] = exchange.winners.items()
            return f"lost to {state.brief(winner)}, by {count}"
    return ""


def _words(state: State, conflict: Conflict) -> Iterator[Words]:
    """A tie clears the pools, but not what was written."""
    for each in state.details.values():
        stands = each.character in conflict.fighters and (each.how or each.roll == conflict.roll)
        if stands and each.conflict == conflict.id:
            yield Words(each.character, state.brief(each.character), each.how, each.source)


def _verdict(state: State, conflict: Conflict, read: tuple[ReadingView, ...]) -> str:
    if conflict.ending == "dropped" and conflict is not state.conflict:
        return "It was dropped"
    if conflict.phase == "fates" and (staked := undecided_fates(conflict)):
        return f"Will {in_a_row(map(state.brief, staked))} die here?"
    if read[1:]:
        return "Every pair tied" if conflict.phase == "pools" else "Read pair by pair"
    return read[0].headline if read else ""


def _standing(state: State, context: Context, waiting: list[str] | None) -> Iterator[Fact]:
    conflict = state.fight
    if conflict.phase == "fates":
        seats = {conflict.fighters[id].player: None for id in undecided_fates(conflict)}
        yield Fact("", f"That is for {in_a_row(context.players[s].name for s in seats)} to say.")
        return
    for id, fighter in conflict.fighters.items() if conflict.building else ():
        for each in fighter.adjustments:
            yield Fact("", f"By a ruling, {each.told(state.brief(id))}.")
    for exchange in conflict.exchanges:
        yield from _exchange(state, context, exchange)
    unoffered = [each for each in conflict.exchanges if not each.offer]
    invoked = any(fighter.invocations for fighter in conflict.fighters.values())
    if unoffered and conflict.phase == "outcome":
        who = {state.brief(id): None for each in unoffered for id in offerers(conflict, each)}
        names = in_a_row(who, "and" if unoffered[1:] else "or")
        yield Fact("", capitalised(f"{names} will say what happens."))
    elif conflict.phase == "pools" and conflict.throw and not invoked:
        yield Fact("", "Build the pools afresh, or let it go.")
    elif conflict.phase == "pools" and (turn := _whose_turn(state, waiting or [])):
        yield Fact("", f"Next to add a detail: {state.brief(turn)}.")


def _whose_turn(state: State, waiting: list[str]) -> str | None:
    """Only a suggestion: of those still building, whoever has invoked least."""
    fighters = state.fight.fighters
    building = (id for id, fighter in fighters.items() if fighter.player in waiting)
    if played_by_oracle(state):
        return None
    return min(building, key=lambda id: len(fighters[id].invocations), default=None)


def _exchange(state: State, context: Context, exchange: Exchange) -> Iterator[Fact]:
    several = len(state.fight.exchanges) > 1
    about = f", on the defeat of {state.brief(exchange.losers[0])}" if several else ""
    if exchange.answered:
        yield Fact(f"Answered{about}", _result(state, exchange))
        return
    for idea in exchange.proposals:
        yield Fact(f"An idea from {context.players[idea.by].name}{about}", _terms(state, idea))
    if offer := exchange.offer:
        yield Fact(capitalised(f"{state.brief(offer.by)} offered{about}"), _terms(state, offer))
    for id, wish in exchange.asks.items():
        yield Fact(capitalised(f"{state.brief(id)} asked for something else"), wish)


def _result(state: State, exchange: Exchange) -> str:
    if exchange.harm:
        return f"Vetoed: {exchange.harm.amount} harm to {state.label(exchange.harm.character)}."
    assert exchange.offer
    grants = describe_grants(state, exchange.offer, agreed=True)
    return as_agreed(state, exchange.offer) + (grants and f"\n{capitalised(grants)}.")


def _terms(state: State, offer: Offer) -> str:
    grants = f"{capitalised(describe_grants(state, offer))}." if offer.grants else ""
    return "\n".join(filter(None, (offer.text, grants))) or "As said aloud."


def _results(state: State, conflict: Conflict) -> Iterator[Fact]:
    for exchange in conflict.exchanges if conflict.ending != "dropped" else ():
        yield Fact("Unresolved" if exchange.harm else "Settled", _result(state, exchange))
