"""Each character in the open conflict: its pool, and what it could add."""

from collections.abc import Iterable
from dataclasses import dataclass

from inglenook.core.context import Context
from inglenook.core.view import barred_for
from inglenook.games.persistent_fantasy.rules.characters.roles import main_character, may_play
from inglenook.games.persistent_fantasy.rules.conflict.invocations import invocation_of, is_blocked
from inglenook.games.persistent_fantasy.rules.conflict.reading import opponents
from inglenook.games.persistent_fantasy.rules.conflict.spending import (
    StakeLife,
    spendable,
    stake_dice,
)
from inglenook.games.persistent_fantasy.rules.state import State, Trait
from inglenook.games.persistent_fantasy.rules.the_list.consent import yet_to_consent
from inglenook.games.persistent_fantasy.rules.the_list.entries import owners


@dataclass(frozen=True)
class TraitChoice:
    id: str
    name: str
    value: int
    half: int
    kind: str
    bearer: str
    """The name of whoever has it, if that is someone else."""
    invoked: str
    """Empty, "full" or "half"."""
    how: str
    barred: str | None


@dataclass(frozen=True)
class Spend:
    entry: str
    place: int
    dice: int


@dataclass(frozen=True)
class StakeChoice:
    dice: int
    barred: str | None
    yet_to_consent: tuple[str, ...]


@dataclass(frozen=True)
class FighterView:
    id: str
    name: str
    named: bool
    player: str
    side: int
    """Counted from 1; 0 if the alliances form no tidy sides."""
    opponents: tuple[str, ...]
    harm: int
    pool: int
    rolls: int
    """Its dice once the empty-pool rule has had its say."""
    luck: int
    stake: int
    traits: tuple[TraitChoice, ...]
    """Its own, and those of others that it has invoked."""
    exploitable: tuple[TraitChoice, ...]
    spends: tuple[Spend, ...]
    """The default comes first."""
    may_stake: StakeChoice | None
    may_go_to: tuple[str, ...]
    """The seats to which it could be handed."""
    against_own_player: bool
    """It opposes the main character of whoever plays it."""
    real_dice: tuple[int, ...] = ()
    """Faces typed in ahead of the roll. Like dice that lie on a table, they are no secret."""


def _choices(state: State, character: str, bearers: Iterable[str]) -> list[TraitChoice]:
    harm = state.in_play[character].harm
    invoked = {each.trait: each for each in state.fight.fighters[character].invocations}

    def choice(bearer: str, trait: Trait) -> TraitChoice:
        used = invoked.get(trait.id)
        if used:
            trait = trait._replace(value=used.value)
        return TraitChoice(
            trait.id,
            trait.name,
            trait.value,
            invocation_of(bearer, trait, True, "").dice,
            state.kinds[trait.kind].name if trait.kind in state.kinds else "",
            "" if bearer == character else state.label(bearer),
            ("half" if used.half else "full") if used else "",
            used.how if used else "",
            f"Harm {harm} blocks it" if is_blocked(trait, harm) and not used else None,
        )

    return [choice(bearer, t) for bearer in bearers for t in state.characters[bearer].traits]


def fighter_view(state: State, context: Context, id: str, side: int, rolls: int) -> FighterView:
    conflict, character = state.fight, state.characters[id]
    fighter = conflict.fighters[id]
    building = conflict.building
    others = dict.fromkeys((*conflict.fighters, *filter(state.is_active, state.in_play)))
    theirs = _choices(state, id, (other for other in others if other != id)) if building else []
    spends = spendable(state, context.players, id) if building and not fighter.luck else {}
    stake = None
    if building and fighter.has_spent and (dice := stake_dice(state, id)):
        waiting = tuple(o for o in yet_to_consent(state, id, "stake") if o != fighter.player)
        why = barred_for(fighter.player, StakeLife(character=id), state, context)
        stake = StakeChoice(dice, why, waiting)
    foes = tuple(opponents(id, conflict.opposed))
    lends = fighter.player in owners(state, id)
    present = (player.id for player in context.present if player.id != fighter.player)
    return FighterView(
        id=id,
        name=character.label,
        named=bool(character.name),
        player=fighter.player,
        side=side,
        opponents=foes,
        harm=state.in_play[id].harm,
        pool=fighter.pool,
        rolls=rolls,
        luck=fighter.luck,
        stake=fighter.stake,
        traits=(*_choices(state, id, [id]), *(choice for choice in theirs if choice.invoked)),
        exploitable=tuple(choice for choice in theirs if not choice.invoked),
        spends=tuple(Spend(e.id, state.the_list.index(e) + 1, n) for e, n in spends.items()),
        may_stake=stake,
        may_go_to=tuple(seat for seat in present if lends or may_play(state, id, seat)),
        against_own_player=main_character(state, fighter.player) in foes,
        real_dice=fighter.typed,
    )
