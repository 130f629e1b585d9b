"""What is measured in a real campaign. A habit named like an assumption becomes that assumption."""

from collections.abc import Collection
from typing import Any

from inglenook.campaign.state import CampaignState
from inglenook.core.events import Event
from inglenook.games.persistent_fantasy.lab.company import could_return
from inglenook.games.persistent_fantasy.lab.conflicts import would_fall
from inglenook.games.persistent_fantasy.rules.characters.making import CharacterMade
from inglenook.games.persistent_fantasy.rules.characters.roles import RoleSet, main_character
from inglenook.games.persistent_fantasy.rules.conflict.answers import Accepted, Vetoed
from inglenook.games.persistent_fantasy.rules.conflict.invocations import is_blocked
from inglenook.games.persistent_fantasy.rules.conflict.pools import EntrySpent
from inglenook.games.persistent_fantasy.rules.conflict.reading import opponents
from inglenook.games.persistent_fantasy.rules.conflict.rolling import Rolled
from inglenook.games.persistent_fantasy.rules.sessions import NightFell
from inglenook.games.persistent_fantasy.rules.state import State
from inglenook.games.persistent_fantasy.rules.the_list.entries import entries_of, owners
from inglenook.lab.game_lab import ATTENDANCE, Changes, Habit, Measure, Tuner
from inglenook.lab.tally import Tally

_TRAITS = 3

HABITS = ATTENDANCE | {
    "conflicts": Habit(Measure("Conflicts in a session")),
    "list_length": Habit(Measure("Entries on the list")),
    "pool": Habit(Measure("Dice from a player’s traits")),
    "trait_total": Habit(Measure("A character’s best three traits, added up")),
    "relevance": Habit(Measure("How far a trait applies", share=True)),
    "opposition": Habit(Measure("An unnamed opponent’s dice")),
    "villains": Habit(Measure("Opponents with a name", share=True)),
    "crowded": Habit(Measure("Conflicts with players as allies", share=True)),
    "spending": Habit(Measure("Chances to spend an entry taken", share=True)),
    "vetoes": Habit(Measure("Offers vetoed, by those who could bear it", share=True)),
    "harm": Habit(Measure("Harm in a session")),
    "loyalty": Habit(Measure("Chances to bring back your own character taken", share=True)),
    "respites": Habit(Measure("Listed characters who take a respite", share=True)),
}

WHAT_IFS: dict[str, Changes] = {
    "Allies roll together": {"together": True, "pairwise": False},
    "The designer’s reading": {"together": False, "pairwise": False},
    "A veto costs half": {"veto_harm": "half"},
    "A veto costs in full": {"veto_harm": "full"},
    "Casting takes everyone": {"casting_quota": "all"},
    "Casting takes half": {"casting_quota": "half"},
    "The loser proposes": {"negotiation": "loser_proposes"},
    "The winner offers": {"negotiation": "winner_offers"},
}


class Observer:
    def __init__(self, players: Collection[str]) -> None:
        self._players = players
        self._known: set[str] = set()

    def __call__(self, campaign: CampaignState, event: Event[Any], tally: Tally) -> None:
        state: State = campaign.game_state
        match event:
            case Rolled() if state.fight.throw is None:
                self._first_roll(campaign, tally)
            case EntrySpent(entry=entry) if state.fight.dice_are_live:
                tally.add("spending", self._is_hero(state, entry.character), per=0)
            case Accepted(characters=characters, exchange=place):
                _answered(state, place, characters, False, tally)
            case Vetoed(character=character, exchange=place, harm=harm):
                _answered(state, place, [character], True, tally)
                tally.add("harm", harm.amount, per=0)
            case CharacterMade(character=new, presence=presence) if presence and presence.main:
                self._chose(campaign, presence.player, new.id, tally)
            case RoleSet(main=True, player=player, character=character) if event.seat:
                self._chose(campaign, player, character, tally)
            case NightFell(rejoining=rejoining):
                tally.add("conflicts", 0)
                tally.add("harm", 0)
                tally.add("list_length", len(state.the_list + rejoining))
                self._count_respites(state, tally)

    def _is_hero(self, state: State, character: str) -> bool:
        presence = state.in_play[character]
        return presence.main and presence.player in self._players

    def _first_roll(self, campaign: CampaignState, tally: Tally) -> None:
        state: State = campaign.game_state
        conflict = state.fight
        tally.add("conflicts", 1, per=0)
        heroes = [each for each in conflict.fighters if self._is_hero(state, each)]
        if not heroes:
            return
        for hero in heroes:
            self._count_pool(state, hero, tally)
        against = opponents(heroes[0], conflict.opposed)
        if sum(seat in self._players for seat in campaign.session_state.present) > 1:
            tally.add("crowded", any(hero not in against for hero in heroes[1:]))
        if foes := [each for each in against if each not in heroes]:
            named = any(state.characters[foe].name for foe in foes)
            tally.add("villains", named)
            if not named:
                tally.add("opposition", max(conflict.fighters[foe].pool for foe in foes))

    def _count_pool(self, state: State, hero: str, tally: Tally) -> None:
        fighter, traits = state.fight.fighters[hero], state.characters[hero].traits
        if hero not in self._known:
            self._known.add(hero)
            tally.add("trait_total", sum(sorted(trait.value for trait in traits)[-_TRAITS:]))
        tally.add("pool", sum(invocation.dice for invocation in fighter.invocations))
        usable = sum(not is_blocked(trait, state.in_play[hero].harm) for trait in traits)
        halves = sum(1 if invocation.half else 2 for invocation in fighter.invocations)
        most = 2 * min(usable, _TRAITS)
        tally.add("relevance", min(halves, most), per=most)
        if fighter.has_spent or fighter.player in owners(state, hero):
            tally.add("spending", fighter.has_spent)

    def _chose(self, campaign: CampaignState, seat: str | None, chosen: str, tally: Tally) -> None:
        if seat in self._players and seat and main_character(campaign.game_state, seat) is None:
            own = list(could_return(campaign.game_state, campaign.context(seat)))
            if own:
                tally.add("loyalty", chosen in own)

    def _count_respites(self, state: State, tally: Tally) -> None:
        for character in state.in_play:
            resting = character in state.tonight.resting
            listed = state.is_active(character) and entries_of(state, character)
            if self._is_hero(state, character) and (resting or listed):
                tally.add("respites", resting)


def _answered(
    state: State, place: int, characters: Collection[str], vetoed: bool, tally: Tally
) -> None:
    exchange = state.fight.exchanges[place]
    for character in characters:
        if state.fight.dice_are_live:
            tally.add("vetoes", 0, per=character in exchange.losers)
        elif not would_fall(state, exchange, character):
            tally.add("vetoes", vetoed)


TUNER = Tuner(
    Observer,
    HABITS,
    WHAT_IFS,
    ("allies_win", "listed_in_crowds", "list_growth", "back_soon", "veto_cost", "out"),
)
