import socket
from contextlib import suppress
from random import SystemRandom


def free_port():
    """Below those that the system hands out, so no other test takes it while a server starts."""
    while True:
        port = SystemRandom().randrange(20_000, 32_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
