"""Playing campaigns on several cores. A campaign depends on its number and the seed alone."""

import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from itertools import islice
from multiprocessing import get_context
from typing import NamedTuple

from inglenook.core import limits
from inglenook.lab.planning import Setup, Size, labs
from inglenook.lab.tally import Totals

_SESSIONS_IN_A_BATCH = 60


class _Batch(NamedTuple):
    setup: Setup
    numbers: range
    size: Size


def play_all(
    setups: Sequence[Setup],
    size: Size,
    workers: int,
    advance: Callable[[int], object] = lambda campaigns: None,
) -> dict[Setup, Totals]:
    step = max(1, _SESSIONS_IN_A_BATCH // size.sessions)
    batches = (
        _Batch(setup, range(first, min(first + step, size.campaigns)), size)
        for setup in setups
        for first in range(0, size.campaigns, step)
    )
    totals = {setup: Totals() for setup in setups}
    for batch, played in map(_play, batches) if workers == 1 else _share_out(batches, workers):
        totals[batch.setup].merge(played)
        advance(len(batch.numbers))
    return totals


def _play(batch: _Batch) -> tuple[_Batch, Totals]:
    (game, settings, assumptions), numbers, size = batch
    totals = Totals()
    for number in numbers:
        seed = size.seed * limits.LAB_CAMPAIGNS + number
        totals.add(labs()[game].play(settings, assumptions, size.sessions, seed))
    return batch, totals


def _share_out(batches: Iterator[_Batch], workers: int) -> Iterator[tuple[_Batch, Totals]]:
    """Few batches wait at a time, so memory stays flat and Ctrl+C stops the run at once."""
    # Forking is unsafe here: the progress bar has a thread.
    with ProcessPoolExecutor(workers, get_context("spawn"), _leave_ctrl_c_to_the_parent) as pool:
        waiting: set[Future[tuple[_Batch, Totals]]] = set()
        while True:
            room = 3 * workers - len(waiting)
            waiting |= {pool.submit(_play, batch) for batch in islice(batches, room)}
            if not waiting:
                return
            done, waiting = wait(waiting, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
