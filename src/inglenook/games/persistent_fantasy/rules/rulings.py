"""Table rulings: whoever runs the table may overrule the game, and the journal says so."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.rules.characters.harm import (
    HarmSet,
    check_harm,
    is_overcome,
)
from inglenook.games.persistent_fantasy.rules.characters.links import with_companions
from inglenook.games.persistent_fantasy.rules.characters.roles import (
    Reason,
    RoleSet,
    Ruled,
    must_be_able_to_go,
    must_be_free,
)
from inglenook.games.persistent_fantasy.rules.conflict.closing import (
    leave_the_field,
    list_staked_losers,
)
from inglenook.games.persistent_fantasy.rules.conflict.invocations import (
    RealFaces,
    must_fit,
    revise_pools,
    with_pool,
)
from inglenook.games.persistent_fantasy.rules.conflict.negotiations import negotiation_of
from inglenook.games.persistent_fantasy.rules.finding import (
    before_the_roll,
    find_character,
    find_fighter,
    find_living,
    open_conflict,
)
from inglenook.games.persistent_fantasy.rules.state import (
    Adjustment,
    Change,
    Count,
    Entry,
    State,
    happen,
)
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.the_list.entries import find_entry, without
from inglenook.games.persistent_fantasy.rules.upgrades import Upgraded

Place = Annotated[int, Field(ge=1, le=1_000_000)]


class EntryPlaced(Upgraded):
    """A new entry, or one moved or reassigned. `place` counts from 0."""

    type: Literal["entry_placed"] = "entry_placed"
    entry: Entry
    place: Count

    @property
    def made(self) -> str:
        return self.entry.id

    def evolve(self, state: State) -> State:
        rest = without(state.the_list, [self.entry.id])
        return state._replace(the_list=(*rest[: self.place], self.entry, *rest[self.place :]))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        _, character, player = self.entry
        text = (
            f"An entry for {state.label(character)}, under {players[player].name}, "
            f"takes place {self.place + 1} on the list."
        )
        yield sentence(text, about=(character,))


class EntryStruck(Upgraded):
    type: Literal["entry_struck"] = "entry_struck"
    entry: Entry

    def evolve(self, state: State) -> State:
        return state._replace(the_list=without(state.the_list, [self.entry.id]))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        _, character, player = self.entry
        text = (
            f"An entry for {state.label(character)}, under {players[player].name}, is struck out."
        )
        yield sentence(text, about=(character,))


class BroughtBack(Event[State]):
    type: Literal["brought_back"] = "brought_back"
    character: Id

    def evolve(self, state: State) -> State:
        if presence := state.in_play.get(self.character):
            state = state.with_presence(self.character, presence._replace(out="", main=False))
        tonight = state.tonight._replace(
            resting=tuple(c for c in state.tonight.resting if c != self.character),
            rejoining=tuple(e for e in state.tonight.rejoining if e.character != self.character),
        )
        character = state.characters[self.character]._replace(dead=False)
        return state.with_character(character)._replace(tonight=tonight)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        text = f"The table brought back {state.label(self.character)}."
        yield sentence(text, weight="story", about=(self.character,))


class Ruling(Command[State]):
    reason: Reason = ""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_run_table()
        yield from (Ruled(reason=self.reason), *self.rule(state, context))

    def rule(self, state: State, context: Context) -> Iterator[Event[State]]:
        raise NotImplementedError


def must_be_listable(state: State, wanted: str) -> str:
    character = find_living(state, wanted)
    if not character.name:
        raise Refusal("needs_name", f"Name {character.label} first: only names go on the list.")
    if character.id in state.tonight.resting:
        raise Refusal("character_resting", f"{character.name} will rejoin when the session ends.")
    if state.is_fighting(character.id) and state.fight.fighters[character.id].stake:
        raise Refusal("committed", f"The life of {character.name} is staked. Close the conflict.")
    return character.id


def _index(place: int, last: int) -> int:
    if place > last:
        raise Refusal("no_such_place", f"Choose a place from 1 to {last}.", "place")
    return place - 1


class AddEntry(Ruling):
    """A ruling: put an entry on the list."""

    type: Literal["add_entry"] = "add_entry"
    character: Annotated[Name, asks("Character")]
    player: Annotated[Id, asks("Under")]
    place: Annotated[Place | None, asks("At place")] = None
    """From 1 at the top. By default, the bottom."""

    def rule(self, state: State, context: Context) -> Iterator[Event[State]]:
        character = must_be_listable(state, self.character)
        entry = Entry(context.new_id(), character, context.player(self.player).id)
        last = len(state.the_list) + 1
        yield EntryPlaced(entry=entry, place=_index(self.place or last, last))


class ChangeEntry(Ruling):
    """A ruling: move an entry, or give it to another player."""

    type: Literal["change_entry"] = "change_entry"
    entry: Annotated[Id, asks("Entry")]
    player: Annotated[Id | None, asks("Under")] = None
    place: Annotated[Place | None, asks("To place")] = None
    """From 1 at the top."""

    def rule(self, state: State, context: Context) -> Iterator[Event[State]]:
        old = find_entry(state, self.entry)
        was = state.the_list.index(old)
        new = old._replace(player=context.player(self.player or old.player).id)
        place = _index(self.place or was + 1, len(state.the_list))
        if (new, place) == (old, was):
            raise Refusal("nothing_changed", "The entry is already so.", "place")
        yield EntryPlaced(entry=new, place=place)


class RemoveEntry(Ruling):
    """A ruling: strike an entry from the list."""

    type: Literal["remove_entry"] = "remove_entry"
    entry: Annotated[Id, asks("Entry")]

    def rule(self, state: State, context: Context) -> Iterator[Event[State]]:
        yield EntryStruck(entry=find_entry(state, self.entry))


class ChangeCast(Ruling):
    """A ruling: give a character to a player tonight, or to nobody, whoever owns it."""

    type: Literal["change_cast"] = "change_cast"
    character: Name
    player: Annotated[Id | None, asks("Played this session by")] = None

    def rule(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_be_in_session()
        character = find_living(state, self.character)
        must_be_free(state, character)
        must_be_able_to_go(state, context, character, self.player)
        main = bool(self.player and character.name)
        yield RoleSet(character=character.id, player=self.player, main=main)


class SetHarm(Ruling):
    """A ruling: set a character's harm. Lowering it does not bring back one who is out."""

    type: Literal["set_harm"] = "set_harm"
    character: Name
    harm: Annotated[int, Field(ge=0, le=limits.HARM), asks("Harm")]

    def rule(self, state: State, context: Context) -> Iterator[Event[State]]:
        character = find_living(state, self.character)
        if character.id not in state.in_play:
            raise Refusal("not_in_play", f"Bring {character.label} into play first.")
        state = yield from happen(state, HarmSet(character=character.id, harm=self.harm))
        state = yield from check_harm(state, character.id)
        yield from revise_pools(state)


