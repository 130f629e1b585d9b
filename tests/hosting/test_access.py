"""Every route and every command, tried by everyone who should be refused it.

Routes and commands are discovered. A new one fails here until it is listed with who may use it.
"""

import json
import re
from datetime import UTC, datetime

import pytest
from fastapi.routing import iter_route_contexts
from websockets.exceptions import ConnectionClosed

from inglenook import Refusal
from inglenook.campaign.catalogue import commands_of
from inglenook.campaign.deciding import decide
from inglenook.plugins import all_games
from inglenook.web.templating import catalogue
from tests.support.chance import seeded
from tests.support.every_command import full_table
from tests.support.server import serving

HOSTS = {"host", "owner"}
SEATS = {*HOSTS, "player"}
MEMBERS = {*SEATS, "display"}
EVERYONE = {*MEMBERS, "guest", "outsider", "stranger"}
API, PAGE = "/api/campaigns/{campaign}", "/c/{campaign}"

ROUTES = {
    "GET /": EVERYONE,
    "GET /healthz": EVERYONE,
    "GET /join": EVERYONE,
    "GET /manual": EVERYONE,
    f"GET {PAGE}/manual": MEMBERS,
    "GET /odds": EVERYONE,
    "GET /openapi.json": EVERYONE,
    "GET /api/campaigns": EVERYONE,
    "POST /api/keys": EVERYONE,
    "POST /api/odds/conflict": EVERYONE,
    "POST /api/odds/conflict/chart": EVERYONE,
    "POST /api/odds/test": EVERYONE,
    "POST /api/odds/test/chart": EVERYONE,
    "POST /api/campaigns": {"owner"},
    "POST /api/lessons": EVERYONE,
    "POST /api/imports": {"owner"},
    "GET /owner": {"owner"},
    "GET /api/owner/backup": {"owner"},
    "DELETE /api/owner/backups/{name}": {"owner"},
    f"GET {PAGE}/invitation": {*SEATS, "guest"},
    f"POST {API}/seats": {"guest"},
    f"POST {API}/knocks": {"guest"},
    f"GET {API}/knock": {*SEATS, "guest"},
    f"POST {API}/returns": {"guest"},
    f"POST {API}/passphrase": SEATS,
    f"GET {PAGE}": {*MEMBERS, "guest"},
    f"GET {PAGE}/seat": {"owner"},
    f"POST {API}/seat": {"owner"},
    f"GET {API}/view": MEMBERS,
    f"GET {API}/actions": MEMBERS,
    f"GET {API}/odds/chart": MEMBERS,
    f"SOCKET {API}/socket": MEMBERS,
    f"POST {API}/commands": MEMBERS,
    f"GET {PAGE}/{{screen}}": SEATS,
    f"GET {PAGE}/list/forecast": MEMBERS,
    f"POST {API}/paper/preview": MEMBERS,
    f"GET {PAGE}/chronicle/new-note": SEATS,
    f"GET {PAGE}/oracle-table": SEATS,
    f"POST {API}/text": SEATS,
    f"POST {API}/oracle/preview": SEATS,
    f"POST {API}/oracle/import": SEATS,
    f"POST {API}/pictures": SEATS,
    f"GET {API}/pictures/{{picture}}": MEMBERS,
    f"GET {PAGE}/chronicle/pictures": SEATS,
    f"GET {PAGE}/chronicle/pictures/{{picture}}": SEATS,
    "GET /service-worker.js": EVERYONE,
    f"GET {API}/push-key": MEMBERS,
    f"GET {PAGE}/notices": SEATS,
    f"GET {PAGE}/by-post": SEATS,
    f"POST {API}/outbox/retries": HOSTS,
    f"GET {PAGE}/invite": HOSTS,
    f"GET {API}/export": HOSTS,
    f"DELETE {API}": HOSTS,
}
for part in ("", "/characters/{character}", "/notes/{note}"):
    ROUTES[f"GET {API}/chronicle{part}"] = ROUTES[f"GET {PAGE}/chronicle{part}"] = SEATS
