"""Stands in for `cloudflared tunnel --url`, and reaches nothing. `tunnel.py` installs it.

It logs as release 2026.8.2 does. Its first argument is a folder, whose file `behaviour` it obeys
as that changes: "work", "fail", "hang", "drop", "die", or "blocked" as by macOS. While it is
connected it carries bytes from a socket in that folder, where the proxy that stands for
Cloudflare's edge sends them.
"""

import argparse
import asyncio
import os
import signal
import sys
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path


def log(level, message):
    # Unlike the real one it outlives a broken pipe, so that only being ended ends it.
    with suppress(OSError):
        os.write(2, f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ} {level} {message}\n".encode())


def options():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--url", required=True)
    parser.add_argument("--config")
    parser.add_argument("--no-autoupdate", action="store_true")
    parser.add_argument("--protocol", choices=["auto", "quic", "http2"])
    parser.add_argument("--loglevel", choices=["debug", "info"])
    return parser.parse_args()


async def carry(reader, writer):
    with suppress(OSError):
        while chunk := await reader.read(1 << 16):
            writer.write(chunk)
            await writer.drain()
    writer.close()


async def run(folder, port):
    def behaviour():
        return (folder / "behaviour").read_text()

    async def to_origin(edge_reader, edge_writer):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(edge_reader, writer), carry(reader, edge_writer))

    with (folder / "runs").open("a") as runs:
        print(os.getpid(), file=runs)
    if behaviour() == "blocked":
        os.kill(os.getpid(), signal.SIGKILL)
    log("INF", "Trying this is subject to terms (https://www.cloudflare.com/website-terms/).")
    log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
    if behaviour() == "fail":
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": EOF')
    address = f"https://run-{os.getpid()}.{(folder / 'domain').read_text()}"
    for line in ("Your quick Tunnel has been created! It may take some time.", address):
        log("INF", f"|  {line:90}  |")

    await asyncio.start_unix_server(to_origin, folder / "edge.sock")
    connected = False
    while (wanted := behaviour()) != "die":
        if wanted == "work" and not connected:
            (folder / f"registered-{os.getpid()}").open("a").close()
            log("INF", "Registered tunnel connection connIndex=0 location=lhr01 protocol=http2")
        elif wanted != "work" and connected:
            log("INF", "Lost connection with the edge connIndex=0")
            log("INF", "Retrying connection in up to 1s connIndex=0")
        connected = wanted == "work"
        await asyncio.sleep(0.05)
    log("ERR", "no more connections active and exiting")
    os._exit(1)


if __name__ == "__main__":
    given = options()
    asyncio.run(run(given.folder, int(given.url.removeprefix("http://127.0.0.1:"))))
