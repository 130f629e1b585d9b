"""A session of Persistent Fantasy as a story: the players' words first, the mechanics small."""

from collections.abc import Iterable, Iterator, Sequence

from inglenook.core.context import Players
from inglenook.core.events import Event, Line
from inglenook.core.teller import (
    Teller,
    is_respelt,
    italic,
    prose,
    restating,
    retracting,
    small,
    spoken,
)
from inglenook.core.words import capitalised, in_a_row, possessive
from inglenook.games.persistent_fantasy.rules.characters.harm import Died, WentOut
from inglenook.games.persistent_fantasy.rules.characters.making import CharacterMade, Named
from inglenook.games.persistent_fantasy.rules.characters.roles import RoleSet
from inglenook.games.persistent_fantasy.rules.characters.traits import TraitSet
from inglenook.games.persistent_fantasy.rules.conflict.answers import Accepted, Vetoed
from inglenook.games.persistent_fantasy.rules.conflict.closing import (
    ConflictClosed,
    Decided,
    FateChosen,
    Tied,
)
from inglenook.games.persistent_fantasy.rules.conflict.invocations import Invoked
from inglenook.games.persistent_fantasy.rules.conflict.opening import (
    ANY_OPPONENT,
    ANY_THREAT,
    ConflictOpened,
)
from inglenook.games.persistent_fantasy.rules.conflict.pools import EntrySpent, LifeStaked
from inglenook.games.persistent_fantasy.rules.conflict.reading import camps
from inglenook.games.persistent_fantasy.rules.conflict.sides import SidesChanged
from inglenook.games.persistent_fantasy.rules.rulings import BroughtBack, DiceAdjusted, EntryStruck
from inglenook.games.persistent_fantasy.rules.sessions import NightFell
from inglenook.games.persistent_fantasy.rules.state import Character, State, Trait
from inglenook.games.persistent_fantasy.rules.the_list.consent import Rested
from inglenook.games.persistent_fantasy.rules.the_list.entries import Listed, Renounced

_OF_A_CONFLICT = (
    *(Invoked, EntrySpent, LifeStaked, DiceAdjusted, SidesChanged, Tied, Decided),
    *(Accepted, Vetoed, FateChosen, ConflictClosed),
)
_LIKELY_TO_RETURN = 4


