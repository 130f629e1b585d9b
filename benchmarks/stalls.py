"""How long a player waits while the server does something else."""

import time
from concurrent.futures import ThreadPoolExecutor

STALL_SECONDS = 0.25


def waits_during(player, work):
    waits = []
    with ThreadPoolExecutor(1) as other:
        working = other.submit(work)
        while not working.done():
            start = time.perf_counter()
            player.play("draw", table="names")
            waits.append(time.perf_counter() - start)
            time.sleep(0.02)
        working.result()
    return waits
