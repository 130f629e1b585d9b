"""Playing campaigns on several cores. A campaign depends on its number and the seed alone."""

import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context, parent_process
from multiprocessing.sharedctypes import Synchronized
from typing import Any

from inglenook.core import limits
from inglenook.lab.planning import Setup, Size, labs
from inglenook.lab.tally import Tally, Totals

_Plays = list[tuple[Setup, Callable[[Any, Any, int, int], Tally]]]
"""Each with its game's `play`, so that a worker imports no other game."""
_taken: "Synchronized[int]"
"""How many campaigns the workers have taken between them."""


def play_all(
    setups: Sequence[Setup],
    size: Size,
    workers: int,
    reached: Callable[[int], object] = lambda campaigns: None,
) -> dict[Setup, Totals]:
    """This process is one of the workers, and so plays while the others are starting."""
    plays = [(setup, labs()[setup.game].play) for setup in setups]
    campaigns = len(plays) * size.campaigns
    if workers == 1:
        return _play(plays, size, range(campaigns), reached)
    context = get_context("spawn")  # Forking is unsafe here: the progress bar has a thread.
    taken = context.Value("q")
    with ProcessPoolExecutor(workers - 1, context, _start_worker, (taken,)) as pool:
        try:
            shares = [pool.submit(_play_share, plays, size) for _ in range(workers - 1)]
            totals = _play(plays, size, _take(taken, campaigns), reached)
        finally:
            taken.value = campaigns  # So that Ctrl+C stops the others too.
        for share in shares:
            for setup, played in share.result().items():
                totals[setup].merge(played)
    reached(campaigns)
    return totals


def _play(
    plays: _Plays, size: Size, turns: Iterable[int], reached: Callable[[int], object]
) -> dict[Setup, Totals]:
    totals = {setup: Totals() for setup, _ in plays}
    for turn in turns:
        setup, play = plays[turn // size.campaigns]
        seed = size.seed * limits.LAB_CAMPAIGNS + turn % size.campaigns
        totals[setup].add(play(setup.settings, setup.assumptions, size.sessions, seed))
        reached(turn + 1)
    return totals


def _take(taken: "Synchronized[int]", campaigns: int) -> Iterator[int]:
    """One at a time, so that all finish together. A worker whose parent is killed takes no more."""
    parent = parent_process()
    while parent is None or parent.is_alive():
        with taken.get_lock():
            turn = taken.value
            taken.value += 1
        if turn >= campaigns:
            return
        yield turn


def _start_worker(taken: "Synchronized[int]") -> None:
    global _taken
    _taken = taken
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _play_share(plays: _Plays, size: Size) -> dict[Setup, Totals]:
    return _play(plays, size, _take(_taken, len(plays) * size.campaigns), lambda campaigns: None)
