"""The recipe in docs/hosting.md, in a real nginx with TLS."""

import json
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from inglenook.core import limits
from tests.support.postgres import free_port
from tests.support.server import Client, Server, serving
from tests.support.waiting import eventually

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
GUIDE = Path(__file__).parents[2] / "docs" / "hosting.md"
pytestmark = pytest.mark.skipif(
    not (NGINX and shutil.which("openssl")), reason="nginx or openssl is not installed"
)


def recipe(folder, port, upstream):
    text = re.search(r"```nginx\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)[1]
    for theirs, ours in [
        ("listen 443", f"listen 127.0.0.1:{port}"),
        ("127.0.0.1:8700", upstream.removeprefix("http://")),
        ("/etc/letsencrypt/live/table.example.org", str(folder)),
    ]:
        assert theirs in text
        text = text.replace(theirs, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    alone = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    return f"{alone} http {{ access_log {folder}/access.log; {scratch}\n{text} }}"


@contextmanager
def nginx(folder, port, upstream):
    certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=club"
    certify += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    (folder / "nginx.conf").write_text(recipe(folder, port, upstream))

    def listening():
        assert process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            eventually(listening)
            yield ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            process.terminate()


class Proxied(Server):
    """The public name stands in headers only. Connections go to loopback."""

    def __init__(self, behind, port, trust):
        self.owner_link, self.trust, self._port = behind.owner_link, trust, port
        self.headers = {"host": "table.example.org", "origin": "https://table.example.org"}

    def client(self):
        address = f"https://127.0.0.1:{self._port}"
        return Client(base_url=address, verify=self.trust, trust_env=False, headers=self.headers)


def test_a_table_plays_through_the_documented_proxy(tmp_path):
    port, public = free_port(), "https://table.example.org"
    with (
        serving(tmp_path / "club.db", public_url=public) as behind,
        nginx(tmp_path, port, behind.url) as trust,
    ):
        server = Proxied(behind, port, trust)
        ann = server.host("endure")
        invite = ann.link()
        assert invite.startswith(f"{public}/join#")
        ben = server.join(ann, "Ben")
        assert all(cookie.secure for cookie in ben.cookies.jar)
        assert ben.screen("table").status_code == 200

        with ben.socket(ssl=trust, origin=public) as line:
            assert not json.loads(line.recv(15))["paused"]
            ann.play("pause")
            assert json.loads(line.recv(15))["paused"]

        too_much = ann.attempt("say", text="a" * limits.REQUEST_BYTES)
        assert (too_much.status_code, too_much.json()["code"]) == (413, "too_large")
    log = (tmp_path / "access.log").read_text()
    assert "POST /api/keys" in log
    assert invite.rpartition(".")[2] not in log
