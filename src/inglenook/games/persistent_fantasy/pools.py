"""Building pools: invoking traits, spending an entry, and staking a life."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from inglenook.core.context import Context
from inglenook.core.dice import real_faces
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Faces, Id, Name, Text
from inglenook.core.refusal import Refusal
from inglenook.core.words import count_of
from inglenook.games.persistent_fantasy.consent import must_allow_stakes, must_have_consent
from inglenook.games.persistent_fantasy.finding import (
    before_the_roll,
    find_fighter,
    find_trait,
)
from inglenook.games.persistent_fantasy.invocations import (
    Invoked,
    Withdrawn,
    invocation_of,
    is_blocked,
    must_fit,
    with_pool,
)
from inglenook.games.persistent_fantasy.kinds import use_in_roll
from inglenook.games.persistent_fantasy.rolling import lead_taken, tell_hand
from inglenook.games.persistent_fantasy.state import (
    Character,
    Count,
    Entry,
    Fighter,
    Hand,
    Players,
    State,
    Throw,
    Trait,
)
from inglenook.games.persistent_fantasy.telling import sentence
from inglenook.games.persistent_fantasy.the_list import entries_of, entry_dice, find_entry

STAKE_DICE = {"off": 0, "may_die": 1, "must_die": 2}


def _builder(state: State, context: Context, wanted: str) -> tuple[Character, Fighter]:
    character, fighter = find_fighter(state, wanted)
    if state.fight.phase != "running":
        before_the_roll(state)
    context.act_for(fighter.player)
    return character, fighter


def _reach_for(state: State, character: Character, wanted: str) -> tuple[Character, Trait]:
    """By name, one's own trait comes first, then one in the conflict, then any in play."""
    for bearers in ([character.id], state.fight.fighters, filter(state.is_active, state.in_play)):
        if found := find_trait(map(state.characters.__getitem__, bearers), wanted):
            return found
    raise Refusal("no_such_trait", f"Nobody in play has a trait {wanted!r}.", "trait")


def _roll_at_once(
    state: State, context: Context, character: str, count: int, faces: Sequence[int]
) -> Iterator[Event[State]]:
    """Under running offers, dice added after the opening roll fall as they come."""
    conflict = state.fight
    if conflict.phase != "running":
        if faces:
            raise Refusal("not_rolling", "Real dice are typed in at the roll.", "faces")
    elif count and conflict.throw:
        sides = conflict.settings.sides
        hand = real_faces(faces, count, sides) if faces else context.dice.roll(count, sides)
        added = DiceAdded(character=character, hand=hand, real=bool(faces))
        yield added
        yield lead_taken(added.joined(conflict.throw))


class DiceAdded(Event[State]):
    type: Literal["dice_added"] = "dice_added"
    rolls = True
    character: Id
    hand: Hand
    real: bool

    def joined(self, throw: Throw) -> Throw:
        hand = tuple(sorted(throw.hands[self.character] + self.hand, reverse=True))
        real = (*throw.real, self.character) if self.real else throw.real
        return throw._replace(
            hands={**throw.hands, self.character: hand}, real=tuple(dict.fromkeys(real))
        )

    def evolve(self, state: State) -> State:
        throw = state.fight.throw
        return state._replace(conflict=state.fight._replace(throw=throw and self.joined(throw)))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        text = tell_hand(state.label(self.character), self.hand, self.real)
        yield sentence(text, about=(self.character,))


