"""Going online without leaving loopback: a stand-in cloudflared, and nginx as Cloudflare's edge."""

import shlex
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.support.browser import TUNNEL_DOMAIN
from tests.support.ports import free_port
from tests.support.proxy import Proxied, nginx

_PROGRAM = Path(__file__).with_name("stand_in_cloudflared.py")
# As Cloudflare documents it: the host is kept, and the visitor's address is appended.
_EDGE = """
map $http_upgrade $connection_kind {{ default upgrade; "" ""; }}
server {{
    listen 127.0.0.1:{port} ssl;
    ssl_certificate {folder}/fullchain.pem;
    ssl_certificate_key {folder}/privkey.pem;
    client_max_body_size 100m;
    location / {{
        proxy_pass http://unix:{folder}/edge.sock;
        proxy_http_version 1.1;
        proxy_set_header Host $http_host;
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection $connection_kind;
        proxy_set_header CF-Connecting-IP $remote_addr;
        proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        proxy_set_header X-Forwarded-Proto https;
    }}
}}
"""


class StandInTunnel:
    """Each run gets a new address. A browser opens it with `ignore_https_errors=True`."""

    def __init__(self, folder, port, trust):
        self._folder, self._port, self._trust = folder, port, trust
        self.path = folder / "bin"
        """The `tunnel` fixture has it searched alone, so that a real cloudflared is never found."""
        self.path.mkdir()
        (folder / "domain").write_text(f"{TUNNEL_DOMAIN}:{port}")
        (folder / "runs").touch()
        self.behave("work")
        self.published_after = 0
        """Seconds from a run's first connection until its name resolves."""
        self._answers = {}

    def install(self, folder=None):
        command = shlex.join([sys.executable, "-I", str(_PROGRAM), str(self._folder)])
        (draft := self._folder / "draft").write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        draft.chmod(0o755)
        draft.replace((folder or self.path) / "cloudflared")

    def behave(self, how):
        (draft := self._folder / "next").write_text(how)
        draft.replace(self._folder / "behaviour")

    @property
    def runs(self):
        return [int(pid) for pid in (self._folder / "runs").read_text().split()]

    @property
    def address(self):
        """That of its latest run."""
        return f"https://run-{self.runs[-1]}.{TUNNEL_DOMAIN}:{self._port}"

    def resolves(self):
        """Look its address up. As a resolver does, this remembers that it was missing."""
        registered = self._folder / f"registered-{self.runs[-1]}"
        age = time.time() - registered.stat().st_mtime if registered.exists() else -1
        return self._answers.setdefault(self.address, age >= self.published_after)

    def is_running(self):
        try:
            return psutil.Process(self.runs[-1]).status() != psutil.STATUS_ZOMBIE
        except (IndexError, psutil.NoSuchProcess):
            return False

    def before(self, server):
        """That server, as programs on the internet reach it."""
        assert self.resolves()
        return Proxied(server, self.address, self._port, self._trust)


@contextmanager
def stand_in_tunnel():
    # Not pytest's folder, whose path may be too long for a socket's.
    with tempfile.TemporaryDirectory() as name:
        folder, port = Path(name), free_port()
        with nginx(folder, port, _EDGE.format(folder=folder, port=port)) as trust:
            yield StandInTunnel(folder, port, trust)
