"""The Dockerfile's steps, compose.yaml's command and the Caddyfile, run without Docker."""

import json
import os
import re
import shlex
import shutil
import ssl
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from inglenook.core import limits
from tests.support.download import Launched
from tests.support.installing import PROJECT, run
from tests.support.ports import free_port
from tests.support.proxy import Proxied
from tests.support.waiting import eventually

WHEELS = PROJECT / ".tools" / "wheels"
# Certificates come from Caddy's own authority, which nothing else is told to trust.
KEPT_ON_LOOPBACK = """{
    admin off
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
    auto_https disable_redirects
}
"""
pytestmark = [
    pytest.mark.sweep,
    pytest.mark.skipif(
        not (shutil.which("caddy") and shutil.which("docker-compose") and WHEELS.exists()),
        reason="Needs caddy, docker-compose and .tools/wheels, which .ci/run installs",
    ),
]


class Container:
    """A stage of the Dockerfile, with `root` for its disk and a free port for 8700."""

    def __init__(self, service, root):
        self._root, self.port = root, free_port()
        root.mkdir()
        (root / "python").symlink_to(sys.executable)
        self.env = {"PATH": f"{root}:{os.defpath}", "INGLENOOK_ADDRESS": "127.0.0.1"}
        self.env |= service["environment"]
        self.declared = {}
        stages = re.split(r"^FROM .* AS (\w+)\n", (PROJECT / "Dockerfile").read_text(), flags=re.M)
        steps = stages[stages.index(service["build"]["target"]) + 1]
        for instruction, rest in re.findall(r"^([A-Z]+) (.*)", steps, re.M):
            self._take(instruction, self.moved(rest))

    def moved(self, text):
        text = re.sub(r"(?<![\w.])/(?=opt|data)", f"{self._root}/", text)
        # Only root may give a folder away.
        return text.replace("8700", str(self.port)).replace("10001", str(os.getuid()))

    def _take(self, instruction, rest):
        match instruction:
            case "WORKDIR":
                self._folder = Path(rest)
                self._folder.mkdir(parents=True, exist_ok=True)
            case "COPY":
                *sources, target = rest.split()
                allowed = (PROJECT / ".dockerignore").read_text().split()
                assert all(f"!{source}" in allowed for source in sources)
                run("cp", "-r", *sources, self._folder / target, cwd=PROJECT)
            case "RUN":
                offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(WHEELS), "PIP_COMPILE": "0"}
                run("sh", "-c", rest, cwd=self._folder, env=self.env | offline)
            case "ENV":
                settings = shlex.split(rest.replace("$PATH", self.env["PATH"]))
                self.env |= dict(setting.split("=", 1) for setting in settings)
            case _:
                self.declared[instruction] = rest

    def is_healthy(self):
        check = json.loads(self.declared["HEALTHCHECK"].partition("CMD ")[2])
        return subprocess.run(check, env=self.env, capture_output=True).returncode == 0


@contextmanager
def caddy(service, folder, upstream):
    text = (PROJECT / "Caddyfile").read_text().replace("inglenook:8700", f"127.0.0.1:{upstream}")
    (file := folder / "Caddyfile").write_text(KEPT_ON_LOOPBACK + text)
    env = {"HOME": str(folder), "XDG_DATA_HOME": str(folder), **service["environment"]}

    def trusted():
        assert process.poll() is None
        with suppress(OSError, httpx.TransportError):
            trust = ssl.create_default_context(
                cafile=folder / "caddy/pki/authorities/local/root.crt"
            )
            httpx.get(f"https://{env['DOMAIN']}/healthz", verify=trust, trust_env=False)
            return trust

    with subprocess.Popen([shutil.which("caddy"), "run", "--config", file], env=env) as process:
        try:
            yield eventually(trusted, 30)
        finally:
            process.terminate()


def services_for(domain):
    env = {**os.environ, "DOMAIN": domain}
    answer = run("docker-compose", "config", "--format=json", cwd=PROJECT, env=env)
    return json.loads(answer)["services"]


def test_neither_container_runs_as_root_and_only_caddy_is_published():
    stages = (PROJECT / "Dockerfile").read_text().split("\nFROM ")[1:]
    assert [re.findall(r"^USER (.*)", stage, re.M) for stage in stages] == [["10001:10001"]] * 2
    services = services_for("table.example.org")
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]


def test_a_table_plays_behind_caddy_and_keeps_its_campaigns_in_the_volume(tmp_path):
    port = free_port()
    services, public = services_for(f"127.0.0.1:{port}"), f"https://127.0.0.1:{port}"
    service = services["inglenook"]
    container = Container(service, tmp_path / "container")
    command = [container.moved(word) for word in service["command"]]
    assert not container.is_healthy()

    with (
        Launched(*command, env=container.env) as behind,
        caddy(services["caddy"], tmp_path, container.port) as trust,
    ):
        assert container.is_healthy()
        server = Proxied(behind, public, port, trust)
        ann = server.host()
        assert ann.link().startswith(f"{public}/join#")
        ben = server.join(ann, "Ben")
        assert all(cookie.secure for cookie in ben.cookies.jar)
        assert "max-age" in ben.screen("table").headers["strict-transport-security"]
        with ben.socket(ssl=trust, origin=public) as line:
            assert not json.loads(line.recv(15))["paused"]
            ann.play("pause")
            assert json.loads(line.recv(15))["paused"]

        def lesson(visitor, claim):
            client, headers = server.client(coming_from=visitor), {"x-forwarded-for": claim}
            return client.post("/api/lessons", json={"game": "endure"}, headers=headers).status_code

        claims = [f"127.0.1.{n}" for n in range(limits.NEW_CAMPAIGNS_PER_HOUR + 1)]
        assert [lesson("127.0.0.2", claim) for claim in claims][-2:] == [200, 429]
        assert lesson("127.0.0.3", "127.0.0.2") == 200

    assert behind.process.returncode == 0
    volume = Path(container.moved(service["volumes"][0]["target"]))
    database = volume / "inglenook" / "inglenook.db"
    assert "The Salt Road" in run(
        "inglenook", "campaigns", f"--database={database}", env=container.env
    )
