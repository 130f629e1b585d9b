"""What the oracle and the chronicle may know of the campaign's characters."""

from collections.abc import Iterator

from inglenook.core.context import Context
from inglenook.core.game import Named, Narration, Portrait, Returning
from inglenook.core.words import count_of, in_a_row
from inglenook.games.persistent_fantasy.rules.characters.making import summary
from inglenook.games.persistent_fantasy.rules.state import Entry, State
from inglenook.games.persistent_fantasy.rules.the_list.casting import (
    go_down_the_list,
    is_casting,
    why_not_castable,
)


def returning(state: State, context: Context) -> Iterator[Returning]:
    """The named, living and unlisted who have not appeared tonight. A group only whole."""
    taken = {*(e.character for e in state.the_list), *state.tonight.resting, *state.in_play}
    grouped = {member for group in state.groups.values() for member in group.characters}
    for character in state.characters.values():
        if not character.dead and character.id not in taken and character.id not in grouped:
            text = ", ".join(filter(None, (character.name, character.description)))
            yield Returning(text, (character.id,))
    for group in state.groups.values():
        cast = set(state.tonight.cast)
        if taken.isdisjoint(group.characters) and not why_not_castable(state, context, group, cast):
            members = in_a_row(map(state.label, group.characters))
            yield Returning(f"{group.name}: {members}", tuple(group.characters))


def names(state: State) -> Iterator[Named]:
    former = state.former_names
    return ((id, c.name, former.get(id, ())) for id, c in state.characters.items() if c.name)


def portraits(state: State, context: Context) -> Iterator[Portrait]:
    entries: dict[str, list[Entry]] = {}
    for entry in state.the_list:
        entries.setdefault(entry.character, []).append(entry)
    groups = {member: group.name for group in state.groups.values() for member in group.characters}
    cast = {id for id, presence in state.in_play.items() if presence.main}
    if is_casting(state, context):
        cast |= {part.character for step in go_down_the_list(state, context) for part in step.cast}
    for character in state.characters.values():
        if not character.name:
            continue
        if own := entries.get(character.id):
            owners = in_a_row({context.players[entry.player].name: None for entry in own})
            standing = f"On the list: {count_of(len(own), 'entry', 'entries')}, under {owners}"
        elif character.id in state.tonight.resting:
            standing = "Resting"
        else:
            standing = "Dead" if character.dead else "Unlisted: anyone may play them"
        facts = [standing, summary(character.traits)]
        facts += [f"{trait.name}: {trait.note}" for trait in character.traits if trait.note]
        if character.id in groups:
            facts.append(f"Of the group {groups[character.id]}")
        yield Portrait(
            character.id,
            character.name,
            character.description,
            tuple(filter(None, facts)),
            seat=_player(state, character.id, own or []),
            standing=standing,
            former_names=state.former_names.get(character.id, ()),
            at_hand=bool(own) or character.id in state.in_play,
            in_the_cast=character.id in cast,
            traits=tuple(trait.name for trait in character.traits),
            group=groups.get(character.id, ""),
        )


def _player(state: State, character: str, entries: list[Entry]) -> str:
    """Tonight's, or else whoever would be cast as them first."""
    if character in state.in_play:
        return state.in_play[character].player or ""
    return entries[0].player if entries else ""


def narration(state: State, context: Context, seat: str) -> Narration | None:
    """The winners tell how it went, unless their offer did. After a veto, whoever was harmed."""
    conflict = state.previous
    if conflict is None or conflict.ending == "dropped":
        return None
    for exchange in conflict.exchanges:
        if exchange.offer and exchange.offer.text and not exchange.harm:
            continue
        for teller in [exchange.harm.character] if exchange.harm else exchange.winners:
            if conflict.fighters[teller].player == seat:
                deed = "got out of it, and was hurt" if exchange.harm else "won"
                cue = f"Tell how {state.brief(teller)} {deed}."
                return Narration(conflict.id, cue, tuple(conflict.fighters))
    return None