for part in (
    "prepared",
    "search",
    "since",
    "handout",
    "book",
    "markdown",
    "sessions/{number}",
    "sessions/{number}/recap",
):
    ROUTES[f"GET {API}/chronicle/{part}"] = SEATS
for part in ("prepared", "map", "notes", "notes/{note}/edit"):
    ROUTES[f"GET {PAGE}/chronicle/{part}"] = SEATS
for part in ("story", "story/search", "story/since", "story/sessions/{number}"):
    ROUTES[f"GET {PAGE}/{part}"] = SEATS
for part in ("reach", "backups", "uploads", "restores", "link", "quit"):
    ROUTES[f"POST /api/owner/{part}"] = {"owner"}
for part in ("discord", "discord/stop"):
    ROUTES[f"POST /api/owner/{part}"] = {"owner"}

FOR_ANYONE_PRESENT = """
    nudge subscribe
    add_boundary add_note add_tables draw edit_note file_note pause prepare say set_own_share
    show_picture start_session switch_tables write_privately write_table
    post mark_read narrate summarise ask_oracle roll_dice set_mood
    draw_again strike_result put_away_draw keep_draw wrap_up

    change_trait confirm_cast create_npc declare_group define_kind dissolve_group gain_trait
    join_conflict leave_conflict let_go name_character note_situation open_conflict propose
    persistent_fantasy.roll roll_again set_sides set_stance settle_contagion tell_consequence
    take_side transform_trait use_trait face_opponent

    gain_item give_wound heal_wound keep_obstacle take_rest
"""
NOT_FOR_A_BYSTANDER = """
    release_channel adjust_dice draw_privately show_results remove_line
    connect_webhook disconnect_webhook set_pace
    add_seat answer_knock change_settings delete_note discard_preparation end_session mark_away
    mark_present remove_boundary remove_device remove_tables rename_campaign rename_seat
    replace_link reveal set_roles undo clear_passphrase publish_note delete_picture
    edit_post delete_post skip_narration undelete delete_unused_pictures

    add_entry bring_back bring_from_paper change_cast change_entry choose_fate create_character
    drop_conflict give_consent lend pass_casting ready remove_entry renounce set_harm spend_entry
    stake_life take_character take_respite tell_return oracle_turn

    add_goal approve_goal ask_for_rest ask_for_test break_goal buy_skill call_test claim_goal
    decline_goal decline_rest drop_obstacle edit_sheet fulfil_goal load_pack lose_survivor
    make_survivor remove_goal remove_pack reveal_target endure.roll seat_survivor set_advancement
    set_pool set_rest_order set_scene set_stakes skip_test surprise_me withdraw_test
    mark_die plan_roll answer_question begin_scenario choose draw_card go_on move_clock pay_cost
    play_card rewrite_scenario scavenge
"""
# What belongs to nobody, such as an NPC that no one plays or the stash, is anyone's to use.
ONLY_WHEN_IT_IS_SOMEONE_ELSES = """
    set_want
    set_portrait

    accept_offer ask_for_other hand_over describe invoke make_offer mark_out veto withdraw

    lose_item move_item rest harm_item use_up_item
"""


def listed(words, game):
    return {word.removeprefix(f"{game.id}.") for word in words.split()} & commands_of(game).keys()


@pytest.fixture(params=all_games().values(), ids=all_games())
def game(request):
    return request.param


@pytest.fixture
def server(tmp_path):
    """Midnight never comes, since a device's first request of a day changes its table."""
    now = datetime.now(UTC)
    chance = seeded(now=lambda: now)
    with serving(tmp_path / "inglenook.db", chance) as running:
        yield running