class BringBack(Ruling):
    """A ruling: bring back a character who is out, resting or dead, with harm it can bear."""

    type: Literal["bring_back"] = "bring_back"
    character: Name

    def rule(self, state: State, context: Context) -> Iterator[Event[State]]:
        character = find_character(state, self.character)
        resting, presence = state.tonight.resting, state.in_play.get(character.id)
        if not (character.dead or character.id in resting or (presence and presence.out)):
            raise Refusal(
                "nothing_changed", f"There is nothing to bring {character.label} back from."
            )
        returning = [character.id]
        if character.id in resting:
            returning = [each for each in with_companions(state, character.id) if each in resting]
        entries = [entry for entry in state.tonight.rejoining if entry.character in returning]
        for each in returning:
            state = yield from happen(state, BroughtBack(character=each))
            if each in state.in_play and is_overcome(state, each):
                yield HarmSet(character=each, harm=max(0, state.characters[each].highest - 1))
        for place, entry in enumerate(entries, len(state.the_list)):
            yield EntryPlaced(entry=entry, place=place)


class DiceAdjusted(Event[State]):
    type: Literal["dice_adjusted"] = "dice_adjusted"
    character: Id
    adjustment: Adjustment

    def evolve(self, state: State) -> State:
        fighter = state.fight.fighters[self.character]
        adjustments = (*fighter.adjustments, self.adjustment)
        return with_pool(state, self.character, fighter._replace(adjustments=adjustments))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        text = f"By a ruling, {self.adjustment.told(state.label(self.character))}."
        yield sentence(text, about=(self.character,))


class AdjustDice(Command[State]):
    """A ruling: add dice to a pool, or before the roll take some away. It outlasts a tie."""

    type: Literal["adjust_dice"] = "adjust_dice"
    character: Annotated[Name, asks("Whose pool?")]
    dice: Annotated[Change, asks("Dice")]
    reason: Annotated[Name, asks("Why?", example="The high ground")]
    faces: RealFaces = ()

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_run_table()
        character, fighter = find_fighter(state, self.character)
        if self.dice < 0 or not state.fight.dice_are_live:
            before_the_roll(state)
        if not self.dice:
            raise Refusal("nothing_changed", "Add or take away at least one die.", "dice")
        must_fit(character.label, fighter, self.dice)
        yield DiceAdjusted(character=character.id, adjustment=Adjustment(self.dice, self.reason))
        yield from negotiation_of(state.fight).after_adding(
            state, context, character.id, self.dice, self.faces
        )


class DropConflict(Ruling):
    """A ruling: drop the conflict at any point. No offer, harm or staked death takes effect."""

    type: Literal["drop_conflict"] = "drop_conflict"
    restore_list: Annotated[bool, asks("Put the list back")] = False
    """Strike the entries that it added, and put back those spent or staked in it."""

    def rule(self, state: State, context: Context) -> Iterator[Event[State]]:
        conflict = open_conflict(state)
        if self.restore_list:
            added = {entry.id for entry in conflict.listed}
            for entry in state.the_list:
                if entry.id in added:
                    state = yield from happen(state, EntryStruck(entry=entry))
            for place, entry in reversed(conflict.spent):
                if not state.characters[entry.character].dead:
                    placed = EntryPlaced(entry=entry, place=min(place, len(state.the_list)))
                    state = yield from happen(state, placed)
        else:
            yield from list_staked_losers(state, context, set())
        yield from leave_the_field(state, "dropped", set())
