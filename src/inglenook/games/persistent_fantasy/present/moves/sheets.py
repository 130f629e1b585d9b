"""A character's sheet: its loose ends, and changes to it."""

from collections.abc import Iterator
from functools import partial

from inglenook.core.context import Context
from inglenook.core.forms import Choice, Field, menu
from inglenook.core.moves import Move, draft
from inglenook.core.words import possessive
from inglenook.games.persistent_fantasy.present.moves.menus import (
    HOW,
    allowed,
    players,
    trait_value,
)
from inglenook.games.persistent_fantasy.rules.characters.contagion import SettleContagion
from inglenook.games.persistent_fantasy.rules.characters.harm import MarkOut, TellReturn
from inglenook.games.persistent_fantasy.rules.characters.kinds import (
    TellConsequence,
    TransformTrait,
    UseTrait,
)
from inglenook.games.persistent_fantasy.rules.characters.making import NameCharacter
from inglenook.games.persistent_fantasy.rules.characters.roles import HandOver
from inglenook.games.persistent_fantasy.rules.characters.traits import ChangeTrait, GainTrait
from inglenook.games.persistent_fantasy.rules.finding import player_of
from inglenook.games.persistent_fantasy.rules.state import PLAIN, Character, State, Trait

_BY = menu("by", "Which way?", (Choice(1, "Up by 1"), Choice(-1, "Down by 1")), default=1)
_CATCHING = Field("contagious", "Is it contagious?", "one", choices=(Choice(True, "Yes"),))


def loose_ends(state: State, context: Context, seat: str) -> Iterator[Move]:
    for character in _kept_by(state, context, seat):
        id, name = character.id, state.brief(character.id)
        move = partial(Move, subject=id)
        if character.was_out:
            yield move(f"Tell how {name} came back", draft(TellReturn, character=id), (HOW,))
        for trait in character.traits:
            if trait.id in character.ripe:
                yield _transforming(character, trait)
        for owed in character.owed:
            command = draft(TellConsequence, character=id, trait=owed.trait)
            label = f"Tell what comes of {possessive(name)} {owed.name}"
            yield move(label, command, (HOW,), step=f"owed-{owed.times}")
        for trait in state.in_play[id].exposed:
            for spreads, verb in ((True, "spreads to"), (False, "spares")):
                command = draft(SettleContagion, character=id, trait=trait.id, spreads=spreads)
                yield move(f"{trait.name} {verb} {name}", command)


def changes(state: State, context: Context, seat: str) -> Iterator[Move]:
    for character in _kept_by(state, context, seat):
        yield from _traits(state, character)
        yield from _part_tonight(state, context, character)


def _kept_by(state: State, context: Context, seat: str) -> Iterator[Character]:
    """The seat's characters in play. Those that nobody plays are the actor's to keep."""
    for id in filter(state.is_active, state.in_play):
        if (player_of(state, id) or context.actor) == seat:
            yield state.characters[id]


def _transforming(character: Character, trait: Trait) -> Move:
    return Move(
        f"Transform {trait.name}",
        draft(TransformTrait, character=character.id, trait=trait.id),
        (Field("name", "What does it become?", required=True, example="Changed for ever"),),
        rank="step" if trait.id in character.ripe else "rare",
        subject=character.id,
    )


def _traits(state: State, character: Character) -> Iterator[Move]:
    id, name = character.id, state.brief(character.id)
    move = partial(Move, rank="rare", subject=id)
    friend = next((state.brief(other) for other in state.in_play if other != id), "nobody")
    kinds = tuple(Choice(kind.id, kind.name) for kind in state.kinds.values())
    new = (
        Field("name", "Trait", required=True, example=f"Trusts {friend}"),
        trait_value("value", "Its value", 2),
        Field("kind", "Of a special kind?", "one", choices=kinds),
        _CATCHING,
    )
    yield move(f"A new trait for {name}", draft(GainTrait, character=id), new)
    own = (Choice(trait.id, f"{trait.name} {trait.value}") for trait in character.traits)
    which = menu("trait", "Which?", own)
    yield move(
        f"Change one of {possessive(name)} traits", draft(ChangeTrait, character=id), (which, _BY)
    )
    for trait in character.traits:
        if trait.kind != PLAIN:
            yield move(f"Use {trait.name}", draft(UseTrait, character=id, trait=trait.id))
            if trait.id not in character.ripe:
                yield _transforming(character, trait)


def _part_tonight(state: State, context: Context, character: Character) -> Iterator[Move]:
    id, name = character.id, state.brief(character.id)
    move = partial(Move, rank="rare", subject=id)
    if not character.name:
        given = Field("name", "Name", required=True, example=name.title()[:48])
        yield move(f"Name {name}", draft(NameCharacter, character=id), (given,))
    heirs = allowed(state, context, players(context), lambda to: HandOver(character=id, to=to))
    yield move(f"Hand {name} over", draft(HandOver, character=id), (menu("to", "To", heirs),))
    yield move(f"Put {name} out for tonight", draft(MarkOut, character=id), (HOW,))
    dies = draft(MarkOut, character=id, for_good=True)
    yield move(f"{name} will die", dies, (HOW,), confirm=f"Will {name} die for good?")
