"""Adding dice to a pool: by a trait, by an entry spent, or by a life at stake."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name, Text
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.core.words import count_of
from inglenook.games.persistent_fantasy.rules.characters.kinds import use_in_roll
from inglenook.games.persistent_fantasy.rules.conflict.invocations import (
    How,
    Invoked,
    RealFaces,
    Withdrawn,
    detail_of,
    invocation_of,
    is_blocked,
    must_fit,
    with_pool,
)
from inglenook.games.persistent_fantasy.rules.conflict.negotiations import negotiation_of
from inglenook.games.persistent_fantasy.rules.finding import (
    before_the_roll,
    find_fighter,
    find_trait,
)
from inglenook.games.persistent_fantasy.rules.house_rules import EntryDice
from inglenook.games.persistent_fantasy.rules.state import (
    Character,
    Count,
    Detail,
    Entry,
    Fighter,
    State,
    Trait,
)
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.the_list.consent import (
    must_allow_stakes,
    must_have_consent,
)
from inglenook.games.persistent_fantasy.rules.the_list.entries import (
    entries_of,
    entry_dice,
    find_entry,
)
from inglenook.games.persistent_fantasy.rules.upgrades import Upgraded

_FITS = {False: "Fully", True: "Partly, for half"}


def builder(state: State, context: Context, wanted: str) -> tuple[Character, Fighter]:
    character, fighter = find_fighter(state, wanted)
    if not state.fight.building:
        before_the_roll(state)
    context.act_for(fighter.player)
    return character, fighter


def _reach_for(state: State, character: Character, wanted: str) -> tuple[Character, Trait]:
    """By name, one's own trait comes first, then one in the conflict, then any in play."""
    if found := find_trait([character], wanted):
        return found
    for bearers in (state.fight.fighters, filter(state.is_active, state.in_play)):
        if found := find_trait(map(state.characters.__getitem__, bearers), wanted):
            return found
    raise Refusal("no_such_trait", f"Nobody in play has a trait {wanted!r}.", "trait")


class Invoke(Command[State]):
    """Invoke a trait, your own or another character's. Before the roll, again switches half."""

    type: Literal["invoke"] = "invoke"
    character: Name
    trait: Annotated[Name, asks("Which?")]
    half: Annotated[bool, asks("How well does it fit?", labels=_FITS)] = False
    how: How = ""
    faces: RealFaces = ()

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        character, fighter = builder(state, context, self.character)
        conflict, harm = state.fight, state.in_play[character.id].harm
        bearer, trait = _reach_for(state, character, self.trait)
        if is_blocked(trait, harm):
            raise Refusal(
                "trait_blocked_by_harm", f"Harm {harm} blocks {trait.name} {trait.value}."
            )
        earlier = fighter.invoking(trait.id)
        if earlier and (earlier.half == self.half or conflict.dice_are_live):
            raise Refusal("already_invoked", f"{character.label} already invoked {trait.name}.")
        how = self.how or (earlier.how if earlier else "")
        if conflict.settings.written_descriptions and not how:
            raise Refusal("needs_description", f"Write how {trait.name} comes into it.", "how")
        invocation = invocation_of(bearer.id, trait, self.half, how)
        must_fit(character.label, fighter, invocation.dice - (earlier.dice if earlier else 0))
        yield Invoked(seat=fighter.player, character=character.id, invocation=invocation)
        yield from negotiation_of(conflict).after_adding(
            state, context, character.id, invocation.dice, self.faces
        )
        if conflict.dice_are_live:
            yield from use_in_roll(state, character.id, [invocation])


class Withdraw(Command[State]):
    """Take an invocation back before the roll."""

    type: Literal["withdraw"] = "withdraw"
    character: Name
    trait: Name

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        before_the_roll(state)
        character, fighter = builder(state, context, self.character)
        for each in sorted(fighter.invocations, key=lambda each: each.bearer != character.id):
            if self.trait == each.trait or self.trait.casefold() == each.name.casefold():
                yield Withdrawn(seat=fighter.player, character=character.id, trait=each.trait)
                return
        raise Refusal("not_invoked", f"{character.label} did not invoke that.")


STAKE_DICE = {"off": 0, "may_die": 1, "must_die": 2}


def _must_be_worth(what: str, dice: int, seen: int | None) -> None:
    if seen not in (None, dice):
        now = count_of(dice, "die", "dice")
        raise Refusal("worth_changed", f"The list has moved: {what} is now worth {now}.")


