"""After the dice: offers, their answers, and the fate of a staked life."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from inglenook.core.forms import Ask, Choice
from inglenook.core.moves import Move, Wait, draft
from inglenook.core.words import capitalised, for_short
from inglenook.games.persistent_fantasy.present.moves.menus import characters, kinds
from inglenook.games.persistent_fantasy.rules.characters.harm import is_overcome
from inglenook.games.persistent_fantasy.rules.characters.making import NameCharacter
from inglenook.games.persistent_fantasy.rules.conflict.answers import AcceptOffer, AskForOther, Veto
from inglenook.games.persistent_fantasy.rules.conflict.closing import ChooseFate, undecided_fates
from inglenook.games.persistent_fantasy.rules.conflict.negotiations import negotiation_of
from inglenook.games.persistent_fantasy.rules.conflict.offers import (
    MakeOffer,
    Propose,
    answerers,
    offer_in_words,
    offerers,
    suggested_value,
    yet_to_answer,
)
from inglenook.games.persistent_fantasy.rules.conflict.reading import successes
from inglenook.games.persistent_fantasy.rules.state import Exchange, Offer, State

_GRANTS_SHOWN = 3
_ADVICE = (
    "Keep it short. What is obvious to you may surprise the others.",
    "Say what happens now, and leave the future to play.",
    "Point the story somewhere, and let the others take it there.",
)


def settling(state: State, own: Sequence[str]) -> Iterator[Move]:
    """What others do only ever adds moves further down, so a main button stays while it is in use.

    So first offers come before new ones, and both before answers.
    """
    conflict = state.fight
    if conflict.phase == "fates":
        for id in (each for each in undecided_fates(conflict) if each in own):
            yield from _fate(state, id)
        return
    unsettled = [(n, each) for n, each in enumerate(conflict.exchanges) if not each.answered]
    for place, exchange in sorted(unsettled, key=lambda each: each[1].offer is not None):
        for id in (each for each in offerers(conflict, exchange) if each in own):
            yield from _offering(state, place, id)
    for place, exchange in unsettled:
        for id in (each for each in answerers(conflict, exchange) if each in own):
            assert exchange.offer
            yield from _answering(state, place, exchange.offer, id)


def proposing(state: State) -> Iterator[Move]:
    conflict = state.fight
    for place, exchange in enumerate(conflict.exchanges):
        if negotiation_of(conflict).takes_ideas and not exchange.answered:
            grants = _grants(state, exchange, "", None)
            yield Move(
                f"Post an idea{_against(state, exchange)}",
                draft(Propose, exchange=place, text=Ask(required=True), **grants),
                short="Post an idea",
                group="tool",
                step=conflict.id,
            )


def naming_losers(state: State) -> Iterator[Move]:
    """Only until the conflict closes does a name put them on the list."""
    for id in (each for each in state.fight.losers if not state.characters[each].name):
        name = state.brief(id)
        yield Move(
            f"Name {name}",
            draft(NameCharacter, character=id, name=Ask(example="Red Senna"), description=None),
            short="Name them",
            hint=capitalised(f"{name} lost. With a name, they go on the list, and may come back."),
            group="naming",
            tone="luck",
            subject=id,
            step=state.fight.id,
        )


def _against(state: State, exchange: Exchange) -> str:
    """Words to tell one exchange from another, where there are several."""
    several = state.fight.exchanges[1:]
    return f", on the defeat of {state.brief(exchange.losers[0])}" if several else ""


def _result(state: State, exchange: Exchange) -> str:
    """Where there are several, the board's verdict cannot say this."""
    if not state.fight.exchanges[1:]:
        return ""
    [(winner, count)], [loser] = exchange.winners.items(), exchange.losers
    return capitalised(f"{state.brief(winner)} beat {state.brief(loser)} with {successes(count)}.")


def _fate(state: State, id: str) -> Iterator[Move]:
    name, move = state.brief(id), partial(Move, subject=id, step=state.fight.id)
    lives, dies = (draft(ChooseFate, character=id, dies=each) for each in (False, True))
    yield move(f"{name} will live", lives, awaited=Wait("to choose life or death"), group="answer")
    question = f"Will {name} die here, for good?"
    yield move(f"{name} will die", dies, group="beside", tone="bad", confirm=question)


