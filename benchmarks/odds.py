"""Exact odds beside icepool: `python benchmarks/odds.py`. Exits with 1 if a goal is missed.

Both answer the same question (ties, and everyone's spread of successes), and must agree to 1e-9.
Each timing is the CPU time of the first call in a new process, after imports, so every cache is
cold. The best of several is kept.
"""

import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

RACES = [((12, 12), 200), ((20, 20), 500), ((8, 8, 8), 100), ((13, 12), 0), ((9, 8, 7), 0)]
"""Pools, and how many times faster we must be. Unequal pools gain nothing from symmetry."""
LARGEST = [
    ((60, 59), []),
    ((10, 10, 10, 10), ["AB", "BC"]),
    ((6, 6, 6, 6, 6), ["AB", "BC", "CD", "BD"]),
    ((0, 6, 6, 6, 6), ["AB"]),
]
MOST_MEGABYTES = 200


def answer_once(who, dice, allies, sides):
    pools = dict(zip("ABCDE", dice, strict=False))
    if who == "icepool":
        from tests.support.icepool_odds import icepool_odds as ask
    else:
        from inglenook.games.persistent_fantasy import conflict_odds

        def ask(*question):
            odds = conflict_odds(*question)
            assert odds.method == "exact"
            return odds.tie, odds.successes

    start = time.process_time()
    tie, successes = ask(pools, allies, sides)
    seconds = time.process_time() - start
    chances = [tie] + [successes[name].get(n, 0) for name in pools for n in range(max(dice) + 1)]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / 1e6 * (1 if sys.platform == "darwin" else 1024)
    print(json.dumps([seconds, megabytes, chances]))


def best_of(runs, *question):
    command = [sys.executable, __file__, json.dumps(question)]
    one_thread = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    return min(json.loads(subprocess.check_output(command, env=one_thread)) for _ in range(runs))


def main():
    met = True
    print("pools, d6        inglenook     icepool  times faster  goal  memory  difference")
    for dice, goal in RACES:
        ours, megabytes, chances = best_of(3, "inglenook", dice, [], 6)
        theirs, _, peer = best_of(3, "icepool", dice, [], 6)
        gap = max(abs(a - b) for a, b in zip(chances, peer, strict=True))
        met &= theirs / ours >= goal and gap < 1e-9 and megabytes < MOST_MEGABYTES
        print(
            f"{' v '.join(map(str, dice)):14}{ours * 1e3:9.2f} ms{theirs * 1e3:9.0f} ms"
            f"{theirs / ours:14.0f}{goal or '':>6}{megabytes:5.0f} MB{gap:12.0e}"
        )
    print("\nThe largest that are always exact, d12")
    for dice, allies in LARGEST:
        ours, megabytes, _ = best_of(1, "inglenook", dice, allies, 12)
        met &= megabytes < MOST_MEGABYTES
        pools = " v ".join(map(str, dice))
        print(f"{pools:20}{' '.join(allies):14}{ours * 1e3:7.0f} ms{megabytes:5.0f} MB")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(answer_once(*json.loads(sys.argv[1])) if sys.argv[1:] else main())
