"""Endure through the server: every screen draws, and no secret target reaches a player."""

import json
import re
from contextlib import ExitStack
from io import BytesIO
from zipfile import ZipFile

import pytest

from inglenook.games import endure
from inglenook.games.endure.demo import play
from inglenook.web.templating import catalogue, names_in, templates
from tests.support.chance import from_noon
from tests.support.endure import Table
from tests.support.panels import panels_on
from tests.support.routes import every_address
from tests.support.server import serving

SCREENS = sorted(catalogue("endure", "screens"))
CLOCK = r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.+Z]*|\d\d:\d\d</time>|(127\.0\.0\.1:|--port )\d+"


def every_panel():
    """A socket's query. Compiling them all takes seconds, which no wait for a message allows."""
    panels = catalogue("endure", "panels")
    for template in panels.values():
        names_in("endure", template)
        templates("endure").get_template(template)
    return f"panels={','.join(panels)}"


def seated(server, table, *players):
    campaign = server.adopt(table)
    links = ("display" if player is None else table.seat(player) for player in players)
    return [server.client().enter(server.link(campaign, link)) for link in links]


def with_markup_everywhere():
    table, text = Table(), "<i>\"x'</i>"
    pack = "\n".join(f"{heading}\n{text}" for heading in ("Skills", "Items", "Wounds", "Obstacles"))
    table.play("Gwen", endure.LoadPack(text=f"{text}\n{pack}\nGoals\n{text}|{text}|{text}"))
    words = dict.fromkeys(("traits", "skills", "goals"), text)
    table.play("Gwen", endure.ChangeSettings(words=words, rests=[{"name": text, "percent": 5}]))
    survivor = table.survivor("Ann", text, items=[text], **{text: 2})
    table.play("Gwen", endure.KeepObstacle(name=text, traits=[text]))
    table.play("Gwen", endure.SetScene(text=text))
    table.play("Gwen", endure.SetAdvancement())
    table.play("Ann", endure.AskForRest(survivor=survivor, kind=text))
    table.roll(table.call(survivor, about=text, obstacles=[text]))
    table.call(survivor, about=text, obstacles=[text])
    return table


def between_sessions():
    table = play()
    table.play("Ann", endure.LoseSurvivor(survivor=table.view("Ann").my_sheet))
    table.end_session()
    return table


@pytest.mark.sweep
@pytest.mark.parametrize("campaign", [Table, play, between_sessions, with_markup_everywhere])
def test_every_screen_draws_for_everyone_and_text_stays_text(server, campaign):
    gm, *players, display = seated(server, campaign(), "Gwen", "Ann", "Ben", None)
    pages = [client.screen(screen) for client in (gm, *players) for screen in SCREENS]
    for page in (*pages, display.screen("display")):
        assert page.status_code == 200, page.url
        assert "<i>\"x'" not in page.text, page.url


def read(response):
    if response.headers.get("content-type") != "application/zip":
        return response.text
    archive = ZipFile(BytesIO(response.content))
    return "\n".join(name + archive.read(name).decode() for name in archive.namelist())


def everything_readable(client, character, note):
    """All but the full export, which says that it holds every secret."""
    ids = {"campaign": client.campaign, "number": 1, "character": character, "note": note}
    for address in every_address("endure", **ids, picture="none"):
        if not address.endswith(("/export", "/odds")):
            for words in ("5", "7", "19", "target") if "search" in address else ("",):
                yield read(client.get(address, params={"q": words, "secrets": True}))


