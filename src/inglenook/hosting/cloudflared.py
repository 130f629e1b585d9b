"""What we know of Cloudflare's `cloudflared`: where it is, how to run it, and what it says."""

import multiprocessing
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases/latest"

ADDRESS = re.compile(r"\|\s+(https://[\w.:-]+)\s+\|")
"""It stands in a box. Its terms of use and its errors name other addresses."""
CONNECTED = re.compile(r"\bRegistered tunnel connection")
"""The address is printed first, and leads nowhere until this is."""
DROPPED = re.compile(r"Retrying connection|Connection terminated|Lost connection|Unregistered")
_LOGGED = re.compile(r"\d{4}-\S+ ([A-Z]{3}) (.*)")
# Windows has no such signal, and ends a process whatever the number.
_KILL = 9


def program_folder() -> Path:
    """Where the download is, or `./play`, or else the Python that runs Inglenook."""
    return Path(os.environ.get("INGLENOOK_PROGRAM_FOLDER") or Path(sys.executable).parent)


def find() -> str | None:
    folders = [str(program_folder()), *os.get_exec_path()]
    if found := shutil.which("cloudflared", path=os.pathsep.join(folders)):
        return found
    # As it was downloaded, such as cloudflared-windows-amd64.exe.
    downloads = sorted(program_folder().glob("cloudflared-*"))
    return next((str(file) for file in downloads if file.suffix in ("", ".exe")), None)


def command(program: str, port: int) -> list[str]:
    return [
        *(program, "tunnel", "--url", f"http://127.0.0.1:{port}"),
        # The rules in a user's own configuration would take the place of --url.
        "--config=",
        # An update restarts it, at another address.
        "--no-autoupdate",
        # Otherwise a quick tunnel insists on UDP, which many networks block.
        *("--protocol", "http2"),
        *("--loglevel", "info"),
    ]


def complaint_in(line: str) -> str | None:
    """An error that it logs, or its last words, which carry no time or level."""
    if logged := _LOGGED.match(line):
        return logged[2] if logged[1] in ("ERR", "FTL") else None
    return line.strip() or None


@contextmanager
def tethered(command: list[str]) -> Iterator[subprocess.Popen[str]]:
    """It ends with the block, or if this program is killed. `stdout` has all that it prints."""
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as program:
        spawning = multiprocessing.get_context("spawn")
        watcher = spawning.Process(target=_end_with_parent, args=[program.pid], daemon=True)
        try:
            watcher.start()
            yield program
        finally:
            program.kill()
            if watcher.pid:
                watcher.kill()
                watcher.join()


def _end_with_parent(program: int) -> None:
    parent = multiprocessing.parent_process()
    assert parent
    with suppress(KeyboardInterrupt):
        parent.join()
    with suppress(OSError):
        os.kill(program, _KILL)
