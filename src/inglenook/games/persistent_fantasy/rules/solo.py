"""Playing alone. The oracle is the opposition, and plays by the ordinary commands."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Annotated, Literal

from inglenook.core.context import Context
from inglenook.core.events import Command, Event
from inglenook.core.fields import Model, Name, Phrase, Several, Text
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.core.words import capitalised
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.rules.characters.harm import is_overcome
from inglenook.games.persistent_fantasy.rules.characters.making import CharacterMade, new_character
from inglenook.games.persistent_fantasy.rules.characters.roles import main_character
from inglenook.games.persistent_fantasy.rules.characters.traits import NewTrait, trait_named
from inglenook.games.persistent_fantasy.rules.conflict.answers import AcceptOffer, AskForOther, Veto
from inglenook.games.persistent_fantasy.rules.conflict.invocations import (
    Invoked,
    invocation_of,
    is_blocked,
)
from inglenook.games.persistent_fantasy.rules.conflict.negotiations import negotiation_of
from inglenook.games.persistent_fantasy.rules.conflict.offers import (
    MakeOffer,
    NewGrant,
    offerers,
    yet_to_answer,
)
from inglenook.games.persistent_fantasy.rules.conflict.opening import OpenConflict
from inglenook.games.persistent_fantasy.rules.conflict.reading import opponents
from inglenook.games.persistent_fantasy.rules.state import (
    Character,
    Presence,
    State,
    Steps,
    Trait,
    happen,
)
from inglenook.oracle.shipped import THEMES, TRAITS, shipped_tables
from inglenook.oracle.tables import roles_of

DEMANDS = (
    ("{them} drove {you} off, and kept what was fought over.", ""),
    ("{them} took the thing that {you} could least spare.", ""),
    ("{you} woke as a prisoner, a long way from here.", ""),
    ("{you} got through, but too late.", ""),
    ("{you} got away. Someone who had helped did not.", ""),
    ("{them} learned what {you} had really come for.", ""),
    ("{you} won nothing, and a worse enemy heard the noise.", ""),
    ("{them} let {you} pass, and followed.", ""),
    ("{them} spared {you}, for a service to be named later.", "Owes a service"),
    ("{them} left {you} with a mark that strangers will ask about.", "A telling scar"),
    ("{you} lost in front of everyone, and the tale travelled.", "Infamous"),
    ("{you} fled, with the hunt close behind.", "Hunted"),
    ("{you} gave way, and could not stop thinking of it.", "Nurses a grudge"),
    ("{you} had to swear an oath to get out of it.", "Bound by an oath"),
    ("{you} saw something there that was not meant to be seen.", "Knows too much"),
    ("{you} came out of it with something clinging on.", "Haunted"),
)
"""When it has won: what happens, and any trait that it gives. The past tense suits any name."""

CONCESSIONS = (
    ("{them} gave way, for now.", ""),
    ("{them} let {you} pass, and raised the alarm afterwards.", ""),
    ("{them} bought peace with a secret.", ""),
    ("{you} got half of it, and {them} kept the rest.", ""),
    ("{them} yielded, and offered to show {you} the way.", ""),
    ("{you} had the better of it, and word got round.", "Talked about"),
)
"""When it has lost, under a variant in which the loser proposes."""


_HALF_FROM, _FULL_FROM = 3, 5
"""The faces on which a lesser trait comes into it."""
_PRIDE = 3
"""It refuses an offer if a die beats the harm by more than this."""


def played_by_oracle(state: State) -> tuple[str, ...]:
    """Whoever opposes a main character, and is not one. A staked life stays with its player."""
    if state.conflict is None or not state.conflict.settings.solo:
        return ()
    fighters, opposed = state.fight.fighters, state.fight.opposed
    heroes = {id for id in fighters if state.in_play[id].main}
    others = (id for id, fighter in fighters.items() if id not in heroes and not fighter.stake)
    return tuple(id for id in others if heroes.intersection(opponents(id, opposed)))


def next_turn(state: State) -> tuple[Literal["invoke", "answer", "offer"], str, int] | None:
    """What the oracle has still to do, as whom, and in which exchange."""
    for id in played_by_oracle(state):
        conflict = state.fight
        if conflict.phase == "pools":
            if not conflict.fighters[id].invocations and _usable(state, id):
                return "invoke", id, 0
            continue
        for place, exchange in enumerate(conflict.exchanges):
            unanswered = yet_to_answer(conflict, exchange)
            if id in unanswered:
                return "answer", id, place
            due = not (exchange.answered or unanswered or conflict.building)
            if due and id in offerers(conflict, exchange):
                return "offer", id, place
    return None


def take_turns(state: State, context: Context) -> Iterator[Event[State]]:
    """Until it is a player's turn."""
    while turn := next_turn(state):
        deed, id, place = turn
        if deed == "invoke":
            state = yield from _invoke(state, context, id)
            continue
        command = (_offer if deed == "offer" else _answer)(state, context, id, place)
        holder = context._replace(actor=state.fight.fighters[id].player)
        for event in command.decide(state, holder):
            state = yield from happen(state, event)


def _usable(state: State, id: str) -> list[Trait]:
    harm, room = state.in_play[id].harm, limits.POOL_DICE - state.fight.fighters[id].pool
    traits = (t for t in state.characters[id].traits if t.value <= room and not is_blocked(t, harm))
    return sorted(traits, key=lambda trait: -trait.value)