def _answering(state: State, place: int, offer: Offer, id: str) -> Iterator[Move]:
    conflict, move = state.fight, partial(Move, subject=id, step=offer.id)
    exchange, negotiation = conflict.exchanges[place], negotiation_of(conflict)
    who, which = {"character": id, "offer": offer.id, "exchange": place}, _against(state, exchange)
    victim, harm, advice = id, 0, "More dice would void the offer."
    if not conflict.dice_are_live:
        victim, harm = negotiation.veto_harm(conflict, exchange, offer, id)
        advice = (
            "A veto leaves it unsettled. Harm lasts the session, and blocks traits at or below it."
        )
    fatal = harm and is_overcome(state, victim, harm)
    warning = f"That much harm puts {state.brief(victim)} out for the session." if fatal else ""
    accept = partial(move, f"Accept{which}", draft(AcceptOffer, **who))
    if id not in yet_to_answer(conflict, exchange):
        yield accept(short="Accept after all", group="beside")
    else:
        terms = which and f"{_result(state, exchange)} {offer_in_words(state, offer)}"
        yield accept(
            awaited=Wait("to answer the offer"),
            short="Accept",
            group="answer",
            hint=capitalised(f"{state.brief(id)} to answer. {warning or terms or advice}"),
        )
    if not conflict.dice_are_live:
        label = negotiation.veto_label.format(harm=harm)
        veto = partial(move, short=label, group="beside", tone="bad")
        yield veto(label + which, draft(Veto, **who), confirm=warning and f"{warning} Go on?")
    label = "Ask for something else"
    yield move(label + which, draft(AskForOther, **who), short=label, group="tool")


def _offering(state: State, place: int, id: str) -> Iterator[Move]:
    conflict = state.fight
    exchange = conflict.exchanges[place]
    standing, wait = exchange.offer, None
    if not conflict.building and not yet_to_answer(conflict, exchange):
        deed = "to offer something else" if standing else "to offer an outcome"
        wait = Wait(deed, anyone=sum(not each.answered for each in conflict.exchanges) == 1)
    offer = partial(draft, MakeOffer, character=id, exchange=place)
    short = f"Offer {'again ' * bool(standing)}as {for_short(state.label(id), 24)}"
    label, step = short + _against(state, exchange), standing.id if standing else conflict.id
    move = partial(Move, short=short, hint=_result(state, exchange), subject=id)
    advice = _ADVICE[sum(conflict.id.encode()) % len(_ADVICE)]
    text = Ask(default=(standing and standing.text) or None, example=advice)
    yield move(label, offer(text=text), awaited=wait, group="offer", step=step)
    # Its step outlasts another's offer, so that its form and the words in it do.
    terms = offer(text=text, **_grants(state, exchange, id, standing))
    yield move(f"{label}, with a trait", terms, group="terms", step=conflict.id)
    for idea in exchange.proposals:
        words = for_short(idea.text or idea.grants[0].name, 48)
        command = offer(text=None, proposal=idea.id)
        yield Move(f"Put forward “{words}”", command, group="idea", subject=id, step=step)


def _grants(state: State, exchange: Exchange, by: str, standing: Offer | None) -> dict[str, Any]:
    """A row for each trait to give or change. Another offer starts from the one that stands."""
    parties = characters(state, (*exchange.losers, *exchange.winners))
    names = {t.name: None for party in parties[:4] for t in state.characters[party.value].traits}
    known = [Choice(name, name) for name in names]
    olds = standing.grants if standing else ()
    asked: dict[str, Any] = {}
    for row in range(max(len(olds) + 1, min(len(parties), _GRANTS_SHOWN))):
        old = olds[row] if row < len(olds) else None
        value = old.value if old else suggested_value(exchange, by)
        bearer = old.character if old else parties[0].value
        asked |= {
            f"grants.{row}.name": Ask(
                kind="text", choices=known * (not row), default=old and old.name
            ),
            f"grants.{row}.value": Ask(default=value, hint=""),
            f"grants.{row}.character": Ask(choices=parties, default=bearer),
            f"grants.{row}.kind": kinds(state, old.kind if old else None),
        }
    return asked
