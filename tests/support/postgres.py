"""A real PostgreSQL that lives for one run, on loopback."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg

from tests.support.ports import free_port, is_open
from tests.support.waiting import eventually

_DEBIAN = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
INITDB = shutil.which("initdb") or next(map(str, reversed(_DEBIAN)), None)
PGBOUNCER = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
_POOLING = """
[databases]
* = host=127.0.0.1 port={behind} user=club
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
"""


class Postgres:
    def __init__(self, folder):
        self._data = folder / "data"
        self._port = free_port()
        self._numbers = count()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.name == "posix" and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self._run(
            "initdb", "--no-sync", "--auth=trust", "--username=club", "-E", "UTF8", "--no-locale"
        )
        with (self._data / "postgresql.conf").open("a") as settings:
            settings.write(f"port = {self._port}\nlisten_addresses = '127.0.0.1'\n")
            settings.write("unix_socket_directories = ''\n")
            # Tests crash the server, never the machine, and that needs no flushing.
            settings.write("fsync = off\n")

    def start(self):
        self._run("pg_ctl", "start", "--log", self._data / "log")

    def stop(self):
        """As in a crash: no checkpoint, and no goodbye to its clients."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def new_database(self):
        """The URL of an empty database."""
        name, server = f"test{next(self._numbers)}", f"postgresql://club@127.0.0.1:{self._port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    @contextmanager
    def pooled(self, location):
        """That database's URL through a PgBouncer, which lends a session for one transaction."""
        port, settings = free_port(), self._data.with_name("pgbouncer.ini")
        settings.write_text(_POOLING.format(behind=self._port, port=port))
        with subprocess.Popen([PGBOUNCER, settings], user=self._user) as pooler:
            try:
                eventually(lambda: is_open(port))
                yield location.replace(f":{self._port}/", f":{port}/")
            finally:
                pooler.kill()

    def _run(self, program, *arguments):
        command = [Path(INITDB).resolve().with_name(program), "-D", self._data, *arguments]
        done = subprocess.run(
            command, user=self._user, cwd=self._data.parent, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def throwaway_postgres():
    with tempfile.TemporaryDirectory(prefix="inglenook-postgres-") as folder:
        postgres = Postgres(Path(folder))
        postgres.start()
        try:
            yield postgres
        finally:
            postgres.stop()
