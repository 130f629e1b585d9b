"""Adding dice to a pool: traits, entries and a life."""

from collections.abc import Iterator
from functools import partial

from inglenook.core.context import Context
from inglenook.core.forms import Choice, Field, menu
from inglenook.core.moves import Move, draft
from inglenook.core.words import count_of
from inglenook.games.persistent_fantasy.present.moves.menus import HOW, fighters_of, step_of
from inglenook.games.persistent_fantasy.rules.conflict.closing import LetGo
from inglenook.games.persistent_fantasy.rules.conflict.invocations import invocation_of, is_blocked
from inglenook.games.persistent_fantasy.rules.conflict.pools import Invoke, Withdraw
from inglenook.games.persistent_fantasy.rules.conflict.spending import (
    SpendEntry,
    StakeLife,
    spendable,
    stake_dice,
)
from inglenook.games.persistent_fantasy.rules.state import Conflict, State
from inglenook.games.persistent_fantasy.rules.the_list.consent import GiveConsent, yet_to_consent


def adding_dice(state: State, context: Context, seat: str) -> Iterator[Move]:
    conflict = state.fight
    if not conflict.building:
        return
    for id, fighter in conflict.fighters.items():
        if fighter.player == seat:
            yield from _invoking(state, id)
            yield from _spending(state, context, id)
        elif _may_stake(state, id) and seat in yet_to_consent(state, id, "stake"):
            command = draft(GiveConsent, character=id, to="stake", owner=seat)
            label = f"Agree to stake the life of {state.brief(id)}"
            yield Move(label, command, subject=id, step=conflict.id)
    if seat == context.actor and conflict.throw:
        yield Move("Let it go", draft(LetGo), step=step_of(conflict))


def exploits(state: State, seat: str) -> Iterator[Move]:
    """Others' traits are a menu, since twenty characters may have hundreds."""
    conflict, own = state.fight, fighters_of(state, seat)
    if not conflict.building or not own:
        return
    bearers = dict.fromkeys((*conflict.fighters, *filter(state.is_active, state.in_play)))
    traits = [
        (bearer, trait, Choice(trait.id, f"{trait.name} {trait.value}", state.label(bearer)))
        for bearer in bearers
        for trait in state.characters[bearer].traits
    ]
    half = menu("half", "How well does it fit?", _FITS, default=False)
    for id in own:
        harm = state.in_play[id].harm
        invoked = {each.trait for each in conflict.fighters[id].invocations}
        choices = (
            choice
            for bearer, trait, choice in traits
            if bearer != id and trait.id not in invoked and not is_blocked(trait, harm)
        )
        yield Move(
            f"Exploit a trait, as {state.brief(id)}",
            draft(Invoke, character=id),
            (menu("trait", "Which?", choices), half, *_with_dice(conflict, None)),
            rank="rare",
            subject=id,
            step=step_of(conflict),
        )


_FITS = (Choice(False, "Fully"), Choice(True, "Partly, for half"))
_WRITTEN_HOW = Field(
    "how", "How does it come into it?", "paragraph", True, example="As it happens…"
)


def _with_dice(conflict: Conflict, dice: int | None) -> tuple[Field, ...]:
    """What goes with added dice: words, and faces if they fall at once."""
    how = _WRITTEN_HOW if conflict.settings.written_descriptions else HOW
    faces = Field(
        "faces", "Real dice", "faces", least=1, most=conflict.settings.sides, dice=dice or 0
    )
    return (how, faces) if conflict.dice_are_live and dice != 0 else (how,)


def _invoking(state: State, id: str) -> Iterator[Move]:
    conflict = state.fight
    move = partial(Move, subject=id, step=step_of(conflict))
    invoked = {each.trait: each for each in conflict.fighters[id].invocations}
    for trait in state.characters[id].traits:
        earlier = invoked.get(trait.id)
        for half in (False, True):
            if earlier is None or earlier.half != half:
                yield move(
                    f"{'Half of ' * half}{trait.name} {trait.value}",
                    draft(Invoke, character=id, trait=trait.id, half=half),
                    ()
                    if earlier
                    else _with_dice(conflict, invocation_of(id, trait, half, "").dice),
                    explained=not earlier and not half,
                )
    for each in invoked.values():
        yield move(f"Take back {each.name}", draft(Withdraw, character=id, trait=each.trait))


def _may_stake(state: State, id: str) -> bool:
    return state.fight.fighters[id].has_spent and stake_dice(state, id) > 0


def _spending(state: State, context: Context, id: str) -> Iterator[Move]:
    conflict = state.fight
    move = partial(Move, subject=id, step=step_of(conflict))
    by_worth: dict[int, str] = {}
    for entry, dice in spendable(state, context.players, id).items():
        by_worth.setdefault(dice, entry.id)
    for dice, entry_id in by_worth.items():
        label = f"Spend an entry: +{count_of(dice, 'die', 'dice')}"
        command = draft(SpendEntry, character=id, entry=entry_id, worth=dice)
        yield move(label, command, _with_dice(conflict, dice))
    if _may_stake(state, id):
        dice, doomed = stake_dice(state, id), conflict.settings.death == "must_die"
        fate = "will die when this conflict closes" if doomed else "may die"
        yield move(
            f"Stake their life: +{count_of(dice, 'die', 'dice')}",
            draft(StakeLife, character=id, worth=dice),
            _with_dice(conflict, dice),
            confirm=f"Every entry goes, and {state.label(id)} {fate}. Stake it?",
            explained=True,
        )
