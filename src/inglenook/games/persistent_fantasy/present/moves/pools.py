"""Adding dice to a pool, by traits, entries and a life, and saying how."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from inglenook.core.context import Context
from inglenook.core.forms import Ask, Choice
from inglenook.core.moves import Move, draft
from inglenook.core.words import count_of, for_short
from inglenook.games.persistent_fantasy.present.moves.menus import for_whom
from inglenook.games.persistent_fantasy.rules.characters.roles import HandOver, main_character
from inglenook.games.persistent_fantasy.rules.conflict.invocations import (
    Describe,
    invocation_of,
    is_blocked,
)
from inglenook.games.persistent_fantasy.rules.conflict.pools import (
    Invoke,
    SpendEntry,
    StakeLife,
    Withdraw,
    spendable,
    stake_dice,
)
from inglenook.games.persistent_fantasy.rules.conflict.reading import opponents
from inglenook.games.persistent_fantasy.rules.solo import played_by_oracle
from inglenook.games.persistent_fantasy.rules.state import Conflict, Detail, State, Trait
from inglenook.games.persistent_fantasy.rules.the_list.consent import GiveConsent, yet_to_consent

_HEIRS_SHOWN = 3


def adding_dice(state: State, context: Context, id: str) -> Iterator[Move]:
    """One character's choices, with the entry that it would spend by default."""
    conflict, fighter = state.fight, state.fight.fighters[id]
    if not conflict.building:
        return
    for bearer in dict.fromkeys((id, *(each.bearer for each in fighter.invocations))):
        for trait in state.characters[bearer].traits:
            if bearer == id or fighter.invoking(trait.id):
                yield from _invoking(state, id, bearer, trait)
    yield from list(spending(state, context, id))[:1]
    if dice := stake_dice(state, id):
        doomed = conflict.settings.death == "must_die"
        fate = "will die when this conflict closes" if doomed else "may die"
        yield _adding(conflict, id)(
            f"Stake their life: +{count_of(dice, 'die', 'dice')}",
            draft(StakeLife, character=id, worth=dice, **_with_dice(conflict, dice)),
            short=f"Stake their life: +{dice}",
            group="luck",
            tone="bad",
            dice=dice,
            confirm=f"Every entry goes, and {state.label(id)} {fate}. Stake it?",
            explained=True,
        )


def _adding(conflict: Conflict, id: str) -> partial[Move]:
    return partial(Move, subject=id, step=f"{conflict.roll}-{conflict.phase}")


def _with_dice(conflict: Conflict, dice: int | None) -> dict[str, Any]:
    """What goes with added dice: words, and faces if they fall at once."""
    falling = conflict.dice_are_live and dice != 0
    faces = Ask(least=1, most=conflict.settings.sides, dice=dice or 0) if falling else None
    if conflict.settings.written_descriptions:
        return {"faces": faces, "how": Ask(kind="paragraph", required=True)}
    return {"faces": faces}


def _invoking(state: State, id: str, bearer: str, trait: Trait) -> Iterator[Move]:
    """In full, and for half. The one that is on takes the trait back, until dice have fallen."""
    conflict, kind = state.fight, state.kinds.get(trait.kind)
    earlier = conflict.fighters[id].invoking(trait.id)
    for half in (False, True):
        on = bool(earlier and earlier.half == half)
        label = f"{'Half of ' * half}{trait.name} {trait.value}"
        dice = invocation_of(bearer, trait, half, "").dice
        if on and not conflict.dice_are_live:
            label = f"Take back {trait.name}"
            command = draft(Withdraw, character=id, trait=trait.id)
        else:
            asked = {"how": None, "faces": None} if earlier else _with_dice(conflict, dice)
            command = draft(Invoke, character=id, trait=trait.id, half=half, **asked)
        yield _adding(conflict, id)(
            label,
            command,
            group="half" if half else "trait",
            short=trait.name,
            hint=state.brief(bearer) if bearer != id else kind.name if kind else "",
            dice=dice,
            on=on,
            explained=on or not half,
        )


