"""The world between two actions. Immutable: no mapping here is ever changed in place.

What most events change comes early in its tuple, since a slice copies quicker than `_replace`.
"""

from collections.abc import Generator, Mapping
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from inglenook.core.events import Event
from inglenook.core.fields import Id, Name, Phrase, Text
from inglenook.core.words import count_of, for_short
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.rules.house_rules import Settings

Value = Annotated[int, Field(ge=1, le=limits.TRAIT_VALUE)]
ValueOrGone = Annotated[int, Field(ge=0, le=limits.TRAIT_VALUE)]
Change = Annotated[int, Field(ge=-limits.TRAIT_VALUE, le=limits.TRAIT_VALUE)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
Hand = tuple[Annotated[int, Field(ge=1, le=limits.MAX_SIDES)], ...]
Trigger = Literal["use", "session_end", "hand"]
Purpose = Literal["respite", "stake"]
Ending = Literal["settled", "unresolved", "dropped"]

PLAIN = "plain"


class Kind(NamedTuple):
    """A kind of trait: on its trigger the value changes, and a reminder may be left."""

    id: Id
    name: Name
    trigger: Trigger
    change: Change = 0
    reminder: Phrase = ""
    transforms: bool = False
    """It becomes something else once it is above all its bearer's other traits."""


PRESETS = {
    kind.id: kind
    for kind in (
        Kind("goal", "Goal", "hand", +1),
        Kind("corruption", "Corruption", "use", +1, transforms=True),
        Kind("doom", "Creeping doom", "session_end", +1),
        Kind("lycanthropy", "Lycanthropy", "use", reminder="A consequence is owed."),
    )
}


class Trait(NamedTuple):
    id: Id
    name: Name
    value: ValueOrGone
    kind: Id = PLAIN
    note: Text = ""
    contagious: bool = False


class Reminder(NamedTuple):
    """It outlives its trait, so it carries the trait's name."""

    trait: Id
    name: Name
    text: Phrase
    times: Count


class Character(NamedTuple):
    id: Id
    name: Phrase
    description: Phrase
    traits: tuple[Trait, ...]
    dead: bool = False
    ripe: tuple[Id, ...] = ()
    """Traits that wait for the table to name what they become."""
    owed: tuple[Reminder, ...] = ()
    was_out: Phrase = ""
    """How it left an earlier session, until its player has told how it returns."""

    @property
    def label(self) -> str:
        return self.name or self.description

    @property
    def highest(self) -> int:
        return max([trait.value for trait in self.traits] or [0])


class Presence(NamedTuple):
    """A character's part in tonight's session. Without a player, it is anyone's to play."""

    player: Id | None = None
    main: bool = False
    harm: Count = 0
    out: Phrase = ""
    exposed: tuple[Trait, ...] = ()
    """Contagious traits that it has exploited, until the table says whether they spread."""


class Entry(NamedTuple):
    id: Id
    character: Id
    player: Id


class Link(NamedTuple):
    """A trait that named a member when the group was declared. It survives their renaming."""

    trait: Id
    wording: Name
    names: Id


class Member(NamedTuple):
    character: Id
    player: Id


class Group(NamedTuple):
    id: Id
    name: Name
    members: tuple[Member, ...]
    links: tuple[Link, ...]

    @property
    def characters(self) -> list[str]:
        return [member.character for member in self.members]


class Invocation(NamedTuple):
    trait: Id
    bearer: Id
    name: Name
    value: Value
    half: bool
    dice: Count
    how: Text = ""


class Detail(NamedTuple):
    """How a trait, or luck, came into one roll. Its first three fields tell it from the others."""

    roll: Id
    character: Id
    trait: Id
    source: str
    """Such as "half of Shaman 3"."""
    how: Text
    player: Id

    @property
    def conflict(self) -> str:
        return self.roll.rpartition("-")[0]

    @property
    def fact(self) -> str:
        return fact_of(self.roll, self.character, self.trait)


def fact_of(roll: str, character: str, trait: str) -> str:
    return f"how-{roll}-{character}-{trait}"


class Adjustment(NamedTuple):
    """Dice that a ruling adds to a pool, or takes from it."""

    dice: Change
    reason: Name

    def told(self, name: str) -> str:
        dice = count_of(abs(self.dice), "die", "dice")
        return f"{name} {'gained' if self.dice > 0 else 'lost'} {dice}: {self.reason.rstrip('.')}"


class Fighter(NamedTuple):
    """A character in a conflict."""

    player: Id
    invocations: tuple[Invocation, ...] = ()
    luck: Count = 0
    """Dice from the entry spent on this roll."""
    has_spent: bool = False
    stake: Count = 0
    """Dice from staking its life."""
    typed: Hand = ()
    """Real dice, typed in ahead of the roll."""
    falling: bool = False
    """Its harm has reached its highest trait, so it is out when the conflict closes."""
    dies: bool | None = None
    adjustments: tuple[Adjustment, ...] = ()

    @property
    def pool(self) -> int:
        dice = self.luck + self.stake
        for source in self.invocations + self.adjustments:
            dice += source.dice
        return max(0, dice)

    def invoking(self, trait: str) -> Invocation | None:
        for invocation in self.invocations:
            if invocation.trait == trait:
                return invocation
        return None

    def with_invocation(self, new: Invocation) -> "Fighter":
        """It takes the place of any earlier one of its trait."""
        old = self.invoking(new.trait)
        place = self.invocations.index(old) if old else len(self.invocations)
        before, after = self.invocations[:place], self.invocations[place + 1 :]
        return Fighter(self.player, (*before, new, *after), *self[2:])


class Throw(NamedTuple):
    """The dice on the table, and the sides as they stood when they fell."""

    hands: Mapping[Id, Hand]
    opposed: tuple[tuple[Id, Id], ...]
    real: tuple[Id, ...] = ()
    doubled: bool = False


class Grant(NamedTuple):
    """A trait that an offer gives or, if the character has one of that name, changes."""

    character: Id
    name: Name
    value: ValueOrGone
    kind: Id | None = None
    was: ValueOrGone = 0
    """That trait's value when the offer was made."""


class Offer(NamedTuple):
    id: Id
    by: Id
    """The character who offers it; for a brainstormed proposal, the seat that posted it."""
    text: Text
    grants: tuple[Grant, ...]


class Harm(NamedTuple):
    """Who pays for a veto, and how much."""

    character: Id
    amount: Count


class Exchange(NamedTuple):
    """Winners and losers settling an outcome: one in all, or pairwise one for each loser."""

    winners: Mapping[Id, Count]
    losers: tuple[Id, ...]
    offer: Offer | None = None
    accepted: tuple[Id, ...] = ()
    asks: Mapping[Id, Text] = {}
    proposals: tuple[Offer, ...] = ()
    answered: bool = False
    harm: Harm | None = None


class Conflict(NamedTuple):
    fighters: Mapping[Id, Fighter]
    """In order of joining."""
    id: Id
    stakes: Text
    settings: Settings
    opposed: tuple[tuple[Id, Id], ...] = ()
    phase: Literal["pools", "running", "outcome", "fates"] = "pools"
    ready: tuple[Id, ...] = ()
    """The seats that are ready to roll or, under running offers, have passed."""
    throw: Throw | None = None
    """While pools are being built, the tie that sent the table back to them."""
    exchanges: tuple[Exchange, ...] = ()
    listed: tuple[Entry, ...] = ()
    spent: tuple[tuple[Count, Entry], ...] = ()
    """Entries given up in it, each with the place that it had."""
    paid_for: bool = False
    """Entries have been given up for a roll that has not tied."""
    ending: Ending | None = None
    ties: Count = 0

    @property
    def roll(self) -> str:
        """An id that changes when a tie sends the table back to its pools."""
        return f"{self.id}-{self.ties}"

    @property
    def dice_are_live(self) -> bool:
        """They have been rolled, and yet more may be added."""
        return self.phase == "running"

    @property
    def building(self) -> bool:
        return self.phase == "pools" or self.dice_are_live

    @property
    def losers(self) -> list[str]:
        """Those who have lost, worst first. While dice are live, to trail is not yet to lose."""
        decided = (each for each in self.exchanges if each.answered or not self.dice_are_live)
        return [loser for each in decided if each.winners for loser in each.losers]

    def with_fighter(self, character: str, fighter: Fighter) -> "Conflict":
        return Conflict({**self.fighters, character: fighter}, *self[1:])


class Consent(NamedTuple):
    character: Id
    owner: Id
    to: Purpose


class Tonight(NamedTuple):
    situation: Text = ""
    wants: Mapping[Id, Phrase] = {}
    considered: tuple[Id, ...] = ()
    """The seats for which casting is over."""
    cast: tuple[Id, ...] = ()
    passed: tuple[Id, ...] = ()
    loans: tuple[Member, ...] = ()
    voices: Mapping[Id, Id] = {}
    """By character, who played it in its latest conflict."""
    consents: tuple[Consent, ...] = ()
    resting: tuple[Id, ...] = ()
    rejoining: tuple[Entry, ...] = ()
    """The entries that resting characters get at the session's end."""
    fallen: tuple[Id, ...] = ()
    """Those who have died or gone out since a conflict last opened."""


class State(NamedTuple):
    conflict: Conflict | None = None
    details: Mapping[str, Detail] = {}
    """Those of tonight's conflicts by their `fact`, oldest first."""
    characters: Mapping[Id, Character] = {}
    the_list: tuple[Entry, ...] = ()
    groups: Mapping[Id, Group] = {}
    kinds: Mapping[Id, Kind] = PRESETS
    settings: Settings = Settings()
    tonight: Tonight = Tonight()
    in_play: Mapping[Id, Presence] = {}
    """Everyone who has appeared tonight."""
    previous: Conflict | None = None
    """Tonight's latest closed conflict, until another opens."""
    former_names: Mapping[Id, tuple[Name, ...]] = {}

    @property
    def fight(self) -> Conflict:
        """The open conflict, for code that runs only when there is one."""
        if self.conflict is None:
            raise LookupError("no conflict is open")
        return self.conflict

    def label(self, character: str) -> str:
        return self.characters[character].label

    def brief(self, character: str) -> str:
        """The label, cut short for a sentence that names several."""
        return for_short(self.label(character), 48)

    def is_active(self, character: str) -> bool:
        """In play, and neither out nor resting."""
        presence = self.in_play.get(character)
        return presence is not None and not presence.out and character not in self.tonight.resting

    def is_fighting(self, character: str) -> bool:
        return self.conflict is not None and character in self.conflict.fighters

    def with_fallen(self, character: str, how: str) -> "State":
        tonight = self.tonight._replace(fallen=(*self.tonight.fallen, character))
        presence = self.in_play[character]._replace(out=how)
        return self.with_presence(character, presence)._replace(tonight=tonight)

    def with_character(self, character: Character) -> "State":
        return self._replace(characters={**self.characters, character.id: character})

    def with_presence(self, character: str, presence: Presence) -> "State":
        return self._replace(in_play={**self.in_play, character: presence})

    def with_conflict(self, conflict: Conflict | None, told: Detail | None = None) -> "State":
        """A detail that is told again keeps its place."""
        details = {**self.details, told.fact: told} if told else self.details
        return State(conflict, details, *self[2:])

    def with_fighter(self, character: str, fighter: Fighter) -> "State":
        return self.with_conflict(self.fight.with_fighter(character, fighter))


Steps = Generator[Event[State], None, State]
"""Events of which each may depend on the last. Returns the state after them all."""


def happen(state: State, event: Event[State]) -> Steps:
    yield event
    return event.evolve(state)
