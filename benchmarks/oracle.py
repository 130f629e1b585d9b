"""Reading large tables: `python benchmarks/oracle.py`. Exits with 1 if a goal is missed.

Each format is read at a usual size and at ten times that, beside the bare parser of its syntax.
Times are CPU time and memory is the peak of Python's allocations. Then a real server imports the
large files while a player keeps drawing, beside the same player at an idle server.
"""

import csv
import gc
import json
import statistics
import sys
import tempfile
import time
import tracemalloc
from io import StringIO
from pathlib import Path

import yaml
from markdown_it import MarkdownIt

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.stalls import STALL_SECONDS, waits_during
from inglenook.oracle.files import read_tables
from tests.support.server import ProcessServer

USUAL, LARGE = 400_000, 4_000_000
MOST_GROWTH = 15


def entry(n):
    return f"A pedlar with {n} bells, none rung"


def lines(head, row):
    return lambda count: head + "".join(row(n) + "\n" for n in range(1, count + 1))


def package(count):
    rows = [{"min": n, "max": n, "text": entry(n)} for n in range(1, 101)]
    tables = {
        f"t{n}": {"name": f"Table {n}", "rows": [*map(dict, rows)]} for n in range(count // 100)
    }
    return {"oracles": {"all": {"name": "All", "contents": tables}}}


def foundry(count):
    rows = [{"type": 0, "text": entry(n), "range": [n, n]} for n in range(1, count + 1)]
    return json.dumps({"name": "Pedlars", "formula": f"1d{count}", "results": rows})


def tracery(count):
    return json.dumps({"origin": [f"{entry(n)} #mood.a#" for n in range(count)], "mood": "elf"})


FILES = {
    # A file's name: its text for so many rows, its baseline, and the goal in seconds.
    "bare.txt": (lines("", entry), str.splitlines, 2),
    "numbered.txt": (lines("", lambda n: f"{n}. {entry(n)}"), str.splitlines, 2),
    "rolls.csv": (
        lines("Roll,Result\n", lambda n: f'{n},"{entry(n)}"'),
        lambda text: list(csv.reader(StringIO(text))),
        2,
    ),
    "foundry.json": (foundry, json.loads, 2),
    "datasworn.json": (lambda count: json.dumps(package(count)), json.loads, 2),
    "tracery.json": (tracery, json.loads, 2),
    "datasworn.yaml": (
        lambda count: yaml.dump(package(count), Dumper=yaml.CSafeDumper),
        lambda text: yaml.load(text, yaml.CSafeLoader),
        10,
    ),
    "table.md": (
        lines("| Roll | Result |\n|-|-|\n", lambda n: f"| **{n}** | [{entry(n)}](#a) |"),
        MarkdownIt().enable("table").parse,
        10,
    ),
}


def of_size(write, size):
    count = 1_000
    for _ in range(3):
        count = count * size // len(write(count))
    return write(count)


def seconds(work, *arguments):
    gc.collect()
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def megabytes(work, *arguments):
    tracemalloc.start()
    work(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def reading(name, usual, large):
    _, baseline, goal = FILES[name]
    times = [min(seconds(read_tables, data, name) for _ in range(2)) for data in (usual, large)]
    peaks = [megabytes(read_tables, data, name) for data in (usual, large)]
    rows = sum(len(table.rows) for table in read_tables(large, name).tables)
    print(
        f"| {name} | {rows:,} | {times[0]:.2f} s | {times[1]:.2f} s "
        f"| {seconds(baseline, large.decode()):.2f} s | {peaks[0]:.1f} MB | {peaks[1]:.0f} MB |"
    )
    return times[1] < goal and max(times[1] / times[0], peaks[1] / peaks[0]) < MOST_GROWTH


def live_table(server, name, data):
    host = server.host("endure")
    player = server.join(host, "Ben")

    def work():
        if not data:
            return time.sleep(2)
        address = f"/api/campaigns/{host.campaign}/oracle/import?filename={name}"
        return host.post(address, content=data).raise_for_status()

    waits = waits_during(player, work)
    median, worst = statistics.median(waits), max(waits)
    print(f"| {name} | {len(waits)} | {median * 1000:.0f} ms | {worst * 1000:.0f} ms |")
    return worst < STALL_SECONDS


def main():
    large = {name: of_size(write, LARGE).encode() for name, (write, _, _) in FILES.items()}
    print("| File | Rows | 0.4 MB | 4 MB | Bare parser, 4 MB | Memory, 0.4 MB | Memory, 4 MB |")
    print("|---|---|---|---|---|---|---|")
    met = [reading(name, of_size(FILES[name][0], USUAL).encode(), large[name]) for name in FILES]

    print("\n| While importing | Draws | Median wait | Longest wait |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, ProcessServer(Path(folder, "db")) as server:
        met += [live_table(server, name, data) for name, data in {"nothing": b"", **large}.items()]
    print("\nEvery goal is met." if all(met) else "\nA goal is missed.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
