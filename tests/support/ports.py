import os
import socket
from contextlib import suppress
from itertools import cycle
from random import SystemRandom

_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_OURS = range(20_000 + _WORKER, 32_000, int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1)))
# Shuffled for the sake of two runs on one machine.
_ports = cycle(SystemRandom().sample(_OURS, len(_OURS)))


def free_port():
    """Neither the system nor another worker hands it out, so it stays free until it is used."""
    while True:
        port = next(_ports)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
