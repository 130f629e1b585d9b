"""Real servers on loopback: in a thread, where a test can script the dice, or in a process."""

import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from unittest.mock import patch

import httpx

from inglenook.hosting.launcher import listen
from inglenook.hosting.reach import Reach
from inglenook.hosting.sharing import Sharing
from inglenook.store.campaigns import Store
from inglenook.store.keys import Keys
from inglenook.table import upkeep
from inglenook.table.library import contents
from inglenook.table.tables import Tables
from inglenook.web.server import Server as WebServer
from inglenook.web.site import Site
from tests.support.chance import seeded
from tests.support.ports import free_port
from tests.support.waiting import eventually


class Client(httpx.Client):
    """One device, using the JSON API."""

    campaign = None

    def enter(self, link):
        self.campaign = self.ok("/api/keys", key=link.partition("#")[2])["campaign"]
        return self

    def ok(self, path, **body):
        response = self.post(path, json=body)
        assert response.status_code == 200, response.text
        return response.json()

    def attempt(self, type, id=None, **fields):
        body = {"id": id, "command": {"type": type, **fields}}
        return self.post(f"/api/campaigns/{self.campaign}/commands", json=body)

    def play(self, type, **fields):
        response = self.attempt(type, **fields)
        assert response.status_code == 200, response.text
        return response.json()["made"]

    def view(self):
        return self.get(f"/api/campaigns/{self.campaign}/view").raise_for_status().json()

    def screen(self, name):
        return self.get(f"/c/{self.campaign}/{name}")

    def link(self, label="Invite link"):
        """As a host, the link under this label on the invite screen."""
        page = self.screen("invite").raise_for_status().text
        return re.search(rf'<span>{label}[^<]*</span>\s*<input [^>]*value="([^"]+)"', page)[1]

    def socket(self, query="", path="socket", **options):
        from websockets.sync.client import connect

        address = self.base_url.join(f"/api/campaigns/{self.campaign}/{path}?{query}")
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        options = {"additional_headers": {"cookie": cookie}, "proxy": None, **options}
        return connect(str(address).replace("http", "ws", 1), **options)


class Server:
    url = owner_link = None

    def client(self):
        return Client(base_url=self.url, trust_env=False, verify=False, timeout=30)

    def host(self, game="persistent_fantasy", name="Ann", campaign="The Salt Road"):
        """A device that has made a new campaign, and is its host but not the server's owner."""
        client = self.client().enter(self.owner_link)
        made = client.ok("/api/campaigns", name=campaign, game=game, host=name)
        client.campaign = made["campaign"]
        client.cookies.delete("inglenook_owner")
        return client

    def join(self, host, name):
        client = self.client().enter(host.link())
        client.ok(f"/api/campaigns/{client.campaign}/seats", name=name)
        return client


class ThreadServer(Server):
    def __init__(self, site, app, port):
        self.site, self.app = site, app
        self.dice = site.tables.chance.dice
        self.url = f"http://127.0.0.1:{port}"
        self.owner_link = f"{self.url}/join#{site.owner_key}"

    def adopt(self, campaign):
        """Store a library `Campaign`, and return its id."""
        return self.site.tables.create(*contents(campaign)).id

    def link(self, campaign, link):
        """The link for "invite", "display" or a seat's id."""
        return f"{self.url}/join#{self.site.keys.sign(campaign, link)}"


def _start(server, thread):
    """Until it has tidied up, too. Or its first backup might catch a test's campaign, or not."""
    tidy, tidied = upkeep._tidy, threading.Event()

    def tidy_and_tell(tables):
        try:
            tidy(tables)
        finally:
            tidied.set()

    def ready():
        assert thread.is_alive()
        return server.started and tidied.is_set()

    with patch.object(upkeep, "_tidy", tidy_and_tell):
        thread.start()
        eventually(ready, 120)


@contextmanager
def serving(database, chance=None, public_url=None, **options):
    if public_url:
        options["sharing"] = Sharing(Reach(public_url=public_url), fixed=True)
    store = Store(str(database), "upgrade")
    chance = chance or seeded()
    site = Site(Tables(store, chance), Keys("a secret that only tests use....."), **options)
    server = WebServer(site)
    with listen(free_port(), shared=False) as listener:
        port = listener.getsockname()[1]
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        try:
            _start(server, thread)
            yield ThreadServer(site, server.config.app, port)
        finally:
            server.should_exit = True
            thread.join()
            store.close()


class ProcessServer(Server):
    """`inglenook serve` itself. It can be killed, and started again on the same port."""

    def __init__(self, database, *flags, env=None, program=("-m", "inglenook")):
        self._command = [sys.executable, *program, "serve", "--no-browser", *flags]
        self._command += ["--database", str(database)]
        self._env = env
        self.port = free_port()

    def start(self):
        command = [*self._command, "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=self._env)
        self.port = int(re.search(r"port (\d+)", self.process.stdout.readline())[1])
        self.owner_link = next(line for line in self.process.stdout if "#" in line).strip()
        self.url = f"http://127.0.0.1:{self.port}"
        self.client().get("/healthz").raise_for_status()
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()