def _given_up(state: State, entries: tuple[Entry, ...]) -> State:
    the_list, spent = list(state.the_list), state.fight.spent
    for entry in entries:
        place = the_list.index(entry)
        spent += ((place, the_list.pop(place)),)
    conflict = state.fight._replace(spent=spent, paid_for=True)
    return state._replace(the_list=tuple(the_list), conflict=conflict)


class EntrySpent(Upgraded):
    type: Literal["entry_spent"] = "entry_spent"
    entry: Entry
    dice: Count
    how: Text

    def detail(self, state: State) -> Detail:
        return detail_of(state, self.entry.character, "luck", "a stroke of luck", self.how)

    def evolve(self, state: State) -> State:
        character = self.entry.character
        fighter = state.fight.fighters[character]._replace(luck=self.dice, has_spent=True)
        return with_pool(_given_up(state, (self.entry,)), character, fighter, self.detail(state))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        name, dice = state.label(self.entry.character), count_of(self.dice, "die", "dice")
        text = f"Luck turned: {name} spent an entry for {dice}. {self.how}"
        yield sentence(text.strip(), about=(self.entry.character,))


def spendable(state: State, players: Players, character: str) -> dict[Entry, int]:
    """The entries that link a fighter to its player, with their worth. The default is first."""
    player = state.fight.fighters[character].player
    own = [entry for entry in reversed(entries_of(state, character)) if entry.player == player]
    worth = [(entry, entry_dice(state, players, entry)) for entry in own]
    middle = state.fight.settings.middle_entry_dice
    return dict(sorted(worth, key=lambda each: each[1] != middle))


class SpendEntry(Command[State]):
    """Spend one of your entries for this character, for the dice that its place gives."""

    type: Literal["spend_entry"] = "spend_entry"
    character: Name
    entry: Id | None = None
    """By default your lowest entry worth what a middle one is, or failing that your lowest."""
    worth: EntryDice | None = None
    """The dice that you saw it to be worth. If that has changed, nothing is spent."""
    how: How = ""
    faces: RealFaces = ()

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        character, fighter = builder(state, context, self.character)
        if fighter.luck:
            raise Refusal(
                "already_spent",
                f"{character.label} already spent an entry. Only a tie allows another.",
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
        _must_be_worth("that entry", dice, self.worth)
        must_fit(character.label, fighter, dice)
        yield EntrySpent(seat=fighter.player, entry=entry, dice=dice, how=self.how)
        yield from negotiation_of(state.fight).after_adding(
            state, context, character.id, dice, self.faces
        )


class LifeStaked(Upgraded):
    type: Literal["life_staked"] = "life_staked"
    character: Id
    entries: tuple[Entry, ...]
    dice: Count
    dies: bool | None
    how: Text

    def detail(self, state: State) -> Detail:
        return detail_of(state, self.character, "life", "a life at stake", self.how)

    def evolve(self, state: State) -> State:
        fighter = state.fight.fighters[self.character]._replace(stake=self.dice, dies=self.dies)
        state = _given_up(state, self.entries)
        return with_pool(state, self.character, fighter, self.detail(state))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        text = (
            f"{state.label(self.character)} gave up every entry for "
            f"{count_of(self.dice, 'die', 'dice')}, and {'will' if self.dies else 'may'} die. "
        )
        yield sentence((text + self.how).strip(), weight="story", about=(self.character,))


def stake_dice(state: State, character: str) -> int:
    has_spent, death = state.fight.fighters[character].has_spent, state.fight.settings.death
    return STAKE_DICE[death] * len(entries_of(state, character)) if has_spent else 0


class StakeLife(Command[State]):
    """Under a death variant: having spent an entry, give up all the rest for dice."""

    type: Literal["stake_life"] = "stake_life"
    character: Name
    worth: Count | None = None
    """The dice that you saw it to be worth. If that has changed, nothing is staked."""
    how: How = ""
    faces: RealFaces = ()

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        character, fighter = builder(state, context, self.character)
        must_allow_stakes(state)
        if not fighter.has_spent:
            raise Refusal("spend_first", f"{character.label} must first spend an entry as usual.")
        dice = stake_dice(state, character.id)
        if not dice:
            raise Refusal("not_listed", f"No entry is left for {character.label} to stake.")
        _must_be_worth("the stake", dice, self.worth)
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
        yield from negotiation_of(state.fight).after_adding(
            state, context, character.id, dice, self.faces
        )
