"""Nothing that a player or a display is sent depends on what a scenario has yet to bring."""

import re

import pytest

from tests.support.chance import from_noon
from tests.support.night import OTHER_FUTURE, SALT_MINE, Night
from tests.support.server import serving
from tests.web.test_endure_screens import CLOCK, every_panel, everything_readable, seated


@from_noon()
def overheard(database, listener, text, solo=False):
    """From the opening until the first stage's trouble is being faced."""
    night, heard = Night(text, solo=solo), []
    with serving(database) as server:
        gwen, client = seated(server, night, "Gwen", listener)
        note = gwen.play("add_note", id="note", kind="place", title="Ford", body="[[Mara]] fell.")
        with client.socket() as views, client.socket(every_panel()) as panels:
            for step in ("go_on", "go_on", *("draw_card",) * (not solo), None):
                heard += [socket.recv(timeout=10) for socket in (views, panels)]
                if step:
                    gwen.play(
                        step, id=str(len(heard)), **{"kind": "find"} if step != "go_on" else {}
                    )
        if listener != "Gwen" or solo:
            for place in ("The shaft", "THE SHAFTS"):
                heard.append(client.attempt("go_on", to=place).text)
        heard.extend(everything_readable(client, night.mara, note))
        devices = (device["id"] for device in client.view()["devices"])
        noise = re.compile("|".join([CLOCK, *devices]))
    return [noise.sub("", text) for text in heard]


@pytest.mark.parametrize(
    ("listener", "solo", "knows"),
    [("Ann", False, False), (None, False, False), ("Gwen", True, False), ("Gwen", False, True)],
    ids=["player", "display", "host with no GM", "GM"],
)
def test_only_a_gm_can_tell_two_futures_apart(tmp_path, listener, solo, knows):
    one = overheard(tmp_path / "one.db", listener, SALT_MINE, solo)
    assert any("Stop the tub" in text for text in one)
    assert (one != overheard(tmp_path / "other.db", listener, OTHER_FUTURE, solo)) == knows