class FantasyTeller(Teller[State]):
    def __init__(
        self, steps: Sequence[tuple[Event[State], State]], last: State, players: Players
    ) -> None:
        super().__init__(steps, last, players)
        self._traits = {(e.character, e.trait.id): e.trait for e in self.all_of(TraitSet)}
        self._ripened = {id for event in self.all_of(TraitSet) for id in event.ripe}
        self._made = {e.character.id: e.character for e in self.all_of(CharacterMade)}
        self._names = {
            id: ("", "an unnamed foe" if each.description == ANY_OPPONENT else "another foe")
            for id, each in (*self.first.characters.items(), *self._made.items())
            if not each.name and each.description.rstrip(" 0123456789") == ANY_OPPONENT
        } | {event.character: (event.name, event.description) for event in self.all_of(Named)}
        self._struck = {event.entry.id for event in self.all_of(EntryStruck)}
        states = (*(state for _, state in steps), last)
        self._at_its_end = {state.conflict.id: state for state in states if state.conflict}
        self._dropped = {
            state.fight.id
            for event, state in steps
            if isinstance(event, ConflictClosed) and event.ending == "dropped"
        }
        dusk = next((state for event, state in steps if isinstance(event, NightFell)), last)
        self._wants, self._details = dusk.tonight.wants, dict(dusk.details)
        for event, state in steps:
            if isinstance(event, Invoked) and (told := dusk.details.get(event.detail(state).fact)):
                trait, bearer, name, *_ = event.invocation
                source = self._corrected(bearer, trait, name)
                if bearer != event.character:
                    source = f"{possessive(self._finally_named(state).brief(bearer))} {source}"
                self._details[told.fact] = told._replace(source=source)

    def _finally_named(self, state: State) -> State:
        """Everyone goes by the name that they ended the session with."""
        renamed = {
            id: state.characters[id]._replace(name=name, description=description)
            for id, (name, description) in self._names.items()
            if id in state.characters
        }
        return state._replace(characters={**state.characters, **renamed}) if renamed else state

    def _began_with(self, character: str, trait: str) -> Trait | None:
        sheet: Character | None = self.first.characters.get(character) or self._made.get(character)
        return next((each for each in sheet.traits if each.id == trait), None) if sheet else None

    def _corrected(self, character: str, trait: str, name: str) -> str:
        """A new wording tonight mends a new trait, unless it transformed, or a spelling."""
        last = self._traits.get((character, trait))
        is_new = character in self._made or not self._began_with(character, trait)
        is_mended = last and (
            (is_new and trait not in self._ripened) or is_respelt(name, last.name)
        )
        return last.name if last and is_mended else name

    def tell(self, event: Event[State], state: State) -> Iterable[Line]:
        state = self._finally_named(state)
        if isinstance(event, _OF_A_CONFLICT):
            return () if state.fight.id in self._dropped else self._in_a_conflict(event, state)
        match event:
            case ConflictOpened() if event.id not in self._dropped:
                return self._opening(event.id)
            case CharacterMade():
                player = event.presence and event.presence.player
                after = self._finally_named(event.evolve(state))
                return self._entrance(after.characters[event.made], player)
            case RoleSet() if event.main or event.character not in state.in_play:
                return self._entrance(state.characters[event.character], event.player)
            case Named() if old := self.first.characters.get(event.character):
                name = state.label(old.id)
                text = f"{old.label} took the name {name}"
                fields = restating(f"name {old.id}")
                return () if is_respelt(old.label, name) else [prose(text, old.id, **fields)]
            case TraitSet():
                return self._trait(event, state)
            case Listed():
                listed = [character for id, character, _ in event.entries if id not in self._struck]
                who = in_a_row(map(state.label, listed))
                return [small(f"{who} went on the list", *listed, lead=who)] if listed else ()
            case Renounced(character=id):
                return [small(f"{self.players[event.seat].name} renounced {state.label(id)}", id)]
            case Died() | WentOut() | Rested():
                gone = event.characters[0] if isinstance(event, Rested) else event.character
                return (line.having(fact=f"gone {gone}") for line in super().tell(event, state))
            case BroughtBack():
                was = self.first.characters.get(event.character)
                back = prose(f"{state.label(event.character)} came back", event.character)
                return [back if was and was.dead else retracting(f"gone {event.character}")]
            case ConflictOpened() | RoleSet() | Named() | NightFell():
                return ()
        return super().tell(event, state)

    def _entrance(self, character: Character, player: str | None) -> Iterator[Line]:
        if character.name:
            who = character.name + (f" ({self.players[player].name})" if player else "")
            want = (want := self._wants.get(character.id)) and f"who wants {want}"
            says_more = character.description.casefold() != character.name.casefold()
            text = ", ".join(
                filter(None, (f"Enter {who}", character.description * says_more, want))
            )
            yield prose(text, character.id, lead="Enter", **restating(f"entrance {character.id}"))

    def _opening(self, id: str) -> Iterator[Line]:
        """Where nobody typed, the traits tell it."""
        state = self._finally_named(self._at_its_end[id])
        cast, stakes = tuple(state.fight.fighters), state.fight.stakes
        details = [d for d in self._details.values() if d.conflict == id and d.character in cast]
        sides = camps(cast, state.fight.opposed) or [[each] for each in cast]
        silent = [each for each in details if not each.how and each.source != ANY_THREAT]
        is_busy = len(cast) > 2 or len(silent) > len({each.character for each in silent})

        def traits_of(character: str) -> str:
            sources = dict.fromkeys(each.source for each in silent if each.character == character)
            return in_a_row(map(italic, sources))

        def with_traits(character: str) -> str:
            traits = traits_of(character)
            return state.label(character) + (
                traits and (f" ({traits})" if is_busy else f", {traits},")
            )

        names = " against ".join(in_a_row(map(state.brief, side)) for side in sides)
        yield Line(text=capitalised(stakes or names), weight="heading", about=cast)
        if stakes and (silent or {each.character for each in details if each.how} != set(cast)):
            text = " against ".join(in_a_row(map(with_traits, side)) for side in sides)
            yield prose(text.removesuffix(","), *cast, kind="situation")
        elif silent:
            first, *others = filter(traits_of, cast)
            text = f"{state.label(first)} drew on {traits_of(first)}"
            text += "".join(f"; {state.label(each)} on {traits_of(each)}" for each in others)
            yield prose(text, *cast, kind="situation")

    def _in_a_conflict(self, event: Event[State], state: State) -> Iterator[Line]:
        conflict = state.fight
        match event:
            case Invoked() | EntrySpent() | LifeStaked():
                detail = self._details.get(event.detail(state).fact)
                if detail and detail.how:
                    text, id = f"{detail.how} {italic(f'({detail.source})')}", detail.character
                    yield spoken(text, capitalised(state.label(id)), id, **restating(detail.fact))
            case DiceAdjusted():
                yield small(event.adjustment.told(state.label(event.character)), event.character)
            case Tied():
                yield small("A tie", kind="verdict", **restating(f"tie {conflict.id}"))
            case Decided():
                yield retracting(f"tie {conflict.id}")
                for each in event.exchanges:
                    losers = in_a_row(map(state.label, each.losers))
                    deed = f"beat {losers}" if event.exchanges[1:] else "won"
                    for id, by in each.winners.items():
                        text = f"{state.label(id)} {deed}, by {by}"
                        yield small(text, id, *each.losers, kind="verdict")
            case SidesChanged():
                yield from super().tell(event, state)
            case _:
                yield from self._outcome(event, state)

    def _outcome(self, event: Event[State], state: State) -> Iterator[Line]:
        conflict = state.fight
        match event:
            case Accepted():
                yield retracting(f"tie {conflict.id}")
                exchange = conflict.exchanges[event.exchange]
                if event.settles and exchange.offer and exchange.offer.text:
                    yield prose(exchange.offer.text, *exchange.winners, *exchange.losers)
            case FateChosen():
                fact = f"gone {event.character}" * event.dies
                yield from (line.having(fact=fact) for line in super().tell(event, state))
            case Vetoed(harm=(victim, harm)):
                yield prose(f"{state.label(event.character)} would not give in", event.character)
                name = state.label(victim)
                yield small(f"{name} took {harm} harm from the veto", victim, lead=name)
            case ConflictClosed(ending="unresolved"):
                what = "Nothing" if all(each.harm for each in conflict.exchanges) else "Not all"
                yield prose(f"{what} was settled", *conflict.fighters)

    def _trait(self, event: TraitSet, state: State) -> Iterator[Line]:
        """All of a session's changes to one trait come to one line, or to none."""
        id, name = event.character, state.label(event.character)
        old, new = self._began_with(id, event.trait.id), self._traits[id, event.trait.id]
        fields = restating(f"trait {id} {new.id}")
        was = italic(self._corrected(id, new.id, old.name)) if old else ""
        if not old:
            if not new.value:
                return
            text = f"{name} gained {italic(new.name)}"
        elif not new.value:
            text = f"{name} lost {was}"
        elif was != italic(new.name):
            text = f"{possessive(name)} {was} became {italic(new.name)}"
        elif old.value != new.value:
            verb = "rose" if new.value > old.value else "fell"
            text = f"{possessive(name)} {was} {verb} to {new.value}"
        else:
            return
        yield small(text, id, lead=name, **fields)

    def standing(self, state: State) -> Iterator[str]:
        named = {id: each for id, each in state.characters.items() if each.name}
        was_dead = {id for id, each in self.first.characters.items() if each.dead}
        kept = (entry for entry in state.the_list if not self.players[entry.player].retired)
        listed = list(dict.fromkeys(entry.character for entry in kept))
        for label, names in {
            "Gone for good": [c.name for id, c in named.items() if c.dead and id not in was_dead],
            "Likely to return": [state.label(id) for id in listed[:_LIKELY_TO_RETURN]],
        }.items():
            if names:
                yield f"{label}: {in_a_row(names)}."