class Invoke(Command[State]):
    """Invoke a trait, your own or another character's. Before the roll, again switches half."""

    type: Literal["invoke"] = "invoke"
    character: Name
    trait: Name
    half: bool = False
    """It is only partly relevant."""
    how: Text = ""
    faces: Faces = ()
    """Real dice, when running offers roll them at once."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        character, fighter = _builder(state, context, self.character)
        conflict, harm = state.fight, state.in_play[character.id].harm
        bearer, trait = _reach_for(state, character, self.trait)
        if is_blocked(trait, harm):
            raise Refusal(
                "trait_blocked_by_harm", f"Harm {harm} blocks {trait.name} {trait.value}."
            )
        earlier = next((each for each in fighter.invocations if each.trait == trait.id), None)
        if earlier and (earlier.half == self.half or conflict.phase == "running"):
            raise Refusal("already_invoked", f"{character.label} has already invoked {trait.name}.")
        how = self.how or (earlier.how if earlier else "")
        if conflict.settings.written_descriptions and not how:
            raise Refusal("needs_description", f"Write how {trait.name} comes into it.", "how")
        invocation = invocation_of(bearer.id, trait, self.half, how)
        must_fit(character.label, fighter, invocation.dice - (earlier.dice if earlier else 0))
        yield Invoked(seat=fighter.player, character=character.id, invocation=invocation)
        yield from _roll_at_once(state, context, character.id, invocation.dice, self.faces)
        if conflict.phase == "running":
            yield from use_in_roll(state, character.id, [invocation])


class Withdraw(Command[State]):
    """Take an invocation back before the roll."""

    type: Literal["withdraw"] = "withdraw"
    character: Name
    trait: Name

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        before_the_roll(state)
        character, fighter = _builder(state, context, self.character)
        for each in sorted(fighter.invocations, key=lambda each: each.bearer != character.id):
            if self.trait == each.trait or self.trait.casefold() == each.name.casefold():
                yield Withdrawn(seat=fighter.player, character=character.id, trait=each.trait)
                return
        raise Refusal("not_invoked", f"{character.label} has not invoked that.")


def _given_up(state: State, entries: tuple[Entry, ...]) -> State:
    the_list, spent = list(state.the_list), state.fight.spent
    for entry in entries:
        spent += ((the_list.index(entry), entry),)
        the_list.remove(entry)
    conflict = state.fight._replace(spent=spent, paid_for=True)
    return state._replace(the_list=tuple(the_list), conflict=conflict)


class EntrySpent(Event[State]):
    type: Literal["entry_spent"] = "entry_spent"
    entry: Entry
    dice: Count
    how: Text

    def evolve(self, state: State) -> State:
        character = self.entry.character
        fighter = state.fight.fighters[character]._replace(luck=self.dice, has_spent=True)
        return with_pool(_given_up(state, (self.entry,)), character, fighter)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        name, dice = state.label(self.entry.character), count_of(self.dice, "die", "dice")
        text = f"Luck turns: {name} spends an entry for {dice}. {self.how}"
        yield sentence(text.strip(), about=(self.entry.character,))


def spendable(state: State, players: Players, character: str) -> dict[Entry, int]:
    """The entries that link a fighter to its player, with their worth. The default is first."""
    player = state.fight.fighters[character].player
    own = [entry for entry in reversed(entries_of(state, character)) if entry.player == player]
    worth = [(entry, entry_dice(state, players, entry)) for entry in own]
    return dict(sorted(worth, key=lambda each: each[1] != 2))


class SpendEntry(Command[State]):
    """Spend one of your entries for this character: 3 dice at the top, 1 at the bottom, else 2."""

    type: Literal["spend_entry"] = "spend_entry"
    character: Name
    entry: Id | None = None
    """By default your lowest entry worth 2, or failing that your lowest."""
    worth: Annotated[int, Field(ge=1, le=3)] | None = None
    """The dice that you saw it to be worth. If that has changed, nothing is spent."""
    how: Text = ""
    faces: Faces = ()
    """Real dice, when running offers roll them at once."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        character, fighter = _builder(state, context, self.character)
        if fighter.luck:
            raise Refusal(
                "already_spent",
                f"{character.label} has spent an entry already. Only a tie allows another.",
            )
        choices = spendable(state, context.players, character.id)
        entry = find_entry(state, self.entry) if self.entry else next(iter(choices), None)
        if entry is None or entry not in choices:
            player = context.players[fighter.player].name
            raise Refusal(
                "no_entry_to_spend",
                f"That takes an entry for {character.label} under {player}. Losing earns one.",
            )
        dice = choices[entry]
        if self.worth not in (None, dice):
            now = count_of(dice, "die", "dice")
            raise Refusal("worth_changed", f"The list has moved: that entry is now worth {now}.")
        must_fit(character.label, fighter, dice)
        yield EntrySpent(seat=fighter.player, entry=entry, dice=dice, how=self.how)
        yield from _roll_at_once(state, context, character.id, dice, self.faces)


class LifeStaked(Event[State]):
    type: Literal["life_staked"] = "life_staked"
    character: Id
    entries: tuple[Entry, ...]
    dice: Count
    dies: bool | None
    how: Text

    def evolve(self, state: State) -> State:
        fighter = state.fight.fighters[self.character]._replace(stake=self.dice, dies=self.dies)
        return with_pool(_given_up(state, self.entries), self.character, fighter)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        text = (
            f"{state.label(self.character)} gives up every entry for "
            f"{count_of(self.dice, 'die', 'dice')}, and {'will' if self.dies else 'may'} die. "
        )
        yield sentence((text + self.how).strip(), weight="story", about=(self.character,))


def stake_dice(state: State, character: str) -> int:
    return STAKE_DICE[state.fight.settings.death] * len(entries_of(state, character))


class StakeLife(Command[State]):
    """Under a death variant: having spent an entry, give up all the rest for dice."""

    type: Literal["stake_life"] = "stake_life"
    character: Name
    worth: Count | None = None
    """The dice that you saw it to be worth. If that has changed, nothing is staked."""
    how: Text = ""
    faces: Faces = ()
    """Real dice, when running offers roll them at once."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        character, fighter = _builder(state, context, self.character)
        must_allow_stakes(state)
        if not fighter.has_spent:
            raise Refusal("spend_first", f"{character.label} must first spend an entry as usual.")
        dice = stake_dice(state, character.id)
        if not dice:
            raise Refusal("not_listed", f"{character.label} has no entry left to stake.")
        if self.worth not in (None, dice):
            now = count_of(dice, "die", "dice")
            raise Refusal("worth_changed", f"The list has moved: the stake is now worth {now}.")
        must_have_consent(state, context, character.id, "stake", fighter.player)
        must_fit(character.label, fighter, dice)
        yield LifeStaked(
            seat=fighter.player,
            character=character.id,
            entries=tuple(entries_of(state, character.id)),
            dice=dice,
            dies=True if state.fight.settings.death == "must_die" else None,
            how=self.how,
        )
        yield from _roll_at_once(state, context, character.id, dice, self.faces)
