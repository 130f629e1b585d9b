"""The open conflict, and the one just closed."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from inglenook.core.context import Context
from inglenook.core.events import Command
from inglenook.core.view import barred
from inglenook.games.persistent_fantasy.closing import LetGo, undecided_fates
from inglenook.games.persistent_fantasy.consent import yet_to_consent
from inglenook.games.persistent_fantasy.invocations import invocation_of, is_blocked
from inglenook.games.persistent_fantasy.outcome import (
    answerers,
    describe_grants,
    losers_propose,
    offerers,
    suggested_value,
    veto_harm,
)
from inglenook.games.persistent_fantasy.pools import StakeLife, spendable, stake_dice
from inglenook.games.persistent_fantasy.reading import opponents
from inglenook.games.persistent_fantasy.roles import may_play
from inglenook.games.persistent_fantasy.rolling import dice_to_roll, not_ready
from inglenook.games.persistent_fantasy.sides import RollAgain, camps, describe_sides
from inglenook.games.persistent_fantasy.state import Conflict, Exchange, Offer, State, Trait
from inglenook.games.persistent_fantasy.the_list import owners
from inglenook.games.persistent_fantasy.view.dice import ReadingView, readings


@dataclass(frozen=True)
class TraitChoice:
    id: str
    name: str
    value: int
    half: int
    kind: str
    bearer: str
    """The name of whoever has it, if that is someone else."""
    invoked: str
    """Empty, "full" or "half"."""
    how: str
    barred: str | None


@dataclass(frozen=True)
class Spend:
    entry: str
    place: int
    dice: int


@dataclass(frozen=True)
class StakeChoice:
    dice: int
    barred: str | None
    yet_to_consent: tuple[str, ...]


@dataclass(frozen=True)
class FighterView:
    id: str
    name: str
    named: bool
    player: str
    side: int
    """Counted from 1; 0 if the alliances form no tidy sides."""
    opponents: tuple[str, ...]
    harm: int
    pool: int
    rolls: int
    """Its dice once the empty-pool rule has had its say."""
    luck: int
    stake: int
    traits: tuple[TraitChoice, ...]
    """Its own, and those of others that it has invoked."""
    exploitable: tuple[TraitChoice, ...]
    spends: tuple[Spend, ...]
    """The default comes first."""
    may_stake: StakeChoice | None
    may_go_to: tuple[str, ...]
    """The seats to which it could be handed."""


@dataclass(frozen=True)
class OfferView:
    id: str
    by: str
    text: str
    grants: str


@dataclass(frozen=True)
class Answerer:
    character: str
    veto_harm: int | None
    """None while the dice are running, when there is no veto."""


@dataclass(frozen=True)
class ExchangeView:
    winners: dict[str, int]
    losers: tuple[str, ...]
    offerers: dict[str, int]
    """Who may offer, each with the value suggested for a trait that they grant."""
    offer: OfferView | None
    answerers: tuple[Answerer, ...]
    accepted: tuple[str, ...]
    asks: dict[str, str]
    proposals: tuple[OfferView, ...]
    result: str
    """Empty until it is answered."""


@dataclass(frozen=True)
class ConflictView:
    id: str
    title: str
    stakes: str
    phase: str
    sides: int
    pairwise: bool
    negotiation: str
    losers_propose: bool
    death: str
    written_descriptions: bool
    hide_odds: bool
    fighters: dict[str, FighterView]
    allies: tuple[tuple[str, str], ...]
    turn: str | None
    """Only a suggestion."""
    not_ready: tuple[str, ...]
    readings: tuple[ReadingView, ...]
    """While pools are being built, the tie before them."""
    doubled: bool
    listed: tuple[str, ...]
    exchanges: tuple[ExchangeView, ...]
    fates: tuple[str, ...]
    may_let_go: bool


@dataclass(frozen=True)
class ClosedConflict:
    id: str
    title: str
    ending: str
    sides: int
    readings: tuple[ReadingView, ...]
    results: tuple[str, ...]
    may_roll_again: bool


def barred_for(seat: str, command: Command[State], state: State, context: Context) -> str | None:
    """As `barred`, for this seat were it here: the answer is then the same for every viewer."""
    players = {**context.players, seat: context.players[seat]._replace(present=True, retired=False)}
    return barred(command, state, context._replace(actor=seat, players=players))


def conflict_view(state: State, context: Context) -> ConflictView | None:
    conflict = state.conflict
    if conflict is None:
        return None
    settings, throw = conflict.settings, conflict.throw
    sides = camps(conflict.fighters, conflict.opposed) or []
    side_of = {character: number for number, side in enumerate(sides, 1) for character in side}
    rolls = dice_to_roll(conflict)
    waiting = not_ready(conflict, context)
    building = [c for c, fighter in conflict.fighters.items() if fighter.player in waiting]
    anyone = next(iter(conflict.fighters.values())).player
    return ConflictView(
        id=conflict.id,
        title=describe_sides(state, conflict.fighters, conflict.opposed),
        stakes=conflict.stakes,
        phase=conflict.phase,
        sides=settings.sides,
        pairwise=settings.pairwise,
        negotiation=settings.negotiation,
        losers_propose=losers_propose(conflict),
        death=settings.death,
        written_descriptions=settings.written_descriptions,
        hide_odds=settings.hide_odds,
        fighters={c: _fighter(state, context, c, side_of.get(c, 0), rolls[c]) for c in rolls},
        allies=tuple(p for p in combinations(conflict.fighters, 2) if p not in conflict.opposed),
        turn=min(building, key=lambda c: len(conflict.fighters[c].invocations), default=None),
        not_ready=tuple(waiting),
        readings=_readings(state, conflict),
        doubled=bool(throw and throw.doubled),
        listed=tuple(entry.character for entry in conflict.listed),
        exchanges=tuple(_exchange(state, conflict, each) for each in conflict.exchanges),
        fates=tuple(undecided_fates(conflict)) if conflict.phase == "fates" else (),
        may_let_go=not barred_for(anyone, LetGo(), state, context),
    )


def closed_conflict(state: State, context: Context) -> ClosedConflict | None:
    old = state.previous
    if old is None or not old.throw:
        return None
    anyone = next(iter(old.fighters.values())).player
    return ClosedConflict(
        id=old.id,
        title=describe_sides(state, old.fighters, old.opposed),
        ending=old.ending or "",
        sides=old.settings.sides,
        readings=_readings(state, old),
        results=tuple(_result(state, e) for e in old.exchanges if old.ending != "dropped"),
        may_roll_again=not barred_for(anyone, RollAgain(), state, context),
    )


def _readings(state: State, conflict: Conflict) -> tuple[ReadingView, ...]:
    running = conflict.phase == "running" and not conflict.ending
    throw = conflict.throw
    return readings(state, throw, conflict.settings.pairwise, running) if throw else ()


def _choices(state: State, character: str, bearers: Iterable[str]) -> list[TraitChoice]:
    harm = state.in_play[character].harm
    invoked = {each.trait: each for each in state.fight.fighters[character].invocations}

    def choice(bearer: str, trait: Trait) -> TraitChoice:
        used = invoked.get(trait.id)
        if used:
            trait = trait._replace(value=used.value)
        return TraitChoice(
            trait.id,
            trait.name,
            trait.value,
            invocation_of(bearer, trait, True, "").dice,
            state.kinds[trait.kind].name if trait.kind in state.kinds else "",
            "" if bearer == character else state.label(bearer),
            ("half" if used.half else "full") if used else "",
            used.how if used else "",
            f"Harm {harm} blocks it" if is_blocked(trait, harm) and not used else None,
        )

    return [choice(bearer, t) for bearer in bearers for t in state.characters[bearer].traits]


def _fighter(state: State, context: Context, id: str, side: int, rolls: int) -> FighterView:
    conflict, character = state.fight, state.characters[id]
    fighter = conflict.fighters[id]
    building = conflict.phase in ("pools", "running")
    others = dict.fromkeys((*conflict.fighters, *filter(state.is_active, state.in_play)))
    theirs = _choices(state, id, (other for other in others if other != id)) if building else []
    spends = spendable(state, context.players, id) if building and not fighter.luck else {}
    stake = None
    if building and fighter.has_spent and (dice := stake_dice(state, id)):
        waiting = tuple(o for o in yet_to_consent(state, id, "stake") if o != fighter.player)
        why = barred_for(fighter.player, StakeLife(character=id), state, context)
        stake = StakeChoice(dice, why, waiting)
    lends = fighter.player in owners(state, id)
    present = (player.id for player in context.present if player.id != fighter.player)
    return FighterView(
        id=id,
        name=character.label,
        named=bool(character.name),
        player=fighter.player,
        side=side,
        opponents=tuple(opponents(id, conflict.opposed)),
        harm=state.in_play[id].harm,
        pool=fighter.pool,
        rolls=rolls,
        luck=fighter.luck,
        stake=fighter.stake,
        traits=(*_choices(state, id, [id]), *(choice for choice in theirs if choice.invoked)),
        exploitable=tuple(choice for choice in theirs if not choice.invoked),
        spends=tuple(Spend(e.id, state.the_list.index(e) + 1, n) for e, n in spends.items()),
        may_stake=stake,
        may_go_to=tuple(seat for seat in present if lends or may_play(state, id, seat)),
    )


def _offer(state: State, offer: Offer) -> OfferView:
    return OfferView(offer.id, offer.by, offer.text, describe_grants(state, offer))


def _result(state: State, exchange: Exchange) -> str:
    if exchange.harm:
        return f"Vetoed: {state.label(exchange.harm[0])} takes {exchange.harm[1]} harm."
    if not exchange.answered or not exchange.offer:
        return ""
    grants = describe_grants(state, exchange.offer)
    text = exchange.offer.text or f"It goes as {state.label(exchange.offer.by)} offered."
    return f"{text} {grants}." if grants else text


def _exchange(state: State, conflict: Conflict, exchange: Exchange) -> ExchangeView:
    offer = exchange.offer
    vetoable = offer if conflict.phase == "outcome" else None
    may_offer = [] if exchange.answered else offerers(conflict, exchange)
    return ExchangeView(
        winners=dict(exchange.winners),
        losers=exchange.losers,
        offerers={character: suggested_value(exchange, character) for character in may_offer},
        offer=_offer(state, offer) if offer else None,
        answerers=tuple(
            Answerer(c, veto_harm(conflict, exchange, vetoable, c)[1] if vetoable else None)
            for c in answerers(conflict, exchange)
        ),
        accepted=exchange.accepted,
        asks=dict(exchange.asks),
        proposals=tuple(_offer(state, proposal) for proposal in exchange.proposals),
        result=_result(state, exchange),
    )
