"""Exact odds beside icepool: `python benchmarks/odds.py`.

Both answer the same question (ties, and everyone's spread of successes), and must agree to 1e-9.
Each timing is the CPU time of the first call in a new process, after imports, so every cache is
cold, and the best is kept. Exits with 1 if a goal is missed.
"""

import json
import os
import resource
import subprocess
import sys
import time
from importlib import import_module
from math import prod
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
"""Pools and alliances."""
MOST_MEGABYTES = 200
ROUNDS = 15


def answer_once(who, dice, allies, sides):
    pools = dict(zip("ABCDE", dice, strict=False))
    if who == "icepool":
        from tests.support.icepool_odds import icepool_odds as ask
    else:
        from inglenook.games.persistent_fantasy import conflict_odds

        # The first question would otherwise import them.
        import_module("inglenook.games.persistent_fantasy.odds.exact")
        import_module("inglenook.games.persistent_fantasy.odds.sampled")

        def ask(*question):
            odds = conflict_odds(*question)
            assert odds.method == "exact"
            return odds.tie, odds.successes

    start = time.process_time()
    tie, successes = ask(pools, allies, sides)
    seconds = time.process_time() - start
    chances = [tie] + [
        successes[name].get(n, 0) for name in pools for n in range(2 * max(dice) + 1)
    ]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / 1e6 * (1 if sys.platform == "darwin" else 1024)
    print(json.dumps([seconds, megabytes, chances]))


def best_of(rounds, *question):
    command = [sys.executable, __file__, json.dumps(question)]
    env = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    return min(json.loads(subprocess.check_output(command, env=env)) for _ in range(rounds))


def beside_icepool():
    met = True
    print("Pools of d6      inglenook     icepool  times faster  goal  difference")
    for dice, goal in RACES:
        ours, megabytes, chances = best_of(ROUNDS, "inglenook", dice, [], 6)
        # A run of several seconds varies little, and there is no time for more.
        theirs, _, peer = best_of(3 if prod(dice) < 200 else 1, "icepool", dice, [], 6)
        gap = max(abs(a - b) for a, b in zip(chances, peer, strict=True))
        met &= theirs / ours >= goal and gap < 1e-9 and megabytes < MOST_MEGABYTES
        print(
            f"{' v '.join(map(str, dice)):14}{ours * 1e3:9.2f} ms{theirs * 1e3:9.0f} ms"
            f"{theirs / ours:14.0f}{goal or '':>6}{gap:12.0e}"
        )
    return met


def largest():
    met = True
    print(f"\nAlways exact, d12{'inglenook':>27}  memory")
    for dice, allies in LARGEST:
        ours, megabytes, _ = best_of(1, "inglenook", dice, allies, 12)
        met &= megabytes < MOST_MEGABYTES
        pools = " v ".join(map(str, dice))
        print(f"{pools:20}{' '.join(allies):14}{ours * 1e3:7.0f} ms{megabytes:5.0f} MB")
    return met


def main():
    met = all([beside_icepool(), largest()])
    print("\nEvery goal is met." if met else "\nA goal is MISSED.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(answer_once(*json.loads(sys.argv[1])) if sys.argv[1:] else main())