@from_noon()
def overheard(database, listener, first, second):
    """All that one listener is sent while the GM sets two secret targets and Ann fails."""
    table = Table(("Hal", "Gwen", "Ann"))
    mara = table.survivor("Ann", "Mara")
    heard = []
    with serving(database) as server:
        gm, ann, client = seated(server, table, "Gwen", "Ann", listener)
        note = ann.play("add_note", id="note", kind="place", title="Ford", body="[[Mara]] fell.")
        with client.socket() as views, client.socket(every_panel()) as panels:

            def look(*refused):
                for socket in (views, panels):
                    heard.append(socket.recv(timeout=10))
                heard.append(client.get(f"/api/campaigns/{client.campaign}/actions").text)
                for kind, fields in refused:
                    answer = client.attempt(kind, test=test, **fields)
                    assert answer.is_client_error
                    heard.append(answer.text)

            look()
            test = gm.play("call_test", id="call", survivors=[mara], target=first, secret=True)
            stakes = ann.view()["tests"][0]["stakes"]
            probes = [("roll", {"stakes": stakes, "spend": {"endurance": 41}})]
            if listener != "Gwen":
                probes += [("reveal_target", {}), *(("set_stakes", {"target": n}) for n in (5, 7))]
            look(*probes)
            gm.play("set_stakes", id="raise", test=test, target=second)
            look(*probes)
            heard.extend(everything_readable(client, mara, note))
            server.dice.script(2)
            roll = ann.attempt("roll", "roll", test=test, stakes=stakes, spend={"endurance": 3})
            heard.append(roll.raise_for_status().text)
            look(*probes)
            heard.extend(everything_readable(client, mara, note))
            gm.play("undo", id="undo")
            look()
        # Clocks, ports and device ids differ between any two campaigns.
        devices = (device["id"] for device in client.view()["devices"])
        noise = re.compile("|".join([CLOCK, *devices]))
    return [noise.sub("", text) for text in heard]


@pytest.mark.parametrize("listener", ["Ann", "Hal", None], ids=["player", "host", "display"])
def test_campaigns_that_differ_only_in_a_secret_target_look_the_same(tmp_path, listener):
    one = overheard(tmp_path / "one.db", listener, 5, 6)
    assert any("against a secret target" in text for text in one)
    assert any("Sessions/" in text for text in one) == (listener is not None)
    assert one == overheard(tmp_path / "other.db", listener, 7, 19)


def test_the_gm_does_see_the_difference(tmp_path):
    one = overheard(tmp_path / "one.db", "Gwen", 5, 6)
    assert one != overheard(tmp_path / "other.db", "Gwen", 7, 19)


def test_an_oracle_draw_reaches_the_table_and_the_display(server):
    ann, display = seated(server, play(), "Ann", None)
    assert "Draw four" in ann.screen("oracle").text
    ann.play("draw", count=1)
    omen = f"omen-{ann.view()['draws'][0]['id']}"
    assert omen in ann.screen("table").text
    assert omen in display.screen("display").text


def test_everyone_is_told_of_an_undo_until_the_next_action(server):
    gm, ann = seated(server, play(), "Gwen", "Ann")
    gm.play("set_advancement")
    gm.play("undo")
    gm.play("say", text="Sorry")
    assert "Undone. Before that:" in ann.screen("sheet").text
    gm.play("set_scene")
    assert "Undone." not in ann.screen("sheet").text


def test_a_long_name_leaves_room_for_what_the_table_waits_for():
    table = Table()
    table.call(table.survivor("Ann", "Bartholomew Fitzwilliam de la Montagne the Younger"))
    assert table.view("Ann").prompt.text == "Waiting for Bartholomew Fitzwill…Younger to roll."


def test_the_invitation_asks_returning_players_first_once_a_session_has_been_played(server):
    host = server.host("endure")
    guest = server.client().enter(host.link())
    assert re.findall("New here|Played", guest.screen("invitation").text)[0] == "New here"
    host.play("start_session", present=[host.view()["me"]["id"]])
    assert re.findall("New here|Played", guest.screen("invitation").text)[0] == "Played"


def test_a_board_holds_tests_called_together_and_not_those_that_only_look_alike(server):
    def boards():
        (gm,) = seated(server, table, "Gwen")
        return [[row["name"] for row in board["rows"]] for board in gm.view()["boards"]]

    table = Table()
    mara, teo = table.survivor("Ann", "Mara"), table.survivor("Ben", "Teo")
    table.roll(table.call(mara))
    table.roll(table.call(teo))
    assert boards() == [["Teo"]]

    table.play("Gwen", endure.CallTest(everybody=True))
    first, second = (test.id for test in table.view("Gwen").tests)
    table.play("Gwen", endure.SetStakes(test=second, target=8))
    table.roll(first)
    assert boards() == [["Mara", "Teo"]]


def sheets_of(table):
    """The address of every sheet that a button of Endure's can open."""
    view = table.view("Gwen")
    yield from ("rows/all", "staging/scene", "call/call.party", "rest/rest.party", "rest/rest.mine")
    yield "adding/find.stash"
    for sheet in view.survivors:
        yield from (f"survivor/{sheet.id}", f"call/call.{sheet.id}", f"rest/rest.{sheet.id}")
        yield from (f"adding/{group}.{sheet.id}" for group in ("wound", "find", "aim", "skill"))
    for test in view.tests:
        yield from (f"{panel}/{test.id}" for panel in ("test", "extras", "roll_for"))


