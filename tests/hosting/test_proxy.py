"""The recipe in examples/nginx.conf, in a real nginx with TLS."""

import json
from pathlib import Path

from inglenook.core import limits
from tests.support.ports import free_port
from tests.support.proxy import Proxied, needs_nginx, nginx
from tests.support.server import serving

RECIPE = Path(__file__).parents[2] / "examples" / "nginx.conf"
pytestmark = needs_nginx


def recipe(folder, port, upstream):
    text = RECIPE.read_text("utf-8")
    for theirs, ours in [
        ("listen 443", f"listen 127.0.0.1:{port}"),
        ("127.0.0.1:8700", upstream.removeprefix("http://")),
        ("/etc/letsencrypt/live/table.example.org", str(folder)),
    ]:
        assert theirs in text
        text = text.replace(theirs, ours)
    return text


def test_a_table_plays_through_the_documented_proxy(tmp_path):
    port, public = free_port(), "https://table.example.org"
    with (
        serving(tmp_path / "club.db", public_url=public) as behind,
        nginx(tmp_path, port, recipe(tmp_path, port, behind.url)) as trust,
    ):
        server = Proxied(behind, public, port, trust)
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
