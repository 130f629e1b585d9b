"""Drawing an opponent, and opening a conflict with it."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Annotated, Literal

from inglenook.core.context import Context
from inglenook.core.events import Command, Event
from inglenook.core.fields import Model, Name, Phrase, Several, Text
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.games.persistent_fantasy.rules.characters.making import CharacterMade, new_character
from inglenook.games.persistent_fantasy.rules.characters.roles import main_character
from inglenook.games.persistent_fantasy.rules.characters.traits import NewTrait
from inglenook.games.persistent_fantasy.rules.conflict.opening import OpenConflict
from inglenook.games.persistent_fantasy.rules.solo.turns import take_turns
from inglenook.games.persistent_fantasy.rules.state import Character, Presence, State, happen
from inglenook.oracle.shipped import THEMES, TRAITS, shipped_tables
from inglenook.oracle.tables import roles_of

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
