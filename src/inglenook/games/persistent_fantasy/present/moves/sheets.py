"""A character's sheet: its loose ends, and changes to it."""

from collections.abc import Iterator
from functools import partial

from inglenook.core.context import Context
from inglenook.core.forms import Ask, Choice
from inglenook.core.moves import Move, draft
from inglenook.core.words import possessive
from inglenook.games.persistent_fantasy.present.moves.menus import allowed, kinds, players
from inglenook.games.persistent_fantasy.rules.characters.harm import MarkOut, TellReturn
from inglenook.games.persistent_fantasy.rules.characters.kinds import (
    TellConsequence,
    TransformTrait,
    UseTrait,
    trigger_of,
)
from inglenook.games.persistent_fantasy.rules.characters.making import NameCharacter, SetWant
from inglenook.games.persistent_fantasy.rules.characters.roles import HandOver, TakeCharacter
from inglenook.games.persistent_fantasy.rules.characters.traits import (
    ChangeTrait,
    GainTrait,
    SettleContagion,
)
from inglenook.games.persistent_fantasy.rules.finding import player_of
from inglenook.games.persistent_fantasy.rules.state import PLAIN, Character, Presence, State


def loose_ends(state: State, character: Character) -> Iterator[Move]:
    """What the rules leave for the table to tell. The hint asks it, and anyone may answer."""
    if character.dead:
        return
    id, name = character.id, state.brief(character.id)
    move = partial(Move, group="loose end", subject=id)
    for trait in (each for each in character.traits if each.id in character.ripe):
        question = f"{trait.name} has outgrown all else in {name}. What does it become?"
        command = draft(TransformTrait, character=id, trait=trait.id)
        yield move(f"Transform {trait.name}", command, short="Transform", hint=question)
    for owed in character.owed:
        what, times = f"{possessive(name)} {owed.name}", f" ({owed.times} times)" * (owed.times > 1)
        yield move(
            f"Tell what comes of {what}",
            draft(TellConsequence, character=id, trait=owed.trait),
            short="Tell it",
            hint=f"{what}{times}: {owed.text}",
            step=f"owed-{owed.times}",
        )
    for trait in state.in_play.get(id, Presence()).exposed:
        question = f"{name} exploited {trait.name}, which is contagious. Does it spread?"
        for spreads, verb, short in ((True, "spreads to", "Yes, at 1"), (False, "spares", "No")):
            command = draft(SettleContagion, character=id, trait=trait.id, spreads=spreads)
            yield move(f"{trait.name} {verb} {name}", command, short=short, hint=question)
    if character.was_out:
        question = (
            f"When last seen, {name} had gone out: {character.was_out}. How do they come back?"
        )
        command = draft(TellReturn, character=id)
        yield move(f"Tell how {name} came back", command, short="Tell it", hint=question)


def changes(state: State, context: Context, character: Character) -> Iterator[Move]:
    """Those that take one move, however many traits it has."""
    id, name = character.id, state.brief(character.id)
    move = partial(Move, rank="rare", group="part", subject=id)
    friend = next((state.brief(other) for other in state.in_play if other != id), "nobody")
    new = {"name": Ask(example=f"Trusts {friend}"), "value": Ask(default=2), "kind": kinds(state)}
    yield move(
        f"A new trait for {name}",
        draft(GainTrait, character=id, **new),
        short="A new trait",
        group="gain",
    )
    which = Ask(choices=[Choice(t.id, f"{t.name} {t.value}") for t in character.traits])
    change = draft(
        ChangeTrait, character=id, trait=which, by=Ask(required=True, default=1), contagious=None
    )
    yield move(f"Change one of {possessive(name)} traits", change, group="change")
    for trait in (each for each in character.traits if each.kind != PLAIN):
        it, goal = {"character": id, "trait": trait.id}, trait.kind == "goal"
        by_hand = "A useful deed: +1" if goal else "Set it off"
        short = by_hand if trigger_of(state, trait) == "hand" else "Use it outside a conflict"
        yield move(f"Use {trait.name}", draft(UseTrait, **it), short=short, group="edit")
        if trait.id not in character.ripe:
            short = "It is achieved" if goal else "It transforms"
            yield move(
                f"Transform {trait.name}", draft(TransformTrait, **it), short=short, group="edit"
            )
    yield naming(state, character)
    want = Ask(default=state.tonight.wants.get(id) or None)
    label, command = f"Change what {name} wants", draft(SetWant, character=id, want=want)
    yield move(label, command, short="What they want", group="role", step="again")
    heirs = allowed(
        state, context, players(context.present), lambda to: HandOver(character=id, to=to)
    )
    yield move(
        f"Hand {name} over",
        draft(HandOver, character=id, to=heirs),
        short="Hand over",
        group="role",
    )
    out = draft(MarkOut, character=id)
    yield move(f"Put {name} out for the session", out, short="Out for the session")
    dies, question = draft(MarkOut, character=id, for_good=True), f"Will {name} die for good?"
    yield move(f"{name} will die", dies, short="Dead for good", tone="bad", confirm=question)


def naming(state: State, character: Character) -> Move:
    name = state.brief(character.id)
    given = Ask(default=character.name or None, example=name.title()[:48])
    about = Ask(default=character.description or None)
    return Move(
        f"Rename or describe {name}" if character.name else f"Name {name}",
        draft(NameCharacter, character=character.id, name=given, description=about),
        short="Rename or describe" if character.name else "Name them",
        hint="" if character.name else "Only the named go on the list.",
        rank="rare",
        group="role",
        subject=character.id,
    )


def on_its_page(state: State, context: Context, character: Character) -> Iterator[Move]:
    """Editing each trait, and who plays it."""
    id, name, player = character.id, state.brief(character.id), player_of(state, character.id)
    move = partial(Move, rank="rare", group="part", subject=id)
    for trait in character.traits:
        change = partial(draft, ChangeTrait, character=id, trait=trait.id, by=None)
        edit = change(
            name=Ask(default=trait.name, required=True),
            kind=kinds(state, trait.kind),
            note=Ask(kind="paragraph", default=trait.note or None),
            contagious=Ask(default=trait.contagious),
        )
        yield move(f"Edit {trait.name}", edit, short="Edit", group="edit")
        question = f"Take {trait.name} {trait.value} off the sheet?"
        lose = partial(move, short="Lose it", group="edit", tone="bad", confirm=question)
        yield lose(f"Lose {trait.name}", change(value=0, contagious=None))
    for seat in (each for each in context.present if each.id != player):
        label = f"I play {name}" if seat.id == context.actor else f"{seat.name} plays {name}"
        yield move(label, draft(TakeCharacter, character=id, player=seat.id))
    if player:
        command = draft(TakeCharacter, character=id, player=player, main=True)
        yield move(f"Make {name} the main character", command)
        yield move(f"Set {name} aside", draft(HandOver, character=id, to=None), short="Set aside")