@pytest.fixture
def scene(server, game):
    table, devices, play = full_table(server, game)
    outsider = devices["outsider"] = server.host(game.id)
    outsider.enter(outsider.link())
    # Cookies are named after their campaign, and anyone can rename a cookie.
    for name, value in list(outsider.cookies.items()):
        outsider.cookies.set(name.replace(outsider.campaign, table.id), value)
    devices["stranger"] = server.client()
    devices["owner"] = server.client().enter(server.owner_link)
    for device in devices.values():
        device.campaign = table.id
    devices["owner"].view()
    return table, devices, play


def test_every_route_is_listed(server):
    app = server.app
    found = {
        f"{method} {route.path}"
        for route in iter_route_contexts(app.routes)
        for method in route.methods or ["SOCKET"]
        if method != "HEAD" and not route.path.startswith("/static")
    }
    assert found == set(ROUTES)


def gets_in(device, method, path):
    if method == "SOCKET":
        with device.socket(path=path.rpartition("/")[2]) as line:
            try:
                return (
                    not json.loads(line.recv(15)).keys().isdisjoint({"seats", "waiting", "history"})
                )
            except ConnectionClosed:
                assert line.close_code == 4403
                return False
    answer = device.request(method, path)
    assert answer.status_code < 500
    return answer.status_code != 403 and not answer.headers.get("location", "").endswith("/display")


def test_each_route_lets_in_those_listed_and_nobody_else(scene, game):
    table, devices, _ = scene
    routes = {route: who for route, who in ROUTES.items() if "{screen}" not in route}
    for screen in catalogue(game.id, "screens"):
        routes.setdefault(f"GET {PAGE}/{screen}", MEMBERS if screen == "display" else SEATS)
    before = table.version
    for route, allowed in routes.items():
        method, path = re.sub(r"{\w+}", "1", route.replace("{campaign}", table.id)).split()
        assert {who for who in EVERYONE if gets_in(devices[who], method, path)} == allowed, route
    assert table.version == before


def test_a_stranger_cannot_tell_which_campaigns_exist(scene):
    table, devices, _ = scene
    for who in ("stranger", "guest", "outsider"):
        assert table.id not in devices[who].get("/api/campaigns").text + devices[who].get("/").text
    real, unreal = (devices["stranger"].get(f"/api/campaigns/{id}/view") for id in (table.id, "a"))
    assert (real.status_code, real.text) == (unreal.status_code, unreal.text)


def open_to(seat, command, state):
    try:
        return bool(decide(state, command, state.context(seat), "trial", None))
    except Refusal:
        return False


@pytest.mark.sweep
def test_each_command_is_refused_to_those_whose_it_is_not(scene, game):
    table, devices, play = scene
    free, guarded, owned = (
        listed(words, game)
        for words in (FOR_ANYONE_PRESENT, NOT_FOR_A_BYSTANDER, ONLY_WHEN_IT_IS_SOMEONE_ELSES)
    )
    assert sorted([*free, *guarded, *owned]) == sorted(commands_of(game))
    bystander = devices["bystander"].view()["me"]["id"]
    tried, refused = set(), set()
    for seat, command in play.moves(table):
        before, state = table.version, table.live.state
        if command.type not in tried:
            tried.add(command.type)
            for who in ("stranger", "guest", "outsider", "display"):
                answer = devices[who].attempt(**command.model_dump(mode="json"))
                assert answer.status_code == 403, (who, command)

        # Left out, these would mean the bystander's own seat.
        whose = {f: seat for f in ("seat", "player", "owner") if getattr(command, f, "") is None}
        theirs = command.model_copy(update=whose)
        unowned = command.type in owned and open_to(bystander, theirs, state)
        if command.type not in free and not unowned:
            answer = devices["bystander"].attempt(**theirs.model_dump(mode="json"))
            assert answer.status_code in (403, 404), (theirs, answer.text)
            assert answer.json()["code"] != "not_present"
            refused.add(command.type)
        assert table.version == before
        table.act(seat, command)
    assert tried == set(commands_of(game))
    assert refused == guarded | owned
