"""A real nginx on loopback, with TLS."""

import shutil
import ssl
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from tests.support.ports import is_open
from tests.support.server import Client, Server
from tests.support.waiting import eventually

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
needs_nginx = pytest.mark.skipif(
    not (NGINX and shutil.which("openssl")), reason="nginx or openssl is not installed"
)


@contextmanager
def nginx(folder, port, servers):
    """`servers` goes in the `http` block, and finds fullchain.pem and privkey.pem in `folder`."""
    certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=club"
    certify += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    alone = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    http = f"http {{ access_log {folder}/access.log; {scratch}\n{servers} }}"
    (folder / "nginx.conf").write_text(f"{alone} {http}")

    def listening():
        assert process.poll() is None
        return is_open(port)

    with subprocess.Popen([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            eventually(listening)
            yield ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            # It misses a SIGTERM that comes just as it begins to wait.
            process.kill()


class Proxied(Server):
    """The public name stands in headers only. Connections go to loopback."""

    def __init__(self, behind, public, port, trust):
        self.owner_link, self.trust, self._port = behind.owner_link, trust, port
        self.headers = {"host": public.removeprefix("https://"), "origin": public}

    def client(self, coming_from="127.0.0.1"):
        """Any of 127.0.0.0/8 can stand for a visitor's own address."""
        transport = httpx.HTTPTransport(verify=self.trust, local_address=coming_from)
        address = f"https://127.0.0.1:{self._port}"
        options = {"trust_env": False, "headers": self.headers, "timeout": 30}
        return Client(base_url=address, transport=transport, **options)