def _invoke(state: State, context: Context, id: str) -> Steps:
    """Its best trait in full, and each other as a die says."""
    for place, trait in enumerate(_usable(state, id)):
        [face] = context.dice.roll(1) if place else [_FULL_FROM]
        invocation = invocation_of(id, trait, face < _FULL_FROM, "")
        room = limits.POOL_DICE - state.fight.fighters[id].pool
        if face >= _HALF_FROM and 0 < invocation.dice <= room:
            state = yield from happen(state, Invoked(character=id, invocation=invocation))
    return state


def _offer(state: State, context: Context, id: str, place: int) -> Command[State]:
    exchange = state.fight.exchanges[place]
    won = id in exchange.winners
    others = exchange.losers if won else tuple(exchange.winners)
    other = state.characters[max(others, key=lambda each: state.in_play[each].main)]
    has_room = len(other.traits) < limits.TRAITS_OF_CHARACTER
    terms = [
        (capitalised(text.format(them=state.brief(id), you=state.brief(other.id))), trait)
        for text, trait in (DEMANDS if won else CONCESSIONS)
        if not trait or (has_room and not trait_named(other, trait))
    ]
    standing = exchange.offer and exchange.offer.text
    text, trait = context.dice.random.choice([each for each in terms if each[0] != standing])
    grants = [NewGrant(character=other.id, name=trait)] if trait else []
    return MakeOffer(character=id, exchange=place, text=text, grants=grants)


def _answer(state: State, context: Context, id: str, place: int) -> Command[State]:
    """It never puts itself out. While dice are still running, it holds out if it leads."""
    conflict = state.fight
    exchange = conflict.exchanges[place]
    assert exchange.offer
    if conflict.dice_are_live:
        leads = id in exchange.winners
        return (AskForOther if leads else AcceptOffer)(character=id, exchange=place)
    victim, harm = negotiation_of(conflict).veto_harm(conflict, exchange, exchange.offer, id)
    [face] = context.dice.roll(1)
    refuses = face > harm + _PRIDE and not (victim == id and is_overcome(state, id, harm))
    return (Veto if refuses else AcceptOffer)(character=id, exchange=place)


class OracleTurn(Command[State]):
    """In solo play, have the oracle build its pools, make its offer or answer yours."""

    type: Literal["oracle_turn"] = "oracle_turn"

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        turn = next_turn(state)
        if turn is None:
            raise Refusal("not_oracles_turn", "The oracle has nothing to do just now.")
        context.act_for(state.fight.fighters[turn[1]].player)
        yield from take_turns(state, context)


_STRENGTHS = ((3, 6), (1, 3))
"""The least and the most for an opponent's two traits."""


class Likely(Model):
    """Someone whom the story suggests as an opponent."""

    role: Name
    traits: Several[Name] = ()


@cache
def _shipped() -> tuple[Likely, ...]:
    rows = (row for theme in THEMES for row in shipped_tables()[theme].rows)
    roles = (role for row in rows for role in roles_of(row) if role.trait)
    return tuple(Likely(role=role.name, traits=(role.trait,)) for role in roles)


def _drawn(state: State, context: Context, wanted: str, among: Sequence[Likely]) -> Character:
    random = context.dice.random
    if wanted:
        known = (
            each for each in (*among, *_shipped()) if each.role.casefold() == wanted.casefold()
        )
        who = next(known, Likely(role=wanted, traits=("Threat", "Circumstance")))
    else:
        met = {state.characters[id].description for id in state.in_play}
        who = random.choice(
            [each for each in among if each.role not in met]
            or [each for each in _shipped() if each.role not in met]
            or _shipped()
        )
    names = {
        n.casefold(): n for n in (*who.traits, *random.sample(shipped_tables()[TRAITS].rows, 2))
    }
    traits = [
        NewTrait(name=name, value=random.randint(*strength))
        for name, strength in zip(names.values(), _STRENGTHS, strict=False)
    ]
    return new_character(state, context, "", who.role, traits)


def _called(state: State, wanted: str) -> Character | None:
    """Someone already in the story, and not yet out of tonight's."""
    for id, each in state.characters.items():
        free = state.is_active(id) or not (each.dead or id in state.in_play)
        if free and each.label.casefold() == wanted.casefold():
            return each
    return None


class FaceOpponent(Command[State]):
    """In solo play, open a conflict between your character and one whom the oracle plays."""

    type: Literal["face_opponent"] = "face_opponent"
    opponent: Annotated[Phrase, asks("Anyone, or anything", "Blank draws someone.")] = ""
    stakes: Annotated[Text, asks("What is at stake?", example="Does the gate hold?")] = ""
    among: Several[Likely] = ()
    """Those to draw from first, such as the `suggestions` of tonight's draws."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        if not state.settings.solo:
            raise Refusal("variant_off", "The oracle plays opponents only in solo play.")
        hero = main_character(state, context.actor)
        if hero is None:
            raise Refusal("no_character", "Choose a character of your own first.")
        foe = _called(state, self.opponent)
        if foe is None:
            foe = _drawn(state, context, self.opponent, self.among)
            state = yield from happen(state, CharacterMade(character=foe, presence=Presence()))
        for event in OpenConflict(sides=(hero, foe.id), stakes=self.stakes).decide(state, context):
            state = yield from happen(state, event)
        yield from take_turns(state, context)
