"""Giving up entries for dice: one as luck, or all the rest with a life at stake."""

from collections.abc import Iterator
from typing import Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name, Text
from inglenook.core.refusal import Refusal
from inglenook.core.words import count_of
from inglenook.games.persistent_fantasy.rules.conflict.details import (
    How,
    RealFaces,
    detail_of,
    with_detail,
)
from inglenook.games.persistent_fantasy.rules.conflict.invocations import (
    must_fit,
    with_pool,
)
from inglenook.games.persistent_fantasy.rules.conflict.negotiations import negotiation_of
from inglenook.games.persistent_fantasy.rules.conflict.pools import builder
from inglenook.games.persistent_fantasy.rules.house_rules import EntryDice
from inglenook.games.persistent_fantasy.rules.state import (
    Count,
    Detail,
    Entry,
    State,
)
from inglenook.games.persistent_fantasy.rules.telling import pending, sentence
from inglenook.games.persistent_fantasy.rules.the_list.consent import (
    must_allow_stakes,
    must_have_consent,
)
from inglenook.games.persistent_fantasy.rules.the_list.entries import (
    entries_of,
    entry_dice,
    find_entry,
)
from inglenook.games.persistent_fantasy.rules.upgrades import name_fields

STAKE_DICE = {"off": 0, "may_die": 1, "must_die": 2}


def _given_up(state: State, entries: tuple[Entry, ...]) -> State:
    the_list, spent = list(state.the_list), state.fight.spent
    for entry in entries:
        spent += ((the_list.index(entry), entry),)
        the_list.remove(entry)
    conflict = state.fight._replace(spent=spent, paid_for=True)
    return state._replace(the_list=tuple(the_list), conflict=conflict)


class EntrySpent(Event[State]):
    version = 2
    upgrade = name_fields

    type: Literal["entry_spent"] = "entry_spent"
    entry: Entry
    dice: Count
    how: Text

    def detail(self, state: State) -> Detail:
        return detail_of(state, self.entry.character, "luck", "a stroke of luck", self.how)

    def evolve(self, state: State) -> State:
        state, character = with_detail(state, self.detail(state)), self.entry.character
        fighter = state.fight.fighters[character]._replace(luck=self.dice, has_spent=True)
        return with_pool(_given_up(state, (self.entry,)), character, fighter)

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
        if self.worth not in (None, dice):
            now = count_of(dice, "die", "dice")
            raise Refusal("worth_changed", f"The list has moved: that entry is now worth {now}.")
        must_fit(character.label, fighter, dice)
        yield EntrySpent(seat=fighter.player, entry=entry, dice=dice, how=self.how)
        yield from negotiation_of(state.fight).after_adding(
            state, context, character.id, dice, self.faces
        )


class LifeStaked(Event[State]):
    version = 2
    upgrade = name_fields

    type: Literal["life_staked"] = "life_staked"
    character: Id
    entries: tuple[Entry, ...]
    dice: Count
    dies: bool | None
    how: Text

    def detail(self, state: State) -> Detail:
        return detail_of(state, self.character, "life", "a life at stake", self.how)

    def evolve(self, state: State) -> State:
        state = with_detail(state, self.detail(state))
        fighter = state.fight.fighters[self.character]._replace(stake=self.dice, dies=self.dies)
        return with_pool(_given_up(state, self.entries), self.character, fighter)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        text = (
            f"{state.label(self.character)} gave up every entry for "
            f"{count_of(self.dice, 'die', 'dice')}, and {'will' if self.dies else 'may'} die. "
        )
        fact = pending(state.fight.id)
        yield sentence(
            (text + self.how).strip(), weight="story", about=(self.character,), fact=fact
        )


def stake_dice(state: State, character: str) -> int:
    return STAKE_DICE[state.fight.settings.death] * len(entries_of(state, character))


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
        yield from negotiation_of(state.fight).after_adding(
            state, context, character.id, dice, self.faces
        )
