"""A long campaign's files and pages: `python benchmarks/chronicle.py`.

Exits with 1 on a stall, or if anything grows faster than the campaign (`chronicle_growth.py`).

A real server imports, exports and reads campaigns of 10 and 100 sessions, while a player at
another table keeps drawing. The baseline is the same player at an idle server. Times are the
server's CPU time, which includes that player's draws.
"""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from io import BytesIO
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.chronicle_growth import grows_in_step
from benchmarks.stalls import STALL_SECONDS, waits_during
from inglenook.campaign.story.posts import Say
from inglenook.campaign.world.notes import AddNote
from inglenook.games import endure
from inglenook.store.campaigns import Store
from inglenook.table.export_format import export_campaign
from inglenook.table.library import contents
from inglenook.table.tables import Tables
from tests.support.endure import Table
from tests.support.server import ProcessServer

SCENES, TESTS = 10, 10


def played(sessions):
    table = Table()
    table.survivor("Ann", "Mara")
    for session in range(sessions):
        for scene in range(SCENES):
            place = f"Ridge {session}-{scene}"
            table.play("Gwen", endure.SetScene(text=place))
            table.play("Ann", AddNote(kind="place", title=place, body="[[Mara]] slept here. " * 20))
            for _ in range(TESTS):
                table.play("Gwen", endure.CallTest(everybody=True, target=4, about="climb on"))
                [test] = table.view("Ann").tests
                table.play("Ann", endure.Roll(test=test.id, stakes=test.stakes))
                table.play("Ann", Say(text="The wind takes the words away.", narration=True))
        table.end_session()
        table.start_session()
    return contents(table)


def exported(sessions, folder):
    with closing(Store(f"{folder}/source.db")) as store:
        export_campaign(store, Tables(store).create(*played(sessions)).id, file := BytesIO())
    return file.getvalue()


def measure(server, player, label, work):
    process = psutil.Process(server.process.pid)
    before = sum(process.cpu_times()[:4])
    waits = waits_during(player, work) or [0]
    spent, memory = sum(process.cpu_times()[:4]) - before, process.memory_info().rss / 1e6
    median, worst = statistics.median(waits), max(waits)
    print(
        f"| {label} | {spent:.2f} s | {memory:.0f} MB | {median * 1000:.0f} ms "
        f"| {worst * 1000:.0f} ms |"
    )
    return worst < STALL_SECONDS


def errands(server, file):
    owner = server.client().enter(server.owner_link)
    owner.timeout = 300

    def bring_in():
        answer = owner.post("/api/imports", content=file).raise_for_status()
        owner.campaign = answer.json()["campaign"]

    def get(path):
        return lambda: owner.get(path.format(owner.campaign)).raise_for_status()

    return {
        f"import of {len(file) / 1e6:.1f} MB": bring_in,
        "export": get("/api/campaigns/{}/export"),
        "first look at the chronicle": get("/c/{}/story/search"),
        "second look": get("/c/{}/story/search"),
        "a session's page": get("/c/{}/story/sessions/5"),
        "search": get("/c/{}/story/search?q=mara+fails"),
        "Markdown": get("/api/campaigns/{}/chronicle/markdown"),
    }


def main():
    met = [grows_in_step()]
    print("| Work | Server's CPU | Its memory after | A player's median wait | Worst wait |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, ProcessServer(f"{folder}/served.db") as server:
        player = server.host("endure")
        met.append(measure(server, player, "idle for 2 s", lambda: time.sleep(2)))
        for sessions in (10, 100):
            for label, work in errands(server, exported(sessions, folder)).items():
                met.append(measure(server, player, f"{sessions} sessions: {label}", work))
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