def exploiting(state: State, id: str, bearers: Iterable[str] = ()) -> Iterator[Move]:
    """Others' traits are a menu, since twenty characters may have hundreds."""
    conflict, harm = state.fight, state.in_play[id].harm
    if not conflict.building:
        return
    choices = [
        Choice(trait.id, f"{trait.name} {trait.value}", state.label(bearer))
        for bearer in dict.fromkeys(bearers or (*conflict.fighters, *state.in_play))
        if bearer != id and state.is_active(bearer)
        for trait in state.characters[bearer].traits
        if not (conflict.fighters[id].invoking(trait.id) or is_blocked(trait, harm))
    ]
    asked = {"trait": Ask(choices=choices), "half": Ask(required=True)}
    yield _adding(conflict, id)(
        f"Exploit a trait, as {state.brief(id)}",
        draft(Invoke, character=id, **asked, **_with_dice(conflict, None)),
        group="exploit",
    )


def spending(state: State, context: Context, id: str) -> Iterator[Move]:
    """The default comes first, and the others are rare."""
    conflict = state.fight
    if not conflict.building or conflict.fighters[id].luck:
        return
    for number, (entry, dice) in enumerate(spendable(state, context.players, id).items()):
        which = f"the entry at place {state.the_list.index(entry) + 1}" if number else "an entry"
        asked = _with_dice(conflict, dice)
        yield _adding(conflict, id)(
            f"Spend {which}: +{count_of(dice, 'die', 'dice')}",
            draft(SpendEntry, character=id, entry=entry.id, worth=dice, **asked),
            short=f"Spend {which}: +{dice}",
            rank="rare" if number else "step",
            group="luck",
            tone="luck",
            dice=dice,
        )


def consenting(state: State, context: Context, id: str, seats: Iterable[str]) -> Iterator[Move]:
    """A life is staked only once its other owners agree."""
    if state.fight.building and stake_dice(state, id):
        lacking = set(yet_to_consent(state, id, "stake")) - {state.fight.fighters[id].player}
        for seat in filter(lacking.__contains__, seats):
            yield Move(
                f"Agree{for_whom(context, seat)} to stake the life of {state.brief(id)}",
                draft(GiveConsent, character=id, to="stake", owner=seat, reason=None),
                group="consent",
                subject=id,
                step=state.fight.id,
            )


def handing_over(state: State, context: Context, id: str) -> Iterator[Move]:
    """Someone who plays both sides is offered others to play the opponent, the idle first."""
    conflict, seat = state.fight, state.fight.fighters[id].player
    if conflict.phase == "pools" and main_character(state, seat) in opponents(id, conflict.opposed):
        busy = {fighter.player for fighter in conflict.fighters.values()}
        others = (player for player in context.present if player.id not in context.spoken_for)
        for heir in sorted(others, key=lambda player: player.id in busy)[:_HEIRS_SHOWN]:
            yield _adding(conflict, id)(
                f"Hand {state.brief(id)} to {heir.name}",
                draft(HandOver, character=id, to=heir.id),
                short=f"Hand to {for_short(heir.name, 16)}",
                group="heir",
            )


def describing(state: State, seat: str) -> Iterator[Move]:
    """For each of the seat's characters, more words on what last gave them dice."""
    conflict = state.conflict or state.previous
    if conflict is None:
        return
    own = (d for d in state.details.values() if d.player == seat and d.roll == conflict.roll)
    latest = {each.character: each for each in own if each.character in conflict.fighters}
    for detail in (each for id, each in latest.items() if id not in played_by_oracle(state)):
        yield Move(
            f"Say {'more of ' * bool(detail.how)}how: {detail.source}",
            draft(Describe, adding=True, how=Ask(required=True), **_naming(detail)),
            short=detail.source,
            group="how",
            subject=detail.character,
            on=bool(detail.how),
        )


def mending(state: State, context: Context, character: str = "") -> Iterator[Move]:
    """Tonight's descriptions, the newest first."""
    for detail in reversed([*state.details.values()]):
        if character in ("", detail.character) and context.may_act_for(detail.player):
            how = Ask(kind="paragraph", default=detail.how or None)
            yield Move(
                f"{state.brief(detail.character)}, on {detail.source}",
                draft(Describe, how=how, **_naming(detail)),
                short="Save",
                rank="rare",
                group="mend",
                subject=detail.character,
            )


def _naming(detail: Detail) -> dict[str, str]:
    return {"character": detail.character, "trait": detail.trait, "roll": detail.roll}
