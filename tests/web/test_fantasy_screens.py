"""What Persistent Fantasy's pages hold, where no browser is needed to see it."""

from contextlib import ExitStack

from inglenook.games.persistent_fantasy.plugin import PLUGIN
from tests.support.fantasy import moh_beats_ila, three_heroes
from tests.support.panels import panels_on


def page(server, table, screen, player=None):
    link = server.link(server.adopt(table), table.seat(player) if player else "display")
    return server.client().enter(link).screen(screen).raise_for_status().text


def test_a_setting_is_shown_only_while_it_means_something(server):
    for negotiation, shown in (("running_offers", True), ("brainstorm", False)):
        html = page(server, three_heroes(negotiation=negotiation), "settings", "Ann")
        assert ("Running offers come from" in html) == shown


def test_options_are_offered_only_where_the_stage_lacks_a_move(server):
    table = moh_beats_ila(three_heroes())
    table.offer("Moh")
    assert ">Options<" in page(server, table, "table", "Ann")
    assert ">Options<" not in page(server, table, "table", "Ben")


def test_a_display_asks_about_a_staked_life(server):
    table = three_heroes(death="may_die")
    table.listed("Moh/Ann", "Moh/Ann")
    table.conflict("Moh", "Ila")
    table.spend_entry("Moh")
    table.stake_life("Moh")
    table.invoke("Ila", "quick")
    table.throw("66 1")
    table.offer("Moh")
    table.accept_offer("Ila")
    assert "Will Moh die here?" in page(server, table, "display")


def test_a_display_names_the_players_between_sessions(server):
    table = three_heroes()
    table.end_session()
    assert "</strong> Ann, Ben and Cho" in page(server, table, "display")


def test_no_tap_in_a_duel_sends_a_screen_more_than_11_kb(server):
    table = three_heroes()
    table.conflict("Moh", "Ila")
    campaign = server.adopt(table)
    links = (server.link(campaign, table.seat(player)) for player in ("Ann", "Ben"))
    ann, ben = clients = [server.client().enter(link) for link in links]
    taps = [
        (ann, "invoke", {"character": "Moh", "trait": "desert"}),
        (ben, "invoke", {"character": "Ila", "trait": "duellist"}),
        (ben, "ready", {}),
        (ann, "ready", {}),
        (ann, "make_offer", {}),
        (ben, "accept_offer", {}),
    ]
    server.dice.script(6, 6, 3, 1, 5, 4, 3, 2, 1)
    with ExitStack() as stack:
        queries = {each: ",".join(panels_on(each.screen("table").content)) for each in clients}
        sockets = [stack.enter_context(c.socket(f"panels={query}")) for c, query in queries.items()]
        for socket in sockets:
            socket.recv(timeout=10)
        for client, type, fields in taps:
            client.play(type, **fields)
            sizes = [len(socket.recv(timeout=10).encode()) for socket in sockets]
            assert max(sizes) <= 11_000, type


def test_how_to_play_has_the_tables_own_kinds_of_trait(server):
    table = three_heroes()
    table.define_kind(name="Blessing", trigger="session_end", change=2)
    assert "<b>Blessing.</b> +2 at the end of a session." in page(server, table, "rules", "Ben")


def test_no_template_names_a_command():
    templates = list(PLUGIN.screens.rglob("*.html"))
    assert templates
    assert [each.name for each in templates if "command(" in each.read_text("utf-8")] == []


def test_a_character_who_invoked_and_then_left_the_conflict_is_out_of_the_hand(server):
    table = three_heroes()
    table.npc("Wolf", teeth=3)
    table.conflict("Moh", "Ila", "Wolf")
    table.invoke("Wolf", "teeth")
    table.leave_conflict("Wolf")
    assert not table.move("Ann", "Say how")
    assert "Traits of Moh" in page(server, table, "table", "Ann")
