"""After the dice: offers, their answers, and the fate of a staked life."""

from collections.abc import Iterator
from functools import partial

from inglenook.core.context import Context
from inglenook.core.forms import Field, menu
from inglenook.core.moves import Move, Wait, draft
from inglenook.core.words import for_short
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.present.moves.menus import HOW, characters, fighters_of
from inglenook.games.persistent_fantasy.rules.characters.harm import is_overcome
from inglenook.games.persistent_fantasy.rules.conflict.answers import AcceptOffer, AskForOther, Veto
from inglenook.games.persistent_fantasy.rules.conflict.closing import ChooseFate, undecided_fates
from inglenook.games.persistent_fantasy.rules.conflict.negotiations import negotiation_of
from inglenook.games.persistent_fantasy.rules.conflict.offers import (
    MakeOffer,
    Propose,
    suggested_value,
)
from inglenook.games.persistent_fantasy.rules.conflict.outcome import (
    answerers,
    offerers,
    yet_to_answer,
)
from inglenook.games.persistent_fantasy.rules.state import Exchange, Offer, State


def settling(state: State, context: Context, seat: str) -> Iterator[Move]:
    conflict, own = state.fight, fighters_of(state, seat)
    if conflict.phase == "fates":
        for id in (each for each in undecided_fates(conflict) if each in own):
            yield from _fate(state, id)
        return
    unsettled = [
        (place, each) for place, each in enumerate(conflict.exchanges) if not each.answered
    ]
    for _, exchange in unsettled:
        for id in (each for each in answerers(conflict, exchange) if each in own):
            assert exchange.offer
            yield from _answering(state, exchange, exchange.offer, id)
    for place, exchange in unsettled:
        for id in (each for each in offerers(conflict, exchange) if each in own):
            yield from _offering(state, place, id)
        if seat == context.actor:
            idea = Field("text", "What might happen?", "paragraph", True, example="They flee.")
            label = f"Post an idea{_against(state, exchange)}"
            yield Move(label, draft(Propose, exchange=place), (idea,), step=conflict.id)


def _against(state: State, exchange: Exchange) -> str:
    """Words to tell one exchange from another, where there are several."""
    several = state.fight.exchanges[1:]
    return f", on the defeat of {state.brief(exchange.losers[0])}" if several else ""


def _fate(state: State, id: str) -> Iterator[Move]:
    name, wait = state.brief(id), Wait("to choose life or death")
    move = partial(Move, fields=(HOW,), subject=id, step=state.fight.id)
    yield move(f"{name} will live", draft(ChooseFate, character=id, dies=False), awaited=wait)
    dies = draft(ChooseFate, character=id, dies=True)
    yield move(f"{name} will die", dies, confirm=f"Will {name} die here, for good?")


def _answering(state: State, exchange: Exchange, offer: Offer, id: str) -> Iterator[Move]:
    conflict, move = state.fight, partial(Move, subject=id, step=offer.id)
    who = {"character": id, "offer": offer.id, "exchange": conflict.exchanges.index(exchange)}
    wait = Wait("to answer the offer") if id in yet_to_answer(conflict, exchange) else None
    yield move(f"Accept{_against(state, exchange)}", draft(AcceptOffer, **who), awaited=wait)
    negotiation = negotiation_of(conflict)
    if not conflict.dice_are_live:
        victim, harm = negotiation.veto_harm(conflict, exchange, offer, id)
        warning = f"That much harm puts {state.brief(victim)} out for the night. Go on?"
        yield move(
            negotiation.veto_label.format(harm=harm) + _against(state, exchange),
            draft(Veto, **who),
            confirm=warning if is_overcome(state, victim, harm) else "",
        )
    wish = Field("text", "What would you rather?", "paragraph")
    label = f"Ask for something else{_against(state, exchange)}"
    yield move(label, draft(AskForOther, **who), (wish,))


def _offering(state: State, place: int, id: str) -> Iterator[Move]:
    conflict = state.fight
    exchange = conflict.exchanges[place]
    standing, wait = exchange.offer, None
    if not conflict.building and not yet_to_answer(conflict, exchange):
        deed = "to offer something else" if standing else "to offer an outcome"
        wait = Wait(deed, anyone=sum(not each.answered for each in conflict.exchanges) == 1)
    command = draft(MakeOffer, character=id, exchange=place)
    move = partial(Move, subject=id, step=standing.id if standing else conflict.id)
    label = f"Offer {'again ' * bool(standing)}as {state.brief(id)}{_against(state, exchange)}"
    asked = "What happens? Say it aloud, or write it"
    text = Field("text", asked, "paragraph", default=(standing and standing.text) or None)
    yield move(label, command, (text,), wait)
    yield move(f"{label}, with a trait", command, (text, *_grant(state, exchange, id)))
    for idea in exchange.proposals:
        words = for_short(idea.text or idea.grants[0].name, 60)
        yield move(f"Put forward “{words}”", {**command, "proposal": idea.id})


def _grant(state: State, exchange: Exchange, by: str) -> tuple[Field, ...]:
    """Another offer starts from the one that stands."""
    parties = characters(state, (*exchange.losers, *exchange.winners))
    old = next(iter(exchange.offer.grants), None) if exchange.offer else None
    name, value = (old.name, old.value) if old else (None, suggested_value(exchange, by))
    return (
        Field("grants.0.name", "The trait to give or change", "text", True, name, "Shaken"),
        Field("grants.0.value", "Its value", "number", True, value, most=limits.TRAIT_VALUE),
        menu(
            "grants.0.character", "For", parties, default=old.character if old else parties[0].value
        ),
    )
