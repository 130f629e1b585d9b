"""Whatever is sent, the answer is a result or a refusal, and never a server error."""

import json

import pytest
import schemathesis
from hypothesis import Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error

from inglenook.core import limits
from inglenook.plugins import all_games
from inglenook.web.app import described, routes_of
from inglenook.web.routes import by_post, joining
from tests.support.tables import demos, host_of

JSON = {"content-type": "application/json"}


@pytest.fixture(params=all_games())
def host(request, server):
    state, entries = demos()[request.param]
    campaign = server.site.tables.create(state, entries).id
    client = server.client().enter(server.owner_link).enter(server.link(campaign, host_of(state)))
    return client.enter(server.link(campaign, "invite"))


def with_the_pages_own_routes(monkeypatch):
    """The OpenAPI document, as if the ways in and the notices were public too."""
    for route in routes_of([joining.router, by_post.router]):
        monkeypatch.setattr(route, "include_in_schema", route.path.startswith("/api/"))
    document = described().openapi()
    # Or half the commands tried would have no type, and reach no rule.
    for model in document["components"]["schemas"].values():
        if "const" in model.get("properties", {}).get("type", {}):
            model["required"] = sorted({*model.get("required", ()), "type"})
    return document


@pytest.mark.sweep
def test_schemathesis_finds_no_server_error(server, host, monkeypatch):
    schemathesis.serializer.alias("application/jsonl", "application/octet-stream")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    schema, answered = schemathesis.openapi.from_dict(with_the_pages_own_routes(monkeypatch)), set()
    own_link = server.link(host.campaign, host.view()["me"]["id"])
    patience = 2 * limits.ODDS_SECONDS

    def try_out(operation, mode):
        fixed = {"campaign": host.campaign} if "{campaign}" in operation.path else {}
        examples = 60 if operation.path.endswith("/commands") else 4

        @settings(max_examples=examples, phases=[Phase.generate])
        @given(operation.as_strategy(generation_mode=mode))
        def send(case):
            case.path_parameters = {**(case.path_parameters or {}), **fixed}
            answer = case.call(base_url=server.url, cookies=dict(host.cookies), timeout=patience)
            case.validate_response(answer, checks=[not_a_server_error])
            answered.add((operation.path.rpartition("/")[2], answer.status_code))

        send()

    for found in schema.get_all_operations():
        try_out(found.ok(), GenerationMode.POSITIVE)
        if any(body.media_type == "application/json" for body in found.ok().body):
            try_out(found.ok(), GenerationMode.NEGATIVE)
        if found.ok().path.endswith(("/seats", "/seat", "/knocks", "/returns")):
            # A device that takes another seat has left its own, and spent its invite.
            host.enter(own_link).enter(host.link())
    assert {("commands", 200), ("commands", 422), ("view", 200), ("returns", 422)} <= answered
    assert host.screen("table").status_code == 200


HALF = "\ud83c"
"""Half of an emoji, as a phone sends one that it has cut in two."""


def test_what_a_schema_cannot_describe_is_refused_too(host):
    commands = [
        {"type": HALF},
        {"type": "say", "text": HALF},
        {"type": "say", "text": "Hello", HALF: 1},
        {"type": "write_table", "name": "Loot", "text": HALF},
        {"type": "prepare", "command": {HALF: HALF}},
        {"type": "roll", "faces": {HALF: HALF}},
        {"type": "roll", "faces": HALF},
        {"type": "set_own_share", "percent": float("nan")},
        {"type": "set_own_share", "percent": 10**400},
    ]
    bodies = [json.dumps({"command": command}) for command in commands]
    bodies += ["[" * 100_000, "9" * 5_000, b"\xff\xfe\x00", "", json.dumps({"key": HALF, HALF: 1})]
    for path in (f"/api/campaigns/{host.campaign}/commands", "/api/keys", "/api/campaigns"):
        for body in bodies:
            answer = host.post(path, content=body, headers=JSON)
            assert answer.status_code in (400, 403, 422), (path, body[:80])
            assert answer.json()["message"]
    for path in ("/c/%00/table", f"/c/{host.campaign}/%00", "/static/%00", "/c/%ff/table"):
        assert host.get(path).status_code in (403, 404, 422), path
    cookie = b"inglenook_owner=\xff.\xfe; inglenook_device_\xe9=\xff; =; inglenook_device_"
    assert host.get("/api/campaigns", headers={b"cookie": cookie}).json() == []
