"""The lab's speed and memory: `python benchmarks/lab.py`. Exits with 1 if a goal is missed.

Bots play Persistent Fantasy sessions of 8 conflicts under the default assumptions, here and in
release 1.0.0. Each run has a new process. The two take turns on one core, and the best CPU time of
each is kept. With two workers the time includes starting the second, and the baseline is two
separate processes that each play half, which is all that the second core can give.
"""

import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

RELEASE = "3588912"
ROOT = Path(__file__).parents[1]
TIMES_THE_RELEASE = 1
SESSIONS_A_SECOND = 200
TWO_CORE_GAIN = 1.7
MEMORY_GROWTH = 1.1
CAMPAIGNS = 120
ROUNDS = 3


def running(source=ROOT / "src"):
    """The environment of a process that imports this source, and keeps to one core."""
    return {**os.environ, "PYTHONPATH": str(source), "OPENBLAS_NUM_THREADS": "1"}


@contextmanager
def released():
    """As `running`, for the release."""
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "release.zip")
        subprocess.run(["git", "archive", "-o", archive, RELEASE, "src"], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, folder)
        yield running(Path(folder, "src"))


def play_once(campaigns, sessions, workers):
    from inglenook.lab import planning
    from inglenook.lab.running import play_all

    setups = planning.distinct_setups(
        [planning.comparison("persistent_fantasy", {"conflicts": ["8"]})]
    )
    play_all(setups, planning.Size(1, 5, 0), 1)  # So that no first use is timed.
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    totals = play_all(setups, planning.Size(campaigns, sessions, 1), workers)
    wall, cpu = time.perf_counter() - wall, sum(os.times()[:4]) - cpu
    assert totals[setups[0]].sums["tied", None].n == campaigns * sessions * 8
    everyone = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    peak = max(resource.getrusage(who).ru_maxrss for who in everyone)
    print(json.dumps([wall, cpu, peak / 1e6 * (1 if sys.platform == "darwin" else 1024)]))


def in_new_process(campaigns, sessions, workers, env=None):
    command = [sys.executable, __file__, *map(str, (campaigns, sessions, workers))]
    return json.loads(subprocess.check_output(command, env=env or running()))


def beside_the_release(campaigns):
    """Sessions for each second of CPU time, today and then."""
    with released() as then:
        rounds = [
            [in_new_process(campaigns, 20, 1, env)[1] for env in (running(), then)]
            for _ in range(ROUNDS)
        ]
    return [campaigns * 20 / min(seconds) for seconds in zip(*rounds, strict=True)]


def speed_of_two_processes(campaigns, sessions):
    with ThreadPoolExecutor() as threads:
        halves = [threads.submit(in_new_process, campaigns // 2, sessions, 1) for _ in range(2)]
    return sum(campaigns // 2 * sessions / half.result()[0] for half in halves)


def measure(campaigns, sessions, workers):
    wall, cpu, megabytes = in_new_process(campaigns, sessions, workers)
    speed = campaigns * sessions / wall
    by_cpu = campaigns * sessions / cpu
    print(f"{campaigns:9}{sessions:10}{workers:9}{speed:12.0f}{by_cpu:14.0f}{megabytes:7.0f} MB")
    return speed, megabytes


def main():
    today, then = beside_the_release(CAMPAIGNS // 10)
    print(f"One core: {today:.0f} sessions a second, and {then:.0f} in {RELEASE}")
    print(f"That is {today / then:.2f} times as many (goal {TIMES_THE_RELEASE})\n")
    print("campaigns  sessions  workers  sessions/s  per CPU sec.  peak memory")
    brief, small = measure(CAMPAIGNS // 10, 20, 1)
    one, more = measure(CAMPAIGNS, 20, 1)
    two, _ = measure(CAMPAIGNS, 20, 2)
    apart = speed_of_two_processes(CAMPAIGNS, 20)
    long, longer = measure(CAMPAIGNS // 40, 200, 1)
    growth = max(more, longer) / small
    slowest = min(brief, one, two, long)
    print(f"\nThe slowest row: {slowest:.0f} sessions a second (goal {SESSIONS_A_SECOND})")
    print(f"Two cores: {two / one:.2f} times one (goal {TWO_CORE_GAIN})")
    print(f"Two separate processes: {apart / one:.2f} times")
    print(f"Ten times the sessions: {growth:.2f} times the memory (goal {MEMORY_GROWTH})")
    met = slowest >= SESSIONS_A_SECOND and two / one >= TWO_CORE_GAIN and growth <= MEMORY_GROWTH
    return 0 if met and today / then >= TIMES_THE_RELEASE else 1


if __name__ == "__main__":
    sys.exit(play_once(*map(int, sys.argv[1:])) if sys.argv[1:] else main())