@pytest.mark.sweep
def test_every_sheet_draws_and_text_stays_text(server):
    table = with_markup_everywhere()
    addresses, drawn = list(sheets_of(table)), set()
    for client in seated(server, table, "Gwen", "Ann", "Ben"):
        with client.socket(f"panels={','.join(addresses)}") as socket:
            panels = json.loads(socket.recv(timeout=10))
        drawn |= {address for address in addresses if panels[address]}
        assert not any("<i>\"x'" in panels[address] for address in addresses)
    assert drawn == set(addresses)


@pytest.mark.sweep
@pytest.mark.parametrize("secret", [False, True])
def test_no_tap_in_a_test_for_the_whole_demo_sends_a_screen_more_than_10_kb(server, secret):
    table = play()
    table.play("Gwen", endure.WithdrawTest(test=table.view("Gwen").tests[0].id))
    gm, *players = clients = seated(server, table, "Gwen", "Ann", "Ben", "Cho")
    sizes = []
    with ExitStack() as stack:
        queries = (",".join(panels_on(each.screen("table").content)) for each in clients)
        sockets = [
            stack.enter_context(each.socket(f"panels={query}"))
            for each, query in zip(clients, queries, strict=True)
        ]

        def weigh():
            return [len(socket.recv(timeout=10).encode()) for socket in sockets]

        weigh()
        gm.play("call_test", everybody=True, secret=secret, more_obstacles="thin ice, darkness")
        sizes += weigh()
        for player, test in zip(players, gm.view()["tests"], strict=True):
            player.play("plan_roll", test=test["id"], using=["background"], points=4)
            sizes += weigh()
            player.play("roll", test=test["id"], stakes=test["stakes"], as_planned=True)
            sizes += weigh()
    assert max(sizes) <= 10_000, sizes


@pytest.mark.parametrize("hidden", [False, True])
def test_hidden_odds_reach_no_view_screen_or_sheet(server, hidden):
    table = Table(hide_odds=hidden)
    mara = table.survivor("Ann", "Mara")
    test = table.call(mara, 6)
    table.play("Ann", endure.PlanRoll(test=test, points=4))
    gwen, ann, display = seated(server, table, "Gwen", "Ann", None)
    assert ann.view()["main_move"]["odds"] == (None if hidden else pytest.approx(2 / 3))
    for client, screen in ((gwen, "table"), (ann, "table"), (display, "display")):
        assert ("67%" in str(client.view())) != hidden
        page = client.screen(screen).raise_for_status().text
        assert bool(re.search(r"\d%", page)) != hidden


def test_a_lone_player_is_given_an_opening(server):
    host = server.client().enter(server.owner_link)
    founding = {"name": "Alone", "game": "endure", "host": "Ann", "answers": {"preset": "solo"}}
    host.campaign = host.ok("/api/campaigns", **founding)["campaign"]
    assert host.view()["scene"]


def test_a_hopeless_roll_says_so_and_the_dead_are_offered_no_wound(server):
    table = Table()
    mara = table.survivor("Ann", "Mara")
    table.call(mara, target=6)
    gwen, ann = seated(server, table, "Gwen", "Ann")
    assert "No die is enough without points." in ann.screen("table").text
    [test] = ann.view()["tests"]
    gwen.play("set_stakes", test=test["id"], target=9)
    ann.play("plan_roll", test=test["id"], points=3)
    gwen.play("set_pool", survivor=mara, pool="endurance", points=4)
    assert "No die is enough without more points." in ann.screen("table").text
    gwen.play("set_pool", survivor=mara, pool="endurance", points=3)
    assert all(words in ann.screen("table").text for words in ("Out of reach.", ", in vain"))
    [test] = ann.view()["tests"]
    ann.play("roll", test=test["id"], stakes=test["stakes"])
    assert "Add a wound" in gwen.screen("table").text
    gwen.play("lose_survivor", survivor=mara, fate="died")
    assert "Mara fails" in gwen.screen("table").text
    assert "Add a wound" not in gwen.screen("table").text
