"""What holds in every honest campaign, checked before an imported one is accepted."""

from collections.abc import Iterator

from inglenook.core.context import Context
from inglenook.core.refusal import Refusal
from inglenook.games.endure import limits
from inglenook.games.endure.rules.packs import SHIPPED
from inglenook.games.endure.rules.state import ENDURANCE, State, Survivor
from inglenook.games.endure.rules.temporary_traits import STASH


def check(state: State, context: Context) -> None:
    for fault in _faults(state, context):
        raise Refusal("broken_invariant", f"This campaign breaks a rule of Endure: {fault}.")


def _faults(state: State, context: Context) -> Iterator[str]:
    for survivor in state.survivors.values():
        yield from (f"{survivor.name} {fault}" for fault in _sheet_faults(survivor, context))
    seats = [survivor.seat for survivor in state.living]
    if len(set(seats)) < len(seats):
        yield "a seat plays two survivors"
    items = [*state.stash, *(id for s in state.survivors.values() for id in s.items)]
    if len(set(items)) < len(items):
        yield "an item is in two places"
    living = {survivor.id for survivor in state.living}
    if any(test.survivor not in living for test in state.tests.values()):
        yield "a test is open for nobody in the story"
    for outcome in state.outcomes:
        dice = 1 + abs(len(outcome.helping) - len(outcome.hindering))
        if outcome.survivor not in state.survivors or (
            outcome.faces and (len(outcome.faces) != dice or outcome.kept not in outcome.faces)
        ):
            yield "a roll does not fit its test"
    if night := state.night:
        named = {*(each.survivor for each in night.played), *night.out, *night.questions}
        if not named <= {"", *state.survivors} or not night.scenario.all("stage"):
            yield "its scenario does not fit its survivors"
    if state.settings.pack not in (*SHIPPED, *state.packs):
        yield "the chosen pack is missing"
    for what, rows, limit in (
        ("survivors", state.survivors, limits.CHARACTERS),
        ("kept obstacles", state.obstacles, limits.CHARACTERS),
        ("open tests", state.tests, limits.OPEN_TESTS),
        ("stashed items", state.stash, limits.STASH),
        ("packs", state.packs, limits.PACKS),
    ):
        if len(rows) > limit:
            yield f"it has more than {limit:,} {what}"


def _sheet_faults(survivor: Survivor, context: Context) -> Iterator[str]:
    if survivor.seat not in context.players:
        yield "has no seat"
    if survivor.id == STASH:
        yield "has the stash's id"
    if ENDURANCE not in survivor.pools:
        yield "has no Endurance"
    for pool in survivor.pools.values():
        if not 0 <= pool.points <= pool.maximum <= limits.POOL_POINTS:
            yield f"has {pool.points} of {pool.maximum} {pool.name}"
    if sorted(survivor.rest_order) != sorted(survivor.pools):
        yield "has a rest order that does not match the pools"
    rows = (len(survivor.pools) - 1, len(survivor.goals), len(survivor.items), len(survivor.wounds))
    if max(rows) > limits.SHEET_ROWS:
        yield f"has more than {limits.SHEET_ROWS} of something"
